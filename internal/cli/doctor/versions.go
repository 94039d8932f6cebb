package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
)

func (e *exam) listHistories(ctx context.Context) (map[types.UID]versions.History, error) {
	histories := map[types.UID]versions.History{}
	err := eachTrimmed(ctx, e.api, &appsv1.ControllerRevisionList{}, func(revision client.Object) {
		_, version := versions.Describe(revision)
		histories[version.Function] = append(histories[version.Function], version)
	}, client.InNamespace(e.name), versions.All)
	for _, history := range histories {
		slices.SortFunc(history, func(a, b versions.Version) int { return cmp.Compare(b.Number, a.Number) })
	}
	return histories, err
}

// lastGood returns the version that takes a function's calls, if one has loaded.
func (w workloads) lastGood(function *fv1.Function) (versions.Version, bool) {
	serving, found := w.histories[function.UID].Serving()
	return serving, found && serving.Outcome == versions.Good
}

// asServed returns a function as the engine is given it, which after a failed deploy or a rollback is not as it is written.
func (w workloads) asServed(function *fv1.Function) *fv1.Function {
	serving, found := w.histories[function.UID].Serving()
	switch {
	case !found:
		return function
	case serving.Outcome == versions.Good:
		return serving.Apply(function)
	}
	// An untried version may have no copy of its code yet, but its pods have its generation.
	untried := function.DeepCopy()
	untried.Generation = serving.Generation
	return untried
}

// versionFault says why the calls do not go to what the user last deployed.
func (e *exam) versionFault(ctx context.Context, function *fv1.Function, found workloads) Finding {
	wanted, _ := found.histories[function.UID].Wanted()
	serving, serves := found.lastGood(function)
	fault := Finding{State: Warning, Fix: e.command("nswatcher", "--context", []string{"history", function.Name, "-n", e.name})}
	switch {
	case wanted.Fault != "" && serves:
		fault.Cause = fmt.Sprintf("still serves version %d, because version %d failed: %s", serving.Number, wanted.Number, wanted.Cause)
	case wanted.Fault != "":
		fault.State, fault.Cause = Broken, fmt.Sprintf("has no version that works; version %d failed: %s", wanted.Number, wanted.Cause)
	case wanted.Reason == versions.RolledBack:
		fault.Cause = fmt.Sprintf("was rolled back to version %d, and does not run what its Function and Package say until the next deploy", wanted.Origin)
		return fault
	default:
		return Finding{}
	}
	if !e.amongAll {
		// The finding stands without its log.
		withLogs, _ := versions.Read(ctx, e.api, e.name, function.UID)
		logged, _ := withLogs.Wanted()
		fault.Log = logTail(logged.Log)
	}
	return fault
}
