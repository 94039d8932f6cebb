package nswatcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/tenant/blueprint"
	"example.com/fission-multitenant/internal/tenant/credentials"
)

// reconciler decides what to do with a namespace, has the steps do it, and has the result reported.
type reconciler struct {
	config Config
	core
	steps        steps
	requirements []requirement
	reporter
}

// requirement is a condition for taking new tenants.
type requirement struct {
	part      string
	condition func() error
}

// unmet returns the first requirement that does not hold.
func (r *reconciler) unmet() (part string, _ error) {
	for _, required := range r.requirements {
		if err := required.condition(); err != nil {
			return required.part, err
		}
	}
	return "", nil
}

// errFailed makes the controller try a namespace again with backoff. The record and an Event have the cause.
var errFailed = errors.New("a part has failed")

// Reconcile brings one namespace to where it should be. Those found at start and later events all come through here.
func (r *reconciler) Reconcile(ctx context.Context, name string) (reconcile.Result, error) {
	defer r.visited(name)
	ctx = logr.NewContext(ctx, r.log)
	before := r.get(name)
	p := r.decide(name, before.unfinished())
	if p.intent == ignore {
		return reconcile.Result{RequeueAfter: r.expire(name, r.config.RemovedRetention)}, nil
	}
	after := r.announce(p, before)
	parts := r.act(ctx, p, before.record)
	if ctx.Err() != nil {
		return reconcile.Result{}, nil
	}
	// The mark part may have found the profile of a tenant that has just been paused.
	after.inputs.profile = p.Profile
	result := reconcile.Result{Priority: new(priorityNews)}
	after.record, result.RequeueAfter = r.describe(p, parts)
	// A write is a repair only if nothing that the wanted state depends on has changed.
	repairing := before.provisioned() && after.provisioned() && before.inputs == after.inputs && after.inputs.sources == r.sources.Version()
	if r.report(ctx, p, before, after, repairing) {
		return reconcile.Result{Priority: new(prioritySweep), RequeueAfter: time.Nanosecond}, nil
	} else if after.record.Phase == PhaseFailed {
		return result, errFailed
	}
	return result, nil
}

func (r *reconciler) decide(name string, last intent) *pass {
	p := &pass{Namespace: r.namespaces.Get(name), results: map[string]error{}}
	p.tenant = func() Tenant { return r.tenantOf(p) }
	provisioned, standing := p.Marked || r.objects.Occupy(name), r.registry.Of(name)
	switch {
	case slices.Contains(r.config.StaticNamespaces, name):
		p.intent = static
	case p.Alive && p.Labelled && r.namespaces.WhyReserved(name) != "":
		p.intent = refuse
	case p.Alive && p.Labelled:
		p.intent = serve
	case p.Alive && provisioned && standing.Lasting && r.config.RemovalStrategy == TrackOnly:
		p.intent = keep
	case provisioned || standing.Ours || last == serve || last == keep || last == offboard:
		p.intent = offboard
	case len(standing.Names) > 0:
		p.intent = stray
	}
	return p
}

// announce shows that an onboarding or an offboarding is under way, and begins the history that the pass will leave.
func (r *reconciler) announce(p *pass, before history) history {
	after := history{intent: p.intent, inputs: inputs{p.Profile, p.Paused, r.defaultQuotaOf(p.Name).Room, r.sources.Version()}}
	if p.intent == serve && (before.onboarding() || (!before.provisioned() && !r.registry.Of(p.Name).Ready)) {
		after.onboardingSince = cmp.Or(before.onboardingSince, time.Now())
	}
	if after.onboarding() && before.intent != serve {
		r.setPhase(p.Name, PhaseRegistering)
	} else if p.intent == offboard && before.intent != offboard {
		r.setPhase(p.Name, PhaseRemoving)
	}
	return after
}

