package ops

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	apiwatch "k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/keys"
	"example.com/fission-multitenant/internal/cli/top"
	"example.com/fission-multitenant/internal/engine/bulletin"
	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/counts"
	"example.com/fission-multitenant/internal/gateway/directory"
	"example.com/fission-multitenant/internal/gateway/reporter"
	"example.com/fission-multitenant/internal/gateway/routes"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/live"
)

// onlyServed serves the namespace of its name.
type onlyServed string

func (s onlyServed) Lookup(namespace string) (served.State, <-chan struct{}) {
	return served.State{Known: true, Served: namespace == string(s)}, nil
}

// gatewayReplica is the routes, counts and reporter of one router pod, under the router's account.
type gatewayReplica struct {
	*counts.Table
	routes call.Handler
	// deaf is held while the replica is to hear of no change to a route.
	deaf *sync.RWMutex
}

// deafClient holds back its watches' events while the mutex is locked.
type deafClient struct {
	client.WithWatch
	deaf *sync.RWMutex
}

func (c deafClient) Watch(ctx context.Context, list client.ObjectList, options ...client.ListOption) (apiwatch.Interface, error) {
	stream, err := c.WithWatch.Watch(ctx, list, options...)
	if err != nil {
		return nil, err
	}
	return apiwatch.Filter(stream, func(event apiwatch.Event) (apiwatch.Event, bool) {
		c.deaf.RLock()
		defer c.deaf.RUnlock()
		return event, true
	}), nil
}

func startGatewayReplica(t *testing.T, pod, tenant string) gatewayReplica {
	config := rest.CopyConfig(rig.Config)
	config.Impersonate.UserName = "system:serviceaccount:" + rig.Release.Namespace + ":fission-router"
	api, err := kinds.NewClient(config)
	require.NoError(t, err)
	g := gatewayReplica{deaf: &sync.RWMutex{}}
	caches, routeCaches := &watch.Group{API: api.Watcher}, &watch.Group{API: deafClient{api.Watcher, g.deaf}}
	functions := directory.FollowFunctions(caches)
	table := routes.Follow(routeCaches, routes.Config{Ownership: ownership.Rules{Mode: ownership.ByPrefix}, Functions: functions})
	g.Table = counts.New(counts.Cluster{Serves: func(string) bool { return true }, HasFunction: functions.HasFunction})
	g.routes = table.Step(call.HandlerFunc(func(http.ResponseWriter, *http.Request, call.Call) *refusal.Refusal { return nil }))
	teller := reporter.Follow(caches, reporter.Config{
		API: api, Pod: pod, ReleaseNamespace: rig.Release.Namespace, Tenants: onlyServed(tenant), Counts: g.Table, RoutesHeard: table.Heard,
	})
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	for _, group := range []*watch.Group{caches, routeCaches} {
		running.Go(func() { _ = group.Run(t.Context()) })
		require.NoError(t, group.Await(t.Context()))
	}
	running.Go(func() { teller.Run(t.Context()) })
	return g
}

func (g gatewayReplica) status(path, key string) int {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	request.Header.Set("X-Api-Key", key)
	if refused := g.routes.ServeCall(httptest.NewRecorder(), request, call.Call{}); refused != nil {
		return refused.Status
	}
	return http.StatusOK
}

// routerPods has the Service router name these pods until the test ends.
func routerPods(t *testing.T, first, second string) {
	slice := access.Object(t, `{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4,
		metadata: {namespace: %s, name: router, labels: {kubernetes.io/service-name: router}},
		endpoints: [{addresses: [10.0.0.1], targetRef: {name: %s}}, {addresses: [10.0.0.2], targetRef: {name: %s}},
			{addresses: [10.0.0.3], targetRef: {name: starting}, conditions: {ready: false, serving: false}}]}`, rig.Release.Namespace, first, second)
	rig.Create(t, slice)
	t.Cleanup(func() { assert.NoError(t, rig.Client.Delete(context.Background(), slice)) })
}

// tenantWithPeople has the function hello with its route, and the users "edit" and "view" in those roles.
func tenantWithPeople(t *testing.T) string {
	aggregateRoles(t)
	tenant := startLeader(t, withoutJanitors).tenant(t)
	function := live.NewFunction(tenant, "hello", "poolmgr", "echo")
	rig.Create(t, function.Function)
	rig.Create(t, function.Trigger)
	for _, role := range []string{"edit", "view"} {
		mustRun(t, "kubectl -n %s create rolebinding %s --clusterrole=%[2]s --user=%[2]s", tenant, role)
		eventually(t, func(a *await.Attempt) {
			assert.Zero(a, run(t, "kubectl -n %s --as %s get functions", tenant, role).code)
		})
	}
	return tenant
}

