//go:build e2e

package kind

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// awaitCounted waits until the gateways together have counted something for a function.
func awaitCounted(t *testing.T, metric, namespace, function, more string) {
	t.Helper()
	series := fmt.Sprintf(`fission_gateway_%s{function_name=%q,function_namespace=%q%s} `, metric, function, namespace, more)
	kindcluster.Eventually(t, series, func() error {
		for _, pod := range cluster.Pods(t, kindcluster.ReleaseNamespace, "svc=router") {
			text, _ := cluster.Kube.CoreV1().Pods(pod.Namespace).ProxyGet("http", pod.Name, "8081", "metrics", nil).DoRaw(t.Context())
			_, rest, _ := strings.Cut(string(text), series)
			value, _, _ := strings.Cut(rest, "\n")
			if number, _ := strconv.ParseFloat(value, 64); number > 0 {
				return nil
			}
		}
		return fmt.Errorf("no gateway has counted %s", series)
	})
}

func TestTheGatewayMendsAndCountsAnswers(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "gateway")
	// The runtime holds a script's whole output in memory.
	function := live.NewFunction(tenant, "moody", kindcluster.Poolmgr, `case "$HTTP_X_FISSION_FULL_URL" in
		*slow) sleep 60;; *fail) exit 1;; *hog) head -c 200000000 /dev/zero;; *away) echo "Location: http://$(hostname -i):8888/next";;
		*) echo "from $HTTP_X_FORWARDED_FOR";; esac`)
	function.Function.Spec.FunctionTimeout, function.Trigger.Spec.Methods = 20, []string{http.MethodGet, http.MethodPost}
	function.Environment.Spec.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("48Mi")}
	cluster.Create(t, function.Objects()...)

	first, _, _ := strings.Cut(strings.TrimPrefix(cluster.WaitForAnswer(t, function.Path(), "from").Body, "from "), ",")
	caller, err := netip.ParseAddr(first)
	require.NoError(t, err)
	assert.False(t, caller.IsLoopback(), "the function sees the caller's address first")

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, cluster.RouterURL+function.Path()+"?away", nil)
	require.NoError(t, err)
	redirect, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	require.NoError(t, err)
	require.NoError(t, redirect.Body.Close())
	assert.Equal(t, cluster.RouterURL+"/next", redirect.Header.Get("Location"))

	for _, c := range []struct {
		query, outcome string
		status         int
	}{{"fail", "error", 500}, {"slow", "timeout", 504}, {"hog", "out_of_memory", 500}} {
		// A cold start could use up the time-out, and the router would send a GET that breaks to a further pod.
		cluster.WaitForAnswer(t, function.Path(), "from")
		answer, err := http.Post(cluster.RouterURL+function.Path()+"?"+c.query, "text/plain", nil)
		require.NoError(t, err)
		require.NoError(t, answer.Body.Close())
		assert.Equal(t, c.status, answer.StatusCode, c.query)
		awaitCounted(t, "calls_total", tenant, "moody", `,outcome="`+c.outcome+`"`)
	}
}

// The engine's router cuts its calls 30 seconds after its signal.
func TestReplacingTheRoutersFailsNoCall(t *testing.T) {
	tenant := cluster.Tenant(t, "drained")
	function := live.NewFunction(tenant, "steady", kindcluster.Newdeploy,
		`case "$HTTP_X_FISSION_FULL_URL" in *long) touch /tmp/began; while [ ! -e /tmp/end ]; do sleep 1; done;; *end) touch /tmp/end;; esac; ls /tmp; echo done`)
	function.Function.Spec.FunctionTimeout, function.Trigger.Spec.Methods = 600, []string{http.MethodGet, http.MethodPost}
	cluster.Create(t, function.Objects()...)
	cluster.WaitForAnswer(t, function.Path(), "done")
	callers := cluster.Steady(function.Path(), http.MethodPost, http.MethodPost, http.MethodPost, http.MethodGet)
	defer callers.Stop()

	long := make(chan string, 1)
	go func() {
		answer, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Post(cluster.RouterURL+function.Path()+"?long", "", nil)
		if err != nil {
			long <- err.Error()
			return
		}
		defer answer.Body.Close()
		text, err := io.ReadAll(answer.Body)
		long <- fmt.Sprint(answer.StatusCode, " ", string(text), err)
	}()
	cluster.WaitForAnswer(t, function.Path(), "began")

	// Each eviction waits for the disruption budget, as that of a drain does.
	for _, pod := range cluster.Pods(t, kindcluster.ReleaseNamespace, "svc=router") {
		kindcluster.Eventually(t, pod.Name+" is evicted", func() error {
			return cluster.Client.SubResource("eviction").Create(context.Background(), &pod, &policyv1.Eviction{})
		})
	}
	time.Sleep(38 * time.Second)
	cluster.WaitForAnswer(t, function.Path()+"?end", "done")
	assert.Regexp(t, `(?s)^200 .*done\n<nil>$`, <-long)
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
	assert.Empty(t, callers.Stop().Failures())
}
