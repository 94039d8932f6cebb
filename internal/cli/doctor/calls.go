package doctor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/internal/cli/ask"
	"example.com/fission-multitenant/internal/engine/bulletin"
)

const (
	// gatewayWait is how long the gateway may take to add its latest counts.
	gatewayWait = 3 * time.Second
	// failingRun is how many calls must fail in a row before a function counts as broken.
	failingRun = 3
	// routePrefix starts the name under which the gateway counts a route that chooses among several functions.
	routePrefix = "route/"
)

// failureWords names the gateway's outcomes.
var failureWords = map[string]string{"error": "with an error of its own", "timeout": "by a time-out", "out_of_memory": "out of memory", "did_not_load": "because it did not load"}

// recentCalls returns the gateway's counts by function. Only they show a function that runs, and fails every call.
func (e *exam) recentCalls(ctx context.Context, found workloads) (map[string]bulletin.Figures, error) {
	if !e.amongAll && slices.ContainsFunc(found.pods, func(pod corev1.Pod) bool { return pod.Labels[fv1.EXECUTOR_TYPE] != "" && pod.Status.PodIP != "" }) {
		// Without an answer, as for a user who may only read, the counts lack the last half minute.
		_, _ = ask.Gateway(ctx, e.api, e.name, 0, gatewayWait)
	}
	sums := map[string]bulletin.Figures{}
	lease, err := find[coordinationv1.Lease](ctx, e.api, e.name, bulletin.Name)
	if lease == nil {
		return sums, err
	}
	for _, period := range bulletin.Read(lease).Recent(time.Now()) {
		for name, figures := range period.Functions {
			sums[name] = sums[name].Plus(figures)
		}
	}
	return sums, nil
}

// callFault judges the calls of a function or a route. Failures from before a time, in Unix seconds, were another version's.
func (e *exam) callFault(calls bulletin.Figures, since int64, fix string) Finding {
	if refused := calls.Outcomes["refused"]; refused >= failingRun && refused == calls.Calls() {
		return Finding{State: Warning, Fix: e.command("nswatcher", "--context", []string{"top", e.name}),
			Cause: fmt.Sprintf("has had all of its %d recent calls refused, as by a limit, a full quota or a missing key; the callers were told why", refused)}
	}
	if calls.Failing == 0 || calls.FailedAt < since {
		return Finding{}
	}
	var causes []string
	for _, outcome := range slices.Sorted(maps.Keys(failureWords)) {
		if number := calls.Outcomes[outcome]; number > 0 {
			causes = append(causes, fmt.Sprint(number, " ", failureWords[outcome]))
		}
	}
	fault := broken(fix, "has failed its last %s, up to %s; of its %s lately it failed %s", count(int(calls.Failing), "call"),
		time.Unix(calls.FailedAt, 0).UTC().Format(time.RFC3339), count(int(calls.Calls()), "call"), strings.Join(causes, ", "))
	if calls.Failing < failingRun {
		fault.State = Warning
	}
	return fault
}

func (e *exam) logCommand(function string) string {
	return e.fissionThrough([]string{"nswatcher", "fission"}, "function", "log", "--name", function)
}
