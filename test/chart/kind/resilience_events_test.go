//go:build e2e && resilience

package kind

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

// restartsEverything runs a change of the release, and requires that none of its pods is left.
func restartsEverything(t *testing.T, change func()) {
	before, err := cluster.ControlPlane(t.Context(), kindcluster.ReleaseNamespace)
	require.NoError(t, err)
	change()
	awaitOldPodsGone(t)
	after, err := cluster.ControlPlane(t.Context(), kindcluster.ReleaseNamespace)
	require.NoError(t, err)
	for pod := range before {
		assert.NotContains(t, after, pod)
	}
}

// awaitOldPodsGone extends an event to the end of the pods that it replaced, which is when a long call would be cut.
func awaitOldPodsGone(t *testing.T) {
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
	kindcluster.Eventually(t, "the replaced pods have ended", func() error {
		pods, err := cluster.Kube.CoreV1().Pods(kindcluster.ReleaseNamespace).List(t.Context(), metav1.ListOptions{LabelSelector: "svc"})
		if err != nil {
			return err
		}
		return unless(!slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil }), "some remain")
	})
}

func rollBack(t *testing.T) {
	output, err := cluster.Helm(t, kindcluster.ReleaseNamespace, "rollback", kindcluster.ReleaseName)
	require.NoError(t, err, output)
}

func restart(t *testing.T, deployment string) {
	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "rollout", "restart", deployment)
	awaitOldPodsGone(t)
}

// drain leaves the cluster's own DNS pod alone, which on kind has no budget and fails queries as it stops.
func drain(t *testing.T, node string) {
	defer cluster.Kubectl(t, "", "uncordon", node)
	cluster.Kubectl(t, "", "drain", node, "--ignore-daemonsets", "--delete-emptydir-data", "--timeout=8m", "--pod-selector=k8s-app!=kube-dns,!"+fixtureLabel)
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
}

func onNode(t *testing.T, node string, command ...string) {
	runIn(t, tool.Root(), "docker", append([]string{"exec", node}, command...)...)
}

// kill ends every container of one pod of a component with SIGKILL, and waits until the pod is ready again.
func kill(t *testing.T, component string) {
	pod := runningPod(t, kindcluster.ReleaseNamespace, "svc="+component, "")
	for _, container := range live.Containers(pod) {
		if container.State.Running != nil {
			onNode(t, pod.Spec.NodeName, "ctr", "--namespace=k8s.io", "tasks", "kill", "--signal=KILL", strings.TrimPrefix(container.ContainerID, "containerd://"))
		}
	}
	kindcluster.Eventually(t, pod.Name+" runs again", func() error {
		now := runningPod(t, pod.Namespace, "", pod.Name).Status.ContainerStatuses[0]
		return unless(now.RestartCount > pod.Status.ContainerStatuses[0].RestartCount, "it has not restarted")
	})
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
}

// stopAPIServer takes the API server's manifest from the kubelet for a minute.
func stopAPIServer(t *testing.T, controlPlane string) {
	const manifest = "/etc/kubernetes/manifests/kube-apiserver.yaml"
	onNode(t, controlPlane, "cp", manifest, "/kind/kube-apiserver.yaml")
	func() {
		defer onNode(t, controlPlane, "mv", "/kind/kube-apiserver.yaml", manifest)
		onNode(t, controlPlane, "rm", manifest)
		kindcluster.Eventually(t, "the API server is away", func() error {
			_, err := cluster.Kube.Discovery().ServerVersion()
			return unless(err != nil, "it answers")
		})
		time.Sleep(time.Minute)
	}()
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
}

// loseNode has a node drop every packet, until Kubernetes has noticed and meanwhile has run.
func loseNode(t *testing.T, node string, meanwhile func()) {
	rules := func(verb string) {
		// kind's kubelets reach the API server over IPv6.
		for _, tables := range []string{"iptables", "ip6tables"} {
			onNode(t, node, tables, "--table=raw", verb, "PREROUTING", "--in-interface", "eth0", "--jump", "DROP")
			onNode(t, node, tables, "--table=mangle", verb, "POSTROUTING", "--out-interface", "eth0", "--jump", "DROP")
		}
	}
	rules("--insert")
	defer rules("--delete")
	kindcluster.Eventually(t, node+" is known to be lost", func() error {
		return holdsText(cluster.Kubectl(t, "", "get", "node", node, "--output=jsonpath={.spec.taints}"), corev1.TaintNodeUnreachable)
	})
	meanwhile()
}
