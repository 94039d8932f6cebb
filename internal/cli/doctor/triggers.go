package doctor

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
)

// checkTriggers runs after checkFunctions, whose verdicts it uses.
func (e *exam) checkTriggers(ctx context.Context) (r result, _ error) {
	found, err := e.workloads()
	var routes fv1.HTTPTriggerList
	var timers fv1.TimeTriggerList
	var watches fv1.KubernetesWatchTriggerList
	var queues fv1.MessageQueueTriggerList
	var canaries fv1.CanaryConfigList
	if err := cmp.Or(err, e.listIn(ctx, e.name, &routes, &timers, &watches, &queues, &canaries)); err != nil {
		return r, err
	}
	for _, trigger := range routes.Items {
		// The routes link reports what the router has refused.
		if !meta.IsStatusConditionFalse(trigger.Status.Conditions, fv1.HTTPTriggerConditionRouteAdmitted) {
			edit := e.edit("httptrigger", trigger.Name)
			r.about("HTTPTrigger", trigger.Name, worst(e.targetFault(edit, trigger.Spec.FunctionReference, found), weightFault(edit, trigger.Spec.FunctionReference),
				e.acceptanceFault(edit, &trigger, trigger.Status.Conditions, fv1.HTTPTriggerConditionRouteAdmitted, "router")))
		}
	}
	for _, trigger := range timers.Items {
		edit, schedule := e.edit("timetrigger", trigger.Name), Finding{}
		if err := validCron(trigger.Spec.Cron); err != nil {
			schedule = broken(edit, "never fires, because %q is no cron schedule: %s", quote(trigger.Spec.Cron), quote(err.Error()))
		}
		r.about("TimeTrigger", trigger.Name, worst(schedule, e.lastRunFault(trigger.Status.Conditions, trigger.Spec.Name), e.targetFault(edit, trigger.Spec.FunctionReference, found),
			e.acceptanceFault(edit, &trigger, trigger.Status.Conditions, fv1.TimeTriggerConditionScheduled, "timer")))
	}
	for _, trigger := range watches.Items {
		edit := e.edit("kuberneteswatchtrigger", trigger.Name)
		r.about("KubernetesWatchTrigger", trigger.Name, worst(e.lastRunFault(trigger.Status.Conditions, trigger.Spec.FunctionReference.Name),
			e.targetFault(edit, trigger.Spec.FunctionReference, found),
			e.acceptanceFault(edit, &trigger, trigger.Status.Conditions, fv1.KubernetesWatchTriggerConditionSubscribed, "kubewatcher")))
	}
	for _, trigger := range queues.Items {
		edit := e.edit("messagequeuetrigger", trigger.Name)
		consumer, err := e.consumerFault(ctx, edit, &trigger, found)
		if err != nil {
			return r, err
		}
		r.about("MessageQueueTrigger", trigger.Name, worst(e.lastRunFault(trigger.Status.Conditions, trigger.Spec.FunctionReference.Name),
			e.targetFault(edit, trigger.Spec.FunctionReference, found), consumer))
	}
	for _, canary := range canaries.Items {
		r.about("CanaryConfig", canary.Name, e.canaryFault(&canary, routes.Items, found))
	}
	r.detail = count(len(routes.Items)+len(timers.Items)+len(watches.Items)+len(queues.Items)+len(canaries.Items), "trigger") + ", no fault seen"
	return r, nil
}

// lastRunFault reads the gateway's word on a trigger that has no caller to see its errors.
func (e *exam) lastRunFault(conditions []metav1.Condition, function string) Finding {
	run := meta.FindStatusCondition(conditions, names.LastRunCondition)
	if run == nil || run.Status != metav1.ConditionFalse {
		return Finding{}
	}
	fault := broken(e.logCommand(function), "did not succeed in its last run (%s, %s): %s", quote(run.Reason), run.LastTransitionTime.UTC().Format(time.RFC3339), quote(run.Message))
	// A call that waits is not lost.
	if run.Reason == "Waiting" {
		fault.State, fault.Fix = Warning, e.command("nswatcher", "--context", []string{"top", e.name})
	}
	return fault
}

// validCron outlives the engine's parser, which panics on a time zone that no schedule follows.
func validCron(schedule string) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is incomplete")
		}
	}()
	return fv1.IsValidCronSpec(schedule)
}

func (e *exam) targetFault(edit string, target fv1.FunctionReference, found workloads) Finding {
	called := []string{target.Name}
	if target.Type == fv1.FunctionReferenceTypeFunctionWeights {
		called = slices.Sorted(maps.Keys(target.FunctionWeights))
	}
	for _, name := range called {
		if named(found.functions, name) == nil {
			return broken(edit, "calls the Function %q, which does not exist; create it, or name another", quote(name))
		}
		weight, weighted := target.FunctionWeights[name]
		if fault, isBroken := e.brokenFunctions[name]; isBroken && (!weighted || weight > 0) {
			return broken(fault.Fix, "calls the Function %s, which cannot work", name)
		}
	}
	return Finding{}
}

