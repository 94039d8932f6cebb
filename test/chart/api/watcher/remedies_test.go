package watcher

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/functions/builds"
	"example.com/fission-multitenant/internal/functions/pools/remedy"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

// ward is a tenant with a pool function, in which the test plays the engine and the kubelet.
type ward struct {
	*testing.T
	*live.Function
	namespace string
	// standby is what the engine's process says of itself, and asked counts how often it has.
	standby atomic.Bool
	asked   atomic.Int32
	// refuse names a Deployment whose creation fails, and refused counts those failures.
	refuse  atomic.Value
	refused atomic.Int32
}

func TestRemedies(t *testing.T) {
	watch(t)
	for name, test := range map[string]func(*ward){
		"a pod that has lost its code is replaced": deadPodsAreReplaced,
		"a standby writes nothing":                 aStandbyWritesNothing,
		"pods follow their variables":              podsFollowTheirVariables,
		"a labelled pool gets new resources":       aLabelledPoolGetsNewResources,
		"a pool's successor outlasts a restart":    aSuccessorOutlastsARestart,
		"a builder is copied after a restart":      aBuilderIsCopiedAfterARestart,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			namespace := newTenant(t)
			w := &ward{T: t, namespace: namespace, Function: live.NewFunction(namespace, "node", fissionv1.ExecutorTypePoolmgr, "true")}
			w.Environment.Labels = map[string]string{"chart": "1"}
			rig.Create(t, w.Environment, w.Package, w.Function.Function)
			w.Package.Status.BuildStatus = fissionv1.BuildStatusNone
			require.NoError(t, rig.Client.Status().Update(t.Context(), w.Package))
			test(w)
		})
	}
}

type refusing struct {
	client.Client
	*ward
}

func (r refusing) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	if r.refuse.Load() == object.GetName() {
		r.refused.Add(1)
		return apierrors.NewServiceUnavailable("not now")
	}
	return r.Client.Create(ctx, object, options...)
}

// run starts a sidecar with its component's account, and with one remedy.
func (w *ward) run(account, only string) (stop func()) {
	leads := func(context.Context) bool {
		w.asked.Add(1)
		return !w.standby.Load()
	}
	return runSidecar(w.T, account, w.namespace, leads, func(base *sidecar.Sidecar) {
		if base.API = (refusing{base.API, w}); only == builds.Remedy {
			builds.Add(base, builds.Options{})
			return
		}
		others := slices.DeleteFunc(remedy.Names(), func(name string) bool { return name == only })
		remedy.Add(view.New(base), remedy.Options{Without: others})
	})
}

// labelsOf gives the labels of a waiting, a specialized, a newdeploy, a container or a builder pod, or of its Deployment.
func (w *ward) labelsOf(role string) map[string]string {
	environment := labels.Set{"environmentName": "node", "environmentUid": string(w.Environment.UID)}
	function := labels.Merge(environment, labels.Set{"functionName": "node", "functionUid": string(w.Function.Function.UID)})
	return map[string]labels.Set{
		"waiting":     labels.Merge(environment, labels.Set{"executorType": "poolmgr", "managed": "true", "chart": "1"}),
		"specialized": labels.Merge(function, labels.Set{"executorType": "poolmgr", "managed": "false"}),
		"newdeploy":   labels.Merge(function, labels.Set{"executorType": "newdeploy"}),
		"container":   labels.Merge(function, labels.Set{"executorType": "container"}),
		"builder":     {"owner": "buildermgr", "envName": "node", "envResourceVersion": w.Environment.ResourceVersion},
	}[role]
}

func (w *ward) pod(name, role string, env ...corev1.EnvVar) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: tenants.Named(w.namespace, name), Spec: corev1.PodSpec{
		ServiceAccountName: fissionv1.FissionFetcherSA, Containers: []corev1.Container{{Name: "node", Image: "a", Env: env}},
	}}
	pod.Labels = w.labelsOf(role)
	rig.Create(w.T, pod)
	return pod
}

func (w *ward) deployment(name, role string) *appsv1.Deployment {
	deployment := &appsv1.Deployment{ObjectMeta: tenants.Named(w.namespace, name)}
	deployment.Labels = w.labelsOf(role)
	deployment.Annotations = map[string]string{fissionv1.EXECUTOR_INSTANCEID_LABEL: "one"}
	deployment.Spec.Selector = &metav1.LabelSelector{MatchLabels: w.labelsOf(role)}
	deployment.Spec.Template.Labels, deployment.Spec.Template.Spec.Containers = w.labelsOf(role), []corev1.Container{{Name: "node", Image: live.RuntimeImage}}
	rig.Create(w.T, deployment)
	return deployment
}

