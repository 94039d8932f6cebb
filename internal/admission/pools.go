package admission

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/fission-multitenant/internal/engine/workloads"
)

// steadyPool keeps a new executor from rolling a pool. That writes the containers and the fetcher's variables in a random
// order, and gives every pool a new fetcher in the same second. The pools sidecar does the latter by degrees.
func steadyPool(_ context.Context, request admission.Request) admission.Response {
	return change(request, func(written, stored *appsv1.Deployment) bool {
		now, before := written.Spec.Template.Spec.Containers, stored.Spec.Template.Spec.Containers
		orderLike(now, before, func(container corev1.Container) string { return container.Name })
		isFetcher := func(container corev1.Container) bool { return container.Name == workloads.Fetcher }
		i, j := slices.IndexFunc(now, isFetcher), slices.IndexFunc(before, isFetcher)
		if i < 0 || j < 0 {
			return true
		}
		orderLike(now[i].Env, before[j].Env, func(variable corev1.EnvVar) string { return variable.Name })
		if now[i].Image != before[j].Image {
			metav1.SetMetaDataAnnotation(&written.ObjectMeta, workloads.NextFetcherAnnotation, now[i].Image)
			now[i].Image = before[j].Image
		}
		return true
	})
}

// orderLike sorts a list as an earlier one was, with what is new at the end.
func orderLike[T any](list, earlier []T, name func(T) string) {
	place := func(item T) int {
		if index := slices.IndexFunc(earlier, func(other T) bool { return name(other) == name(item) }); index >= 0 {
			return index
		}
		return len(earlier)
	}
	slices.SortStableFunc(list, func(a, b T) int { return place(a) - place(b) })
}

// environments has the rules that look at an Environment.
type environments struct{ client.Reader }

// sparePool refuses the deletion of the very pool that the executor has made, or is about to make, for an Environment.
//
// A new executor lists the pools of its predecessor and deletes them, while it also takes them over. If the deletion
// comes second, it never makes that pool again.
func (e environments) sparePool(ctx context.Context, request admission.Request) admission.Response {
	var pool metav1.PartialObjectMetadata
	if err := json.Unmarshal(request.OldObject.Raw, &pool); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	var from fissionv1.Environment
	err := e.Get(ctx, client.ObjectKey{Namespace: pool.Labels[fissionv1.ENVIRONMENT_NAMESPACE], Name: pool.Labels[fissionv1.ENVIRONMENT_NAME]}, &from)
	// A pool's name ends in the resource version that its Environment had when it was made.
	if err != nil || string(from.UID) != pool.Labels[fissionv1.ENVIRONMENT_UID] || !strings.HasSuffix(pool.Name, "-"+from.ResourceVersion) ||
		from.Spec.Version >= 3 && from.Spec.Poolsize == 0 {
		return admission.Allowed("")
	}
	return admission.Denied("this pool is the one that its Environment needs")
}

// checkResources refuses a pool function's own resources, which nothing reads. Fission's CLI copies the Environment's
// into each Function, and those are in force.
func (e environments) checkResources(ctx context.Context, request admission.Request) admission.Response {
	var written, stored fissionv1.Function
	err := json.Unmarshal(request.Object.Raw, &written)
	if err == nil && request.Operation != admissionv1.Create {
		err = json.Unmarshal(request.OldObject.Raw, &stored)
	}
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	var from fissionv1.Environment
	if err := e.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: written.Spec.Environment.Name}, &from); err != nil {
		// GitOps tools and restores may bring the Environment later.
		return admission.Allowed("").WithWarnings("spec.resources has no effect on a pool function, whose pods have the resources of its Environment")
	}
	var ignored []string
	for side, pick := range map[string]func(corev1.ResourceRequirements) corev1.ResourceList{
		"requests": func(all corev1.ResourceRequirements) corev1.ResourceList { return all.Requests },
		"limits":   func(all corev1.ResourceRequirements) corev1.ResourceList { return all.Limits },
	} {
		for name, amount := range pick(written.Spec.Resources) {
			if !amount.IsZero() && !amount.Equal(pick(from.Spec.Resources)[name]) && !amount.Equal(pick(stored.Spec.Resources)[name]) {
				ignored = append(ignored, fmt.Sprintf("spec.resources.%s.%s", side, name))
			}
		}
	}
	if slices.Sort(ignored); len(ignored) == 0 {
		return admission.Allowed("")
	}
	return admission.Denied(fmt.Sprintf("%s would have no effect, because a pool's pods start before they know their function; "+
		"set spec.resources of the Environment %s, or give the function pods of its own with the executor type newdeploy", strings.Join(ignored, " and "), from.Name))
}
