//go:build e2e

package kind

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/k8s"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

func TestSecurityNetwork(t *testing.T) {
	t.Parallel()
	tenant, other, unlabelled := cluster.Tenant(t, "net-a"), cluster.Tenant(t, "net-b"), cluster.Namespace(t, "net-plain")
	built := fromSource(t, tenant, "built")
	// Its pod gets one call, and must last through all the checks.
	built.Function.Spec.IdleTimeout = new(3600)
	cluster.Create(t, built.Objects()...)
	container := cluster.Deploy(t, tenant, "container", kindcluster.Container, "echo contained")
	static := live.NewFunction(kindcluster.StaticNamespace, "net-"+rand.String(5), kindcluster.Container, "echo static")
	cluster.CreateForTest(t, static.Objects()...)

	// This pod has the labels of the router, and that one a function's. Neither is in the right namespace.
	lookalike := startServer(t, other, map[string]string{"svc": "router", "application": "fission-router"})
	outsider := startServer(t, unlabelled, map[string]string{"executorType": "newdeploy"})
	neighbour := startServer(t, tenant, nil)
	// The shared release runs no MCP server, so no Service or controller selects this pod.
	publisher := startServer(t, kindcluster.ReleaseNamespace, map[string]string{"svc": "mcp"})

	// These show that the control plane reaches the builder, the fetchers and both kinds of function.
	awaitBuild(t, built)
	pool := runningPod(t, tenant, "", cluster.WaitForAnswer(t, built.Path(), "built").Pod)
	contained := runningPod(t, tenant, "", cluster.WaitForAnswer(t, container.Path(), "contained").Pod)
	staticPod := runningPod(t, kindcluster.StaticNamespace, "", cluster.WaitForAnswer(t, static.Path(), "static").Pod)
	builder := runningPod(t, tenant, "owner=buildermgr", "")
	router := runningPod(t, kindcluster.ReleaseNamespace, "svc=router", "")
	executor := runningPod(t, kindcluster.ReleaseNamespace, "svc=executor", "")
	storage := runningPod(t, kindcluster.ReleaseNamespace, "svc=storagesvc", "")
	watcher := runningPod(t, kindcluster.ReleaseNamespace, "svc=nswatcher", "")

	awaitConnection(t, "before any policy", neighbour, outsider, 8888, true)
	cluster.Create(t, &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: unlabelled, Name: "deny-all"}})
	awaitConnection(t, "the cluster enforces policies", neighbour, outsider, 8888, false)

	for _, c := range []struct {
		what     string
		from, to corev1.Pod
		port     int
		open     bool
	}{
		{"another tenant to a pod that is not Fission's", lookalike, neighbour, 8888, true},
		{"a function to its tenant's other pod", pool, neighbour, 8888, true},
		{"another tenant to a static function", lookalike, staticPod, 8888, false},
		{"another tenant to a runtime", lookalike, pool, 8888, false},
		{"another tenant to a fetcher", lookalike, pool, 8000, false},
		{"another tenant to a container function", lookalike, contained, 8888, false},
		{"another tenant to a builder", lookalike, builder, 8001, false},
		{"another tenant to a builder's fetcher", lookalike, builder, 8000, false},
		{"the tenant's other pod to a runtime", neighbour, pool, 8888, false},
		{"a trigger's publisher to a runtime", publisher, pool, 8888, false},

		{"a function to the router", pool, router, 8888, true},
		{"a trigger's publisher to the router's internal port", publisher, router, 8889, true},
		{"a function to the router's internal port", pool, router, 8889, false},
		{"a function to the gateway's private port", pool, router, 8887, true},
		{"a function past the gateway", pool, router, 8884, false},
		{"a trigger's publisher past the gateway", publisher, router, 8885, false},
		{"a tenant to a user's pod beside the release", neighbour, publisher, 8888, true},
		{"a scraper to the watcher's status", outsider, watcher, 8082, false},
		{"another namespace's router to the executor", lookalike, executor, 8888, false},
		{"a trigger's publisher to the executor", publisher, executor, 8888, false},
		{"a function to the storage service", pool, storage, 8000, true},
		{"the tenant's other pod to the storage service", neighbour, storage, 8000, false},
		{"an unlabelled namespace to the storage service", outsider, storage, 8000, false},
	} {
		awaitConnection(t, c.what, c.from, c.to, c.port, c.open)
	}

	for component, ports := range map[string][]int{
		"router": {8080, 8081}, "executor": {8080}, "storagesvc": {8080}, "webhook-service": {8080},
		"nswatcher": {8080, 8081}, "buildermgr": {8080, 8081}, "secrets": {8081}, "timer": {8091},
	} {
		pod := runningPod(t, kindcluster.ReleaseNamespace, "svc="+component, "")
		for _, port := range ports {
			awaitConnection(t, "a scraper to "+component, outsider, pod, port, true)
			awaitConnection(t, "a function to "+component, pool, pod, port, false)
		}
	}
}

// serverPod describes a pod that is not Fission's and listens on port 8888.
func serverPod(namespace, name string, labels map[string]string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels},
		Spec: corev1.PodSpec{
			RestartPolicy:                 corev1.RestartPolicyNever,
			TerminationGracePeriodSeconds: new(int64(1)),
			Containers:                    []corev1.Container{{Name: "server", Image: live.RuntimeImage, Args: []string{"--script", "echo served"}}},
		},
	}
}

func startServer(t *testing.T, namespace string, labels map[string]string) corev1.Pod {
	t.Helper()
	return startPod(t, serverPod(namespace, "server-"+rand.String(5), labels))
}

func startPod(t testing.TB, pod *corev1.Pod) corev1.Pod {
	t.Helper()
	// A new namespace refuses pods until it has its default account.
	kindcluster.Eventually(t, pod.Name+" is admitted", func() error { return cluster.Client.Create(t.Context(), pod) })
	cluster.DeleteAfter(t, pod)
	return runningPod(t, pod.Namespace, "", pod.Name)
}

// runningPod waits for a running pod that matches the selector and, unless that is empty, has the name.
func runningPod(t testing.TB, namespace, selector, name string) (found corev1.Pod) {
	t.Helper()
	kindcluster.Eventually(t, "pod "+selector+name+" runs", func() error {
		for _, found = range cluster.Pods(t, namespace, selector) {
			if (name == "" || found.Name == name) && found.Status.Phase == corev1.PodRunning {
				return nil
			}
		}
		return fmt.Errorf("there is none in %s", namespace)
	})
	return found
}

// awaitConnection waits until a TCP connection is accepted, or is not. A new pod's rules take a moment to be in force.
func awaitConnection(t *testing.T, what string, from, to corev1.Pod, port int, open bool) {
	t.Helper()
	shell := from.Spec.Containers[0].Name
	if shell == "fetcher" {
		shell = from.Spec.Containers[1].Name
	}
	// The shell reports the verdict, so that a failed exec cannot pass for a closed port.
	script := fmt.Sprintf("if timeout 3 nc %s %d -e true; then echo open=true; else echo open=false; fi", to.Status.PodIP, port)
	kindcluster.Eventually(t, what, func() error {
		output, err := k8s.RunKubectlAndGetOutputE(t, cluster.Options(from.Namespace), "exec", from.Name, "-c", shell, "--", "sh", "-c", script)
		if err == nil && !strings.Contains(output, fmt.Sprintf("open=%t", open)) {
			err = fmt.Errorf("from %s to %s:%d: %s", from.Name, to.Name, port, output)
		}
		return err
	})
}
