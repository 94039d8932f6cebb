package routes

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime"
	"slices"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/directory"
)

// numbered is one of a mix of exact paths, prefixes and templates, all in one namespace, which is the worst case.
func numbered(number int) (*fissionv1.HTTPTrigger, string) {
	forms := [...][2]string{{"/shop/r%d", "/shop/r%d"}, {"/shop/r%d*", "/shop/r%d/a/b"}, {"/shop/r%d/{id}/meta", "/shop/r%d/7/meta"}, {"/shop/{id}/r%d", "/shop/7/r%d"}}
	form := forms[number%len(forms)]
	return trigger(fmt.Sprint("shop/r", number), fmt.Sprintf(form[0], number)), fmt.Sprintf(form[1], number)
}

func filled(routes int) scene {
	s := newScene()
	for number := range routes {
		made, _ := numbered(number)
		s.put(made)
	}
	return s
}

func TestACallIsComparedWithFewRoutesHoweverManyThereAre(t *testing.T) {
	s := filled(2000)
	for number := range 2000 {
		if _, path := numbered(number); len(s.index.near("example.com", path)) != 1 {
			t.Fatalf("%s is compared with %d routes", path, len(s.index.near("example.com", path)))
		}
	}
}

// warmCluster serves every namespace, and has every function warm. The benchmark asks nothing else of its pods.
type warmCluster struct {
	allButMissing
	gateway.Pods
}

func (warmCluster) IsWarm(string, string) bool { return true }

func (warmCluster) Function(string, string) (directory.Function, bool) {
	return directory.Function{Timeout: time.Minute}, true
}

func (warmCluster) Lookup(string) (served.State, <-chan struct{}) {
	return served.State{Known: true, Served: true}, nil
}

// publicPort is the whole gateway, before a router on loopback that answers at once.
func publicPort(b *testing.B, s scene) http.Handler {
	router := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	b.Cleanup(router.Close)
	address, cluster := &url.URL{Scheme: "http", Host: router.Listener.Addr().String()}, warmCluster{}
	return gateway.New(gateway.Options{
		Public: address, Internal: address, Executor: address, Storage: address, Crowd: 1000, Namespaces: cluster, Functions: cluster, Pods: cluster,
	}).Ports(gateway.Steps{Routes: s.Step, Triggers: GuardLoader, Guard: GuardLoader}).Public
}

// BenchmarkAmongManyRoutes takes both sizes in turns, so that a change in the machine's load falls on both.
func BenchmarkAmongManyRoutes(b *testing.B) {
	const rounds, calls, added = 11, 10_000, 200
	sizes := [2]int{1_000, 10_000}
	var callCosts, routeCosts, lookupCosts [2][]float64
	var ports [2]http.Handler
	var tables [2]scene
	var requests [2][]*http.Request
	for side, size := range sizes {
		tables[side] = filled(size)
		ports[side] = publicPort(b, tables[side])
		for number := range size {
			// A prime stride visits all routes, and not in the order in which they lie in memory.
			_, path := numbered(number * 7919 % size)
			requests[side] = append(requests[side], httptest.NewRequest(http.MethodGet, path, nil))
		}
	}
	var fresh []*fissionv1.HTTPTrigger
	for number := range added {
		made, _ := numbered(sizes[1] + number)
		fresh = append(fresh, made)
	}
	timed := func(times int, work func(int)) float64 {
		runtime.GC()
		start := time.Now()
		for i := range times {
			work(i)
		}
		return float64(time.Since(start)) / float64(times)
	}
	answer := httptest.NewRecorder()
	for b.Loop() {
		for range rounds {
			for side, s := range tables {
				step := s.Step(call.HandlerFunc(func(http.ResponseWriter, *http.Request, call.Call) *refusal.Refusal { return nil }))
				callCosts[side] = append(callCosts[side], timed(calls, func(i int) {
					passed := httptest.NewRecorder()
					if ports[side].ServeHTTP(passed, requests[side][i%sizes[side]]); passed.Code != http.StatusOK {
						b.Fatal(passed.Body)
					}
				}))
				lookupCosts[side] = append(lookupCosts[side], timed(calls, func(i int) {
					if refused := step.ServeCall(answer, requests[side][i%sizes[side]], call.Call{}); refused != nil {
						b.Fatal(refused)
					}
				}))
				routeCosts[side] = append(routeCosts[side], timed(added, func(i int) { s.put(fresh[i]) }))
				for _, made := range fresh {
					s.index.remove(s.byUID[made.UID], place(s.byUID[made.UID]))
					delete(s.byUID, made.UID)
				}
			}
		}
	}
	median := func(costs []float64) float64 { return slices.Sorted(slices.Values(costs))[len(costs)/2] }
	report := func(what string, costs [2][]float64) {
		few, many := median(costs[0]), median(costs[1])
		fmt.Printf("work: %s: %.1f µs among 10,000 routes against %.1f µs among 1,000, %.2fx\n", what, many/1000, few/1000, many/few)
	}
	report("the gateway's cost of a call (target 1.5x)", callCosts)
	report("of that, finding and checking the route", lookupCosts)
	report("the gateway's cost of a new route (target 1.5x)", routeCosts)
}
