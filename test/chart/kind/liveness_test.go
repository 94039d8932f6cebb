//go:build e2e

package kind

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gruntwork-io/terratest/modules/k8s"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
)

// The engine only logs a failed start. Once it exits instead, the sidecar and this test can go.
func TestChartRestartsATimerThatFailedToStart(t *testing.T) {
	t.Parallel()
	timer := k8s.GetDeployment(t, cluster.Options(kindcluster.ReleaseNamespace), "timer")
	namespace := cluster.Namespace(t, "liveness")
	// This copy's account has no rights.
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "timer"}, Spec: timer.Spec.Template.Spec}
	container := &pod.Spec.Containers[0]
	container.Env = slices.DeleteFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.ValueFrom != nil })
	cluster.Create(t, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: pod.Spec.ServiceAccountName}}, pod)

	kindcluster.Eventually(t, "the timer gives up", func() error {
		if log := cluster.Logs(t, namespace, time.Unix(1, 0))["timer/timer"]; !strings.Contains(log, "timer exited") {
			return fmt.Errorf("its log is %q", log)
		}
		return nil
	})
	kindcluster.Eventually(t, "its probe fails and it is restarted", func() error {
		if cluster.Pods(t, namespace, "")[0].Status.ContainerStatuses[0].RestartCount == 0 {
			return errors.New("it still runs")
		}
		return nil
	})
	// A busy kubelet reports the restart before it has written the events that led to it.
	kindcluster.Eventually(t, "an event names the probe", func() error {
		return holdsText(cluster.Kubectl(t, namespace, "get", "events"), "Liveness probe failed: HTTP probe failed with statuscode: 503")
	})

	working := cluster.Pods(t, kindcluster.ReleaseNamespace, "svc=timer")[0]
	kindcluster.Eventually(t, "a working timer passes the probe", func() error {
		answer, err := cluster.Kube.CoreV1().Pods(working.Namespace).ProxyGet("http", working.Name, "8091", "/healthz", nil).DoRaw(t.Context())
		return errors.Join(err, unless(string(answer) == "ok\n", "it answers %q", answer))
	})
}
