package routes

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/routekeys"
	"example.com/fission-multitenant/internal/gateway/call"
)

// allButMissing has every function but those named "missing".
type allButMissing struct{}

func (allButMissing) HasFunction(_, name string) bool { return name != "missing" }

// scene is a table that is fed by hand.
type scene struct {
	*Table
	byUID       map[types.UID]*route
	annotations map[string]map[string]string
}

func newScene(triggers ...*fissionv1.HTTPTrigger) scene {
	s := scene{&Table{}, map[types.UID]*route{}, map[string]map[string]string{}}
	s.Config = Config{Ownership: ownership.Rules{Mode: ownership.ByPrefix, Static: []string{"default"}}, Functions: allButMissing{}}
	s.grants = func(namespace string) ownership.Territory { return ownership.Granted(s.annotations[namespace]) }
	for _, trigger := range triggers {
		s.put(trigger)
	}
	return s
}

func (s scene) put(trigger *fissionv1.HTTPTrigger) {
	now := routeOf(trigger)
	s.replace(s.byUID[trigger.UID], now)
	s.byUID[trigger.UID] = now
}

func (s scene) delete(trigger *fissionv1.HTTPTrigger) {
	s.replace(s.byUID[trigger.UID], nil)
	delete(s.byUID, trigger.UID)
}

var clock atomic.Int64

type option func(*fissionv1.HTTPTrigger)

// trigger takes "NAMESPACE/NAME", and a path that is a prefix if it ends in "*". Its function has its name.
func trigger(id, path string, options ...option) *fissionv1.HTTPTrigger {
	namespace, name, _ := strings.Cut(id, "/")
	made := &fissionv1.HTTPTrigger{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, UID: types.UID(id), CreationTimestamp: metav1.Unix(clock.Add(1), 0)},
		Spec: fissionv1.HTTPTriggerSpec{
			Methods: []string{"GET", "POST"}, FunctionReference: fissionv1.FunctionReference{Type: fissionv1.FunctionReferenceTypeFunctionName, Name: name},
		},
	}
	if prefix, isPrefix := strings.CutSuffix(path, "*"); isPrefix {
		made.Spec.Prefix = &prefix
	} else {
		made.Spec.RelativeURL = path
	}
	for _, change := range options {
		change(made)
	}
	return made
}

func on(host string) option { return func(t *fissionv1.HTTPTrigger) { t.Spec.Host = host } }

func only(methods ...string) option {
	return func(t *fissionv1.HTTPTrigger) { t.Spec.Methods = methods }
}

func keepPrefix(t *fissionv1.HTTPTrigger) { t.Spec.KeepPrefix = true }

func allowing(origin string) option {
	return func(t *fissionv1.HTTPTrigger) {
		t.Spec.CorsConfig = &fissionv1.HTTPTriggerCorsConfig{AllowOrigins: []string{origin}}
	}
}

func annotated(value string) option {
	return func(t *fissionv1.HTTPTrigger) { t.Annotations = map[string]string{routekeys.Annotation: value} }
}

func keyed(texts ...string) option {
	var keys []routekeys.Key
	for i, text := range texts {
		keys = append(keys, routekeys.Key{Name: fmt.Sprint("k", i), Hash: routekeys.HashOf(text)})
	}
	return annotated(routekeys.Write(keys))
}

// outcome is what became of a request.
type outcome struct {
	*httptest.ResponseRecorder
	call call.Call
	// sent is nil unless the request was handed on.
	sent *http.Request
}

// String is the status, or the route, or the engine's path to which the call was sent directly.
func (o outcome) String() string {
	switch {
	case o.sent == nil:
		return fmt.Sprint(o.Code)
	case o.call.Direct:
		return o.sent.URL.RequestURI()
	case o.call.Namespace == "":
		return "router"
	}
	return o.call.Namespace + "/" + o.call.Route
}

// ask takes "METHOD TARGET", and headers as "Name: value".
func (s scene) ask(line string, headers ...string) outcome {
	method, target, _ := strings.Cut(line, " ")
	request := httptest.NewRequest(method, target, nil)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Add(name, value)
	}
	return s.serve(request)
}

func (s scene) serve(request *http.Request) outcome {
	result := outcome{ResponseRecorder: httptest.NewRecorder()}
	refused := s.Step(call.HandlerFunc(func(_ http.ResponseWriter, sent *http.Request, c call.Call) *refusal.Refusal {
		result.sent, result.call = sent, c
		return nil
	})).ServeCall(result.ResponseRecorder, request, call.Call{})
	if refused != nil {
		refused.Write(result.ResponseRecorder)
	}
	return result
}
