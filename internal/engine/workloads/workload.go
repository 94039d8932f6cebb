package workloads

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/kube/watch"
)

// The builder manager's labels on a builder.
const (
	builderEnvironmentLabel = "envName"
	// BuilderVersionLabel has the resource version of the builder's Environment.
	BuilderVersionLabel = "envResourceVersion"
)

// The notes that the remedies keep on workloads.
const (
	// SpecAnnotation sums up the version and the Environment that a Deployment, or a function's own pod, was made from.
	SpecAnnotation = "fission.io/made-from"
	// EnvironmentAnnotation sums up the Environment that a function's Deployment has.
	EnvironmentAnnotation = "fission.io/environment-sum"
	// ReleaseAnnotation sums up the release's settings in that Deployment.
	ReleaseAnnotation = "fission.io/release-sum"
	// ScaleAnnotation gives its scale.
	ScaleAnnotation = "fission.io/scale"
	// NextFetcherAnnotation has the image that the executor has asked for, on a pool that waits for its turn to roll.
	NextFetcherAnnotation = "fission.io/next-fetcher"
	// UnprovenAnnotation is on a function's Deployment until it has had a ready pod.
	UnprovenAnnotation = "fission.io/unproven"
	// VariablesAnnotation sums up the versions of the Secrets and ConfigMaps that a pod's containers read at their start.
	VariablesAnnotation = "fission.io/started-with"
	// RollAnnotation changes in a function's pod template when those have changed.
	RollAnnotation = "fission.io/rolled-for"
	// ScriptAnnotation sums up the scripts that a builder and its pods have been given.
	ScriptAnnotation = "fission.io/build-script"
	// LabelsAnnotation has those labels of its Function that a pool pod has been given.
	LabelsAnnotation = "fission.io/function-labels"
)

// Notes has the values of those annotations.
type Notes struct{ Spec, Variables, Roll, Script, Labels, Environment, Release, Scale string }

// Workload describes one of the engine's Deployments, Services or pods. The watcher keeps only its [Facts], because the
// rest would cost it memory for every pod, and a reconcile for every change of readiness.
type Workload struct {
	Facts
	// EnvironmentVersion is set on a builder.
	EnvironmentName, EnvironmentVersion string
	// Function is set on a specialized pod, which also has the Function's Generation, and on a function's own objects.
	// A pool function's Service has the Generation that it selects.
	Function                                    types.UID
	FunctionName, FunctionNamespace, Generation string
	// Replicas is how many pods a Deployment wants, and WakesTo the number in its [names.AsleepAnnotation].
	Replicas, WakesTo int32
	// Ready is true of a ready pod, and of a Deployment that has one.
	Ready bool
	// Waiting is true of a pool's pod until a function is loaded, and Boxed of a container function's pod.
	Waiting, Boxed bool
	// Draining is true of a specialized pod that the executor has given up, and deletes once its calls must have ended.
	Draining bool
	// Kept is true of a specialized pod that the executor no longer deletes, but when it is idle.
	Kept bool
	// Address is where a pool pod takes calls once its function has loaded.
	Address string
	// Runtime sums up the spec of a pool pod, but for its fetcher, which has no more to do once the function has loaded.
	Runtime string
	// TrialOf is set in the place of Function on a trial and its pod.
	TrialOf types.UID
	// Unproven is true of a Deployment with the [UnprovenAnnotation], and AwaitsNetwork of one whose pods do that.
	Unproven, AwaitsNetwork bool
	// NextFetcher has a pool's [NextFetcherAnnotation].
	NextFetcher string
	// Starved is true of a Deployment whose last pod a quota refused.
	Starved bool
	// Selector is the user's share of a Deployment's or a Service's, and Image that of a pool's runtime.
	Selector, Image string
	Notes           Notes
	Crash           Crash
	// Sources has what a pod's containers read once, at their start.
	Sources Sources
}

// Entry is a workload in a cache.
type Entry = watch.Entry[Workload]

// Asleep is true of a Deployment that was put to sleep. Whoever gives it pods again has woken it.
func (w Workload) Asleep() bool { return w.WakesTo > 0 && w.Replicas == 0 }

// InPoolOf is true of an Environment's main pool, and of its pods that no function has taken.
func (w Workload) InPoolOf(environment string) bool {
	return w.Pooled && !w.Specialized && !w.PerImage && w.EnvironmentName == environment
}

