//go:build e2e

package kind

import (
	"net/http"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// newPrivateFunction deploys, in a tenant of its own, a function that has no route and logs each call. It returns the
// function's internal path. The test fails if it is ever called.
func newPrivateFunction(t *testing.T) (path string) {
	namespace := cluster.Tenant(t, "private")
	private := live.NewFunction(namespace, "private", kindcluster.Container, "echo 'the private function ran' >&2")
	cluster.Create(t, private.Function)
	runningPod(t, namespace, "functionName=private", "")
	t.Cleanup(func() { assert.NotContains(t, tenantLog(t, namespace), "the private function ran") })
	return "/fission-function/" + namespace + "/private"
}

// tenantLog returns all that a namespace's running pods have logged.
func tenantLog(t *testing.T, namespace string) (text string) {
	for _, log := range cluster.Logs(t, namespace, time.Unix(1, 0)) {
		text += log
	}
	return text
}

func TestATriggerDoesNotFollowARedirectIntoAnotherTenant(t *testing.T) {
	t.Parallel()
	namespace, private := cluster.Tenant(t, "redirect"), newPrivateFunction(t)
	function := cluster.Deploy(t, namespace, "forward", kindcluster.Container, "echo Location: "+private)

	kindcluster.Eventually(t, "a public caller gets the redirect", func() error {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, cluster.RouterURL+function.Path(), nil)
		require.NoError(t, err)
		answer, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			return err
		}
		defer answer.Body.Close()
		return unless(answer.StatusCode == http.StatusFound && answer.Header.Get("Location") == private, "it gets %s", answer.Status)
	})

	cluster.Create(t, watchTriggerFor(function, "service"), &fissionv1.TimeTrigger{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "timer"},
		Spec:       fissionv1.TimeTriggerSpec{Cron: "@every 2s", FunctionReference: function.Trigger.Spec.FunctionReference},
	})
	for _, trigger := range []string{"timetrigger/timer", "kuberneteswatchtrigger/watch"} {
		awaitLastRun(t, namespace, trigger, "Succeeded: the function forward answered 302")
	}
}

func TestTheExecutorDoesNotFollowARedirectIntoAnotherTenant(parent *testing.T) {
	t := newTeam(parent, "fetcher")
	neighbour := strings.Split(newPrivateFunction(parent), "/")[2]
	// This stands in for the fetcher. It passes its probes, and sends the executor on to the neighbour's function.
	fetcher := `#!/bin/sh
if [ "$1" != answer ]; then exec nc -ll -p 8000 -e /fetcher answer; fi
read -r method _
while read -r header && [ ${#header} -gt 1 ]; do :; done
if [ "$method" = GET ]; then printf 'HTTP/1.0 200 OK\r\n\r\n'; exit; fi
printf 'HTTP/1.0 307 Elsewhere\r\nLocation: http://` + runningPod(parent, neighbour, "functionName=private", "").Status.PodIP + `:8888/\r\nContent-Length: 0\r\n\r\n'
timeout 1 cat >/dev/null`
	function := live.NewFunction(t.namespace, "bait", kindcluster.Poolmgr, "echo")
	function.Function.Spec.FunctionTimeout = 5
	function.Environment.Spec.Runtime.PodSpec = &corev1.PodSpec{
		Containers: []corev1.Container{{Name: "fetcher", Image: live.BuilderImage, VolumeMounts: []corev1.VolumeMount{{Name: "own", MountPath: "/fetcher", SubPath: "fetcher"}}}},
		Volumes: []corev1.Volume{{Name: "own", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: "fetcher"}, DefaultMode: new(int32(0o555)),
		}}}},
	}
	start := time.Now()
	t.create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: t.namespace, Name: "fetcher"}, Data: map[string]string{"fetcher": fetcher}})
	t.create(function.Objects()...)
	kindcluster.Eventually(t, "the executor gets the redirect, and stops there", func() error {
		_, _ = cluster.Call(t.Context(), function.Path())
		require.NotContains(t, tenantLog(parent, neighbour), "the private function ran")
		return holdsText(componentLog(parent, "executor", start), "Temporary Redirect")
	})
}