// weightFault finds a zero from before the policy that refuses one, or one whose canary was never started.
func weightFault(edit string, target fv1.FunctionReference) Finding {
	for _, name := range slices.Sorted(maps.Keys(target.FunctionWeights)) {
		if target.Type == fv1.FunctionReferenceTypeFunctionWeights && target.FunctionWeights[name] == 0 {
			return Finding{State: Warning, Fix: edit, Cause: "still gives the Function " + quote(name) + " some calls at weight 0; leave it out of functionweights"}
		}
	}
	return Finding{}
}

// acceptanceFault reads the condition by which a component says that it serves a trigger.
func (e *exam) acceptanceFault(edit string, trigger client.Object, conditions []metav1.Condition, kind, component string) Finding {
	switch condition := meta.FindStatusCondition(conditions, kind); {
	case condition == nil && time.Since(trigger.GetCreationTimestamp().Time) > startingTime:
		return e.unaccepted(component)
	case condition != nil && condition.Status == metav1.ConditionFalse && !isStale(*condition, trigger):
		return broken(edit, "was refused by the %s (%s): %s", component, quote(condition.Reason), quote(condition.Message))
	}
	return Finding{}
}

// unaccepted is for an object that a component of the engine has left without a status.
func (e *exam) unaccepted(component string) Finding {
	const cause = "has not been accepted by the engine: its %s "
	if e.developer {
		return broken(e.askAdministrator(), cause+"is off, down or failing; an administrator can see which", component)
	}
	for _, c := range e.release.Components {
		if c.Name == component && !c.Off {
			return broken(e.kubectlIn(e.cluster.Namespace, "logs", c.reference(), "--all-containers", "--tail=50"), cause+"has not taken it up, and may log why", component)
		}
	}
	return broken(e.manifests(), cause+"is not part of this release; turn it on in the values", component)
}

// consumerFault judges what reads the queue. For KEDA the engine writes no condition, but makes a Deployment.
func (e *exam) consumerFault(ctx context.Context, edit string, trigger *fv1.MessageQueueTrigger, found workloads) (Finding, error) {
	if trigger.Spec.MqtKind == "fission" {
		return e.acceptanceFault(edit, trigger, trigger.Status.Conditions, fv1.MessageQueueTriggerConditionBindingReady, "mqtrigger-kafka"), nil
	}
	if name := trigger.Spec.Secret; name != "" {
		if validation.IsDNS1123Subdomain(name) != nil {
			return broken(edit, "has %q in spec.secret, which cannot be the name of a Secret", quote(name)), nil
		}
		if live, err := e.metadataOf(ctx, "Secret", name); err == nil && live == nil {
			return broken(edit, "needs the Secret %s, which does not exist; create it, or name another", name), nil
		} else if err != nil && !e.skip(err) {
			return Finding{}, err
		}
	}
	connector, err := find[appsv1.Deployment](ctx, e.api, e.name, trigger.Name)
	switch {
	case err != nil:
		return Finding{}, err
	case connector == nil && time.Since(trigger.CreationTimestamp.Time) > startingTime:
		return e.unaccepted("mqtrigger-keda"), nil
	case connector != nil && *connector.Spec.Replicas > 0 && connector.Status.AvailableReplicas == 0:
		fault := e.whyIdle(connector, found)
		fault.Cause, fault.Fix = "has no connector: "+fault.Cause, cmp.Or(fault.Fix, edit)
		return fault, nil
	}
	return Finding{}, nil
}

// canaryFault repeats the engine's checks, because it only logs a spec that it will not act on.
func (e *exam) canaryFault(canary *fv1.CanaryConfig, routes []fv1.HTTPTrigger, found workloads) Finding {
	spec, edit := canary.Spec, e.edit("canaryconfig", canary.Name)
	interval, err := time.ParseDuration(spec.WeightIncrementDuration)
	route := named(routes, spec.Trigger)
	switch status := canary.Status.Status; {
	case status == fv1.CanaryConfigStatusSucceeded:
		return Finding{}
	case status == fv1.CanaryConfigStatusFailed || status == fv1.CanaryConfigStatusAborted:
		return Finding{State: Warning, Fix: e.kubectlIn(e.name, "describe", "canaryconfig.fission.io/"+canary.Name),
			Cause: "has ended as " + status + ", and moves no more calls; mend the new function, name it in the trigger, then create the CanaryConfig again"}
	case err != nil || interval <= 0:
		return broken(edit, "never starts, because its spec.duration %q is not a time such as 1m", quote(spec.WeightIncrementDuration))
	case spec.WeightIncrement <= 0:
		return broken(edit, "never starts, because its spec.weightincrement is not above 0")
	case route == nil:
		return broken(edit, "needs the HTTPTrigger %q, which does not exist; create it, or name another", quote(spec.Trigger))
	}
	for _, name := range []string{spec.NewFunction, spec.OldFunction} {
		if fault := e.targetFault(edit, fv1.FunctionReference{Name: name}, found); fault.State != "" {
			return fault
		}
		if _, weighted := route.Spec.FunctionReference.FunctionWeights[name]; !weighted {
			return broken(e.edit("httptrigger", route.Name), "needs a weight for Function %s in the functionweights of HTTPTrigger %s", name, route.Name)
		}
	}
	if canary.Status.Status == "" && time.Since(canary.CreationTimestamp.Time) > startingTime {
		return e.unaccepted("canaryconfig")
	}
	return Finding{}
}