func (w *ward) crash(pod *corev1.Pod) {
	require.NoError(w, rig.Client.Status().Patch(w.Context(), pod, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status":{"containerStatuses":[
		{"name":"node","image":"a","imageID":"a","ready":true,"restartCount":1,"state":{"running":{}},
		"lastState":{"terminated":{"reason":"OOMKilled","exitCode":137,"finishedAt":%q}}}]}}`, pod.CreationTimestamp.UTC().Format("2006-01-02T15:04:05Z")))))
}

func (w *ward) exists(object client.Object) bool {
	err := rig.Client.Get(w.Context(), client.ObjectKeyFromObject(object), object)
	require.NoError(w, client.IgnoreNotFound(err))
	return err == nil
}

func (w *ward) await(what string, holds func() bool) {
	w.Helper()
	tenants.Await(w.T, func() error {
		if !holds() {
			return fmt.Errorf("it is not so that %s", what)
		}
		return nil
	})
}

func (w *ward) awaitGone(object client.Object) {
	w.Helper()
	w.await(object.GetName()+" is gone", func() bool { return !w.exists(object) })
}

func (w *ward) awaitNote(object client.Object, key string) {
	w.Helper()
	w.await(object.GetName()+" has "+key, func() bool { return w.exists(object) && object.GetAnnotations()[key] != "" })
}

// awaitRounds waits until the sidecar has asked its engine some more times, as it does every second.
func (w *ward) awaitRounds(count int32) {
	target := w.asked.Load() + count
	w.await("the sidecar runs", func() bool { return w.asked.Load() >= target })
}

func deadPodsAreReplaced(w *ward) {
	w.run("fission-executor", "crashes")
	waiting, boxed := w.pod("waiting", "waiting"), w.pod("boxed", "container")
	w.crash(waiting)
	w.crash(boxed)
	w.awaitNote(waiting, "fission.io/ends-in-pool")
	waiting.Labels = w.labelsOf("specialized")
	require.NoError(w, rig.Client.Update(w.Context(), waiting))
	for _, role := range []string{"specialized", "newdeploy"} {
		pod := w.pod(role, role)
		w.crash(pod)
		w.awaitGone(pod)
	}
	assert.True(w, w.exists(waiting), "it was restarted before it had code")
	assert.True(w, w.exists(boxed), "its image has the code")

	var events corev1.EventList
	require.NoError(w, rig.Client.List(w.Context(), &events, client.InNamespace(w.namespace), client.MatchingFields{"involvedObject.uid": string(w.Function.Function.UID)}))
	require.Len(w, events.Items, 3)
	for _, event := range events.Items {
		assert.Contains(w, event.Message, "container node ran out of memory")
	}
}

func aStandbyWritesNothing(w *ward) {
	w.standby.Store(true)
	pod := w.pod("waiting", "waiting")
	w.crash(pod)
	w.run("fission-executor", "crashes")
	version := rig.Version(w.T, pod)
	w.awaitRounds(2)
	rig.Patch(w.T, w.Function.Function, `{"metadata":{"labels":{"a":"b"}}}`)
	w.awaitRounds(2)
	require.Equal(w, version, rig.Version(w.T, pod))
	w.standby.Store(false)
	w.awaitNote(pod, "fission.io/ends-in-pool")
}

func podsFollowTheirVariables(w *ward) {
	secret := &corev1.Secret{ObjectMeta: tenants.Named(w.namespace, "settings"), StringData: map[string]string{"WORD": "1", "DOOMED": "1"}}
	rig.Create(w.T, secret)
	from := func(key string) corev1.EnvVar {
		return corev1.EnvVar{Name: key, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secret.Name}, Key: key}}}
	}
	deployment, deployed := w.deployment("deployed", "newdeploy"), w.pod("deployed", "newdeploy", from("WORD"))
	replaced := []*corev1.Pod{w.pod("waiting", "waiting", from("WORD")), w.pod("specialized", "specialized", from("WORD")), w.pod("builder", "builder", from("WORD"))}
	needy, plain := w.pod("needy", "specialized", from("DOOMED")), w.pod("plain", "specialized")
	stop := w.run("fission-executor", "changedVariables")
	for _, pod := range append(replaced, deployed, needy) {
		w.awaitNote(pod, "fission.io/started-with")
	}
	stop()
	rig.Patch(w.T, secret, `{"data":{"WORD":"Mg==","DOOMED":null}}`)
	w.run("fission-executor", "changedVariables")
	for _, pod := range replaced {
		w.awaitGone(pod)
	}
	w.await("the Deployment rolls", func() bool { return w.exists(deployment) && deployment.Generation > 1 })
	w.awaitRounds(2)
	assert.True(w, w.exists(deployment) && deployment.Generation == 2, "it rolls once")
	assert.True(w, w.exists(deployed), "its Deployment keeps it until another is ready")
	assert.True(w, w.exists(needy), "no pod could take its place")
	assert.True(w, w.exists(plain))
}

// runAsNewExecutor has a pool claimed after the sidecar's start, so that the remedy need not wait for the executor.
func (w *ward) runAsNewExecutor(claimed client.Object) (stop func()) {
	stop = w.run("fission-executor", "changedEnvironments")
	w.awaitRounds(1)
	claim := fmt.Appendf(nil, `{"metadata":{"annotations":{"executorInstanceId":"start-%d"}}}`, w.asked.Load())
	// What was made within the second of the start counts as claimed already, and may have been dealt with.
	require.NoError(w, client.IgnoreNotFound(rig.Client.Patch(w.Context(), claimed, client.RawPatch(types.MergePatchType, claim))))
	return stop
}

func aLabelledPoolGetsNewResources(w *ward) {
	pool := w.deployment("pool", "waiting")
	w.runAsNewExecutor(pool)
	uid := pool.UID
	for round, change := range []string{`"runtime":{"image":"other"},`, ""} {
		limit := fmt.Sprint(77+round, "Mi")
		rig.Patch(w.T, w.Environment, fmt.Sprintf(`{"spec":{%s"poolsize":2,"resources":{"limits":{"memory":%q}}}}`, change, limit))
		w.await("the pool has the limit", func() bool {
			return w.exists(pool) && pool.Spec.Template.Spec.Containers[0].Resources.Limits.Memory().String() == limit
		})
	}
	assert.Equal(w, "other", pool.Spec.Template.Spec.Containers[0].Image)
	assert.EqualValues(w, 2, *pool.Spec.Replicas)
	assert.Equal(w, uid, pool.UID, "a pool whose selector stays is rolled, not deleted")
}

func aSuccessorOutlastsARestart(w *ward) {
	pool, pod := w.deployment("pool", "waiting"), w.pod("specialized", "specialized")
	w.refuse.Store("pool-next")
	stop := w.runAsNewExecutor(pool)
	rig.Patch(w.T, w.Environment, `{"metadata":{"labels":{"chart":"2"}}}`)
	w.await("a successor is refused, or the pool is gone", func() bool { return w.refused.Load() > 0 || !w.exists(pod) })
	require.True(w, w.exists(pool) && w.exists(pod), "nothing goes for a successor that is refused")

	w.refuse.Store("pool")
	w.awaitGone(pool)
	stop()
	w.refuse.Store("")
	draft := &appsv1.Deployment{ObjectMeta: tenants.Named(w.namespace, "pool-next")}
	w.runAsNewExecutor(draft)
	w.awaitGone(draft)
	pool = &appsv1.Deployment{ObjectMeta: tenants.Named(w.namespace, "pool")}
	require.True(w, w.exists(pool))
	assert.Equal(w, "2", pool.Spec.Selector.MatchLabels["chart"])
	assert.Equal(w, pool.Spec.Selector.MatchLabels, pool.Labels)
	assert.False(w, pool.Spec.Paused)
	assert.False(w, w.exists(pod))
}

func aBuilderIsCopiedAfterARestart(w *ward) {
	old := w.deployment("node-"+w.Environment.ResourceVersion, "builder")
	service := access.Object(w.T, `{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: %s}, spec: {selector: {a: b}, ports: [{port: 8000}]}}`, w.namespace, old.Name)
	service.SetLabels(old.Labels)
	rig.Create(w.T, service)
	stop := w.run("fission-buildermgr", "builders")
	w.awaitRounds(3)
	stop()
	rig.Patch(w.T, w.Environment, `{"metadata":{"annotations":{"release":"2"}}}`)
	w.run("fission-buildermgr", "builders")
	w.awaitGone(old)
	current := &appsv1.Deployment{ObjectMeta: tenants.Named(w.namespace, "node-"+w.Environment.ResourceVersion)}
	require.True(w, w.exists(current))

	rig.Patch(w.T, w.Environment, `{"spec":{"keeparchive":true}}`)
	w.awaitRounds(6)
	assert.False(w, w.exists(&appsv1.Deployment{ObjectMeta: tenants.Named(w.namespace, "node-"+w.Environment.ResourceVersion)}), "a new spec is the builder manager's to build")
}
