//go:build e2e

package kind

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// pooled is a pool function whose route takes GET and POST.
func (t team) pooled(name, code string) *live.Function {
	function := live.NewFunction(t.namespace, name, kindcluster.Poolmgr, code)
	function.Trigger.Spec.Methods = []string{http.MethodGet, http.MethodPost}
	function.Function.Spec.RequestsPerPod = 10
	return function
}

func (t team) setCode(function *live.Function, field, code string) {
	t.Helper()
	t.patch(function.Package, `{"spec":{%q:{"type":"literal","literal":%q}}}`, field, base64.StdEncoding.EncodeToString([]byte(code)))
}

// verdict waits as the developer's command does, and requires an outcome.
func (t team) verdict(function *live.Function, outcome versions.Outcome) versions.Version {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	began := time.Now()
	v, history, err := versions.Await(ctx, t.client, client.ObjectKeyFromObject(function.Function), func(versions.Version) {})
	require.NoError(t, err, "%#v", history)
	require.Equal(t, outcome, v.Outcome, "%s\n%s", v.Cause, v.Log)
	t.Logf("%s is %s after %s %s", v, v.Outcome, time.Since(began).Round(time.Millisecond), v.Cause)
	return v
}

// awaitOnly waits until steady callers get a text, and then until the pods of other versions have gone.
func (t team) awaitOnly(steady *live.Steady, v versions.Version, text string) {
	t.Helper()
	since := time.Unix(v.Created, 0)
	kindcluster.Eventually(t, "callers get "+text, func() error {
		return unless(len(steady.Calls().Since(since).Answering(text)) > 0, "they do not")
	})
	first := steady.Calls().Since(since).Answering(text)[0]
	t.awaitPods(fmt.Sprintf("functionName=%s,%s!=%d", v.FunctionName, fissionv1.FUNCTION_GENERATION, v.Generation), 0)
	settled := time.Now()
	if limit := first.Began.Add(15 * time.Second); limit.Before(settled) {
		settled = limit
	}
	kindcluster.Eventually(t, "more calls are made", func() error { return unless(len(steady.Calls().Since(settled)) > 2, "there are few") })
	later := steady.Calls().Since(settled)
	assert.Len(t, later.Answering(text), len(later), "calls that got other code after the first %q", text)
}

func TestVersionsOfAPoolFunctionFailNoCall(parent *testing.T) {
	t := newTeam(parent, "versions")
	source := func(word string) []byte {
		return zipped(t.T, map[string][]byte{"main.sh": []byte("echo " + word + " @BUILT@")})
	}
	function := t.pooled("shop", "")
	function.Environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
	function.Package.Spec.Source, function.Package.Spec.Deployment = fissionv1.Archive{Type: fissionv1.ArchiveTypeLiteral, Literal: source("one")}, fissionv1.Archive{}
	t.create(function.Objects()...)
	one := t.verdict(function, versions.Good)
	cluster.WaitForAnswer(t, function.Path(), "one built")
	steady := cluster.Steady(function.Path())
	defer steady.Stop()

	t.setCode(function, "source", string(source("two")))
	two := t.verdict(function, versions.Good)
	tried := cluster.Pods(t, t.namespace, fmt.Sprint(fissionv1.FUNCTION_GENERATION, "=", two.Generation))
	t.awaitOnly(steady, two, "two built")
	first := steady.Calls().Answering("two built")[0]
	assert.True(t, slices.ContainsFunc(tried, func(pod corev1.Pod) bool { return pod.Name == first.Pod }), "the first call is warm")

	t.patch(function.Package, `{"spec":{"buildcmd":"false"}}`)
	t.patch(function.Function, `{"metadata":{"labels":{"release":"3"}}}`)
	assert.Equal(t, versions.BuildFailed, t.verdict(function, versions.Failed).Fault)

	// The last good version also serves from a cold start, for which the callers wait.
	t.awaitPods("functionName=shop,release!=3", 0)
	warm := cluster.Pods(t, t.namespace, "functionName=shop,release=3")
	require.NotEmpty(t, warm, "a pod has its Function's labels")
	// The router passes over a pod that is slow to connect, so a busy node may have given the function a second.
	for _, pod := range warm {
		assert.NotNil(t, metav1.GetControllerOf(&pod), "kubectl drain asks for a controller")
		assert.Equal(t, "true", pod.Annotations["cluster-autoscaler.kubernetes.io/safe-to-evict"])
		require.NoError(t, cluster.Client.SubResource("eviction").Create(t.Context(), &pod, &policyv1.Eviction{DeleteOptions: &metav1.DeleteOptions{GracePeriodSeconds: new(int64(30))}}))
	}
	kindcluster.Eventually(t, "another pod answers", func() error {
		calls := steady.Calls()
		last := calls[len(calls)-1]
		evicted := slices.ContainsFunc(warm, func(pod corev1.Pod) bool { return pod.Name == last.Pod })
		return unless(!evicted && last.Body == "two built", "the last answer is %+v", last)
	})

	require.NoError(t, refresh(function.Function))
	before := function.Function.DeepCopy()
	require.NoError(t, versions.Ask(t.Context(), t.client, client.ObjectKeyFromObject(before), versions.Numbered(one.Number)))
	back := t.verdict(function, versions.Good)
	assert.Equal(t, one.Package, back.Package, "a rollback needs no build")
	t.awaitOnly(steady, back, "one built")
	require.NoError(t, refresh(function.Function))
	assert.Equal(t, before.Spec, function.Function.Spec)
	assert.Empty(t, function.Function.Annotations)

	calls := steady.Stop()
	assert.Empty(t, calls.Failures())
	t.Logf("%d calls, the slowest of %s", len(calls), calls.Slowest())
}

