// Package kept takes over the pool pods that run a function, and retires them when they are idle or outdated.
//
// The executor deletes a function's pods at each change of its spec, before the new code is built, and again at each of
// its own starts. It finds them by a label and an annotation, which this changes. It still reaps the idle ones that it
// has loaded itself.
package kept

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// Remedy is the name by which a test leaves the pods to the executor.
const Remedy = "keptPods"

const (
	// safeToEvict tells the cluster autoscaler that the pod's empty folders hold nothing of value.
	safeToEvict = "cluster-autoscaler.kubernetes.io/safe-to-evict"
	// ownerName is a ClusterRole that the chart has only while it has this sidecar, without which nothing would ever
	// delete a kept pod.
	ownerName = "fission-kept-pods"
	// ownerMemory is short, because Kubernetes deletes a pod at once whose owner has been made anew.
	ownerMemory = 5 * time.Second
	// quickLoad is how long a pod that loads is left alone, because a write to it slows the call that waits.
	quickLoad = 250 * time.Millisecond
)

// Keeper knows how the pods are used.
type Keeper struct {
	view *view.View

	mutex   sync.Mutex
	tenants map[string]*tenant
}

// New adds its job to a sidecar that does not run yet. Without keep, it retires pods but protects none from the executor.
func New(v *view.View, keep bool) *Keeper {
	k := &Keeper{view: v, tenants: map[string]*tenant{}}
	v.Queue.Handle("kept pods", func(ctx context.Context, namespace string) error { return k.reconcile(ctx, namespace, keep) })
	return k
}

// scene is a namespace as one reconcile sees it.
type scene struct {
	namespace string
	functions map[types.UID]*watch.Entry[view.Function]
	histories map[types.UID]versions.History
	// environments has their UIDs.
	environments sets.Set[string]
	pods         []*workloads.Entry
}

func (k *Keeper) reconcile(ctx context.Context, namespace string, keep bool) (problems error) {
	s := scene{namespace: namespace, environments: sets.New[string](), pods: k.podsOf(namespace)}
	services := workloads.Matching(k.view.Services, namespace, func(w workloads.Workload) bool { return w.Pooled && w.FunctionNamespace == namespace })
	if k.tidy(namespace, s.pods); len(s.pods)+len(services) == 0 || !k.view.Serves(namespace) {
		return nil
	}
	s.histories, s.functions = versions.Histories(k.view.Versions.Cache, namespace), map[types.UID]*watch.Entry[view.Function]{}
	for _, function := range k.view.Functions.In(namespace) {
		s.functions[function.UID] = function
	}
	for _, environment := range k.view.Environments.In(namespace) {
		s.environments.Insert(string(environment.UID))
	}
	// The Services move first, so that a function's calls have somewhere to go when its old pods leave.
	for _, service := range services {
		problems = errors.Join(problems, k.steer(ctx, service, s.histories[service.Value.Function], keep))
	}
	for _, pod := range s.pods {
		if function := s.functions[pod.Value.Function]; keep && function != nil &&
			(pod.Value.Address != "" || k.view.HasLasted(quickLoad, namespace, "taken", pod.UID)) {
			problems = errors.Join(problems, k.keep(ctx, pod, function))
		}
	}
	return errors.Join(problems, k.retire(ctx, s))
}

// podsOf leaves out the pods of another namespace's functions, which only a static namespace can hold.
func (k *Keeper) podsOf(namespace string) []*workloads.Entry {
	return workloads.Matching(k.view.Pods, namespace, func(w workloads.Workload) bool { return w.Specialized && w.FunctionNamespace == namespace })
}

