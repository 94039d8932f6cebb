package admission

import (
	"context"
	"encoding/json"
	"net/http"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// strictForAnnotation says that the engine's annotation beside it is ours, and goes when its reason does.
const strictForAnnotation = "fission.io/strict-for"

// enforceConcurrency has the router ask for a pod at every call of a pool function whose concurrency is below the default.
// Otherwise each router counts the warm calls by itself, and no process knows when a pod is free for a call that waits.
func enforceConcurrency(_ context.Context, request admission.Request) admission.Response {
	var function fissionv1.Function
	if err := json.Unmarshal(request.Object.Raw, &function); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	kind := function.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType
	capped := (kind == "" || kind == fissionv1.ExecutorTypePoolmgr) && !function.Spec.OnceOnly && function.GetConcurrency() < fissionv1.DefaultConcurrency
	_, chosen := function.Annotations[fissionv1.ConcurrencyEnforcementAnnotation]
	_, ours := function.Annotations[strictForAnnotation]
	// Against the request's own text, the patch would also add each empty field of the Go type. Functions always encode.
	before, _ := json.Marshal(function)
	if capped && !chosen {
		metav1.SetMetaDataAnnotation(&function.ObjectMeta, fissionv1.ConcurrencyEnforcementAnnotation, fissionv1.ConcurrencyEnforcementStrict)
		function.Annotations[strictForAnnotation] = "concurrency"
	} else if !capped && ours {
		delete(function.Annotations, fissionv1.ConcurrencyEnforcementAnnotation)
		delete(function.Annotations, strictForAnnotation)
	}
	after, _ := json.Marshal(function)
	return admission.PatchResponseFromRaw(before, after)
}
