//go:build e2e

package kind

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// ownPods is a newdeploy or container function with the default grace period, through which a replaced pod still answers.
type ownPods struct {
	team
	*live.Function
}

func newOwnPods(t team, executor fissionv1.ExecutorType, script string) ownPods {
	f := live.NewFunction(t.namespace, "own", executor, script)
	f.Trigger.Spec.Methods, f.Function.Labels = []string{http.MethodGet, http.MethodPost}, map[string]string{"release": "1"}
	if f.Environment != nil {
		f.Environment.Spec.TerminationGracePeriod = 0
	} else {
		f.Function.Spec.PodSpec.TerminationGracePeriodSeconds = nil
	}
	return ownPods{t, f}
}

// verdict waits for that on the last change.
func (o ownPods) verdict() versions.Version {
	o.Helper()
	start := time.Now()
	ctx, cancel := context.WithTimeout(o.Context(), await.Patience)
	defer cancel()
	verdict, _, err := versions.Await(ctx, o.client, client.ObjectKeyFromObject(o.Function.Function), func(versions.Version) {})
	require.NoError(o, err)
	o.Logf("%s is %s after %s %s", verdict, verdict.Outcome, time.Since(start).Round(100*time.Millisecond), verdict.Cause)
	return verdict
}

func (o ownPods) serves(text string) {
	o.Helper()
	verdict := o.verdict()
	require.Equal(o, versions.Good, verdict.Outcome, verdict.Cause)
	cluster.WaitForAnswer(o, o.Path(), text)
}

func (o ownPods) fails(cause string) versions.Version {
	o.Helper()
	verdict := o.verdict()
	require.Equal(o, versions.Failed, verdict.Outcome)
	assert.Contains(o, verdict.Cause, cause)
	return verdict
}

// evict takes the function's only pod as a drain does, and waits until another answers.
func (o ownPods) evict(text string) {
	o.Helper()
	before := cluster.WaitForAnswer(o, o.Path(), text).Pod
	meta := metav1.ObjectMeta{Namespace: o.namespace, Name: before}
	require.NoError(o, cluster.Kube.PolicyV1().Evictions(o.namespace).Evict(o.Context(), &policyv1.Eviction{ObjectMeta: meta}))
	kindcluster.Eventually(o, "a new pod answers", func() error {
		answer, err := cluster.Expect(o.Context(), o.Path(), text)
		return errors.Join(err, unless(answer.Pod != before, "the evicted one does"))
	})
}

// assertSwitch checks that no call failed, and that the old code was gone soon after the new one's first answer.
func (o ownPods) assertSwitch(calls live.SteadyCalls, old, next string) {
	o.Helper()
	assert.Empty(o, calls.Failures())
	require.NotEmpty(o, calls.Answering(next))
	assert.Empty(o, calls.Since(calls.Answering(next)[0].Began.Add(15*time.Second)).Answering(old))
	o.Logf("%d calls, the slowest of %s", len(calls), calls.Slowest().Round(time.Millisecond))
}

// outlast lets steady callers run until a switch has had its time.
func (o ownPods) outlast(steady *live.Steady, next string) {
	kindcluster.Eventually(o, "the callers have had the new code for a while", func() error {
		answers := steady.Calls().Answering(next)
		return unless(len(answers) > 0 && answers[len(answers)-1].Began.Sub(answers[0].Began) > 17*time.Second, "they have not")
	})
}

func TestDailyANewdeployFunctionOutlivesBrokenVersions(parent *testing.T) {
	t := newTeam(parent, "newdeploy")
	o := newOwnPods(t, kindcluster.Newdeploy, "echo first")
	t.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: t.namespace, Name: "words"}, StringData: map[string]string{"HIDDEN": "secret"}})
	t.create(o.Objects()...)
	o.serves("first")
	steady := cluster.Steady(o.Path())
	defer steady.Stop()

	require.NoError(t, refresh(o.Package))
	o.Package.Spec.Deployment.Literal = []byte(`echo "second $(id -u) $PLAIN $HIDDEN"`)
	require.NoError(t, t.client.Update(t.Context(), o.Package))
	t.patch(o.Function.Function, `{"metadata":{"labels":{"release":"2"}},"spec":{"podspec":{"securityContext":{"runAsUser":4321},
		"containers":[{"name":"own","env":[{"name":"PLAIN","value":"plain"}],"envFrom":[{"secretRef":{"name":"words"}}]}]}}}`)
	const second = "second 4321 plain secret"
	o.serves(second)

	// The runtime finds no main.sh in an archive that has only another file.
	require.NoError(t, refresh(o.Package))
	o.Package.Spec.Deployment.Literal = zipped(t.T, map[string][]byte{"other.sh": []byte("echo third")})
	require.NoError(t, t.client.Update(t.Context(), o.Package))
	t.patch(o.Function.Function, `{"metadata":{"labels":{"release":"3"}}}`)
	o.fails("main.sh")
	t.patch(o.Function.Function, `{"spec":{"secrets":[{"namespace":%q,"name":"absent"}]}}`, t.namespace)
	o.fails("absent")
	t.patch(o.Environment, `{"spec":{"runtime":{"image":"localhost/absent:1"}}}`)
	kindcluster.Eventually(t, "an Event tells of the Environment's image", func() error {
		return holdsText(cluster.Kubectl(t, t.namespace, "get", "events", "--field-selector=reason=EnvironmentNotApplied"), "localhost/absent:1")
	})
	o.evict(second)
	t.patch(o.Environment, `{"spec":{"runtime":{"image":%q}}}`, live.RuntimeImage)
	o.outlast(steady, second)
	o.assertSwitch(steady.Stop(), "first", second)

	t.patch(o.Function.Function, `{"spec":{"idletimeout":5,"InvokeStrategy":{"ExecutionStrategy":{"MinScale":0}}}}`)
	kindcluster.Eventually(t, "the function has no pod", func() error {
		return holdsText(cluster.Kubectl(t, t.namespace, "get", "deployments", "-l", "functionUid", "-o", "jsonpath=<{.items[*].spec.replicas}>"), "<0>")
	})
	_, err := cluster.Expect(t.Context(), o.Path(), second)
	require.NoError(t, err, "the last good version starts from zero")

	steady = cluster.Steady(o.Path())
	defer steady.Stop()
	require.NoError(t, versions.Ask(t.Context(), t.client, client.ObjectKeyFromObject(o.Function.Function), versions.Numbered(1)))
	o.serves("first")
	assert.Empty(t, steady.Stop().Failures())
}

