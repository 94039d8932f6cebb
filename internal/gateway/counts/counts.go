// Package counts keeps each function's calls by outcome, its cold starts and its latency, since this gateway started.
//
// Only what exists in the cluster is counted, and what has left is forgotten, so no caller can make the table grow.
package counts

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

// Outcome says how a call ended.
type Outcome uint8

// The outcomes. A call has exactly one.
const (
	// OK is any answer of the function below 500.
	OK Outcome = iota
	// Error is the function's own 5xx, or its breaking the connection.
	Error
	// Timeout is for a call that had no answer within its function's time-out, or before its caller left.
	Timeout
	// OutOfMemory is for a call that broke when a container of its function was killed for its memory.
	OutOfMemory
	// DidNotLoad is for a call that got no pod with the function's code.
	DidNotLoad
	// Refused is for any other call that did not run.
	Refused
	outcomes
)

func (o Outcome) String() string {
	return [...]string{"ok", "error", "timeout", "out_of_memory", "did_not_load", "refused"}[o]
}

// Buckets are the upper bounds of the latency's histogram, in seconds.
var Buckets = [...]float64{.005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60}

const (
	// routePrefix names the figures of a route whose function the router chooses. No function's name has a slash.
	routePrefix = "route/"
	// routeMemory is how long such a route is remembered without a call, and maxRoutes how many a namespace may have.
	routeMemory, maxRoutes = time.Hour, 1000
	// killNews is how long a busy kubelet may take to report a container's end, and earlyNews how long before a call's
	// end that may have come.
	killNews, earlyNews = 30 * time.Second, 5 * time.Second
)

// Figures are those of one function.
type Figures struct {
	Function string `json:"function"`
	// Calls has a number for each [Outcome].
	Calls      [outcomes]uint64 `json:"calls"`
	ColdStarts uint64           `json:"coldStarts"`
	// Latency counts the calls that were not refused by the time until their answer began. Each is in one of the
	// [Buckets], or in the last place if it was slower. Seconds is their sum.
	Latency [len(Buckets) + 1]uint64 `json:"latency"`
	Seconds float64                  `json:"seconds"`
}

// Cluster is what the table needs to know.
type Cluster struct {
	Serves         func(namespace string) bool
	HasFunction    func(namespace, name string) bool
	RanOutOfMemory func(namespace, function string, since time.Time) bool
}

// Table has the figures of all namespaces.
type Table struct {
	cluster Cluster
	mutex   sync.Mutex
	tenants map[string]*tenant
}

type tenant struct {
	functions map[string]*function
	refusals  map[refusal.Cause]uint64
}

type function struct {
	Figures
	last time.Time
	// broken counts the calls that wait for the news of a kill.
	broken uint64
}

// New returns an empty table.
func New(cluster Cluster) *Table { return &Table{cluster: cluster, tenants: map[string]*tenant{}} }

// of needs the mutex, and returns nil for what is not counted.
func (t *Table) of(namespace string) *tenant {
	found := t.tenants[namespace]
	if found == nil && t.cluster.Serves(namespace) {
		found = &tenant{map[string]*function{}, map[refusal.Cause]uint64{}}
		t.tenants[namespace] = found
	}
	return found
}

func (t *Table) change(c call.Call, do func(*function)) {
	name := c.Function
	if name == "" && c.Route != "" {
		name = routePrefix + c.Route
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	owner := t.of(c.Namespace)
	if owner == nil || name == "" {
		return
	}
	f := owner.functions[name]
	if f == nil {
		if c.Function != "" && !t.cluster.HasFunction(c.Namespace, name) || c.Function == "" && len(owner.functions) >= maxRoutes {
			return
		}
		f = &function{Figures: Figures{Function: name}}
		owner.functions[name] = f
	}
	if c.Function == "" {
		f.last = time.Now()
	}
	do(f)
}

func (f *function) observe(latency time.Duration) {
	bucket, _ := slices.BinarySearch(Buckets[:], latency.Seconds())
	f.Latency[bucket]++
	f.Seconds += latency.Seconds()
}

// Answered counts a call that reached the router.
func (t *Table) Answered(c call.Call, outcome Outcome, latency time.Duration) {
	t.change(c, func(f *function) {
		f.Calls[outcome]++
		f.observe(latency)
	})
}

// Broke counts a call whose function dropped the connection. Unless a kill is reported, its outcome waits for [killNews].
func (t *Table) Broke(c call.Call, latency time.Duration) {
	t.change(c, func(f *function) {
		f.observe(latency)
		if f.broken++; f.broken > 1 {
			return
		}
		go func() {
			outcome := t.awaitCause(c)
			t.mutex.Lock()
			defer t.mutex.Unlock()
			f.Calls[outcome], f.broken = f.Calls[outcome]+f.broken, 0
		}()
	})
}

func (t *Table) awaitCause(c call.Call) Outcome {
	broke := time.Now()
	killed := func(name string) bool { return t.cluster.RanOutOfMemory(c.Namespace, name, broke.Add(-earlyNews)) }
	for time.Since(broke) < killNews {
		time.Sleep(time.Second)
		if killed(c.Function) || slices.ContainsFunc(c.Weighted, killed) {
			return OutOfMemory
		}
	}
	return Error
}

// Refused counts a call that did not run.
func (t *Table) Refused(c call.Call, cause refusal.Cause) {
	outcome := Refused
	if cause == refusal.DidNotLoad {
		outcome = DidNotLoad
	}
	t.change(c, func(f *function) { f.Calls[outcome]++ })
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if owner := t.of(c.Namespace); owner != nil {
		owner.refusals[cause]++
	}
}

// ColdStart counts a new pod of a function, for which a call has waited.
func (t *Table) ColdStart(namespace, name string) {
	t.change(call.Call{Namespace: namespace, Function: name}, func(f *function) { f.ColdStarts++ })
}

// In returns the figures of a namespace's functions that have been called, by name.
func (t *Table) In(namespace string) (all []Figures) {
	t.mutex.Lock()
	if owner := t.tenants[namespace]; owner != nil {
		for _, f := range owner.functions {
			all = append(all, f.Figures)
		}
	}
	t.mutex.Unlock()
	slices.SortFunc(all, func(a, b Figures) int { return cmp.Compare(a.Function, b.Function) })
	return all
}

// Namespaces returns those that have figures.
func (t *Table) Namespaces() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Collect(maps.Keys(t.tenants))
}

// Sweep forgets the functions and namespaces that are gone, so that a later one of the same name starts from nothing.
func (t *Table) Sweep() {
	for _, namespace := range t.Namespaces() {
		t.mutex.Lock()
		if !t.cluster.Serves(namespace) {
			delete(t.tenants, namespace)
		} else if owner := t.tenants[namespace]; owner != nil {
			maps.DeleteFunc(owner.functions, func(name string, f *function) bool {
				return time.Since(f.last) > routeMemory && !t.cluster.HasFunction(namespace, name)
			})
		}
		t.mutex.Unlock()
	}
}