// act calls the subscribers that the intent asks for, and returns the parts. None is left after a whole offboarding.
func (r *reconciler) act(ctx context.Context, p *pass, before Record) []Part {
	// first runs a function ahead of the steps, and returns its part unless it succeeds.
	first := func(name string, do action) []Part {
		if p.call(ctx, []Subscriber{Funcs{Part: name}}, func(Subscriber) action { return do }); p.results[name] != nil {
			return []Part{p.part(name)}
		}
		delete(p.results, name)
		return nil
	}
	if refusal := r.refusal(p); refusal != nil {
		return first(partTenant, func(ctx context.Context, _ Tenant) error {
			return errors.Join(refusal, r.registry.DropUpstreamFinalizers(ctx, p.Name))
		})
	}
	standing := r.registry.Of(p.Name)
	// A mark alone, or a FissionTenant that nobody has served, may have come with the namespace's manifest.
	isNew := p.intent == serve && !standing.Lasting && !standing.Ready && (!p.Marked || !r.objects.Occupy(p.Name))
	if part, err := r.unmet(); err != nil && isNew {
		p.keptOut = true
		return first(part, func(context.Context, Tenant) error { return err })
	}
	switch p.intent {
	case static:
		left := first(partTenant, r.yieldToChart)
		return append(r.steps.add(ctx, p, before, true), left...)
	case offboard:
		if left := first(partMark, r.prepareOffboarding); left != nil {
			return left
		} else if !p.Marked && len(standing.Names) == 0 && p.Exists {
			// The engine never served this namespace as a tenant, or has long stopped. There are only leftovers.
			return r.steps.remove(ctx, p, StepRelease)
		}
		return r.steps.remove(ctx, p, StepPurge)
	default:
		return r.steps.add(ctx, p, before, standing.Ready)
	}
}

// refusal says why nothing can be done for a namespace, or returns nil.
func (r *reconciler) refusal(p *pass) error {
	switch {
	case p.intent == refuse:
		return fmt.Errorf("namespace %s is never onboarded by label, because %s; take the label off", p.Name, r.namespaces.WhyReserved(p.Name))
	case p.intent == stray && !p.Alive:
		return fmt.Errorf("a FissionTenant names the namespace %s, which does not exist; delete that FissionTenant, or create the namespace and run: %s", p.Name, r.namespaces.LabelCommand(p.Name))
	case p.intent == stray:
		return fmt.Errorf("a FissionTenant names this namespace, but only labelled namespaces are provisioned; run: %s", r.namespaces.LabelCommand(p.Name))
	case p.intent == static && !p.Alive:
		return fmt.Errorf("the static namespace %s does not exist; create it, or take it out of the chart's values", p.Name)
	}
	return nil
}

func (r *reconciler) tenantOf(p *pass) Tenant {
	tenant := Tenant{
		Name: p.Name, Source: SourceLabel, Profile: blueprint.ProfileName[BlueprintPart, Profile](*r.blueprint, p.Profile, p.DefaultProfile),
		Registered: p.intent == static || len(r.registry.Of(p.Name).Names) > 0, Terminating: !p.Alive, Gone: !p.Exists, Suspended: p.Suspended,
		KeysChanged: r.objects.Newest(p.Name, credentials.Keys), AccountsChanged: r.objects.Newest(p.Name, kinds.Reference{Kind: kinds.Account}),
		Paused: p.Paused, pass: p,
	}
	if source, other := map[intent]Source{static: SourceStatic, stray: SourceTenant}[p.intent]; other {
		tenant.Source, tenant.Profile, tenant.Paused = source, "", false
	}
	return tenant
}

// describe makes the record that a pass leaves, and says when the next pass is wanted.
func (r *reconciler) describe(p *pass, parts []Part) (Record, time.Duration) {
	tenant := p.tenant()
	waits, again := p.waits(parts)
	notes := append(slices.Sorted(slices.Values(p.held)), waits...)
	if p.intent == keep {
		notes = append(notes, fmt.Sprintf("the label is gone, but the namespace is still served (removal strategy %s); to offboard it, run: kubectl delete fissiontenant %s",
			TrackOnly, strings.Join(r.registry.Of(p.Name).Names, " ")))
	}
	profile := tenant.Profile
	if tenant.Paused && p.intent.provisions() {
		profile = names.PausedProfile
		notes = append(notes, fmt.Sprintf("it is paused; to let it run again: kubectl label namespace %s %s-", p.Name, ProfileLabel))
	}
	record := Record{
		Name: p.Name, Source: tenant.Source, Profile: profile, Phase: derivePhase(parts), Parts: parts,
		Served: tenant.Registered && !tenant.Terminating, Message: strings.Join(notes, "; "),
	}
	switch {
	case record.Phase == PhaseFailed:
		again = 0
	case p.intent == keep:
		record.Phase = PhaseRemoved
	case p.intent == offboard && len(parts) == 0:
		record.Phase, again = PhaseRemoved, r.config.RemovedRetention+time.Millisecond
	case p.intent == offboard:
		record.Phase = PhaseRemoving
	}
	return record, again
}