func TestDailyAContainerFunctionOutlivesBrokenVersions(parent *testing.T) {
	t := newTeam(parent, "container")
	o := newOwnPods(t, kindcluster.Container, "echo first")
	t.create(o.Objects()...)
	o.serves("first")
	steady := cluster.Steady(o.Path())
	defer steady.Stop()
	deploy := func(release int, image, arguments string) {
		t.patch(o.Function.Function, `{"metadata":{"labels":{"release":"%d"}},"spec":{"podspec":{"containers":[
			{"name":"own","image":%q,"args":[%s],"ports":[{"name":"web","containerPort":9000}]}]}}}`, release, image, arguments)
	}
	deploy(2, live.RuntimeImage, `"--address=:9000","--script","echo second"`)
	o.serves("second")
	deploy(3, "localhost/absent:1", "")
	o.fails("localhost/absent:1")
	deploy(4, live.RuntimeImage, `"--nonsense"`)
	assert.Contains(t, o.fails("exited with status 2").Log, "-nonsense")
	o.evict("second")
	o.outlast(steady, "second")
	o.assertSwitch(steady.Calls(), "first", "second")

	require.NoError(t, versions.Ask(t.Context(), t.client, client.ObjectKeyFromObject(o.Function.Function), versions.Numbered(1)))
	o.serves("first")
	running := cluster.Kubectl(t, t.namespace, "get", "deployments", "-l", "functionUid", "-o", "jsonpath={.items[*].spec.template}")
	t.patch(o.Function.Function, `{"spec":{"InvokeStrategy":{"ExecutionStrategy":{"MinScale":2,"MaxScale":2}}}}`)
	kindcluster.Eventually(t, "the autoscaler follows", func() error {
		var all autoscalingv2.HorizontalPodAutoscalerList
		err := t.client.List(t.Context(), &all, client.InNamespace(t.namespace))
		return errors.Join(err, unless(len(all.Items) == 1 && *all.Items[0].Spec.MinReplicas == 2, "it does not"))
	})
	assert.Equal(t, running, cluster.Kubectl(t, t.namespace, "get", "deployments", "-l", "functionUid", "-o", "jsonpath={.items[*].spec.template}"))
	assert.Empty(t, steady.Stop().Failures())

	require.NoError(t, t.client.Delete(t.Context(), o.Function.Function))
	kindcluster.Eventually(t, "nothing is left", func() error {
		left := cluster.Kubectl(t, t.namespace, "get", "deployments,services,horizontalpodautoscalers", "-o", "name")
		return unless(left == "", "%s is", left)
	})
}

// The executor has ten workers, and by itself has each wait two minutes for a function that cannot start.
func TestDailyFunctionsThatCannotStartHoldUpNoOther(parent *testing.T) {
	t := newTeam(parent, "stuck")
	for i := range 12 {
		stuck := live.NewFunction(t.namespace, fmt.Sprint("stuck-", i), kindcluster.Container, "").Function
		stuck.Spec.PodSpec.NodeSelector = map[string]string{"no-such": "node"}
		t.create(stuck)
	}
	o := newOwnPods(t, kindcluster.Container, "echo sound")
	t.create(o.Objects()...)
	// Only a worker makes the autoscaler of a function that nobody calls.
	kindcluster.Eventually(t, "the executor has taken the sound function", func() error {
		return holdsText(cluster.Kubectl(t, t.namespace, "get", "horizontalpodautoscalers", "-o", "name"), "container-own-")
	})
	assert.Equal(t, versions.Good, o.verdict().Outcome)
	assert.Empty(t, cluster.Kubectl(t, t.namespace, "get", "events", "--field-selector=reason="+versions.FailedEvent, "-o", "name"), "it came before the others had had their time")
}
