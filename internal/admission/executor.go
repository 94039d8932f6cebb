package admission

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// curbExecutor judges the executor's writes of a newdeploy or container function's objects.
//
// The executor would put whatever the Function says today into the Deployment, tried or not, and again at each of its
// starts. The pools sidecar writes that Deployment instead, and the executor is left to scale it.
func curbExecutor(_ context.Context, request admission.Request) admission.Response {
	switch request.Kind.Kind {
	case kinds.Deployment.Kind:
		if request.Operation == admissionv1.Create {
			return notYet()
		}
		return change(request, keepDeployment)
	case kinds.Service.Kind:
		return change(request, keepService)
	}
	// The executor copies a minimum scale of 0 into an autoscaler, which refuses it, and then applies no later change.
	return patched(`[{"op": "replace", "path": "/spec/minReplicas", "value": 1}]`)
}

// notYet is a conflict, the one error after which the executor tries again and deletes nothing. It also frees the worker,
// one of ten for all tenants, that would wait two minutes for the pod of a function that cannot start.
func notYet() admission.Response {
	answer := admission.Errored(http.StatusConflict, errors.New("the function has not started yet"))
	answer.Result.Reason = metav1.StatusReasonConflict
	return answer
}

// keepDeployment lets only the executor's claim through, without which it would never wake the Deployment.
func keepDeployment(written, stored *appsv1.Deployment) (admitted bool) {
	if claim := written.Annotations[fissionv1.EXECUTOR_INSTANCEID_LABEL]; claim != "" {
		metav1.SetMetaDataAnnotation(&stored.ObjectMeta, fissionv1.EXECUTOR_INSTANCEID_LABEL, claim)
	}
	written.Labels, written.Annotations, written.OwnerReferences, written.Spec = stored.Labels, stored.Annotations, stored.OwnerReferences, stored.Spec
	// The executor scales down what it has claimed and nobody calls, even while the first pod loads.
	return stored.Annotations[workloads.UnprovenAnnotation] == ""
}

// keepService has a Service lead to every version's pods, whatever their labels and their port.
func keepService(written, stored *corev1.Service) (admitted bool) {
	if stored.Name != "" {
		written.Spec = stored.Spec
		return true
	}
	maps.DeleteFunc(written.Spec.Selector, workloads.IsPassingLabel)
	if written.Labels[fissionv1.EXECUTOR_TYPE] == string(fissionv1.ExecutorTypeContainer) && len(written.Spec.Ports) > 0 {
		written.Spec.Ports[0].TargetPort = intstr.FromString(workloads.RuntimePort)
	}
	return true
}

// change answers with what a function does to the written object. The stored one is empty on creation.
func change[T any](request admission.Request, edit func(written, stored *T) (admitted bool)) admission.Response {
	var written, stored T
	err := json.Unmarshal(request.Object.Raw, &written)
	if request.Operation != admissionv1.Create {
		err = errors.Join(err, json.Unmarshal(request.OldObject.Raw, &stored))
	}
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	// Against the request's own text, the patch would remove each field that a newer Kubernetes has added. API types always encode.
	before, _ := json.Marshal(written)
	if !edit(&written, &stored) {
		return notYet()
	}
	after, _ := json.Marshal(written)
	return admission.PatchResponseFromRaw(before, after)
}

func patched(patch string) admission.Response {
	answer := admission.Allowed("")
	answer.Patch, answer.PatchType = []byte(patch), new(admissionv1.PatchTypeJSONPatch)
	return answer
}
