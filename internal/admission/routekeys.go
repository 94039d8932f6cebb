package admission

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/fission-multitenant/internal/engine/routekeys"
)

// keepRouteKeys gives an HTTPTrigger back the keys that an update leaves out. `fission spec apply` and `kubectl replace`
// write a route's annotations as a file has them, which would open the route to everybody.
func keepRouteKeys(_ context.Context, request admission.Request) admission.Response {
	var old, now metav1.PartialObjectMetadata
	if err := errors.Join(json.Unmarshal(request.OldObject.Raw, &old), json.Unmarshal(request.Object.Raw, &now)); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	if _, wanted := routekeys.Read(old.Annotations); !wanted || metav1.HasAnnotation(now.ObjectMeta, routekeys.Annotation) {
		return admission.Allowed("")
	}
	// Metadata always encodes.
	before, _ := json.Marshal(now)
	metav1.SetMetaDataAnnotation(&now.ObjectMeta, routekeys.Annotation, old.Annotations[routekeys.Annotation])
	after, _ := json.Marshal(now)
	return admission.PatchResponseFromRaw(before, after).WithWarnings(fmt.Sprintf(
		"the route %s keeps its keys; to let anyone call it, set its annotation %s to %q", now.Name, routekeys.Annotation, routekeys.Open))
}