func TestVersionsThatDoNotLoadTakeNoCall(parent *testing.T) {
	t := newTeam(parent, "unloadable")
	answering := func(text string) string {
		return fmt.Sprintf("module.exports = async () => ({status: 200, body: %q})", text)
	}
	const broken = `console.log("no database in sight"); throw new Error("cannot connect")`
	function := t.pooled("orders", broken)
	function.Environment.Spec.Runtime.Image = "ghcr.io/fission/node-env"
	function.Environment.Spec.Runtime.Container = &corev1.Container{Name: "orders", ImagePullPolicy: corev1.PullIfNotPresent}
	t.create(function.Environment, function.Function, function.Trigger)
	refusedFor := func(cause string) {
		t.Helper()
		kindcluster.Eventually(t, "a call is refused because "+cause, func() error {
			answer, err := cluster.Call(t.Context(), function.Path())
			return unless(err == nil && answer.Status == http.StatusServiceUnavailable && strings.Contains(answer.Body, cause), "it got %+v, %v", answer, err)
		})
	}
	refusedFor("Package orders does not exist")
	t.create(function.Package)
	refusedFor("its code did not load")
	failed := t.verdict(function, versions.Failed)
	assert.Contains(t, failed.Cause+failed.Log, "cannot connect")
	assert.Contains(t, failed.Log, "no database in sight")

	t.setCode(function, "deployment", answering("good"))
	t.verdict(function, versions.Good)
	steady := cluster.Steady(function.Path())
	defer steady.Stop()
	t.setCode(function, "deployment", "module.exports = (")
	failed = t.verdict(function, versions.Failed)
	assert.Contains(t, failed.Cause+failed.Log, "SyntaxError")

	t.patch(function.Function, `{"spec":{"secrets":[{"namespace":%q,"name":"db"}]}}`, t.namespace)
	t.setCode(function, "deployment", answering("with a secret"))
	assert.Equal(t, "Secret db does not exist", t.verdict(function, versions.Failed).Cause)
	kindcluster.Eventually(t, "an Event follows the verdict", func() error {
		return holdsText(cluster.Kubectl(t, t.namespace, "get", "events", "--field-selector=reason="+versions.FailedEvent), "Secret db does not exist")
	})
	calls := steady.Calls()
	assert.Len(t, calls.Answering("good"), len(calls))

	t.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: t.namespace, Name: "db"}})
	cluster.WaitForAnswer(t, function.Path(), "with a secret")

	// The function moves to a changed Environment only once it has loaded there.
	t.patch(function.Environment, `{"spec":{"runtime":{"container":{"env":[{"name":"RELEASE","value":"2"}]}}}}`)
	var serving versions.Version
	kindcluster.Eventually(t, "it has moved", func() error {
		history, err := versions.Read(t.Context(), t.client, t.namespace, function.Function.UID)
		serving, _ = history.Serving()
		return errors.Join(err, unless(serving.Reason == versions.EnvironmentChanged, "%s serves", serving))
	})
	t.awaitOnly(steady, serving, "with a secret")
	assert.Empty(t, steady.Stop().Failures())
}

func TestVersionsLeaveALongCallItsPod(parent *testing.T) {
	t := newTeam(parent, "long-call")
	// The pods have a grace period of one second, and are idle after two.
	function := t.pooled("report", `[ "$REQUEST_METHOD" = GET ] || sleep 45; echo old`)
	function.Function.Spec.IdleTimeout, function.Function.Spec.FunctionTimeout = new(2), 90
	t.create(function.Objects()...)
	cluster.WaitForAnswer(t, function.Path(), "old")
	long := cluster.Steady(function.Path(), http.MethodPost)
	ended := make(chan live.SteadyCalls)
	go func() { ended <- long.Stop() }()
	cluster.WaitForAnswer(t, function.Path(), "old")

	t.setCode(function, "deployment", "echo new")
	cluster.WaitForAnswer(t, function.Path(), "new")
	calls := <-ended
	require.Empty(t, calls.Failures())
	assert.Equal(t, "old", calls[0].Body)
	t.awaitPods("functionName=report", 0)
}
