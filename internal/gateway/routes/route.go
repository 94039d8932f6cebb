package routes

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/utils/httpmux"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/engine/routekeys"
)

// shape is what the router matches a request by, and what it trims from the path (pkg/router/routeshape.go).
type shape struct {
	host string
	// A prefix without a final slash is both an exact path and a subtree.
	exact, subtree string
	// trimmed is the text that the router takes from the start of a path.
	trimmed string
}

// route is all that is kept of an HTTPTrigger. Nobody changes one.
type route struct {
	namespace, name string
	uid             types.UID
	version         uint64
	created         int64

	shape
	methods []string
	// template is nil unless the path has variables.
	template http.Handler
	// valid is false if the router refuses to load the trigger.
	valid bool
	claim ownership.Route

	// functions has one name, or those among which the router chooses by weights.
	functions []string
	weights   []int
	cors      func(http.Handler) http.Handler
	keys      []routekeys.Key
	wantsKey  bool
	// gone marks a route that was deleted or changed, which the router may not have heard yet.
	gone bool
}

func routeOf(trigger *fissionv1.HTTPTrigger) *route {
	spec := trigger.Spec
	r := &route{
		namespace: trigger.Namespace, name: trigger.Name, uid: trigger.UID, created: trigger.CreationTimestamp.Unix(),
		shape: shape{host: spec.Host, exact: spec.RelativeURL}, methods: slices.Clone(spec.Methods), claim: ownership.RouteOf(spec),
		functions: []string{spec.FunctionReference.Name},
	}
	// Within one kind, a resource version is an increasing integer.
	r.version, _ = strconv.ParseUint(trigger.ResourceVersion, 10, 64)
	r.keys, r.wantsKey = routekeys.Read(trigger.Annotations)
	if prefix := ptr.Deref(spec.Prefix, ""); prefix != "" {
		if r.exact, r.subtree = prefix, prefix+"/"; strings.HasSuffix(prefix, "/") {
			r.exact, r.subtree = "", prefix
		}
		if !spec.KeepPrefix {
			r.trimmed = prefix
		}
	}
	if spec.Method != "" && !slices.Contains(r.methods, spec.Method) {
		r.methods = append(r.methods, spec.Method)
	}
	if reference := spec.FunctionReference; reference.Type == fissionv1.FunctionReferenceTypeFunctionWeights {
		r.functions, r.weights = slices.Sorted(maps.Keys(reference.FunctionWeights)), []int{}
		for _, name := range r.functions {
			r.weights = append(r.weights, max(0, reference.FunctionWeights[name]))
		}
	}
	r.valid = len(r.functions) > 0 && spec.CorsConfig.Validate() == nil && spec.IngressConfig.Validate() == nil &&
		httpmux.CompilePattern(r.exact, httpmux.Exact) == nil && httpmux.CompilePattern(r.subtree, httpmux.Prefix) == nil
	if !r.valid {
		return r
	}
	if spec.CorsConfig != nil {
		r.cors = corsOf(spec.CorsConfig, r.methods, r.wantsKey)
		r.methods = append(r.methods, http.MethodOptions)
	}
	if strings.Contains(r.exact+r.subtree, "{") {
		r.template = compile(r.shape)
	}
	return r
}

// trace is what is remembered of a route that is gone: enough to tell whether it would refuse a call.
func (r *route) trace() *route {
	return &route{
		namespace: r.namespace, name: r.name, uid: r.uid, shape: r.shape, methods: r.methods, template: r.template, claim: r.claim,
		functions: r.functions, wantsKey: r.wantsKey, gone: true,
	}
}

// hit is a route that matches a path.
type hit struct {
	*route
	isExact   bool
	variables map[string]string
}

// probe takes the place of an answer while the engine's matcher is asked about a path.
type probe struct {
	http.ResponseWriter
	hit
	found bool
}

// compile leaves variables to the router's own matcher.
func compile(s shape) http.Handler {
	mux := httpmux.New()
	note := func(isExact bool) http.HandlerFunc {
		return func(answer http.ResponseWriter, request *http.Request) {
			asked := answer.(*probe)
			asked.found, asked.isExact, asked.variables = true, isExact, httpmux.Vars(request)
		}
	}
	if s.exact != "" {
		mux.Handle(s.exact, note(true))
	}
	if s.subtree != "" {
		mux.HandlePrefix(s.subtree, note(false))
	}
	// Without this the matcher would write a 404 to the probe.
	mux.HandlePrefix("", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	return mux.Handler()
}

func (r *route) match(path string) (hit, bool) {
	if r.template == nil {
		return hit{route: r, isExact: path == r.exact}, path == r.exact || r.subtree != "" && strings.HasPrefix(path, r.subtree)
	}
	asked := &probe{hit: hit{route: r}}
	r.template.ServeHTTP(asked, &http.Request{URL: &url.URL{Path: path}})
	return asked.hit, asked.found
}

func (r *route) allows(method string) bool {
	return slices.ContainsFunc(r.methods, func(allowed string) bool { return strings.EqualFold(allowed, method) })
}

// byPrecedence is the order in which the router tries routes (pkg/router/routetable/precedence.go).
func byPrecedence(a, b hit) int {
	rank := func(h hit) (hosted, length int) {
		if h.isExact {
			return min(1, len(h.host)), 1 << 30
		}
		return min(1, len(h.host)), len(h.subtree)
	}
	aHosted, aLength := rank(a)
	bHosted, bLength := rank(b)
	return cmp.Or(bHosted-aHosted, bLength-aLength, cmp.Compare(a.created, b.created), cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name))
}