// steer has a function's Service, from which the router learns its pods, select the version that serves. The executor
// moves it only when it is asked for a pod, at most every 30 seconds, and deletes it if an earlier executor has claimed it.
func (k *Keeper) steer(ctx context.Context, service *workloads.Entry, history versions.History, keep bool) error {
	have, generation := service.Value, service.Value.Generation
	if serving, found := history.Serving(); found {
		generation = strconv.FormatInt(serving.Generation, 10)
	}
	if have.Generation == "" || generation == have.Generation && (have.Executor == "" || !keep) {
		return nil
	}
	return k.patch(ctx, kinds.Service, k.view.Services, service, `{"metadata":{"uid":%s,"annotations":{%s:null}},"spec":{"selector":{%s:%s}}}`,
		service.UID, fissionv1.EXECUTOR_INSTANCEID_LABEL, fissionv1.FUNCTION_GENERATION, generation)
}

// keep hides a pod from the executor, and gives it its Function's labels. It also gives it a controller, without
// which `kubectl drain` refuses to evict it.
func (k *Keeper) keep(ctx context.Context, pod *workloads.Entry, function *watch.Entry[view.Function]) error {
	// The texts come from labels that the API server has accepted.
	wanted, _ := labels.ConvertSelectorToLabelsMap(function.Value.Labels)
	given, _ := labels.ConvertSelectorToLabelsMap(pod.Value.Notes.Labels)
	maps.DeleteFunc(wanted, func(key, value string) bool { return isReserved(key, value) })
	if pod.Value.Kept && maps.Equal(wanted, given) {
		return nil
	}
	changes := map[string]any{fissionv1.MANAGED: workloads.Kept}
	for key, value := range given {
		if !isReserved(key, value) {
			changes[key] = nil
		}
	}
	for key, value := range wanted {
		changes[key] = value
	}
	annotations := map[string]any{fissionv1.EXECUTOR_INSTANCEID_LABEL: nil, safeToEvict: "true", workloads.LabelsAnnotation: wanted.String()}
	owner, err := k.owner(ctx)
	if err != nil {
		return err
	}
	return k.patch(ctx, kinds.Pod, k.view.Pods, pod, `{"metadata":{"uid":%s,"labels":%s,"annotations":%s,"ownerReferences":%s}}`,
		pod.UID, changes, annotations, []metav1.OwnerReference{owner})
}

func (k *Keeper) owner(ctx context.Context) (metav1.OwnerReference, error) {
	if known, found := k.view.Noticed.Get(ownerName); found {
		return known.(metav1.OwnerReference), nil
	}
	role := kinds.ClusterRole.Named("", ownerName)
	if err := k.view.API.Get(ctx, client.ObjectKeyFromObject(role), role); err != nil {
		return metav1.OwnerReference{}, fmt.Errorf("reading the owner of kept pods: %w", err)
	}
	owner := metav1.OwnerReference{APIVersion: kinds.ClusterRole.GroupVersion().String(), Kind: kinds.ClusterRole.Kind, Name: ownerName, UID: role.GetUID(), Controller: new(true)}
	k.view.Noticed.Set(ownerName, owner, ownerMemory)
	return owner, nil
}

// isReserved is true of a label by which the engine, its CLI or this project would take the pod for something else.
func isReserved(key, value string) bool {
	return strings.HasPrefix(key, "fission.io/") || workloads.UsersLabels(map[string]string{key: value}) == "" ||
		slices.Contains([]string{"pod-template-hash", "envName", "envNamespace", workloads.BuilderVersionLabel, fissionv1.EXECUTOR_INSTANCEID_LABEL}, key) ||
		key == "owner" && value == "buildermgr" || key == "application" && strings.HasPrefix(value, "fission-")
}

func (k *Keeper) patch(ctx context.Context, kind kinds.Kind, cache *watch.Cache[workloads.Workload], judged *workloads.Entry, format string, arguments ...any) error {
	changed, err := k.view.PatchObject(ctx, kind, judged.Namespace, judged.Name, format, arguments...)
	if err == nil {
		cache.Remember(changed)
	} else if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("function %s: %w", judged.Value.FunctionName, err)
	}
	return nil
}