func TestEveryReplicaGoesByAKeyWhenTheCommandReturns(t *testing.T) {
	tenant := tenantWithPeople(t)
	path, as := "/"+tenant+"/hello", " -n "+tenant+" --as edit"
	listing := func() keys.Listing {
		return decode[keys.Listing](t, []byte(mustRun(t, "nswatcher key list hello -o json -n %s --as view", tenant)))
	}

	assert.Contains(t, run(t, "nswatcher key create hello --timeout 300ms %s", as).stderr, "no key was made: no gateway answers")
	assert.False(t, listing().WantsKey)

	routerPods(t, "one", "two")
	replicas := []gatewayReplica{startGatewayReplica(t, "one", tenant), startGatewayReplica(t, "two", tenant)}
	expect := func(key string, status int) {
		t.Helper()
		for _, replica := range replicas {
			assert.Equal(t, status, replica.status(path, key))
		}
	}
	lastWord := func(text string) string {
		return text[strings.LastIndexAny(strings.TrimSpace(text), " \n")+1 : len(text)-1]
	}
	expect("", http.StatusOK)
	first := lastWord(mustRun(t, "nswatcher key create hello --name web %s", as))
	expect("", http.StatusUnauthorized)
	expect(first, http.StatusOK)
	assert.NotContains(t, mustRun(t, "kubectl -n %s get httptriggers,leases,secrets,configmaps -o yaml", tenant)+mustRun(t, "nswatcher key list hello %s", as), first)

	replicas[1].deaf.Lock()
	late := run(t, "nswatcher key create hello --timeout 3s %s", as)
	replicas[1].deaf.Unlock()
	assert.Equal(t, 1, late.code)
	assert.Contains(t, late.stderr, "no word from the router's pods two")
	second := lastWord(late.stdout)

	for line, reason := range map[string]string{
		"create hello --name web": "has a key named web", "create hello --name 'a b'": "cannot be a key's name", "create other": "has no route other",
		"revoke hello other": "has no such key", "revoke hello": "write nswatcher key revoke ROUTE NAME", "remove hello": "unknown command",
	} {
		assert.Contains(t, run(t, "nswatcher key %s %s", line, as).stderr, reason)
	}
	assert.Contains(t, run(t, "nswatcher key create hello -n %s --as view", tenant).stderr, "forbidden")
	assert.Len(t, listing().Keys, 2)

	mustRun(t, "nswatcher key revoke hello web %s", as)
	expect(first, http.StatusUnauthorized)
	expect(second, http.StatusOK)
	assert.Contains(t, mustRun(t, "nswatcher key revoke hello %s %s", second, as), "refuses every call")
	expect(second, http.StatusUnauthorized)
	expect("", http.StatusUnauthorized)
	mustRun(t, "nswatcher key open hello %s", as)
	expect("", http.StatusOK)
}

func TestTopAddsUpTheReplicasForThoseWhoMayRead(t *testing.T) {
	tenant := tenantWithPeople(t)
	routerPods(t, "one", "two")
	one, two := startGatewayReplica(t, "one", tenant), startGatewayReplica(t, "two", tenant)
	assert.Regexp(t, `\nhello +0 .* - +-\n\nNo calls lately`, mustRun(t, "nswatcher top -n %s --as edit", tenant))

	hello := call.Call{Namespace: tenant, Function: "hello"}
	for range 8 {
		one.Answered(hello, counts.OK, 3*time.Millisecond)
	}
	one.ColdStart(tenant, "hello")
	one.Answered(hello, counts.Error, 20*time.Millisecond)
	two.Answered(hello, counts.Timeout, 2*time.Minute)
	two.Refused(hello, refusal.DidNotLoad)
	two.Refused(hello, refusal.Limit)
	for _, who := range []string{"edit", "edit", "view"} {
		assert.Regexp(t, `\nhello +12 +1 +1 +0 +1 +1 +1 +<5ms +>1m\n`, mustRun(t, "nswatcher top %s --as %s", tenant, who))
	}
	two.Answered(hello, counts.OutOfMemory, time.Second)
	report := decode[top.Report](t, []byte(mustRun(t, "nswatcher top %s --as edit -o json", tenant)))
	assert.Equal(t, top.Errors{Own: 1, Timeout: 1, OutOfMemory: 1, DidNotLoad: 1, Refused: 1}, report.Functions[0].Errors)
	assert.Regexp(t, `\n`+tenant+` +hello +13 `, mustRun(t, "nswatcher top"))

	refused := run(t, "nswatcher top %s --as stranger", tenant)
	assert.Contains(t, refused.stderr, "you may not read the namespace")
	assert.Empty(t, refused.stdout)

	// A replica's first round comes at its start.
	startGatewayReplica(t, "three", "another")
	eventually(t, func(a *await.Attempt) {
		assert.ErrorContains(a, rig.Client.Get(t.Context(), client.ObjectKey{Namespace: tenant, Name: bulletin.Name}, &coordinationv1.Lease{}), "not found")
	})
}
