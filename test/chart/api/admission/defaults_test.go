package admission_test

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
)

func defaultsThatNoCRDCanHold(s *site) {
	s.has(s.tenant("least"))
	const route, emptyType = `functionref: {name: a}, prefix: /NS/a, `, leastFunction + `InvokeStrategy: {ExecutionStrategy: {ExecutorType: ""}}`
	poolsize, methods := []string{"spec", "poolsize"}, []string{"spec", "methods"}
	for _, c := range []struct {
		kind, spec string
		field      []string
		want       any
	}{
		{"Environment", leastEnvironment, poolsize, int64(1)},
		{"Environment", leastEnvironment + `keeparchive: true`, poolsize, int64(1)},
		{"Environment", leastEnvironment + `poolsize: 0`, poolsize, int64(0)},
		// This is how a Go client asks for no pool.
		{"Environment", leastEnvironment + `keeparchive: false, imagepullsecret: ""`, poolsize, nil},
		{"Environment", leastEnvironment + `version: 2`, poolsize, nil},
		{"HTTPTrigger", route, methods, []any{"GET"}},
		{"HTTPTrigger", route + `method: POST`, methods, nil},
		{"HTTPTrigger", route + `methods: [PUT]`, methods, []any{"PUT"}},
		{"Function", emptyType, []string{"spec", "InvokeStrategy", "ExecutionStrategy", "ExecutorType"}, "poolmgr"},
	} {
		object := manifest(s.T, c.kind, "least", c.spec)
		for range 2 {
			applied := object.DeepCopy()
			require.NoError(s, s.rig.Client.Apply(s.Context(), client.ApplyConfigurationFromUnstructured(applied), client.FieldOwner("git"), client.ForceOwnership), c.spec)
			found, _, _ := unstructured.NestedFieldNoCopy(applied.Object, c.field...)
			assert.Equal(s, c.want, found, c.spec)
			assert.EqualValues(s, 1, applied.GetGeneration(), c.spec)
		}
		s.rig.Delete(s.T, object)
	}
	capped := manifest(s.T, "Function", "least", leastFunction+`concurrency: 2`)
	s.has(capped)
	for _, c := range []struct{ patch, want string }{
		{`{}`, "strict"},
		{`{"spec":{"concurrency":500}}`, ""},
		{`{"spec":{"concurrency":1}}`, "strict"},
		{`{"spec":{"concurrency":null},"metadata":{"annotations":{"fission.io/strict-for":null}}}`, "strict"},
		{`{"spec":{"concurrency":1},"metadata":{"annotations":{"fission.io/concurrency-enforcement":"own"}}}`, "own"},
	} {
		require.NoError(s, s.rig.Client.Patch(s.Context(), capped, client.RawPatch(types.MergePatchType, []byte(c.patch))))
		assert.Equal(s, c.want, capped.GetAnnotations()["fission.io/concurrency-enforcement"], c.patch)
	}
	s.rig.Delete(s.T, capped)
	closed := manifest(s.T, "HTTPTrigger", "least", route+`methods: [POST]`)
	s.has(closed)
	access.Verdict(s.T, s.patch(closed, `{"spec":{"methods":null}}`), "spec.methods", "an update opens no method")
	s.rig.Delete(s.T, closed)
}