// DescribeFully returns a workload's namespace and description.
func DescribeFully(object client.Object) (string, Workload) {
	namespace, facts := Describe(object)
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	w := Workload{
		Facts:           facts,
		EnvironmentName: cmp.Or(labels[fissionv1.ENVIRONMENT_NAME], labels[builderEnvironmentLabel]), EnvironmentVersion: labels[BuilderVersionLabel],
		Function: types.UID(labels[fissionv1.FUNCTION_UID]), Generation: labels[fissionv1.FUNCTION_GENERATION],
		FunctionName: labels[fissionv1.FUNCTION_NAME], FunctionNamespace: labels[fissionv1.FUNCTION_NAMESPACE], TrialOf: trialOf(labels),
		Notes: Notes{Spec: annotations[SpecAnnotation], Variables: annotations[VariablesAnnotation], Script: annotations[ScriptAnnotation]},
	}
	switch object := object.(type) {
	case *appsv1.Deployment:
		w.addDeployment(object)
	case *corev1.Pod:
		w.addPod(object)
	case *corev1.Service:
		w.Selector, w.Generation = UsersLabels(object.Spec.Selector), object.Spec.Selector[fissionv1.FUNCTION_GENERATION]
	}
	return namespace, w
}

func (w *Workload) addDeployment(deployment *appsv1.Deployment) {
	// Text that is no number counts as no annotation.
	wakesTo, _ := strconv.ParseInt(deployment.Annotations[names.AsleepAnnotation], 10, 32)
	w.Replicas, w.WakesTo, w.Ready = *deployment.Spec.Replicas, int32(wakesTo), deployment.Status.ReadyReplicas > 0
	w.ScaledDown, w.Notes.Roll = w.Replicas == 0, deployment.Spec.Template.Annotations[RollAnnotation]
	notes := deployment.Annotations
	w.Notes.Environment, w.Notes.Release, w.Notes.Scale = notes[EnvironmentAnnotation], notes[ReleaseAnnotation], notes[ScaleAnnotation]
	w.Unproven, w.AwaitsNetwork, w.NextFetcher = notes[UnprovenAnnotation] != "", AwaitsNetwork(&deployment.Spec.Template.Spec), notes[NextFetcherAnnotation]
	w.Starved = slices.ContainsFunc(deployment.Status.Conditions, func(condition appsv1.DeploymentCondition) bool {
		return condition.Type == appsv1.DeploymentReplicaFailure && strings.Contains(condition.Message, "exceeded quota")
	})
	if selector := deployment.Spec.Selector; selector != nil {
		w.Selector = UsersLabels(selector.MatchLabels)
	}
	for _, container := range deployment.Spec.Template.Spec.Containers {
		if w.Pooled && container.Name == w.EnvironmentName {
			w.Image = container.Image
		}
	}
}

func (w *Workload) addPod(pod *corev1.Pod) {
	w.Waiting, w.Boxed = IsWaiting(pod), pod.Labels[fissionv1.EXECUTOR_TYPE] == string(fissionv1.ExecutorTypeContainer)
	w.Kept, w.Address = pod.Labels[fissionv1.MANAGED] == Kept && w.Executor == "", pod.Annotations[fissionv1.ANNOTATION_SVC_HOST]
	w.Notes.Labels = pod.Annotations[LabelsAnnotation]
	if w.Pooled {
		w.Runtime = runtimeOf(pod.Spec)
	}
	w.Draining = pod.Annotations[fissionv1.ANNOTATION_SVC_HOST] != "" && pod.Labels[fissionv1.SERVED_LABEL] == ""
	w.Ready = slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
	})
	w.Crash, w.Sources, w.Notes.Roll = CrashOf(pod), sourcesOf(StartInputs(&pod.Spec)), pod.Annotations[RollAnnotation]
}

// engineLabels are those that the engine adds to the user's own.
var engineLabels = []string{
	fissionv1.EXECUTOR_TYPE, fissionv1.ENVIRONMENT_NAME, fissionv1.ENVIRONMENT_NAMESPACE, fissionv1.ENVIRONMENT_UID,
	fissionv1.FUNCTION_NAME, fissionv1.FUNCTION_NAMESPACE, fissionv1.FUNCTION_UID, fissionv1.MANAGED, fissionv1.POOL_OCI_IMAGE_HASH,
}

// UsersLabels returns the user's share of some labels as text, so that descriptions can be compared.
func UsersLabels(all map[string]string) string {
	own := maps.Clone(all)
	maps.DeleteFunc(own, func(key, _ string) bool { return slices.Contains(engineLabels, key) })
	return labels.Set(own).String()
}

// Living returns a namespace's workloads that are not being deleted.
func Living(cache *watch.Cache[Workload], namespace string) []*Entry {
	return slices.DeleteFunc(cache.In(namespace), func(entry *Entry) bool { return entry.Value.Deadline != 0 })
}

// Matching returns those of the living workloads that match.
func Matching(cache *watch.Cache[Workload], namespace string, match func(Workload) bool) []*Entry {
	return slices.DeleteFunc(Living(cache, namespace), func(entry *Entry) bool { return !match(entry.Value) })
}
