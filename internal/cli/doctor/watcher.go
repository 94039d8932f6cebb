package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/utils/ptr"

	"example.com/fission-multitenant/internal/status/statusapi"
	"example.com/fission-multitenant/internal/status/statuscli"
	"example.com/fission-multitenant/internal/tenant/enforcement"
	"example.com/fission-multitenant/pkg/nswatcher"
)

const (
	watcherName = "nswatcher"
	// renewalWait outlasts two renewals of the Lease.
	renewalWait = 5 * time.Second
	recordWait  = 10 * time.Second
)

// watcherState is what can be learnt of the watcher.
type watcherState struct {
	// down holds the reason, if no replica leads.
	down []Finding
	// err says that it is not known whether one does.
	err    error
	leader string
	// paused says why the watcher takes no new tenant, and record is its own view of the examined namespace, unless statusErr is set.
	paused    string
	record    nswatcher.Record
	statusErr error
}

func (e *exam) askWatcher(ctx context.Context) (state watcherState) {
	if state.down, state.err = e.whyDown(ctx, e.release.component(watcherName)); state.down != nil || state.err != nil {
		return state
	}
	if state.leader, state.err = e.findLeader(ctx); state.err != nil {
		return state
	}
	if state.leader == "" {
		state.down = []Finding{{
			State: Broken, Cause: "no replica of the watcher holds the Lease " + nswatcher.Owner,
			Fix: e.kubectlIn(e.cluster.Namespace, "rollout", "restart", "deployment/"+watcherName),
		}}
		return state
	}
	ctx, cancel := context.WithTimeout(ctx, recordWait)
	defer cancel()
	client := &statuscli.Client{Cluster: e.cluster}
	defer client.Close()
	summary, err := client.Summary(ctx)
	if state.paused, state.statusErr = summary.Paused, err; err == nil && e.name != "" {
		state.record, state.statusErr = client.Record(ctx, e.name)
	}
	return state
}

// findLeader returns the pod that renews the Lease, or "". A Lease that looks old is read twice,
// because this machine's clock may be ahead of the cluster's.
func (e *exam) findLeader(ctx context.Context) (string, error) {
	var earlier *coordinationv1.Lease
	for {
		lease, err := find[coordinationv1.Lease](ctx, e.api, e.cluster.Namespace, nswatcher.Owner)
		if lease == nil || statusapi.HolderPod(lease) == "" || lease.Spec.RenewTime == nil {
			return "", err
		}
		switch {
		case time.Since(lease.Spec.RenewTime.Time).Abs() < time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0))*time.Second,
			earlier != nil && earlier.ResourceVersion != lease.ResourceVersion:
			return statusapi.HolderPod(lease), nil
		case earlier != nil:
			return "", nil
		}
		earlier = lease
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(renewalWait):
		}
	}
}

// blameWatcher reports a fault that the watcher should have mended, with what keeps it from doing so.
func (e *exam) blameWatcher(r *result, format string, values ...any) {
	obstacle := e.obstacle()
	r.add(Broken, obstacle.Fix, "%s; %s", fmt.Sprintf(format, values...), obstacle.Cause)
}

// findObstacle ignores errors, because the link that each question belongs to reports them.
func (e *exam) findObstacle(ctx context.Context) Finding {
	if e.developer {
		return Finding{Cause: "an administrator can see why the watcher has not mended that", Fix: e.askAdministrator()}
	}
	var causes []Finding
	reviews, _ := e.reviews()
	for _, review := range reviews {
		// A watcher without its rights is never ready, so this comes before its being down.
		if review.account.Name == nswatcher.Owner && !review.fromBlueprint && review.denied() {
			causes = append(causes, Finding{Cause: review.complaint(), Fix: e.restoreRights()})
		}
	}
	causes = append(append(causes, e.watcher().down...), e.unknownProfile()...)
	if e.keptOut() {
		causes = append(causes, Finding{Cause: "it takes no new tenant; see the link watcher", Fix: e.pausedCommand()})
	}
	if e.release.config.MasterSecret != "" {
		_, missing, _ := e.masterKey(ctx)
		causes = append(causes, missing...)
	}
	for _, want := range e.blueprintObjects() {
		if live, _ := e.liveCopy(ctx, want); live != nil {
			causes = append(causes, e.squatter(kindOf(want), live)...)
		}
	}
	for _, part := range e.watcher().record.FailedParts() {
		causes = append(causes, Finding{Cause: "its part " + part.Name + " failed: " + part.Error, Fix: e.followCommand()})
	}
	if len(causes) == 0 {
		return Finding{Cause: "the watcher has not mended that yet", Fix: e.followCommand()}
	}
	return Finding{Cause: "the watcher cannot mend that, because " + causes[0].Cause, Fix: causes[0].Fix}
}

// followCommand is for a failure that the watcher retries by itself until its cause is gone.
func (e *exam) followCommand() string { return e.nswatcher("status", e.name, "--watch") }

// keptOut says whether the namespace waits for the watcher to take new tenants again.
func (e *exam) keptOut() bool {
	return e.watcher().paused != "" && slices.ContainsFunc(e.watcher().record.Parts, func(part nswatcher.Part) bool { return part.Name == enforcement.Part })
}

// pausedCommand shows what the check of the network depends on. Only a person can choose the remedy.
func (e *exam) pausedCommand() string {
	return e.kubectlIn(e.cluster.Namespace, "get", "networkpolicies,pods")
}

func (e *exam) checkWatcher(context.Context) (r result, _ error) {
	state := e.watcher()
	r.detail = state.leader + " leads"
	if state.paused != "" {
		// An existing tenant's functions run on.
		severity := Warning
		if e.name == "" || e.keptOut() {
			severity = Broken
		}
		r.add(severity, e.pausedCommand(), "no new tenant is taken, because %s", state.paused)
	}
	switch {
	case state.err != nil:
		return r, state.err
	case state.down != nil && e.name == "":
		r.findings = state.down
	case state.down != nil:
		r.add(Warning, state.down[0].Fix, "%s; functions keep running, but nothing is onboarded or healed", state.down[0].Cause)
	case errors.Is(state.statusErr, statuscli.ErrNoRecord):
	case state.statusErr != nil:
		r.add(Warning, "", "%s leads, but its status cannot be read: %v", state.leader, state.statusErr)
	case !e.wanted() || e.keptOut():
	default:
		r.detail += ", and has the namespace as " + string(state.record.Phase)
		e.checkParts(&r)
	}
	return r, nil
}

func (e *exam) checkParts(r *result) {
	for _, part := range e.watcher().record.FailedParts() {
		r.add(Broken, e.obstacle().Fix, "its part %s failed, and is being retried: %s", part.Name, part.Error)
	}
}
