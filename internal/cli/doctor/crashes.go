package doctor

import (
	"context"
	"fmt"
	"slices"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	engine "example.com/fission-multitenant/internal/engine/workloads"
)

// recentCrashes returns the Events that tell of crashes, the latest first. They outlast the pods, which are replaced.
func (e *exam) recentCrashes(ctx context.Context) ([]corev1.Event, error) {
	var events corev1.EventList
	err := e.api.List(ctx, &events, client.InNamespace(e.name), client.MatchingFields{"reason": engine.CrashReason})
	recent := slices.DeleteFunc(events.Items, func(event corev1.Event) bool { return time.Since(timeOf(&event)) > engine.CrashMemory })
	slices.SortFunc(recent, func(a, b corev1.Event) int { return timeOf(&b).Compare(timeOf(&a)) })
	return recent, err
}

// crashFault is broken while every pod of a function waits to be replaced, and a warning for a while after any crash.
func (e *exam) crashFault(function *fv1.Function, found workloads, crashes []corev1.Event) Finding {
	// A pod that an Environment's functions share has none of their labels, and its Events are about the Environment.
	label, owner := fv1.FUNCTION_UID, function.UID
	fix := e.edit("function", function.Name)
	if environment := named(found.environments, function.Spec.Environment.Name); environment != nil && executorOf(function) == fv1.ExecutorTypePoolmgr {
		// A pool's pods have the resources of their Environment.
		if fix = e.edit("environment", environment.Name); environment.Spec.AllowedFunctionsPerContainer == fv1.AllowedFunctionsPerContainerInfinite {
			label, owner = fv1.ENVIRONMENT_UID, environment.UID
		}
	}
	var dead Finding
	for _, pod := range found.pods {
		if types.UID(pod.Labels[label]) != owner || pod.DeletionTimestamp != nil || ofAnotherVersion(&pod, function) {
			continue
		}
		if crash := engine.CrashOf(&pod); crash.Fatal {
			dead = broken(e.kubectlIn(pod.Namespace, "logs", pod.Name, "--all-containers", "--previous", "--ignore-errors", "--tail=20"),
				"has crashed: %s, and pod %s cannot serve until it is replaced", crash.Cause, pod.Name)
		} else if isReady(&pod) {
			dead = Finding{}
			break
		}
	}
	own := slices.DeleteFunc(slices.Clone(crashes), func(event corev1.Event) bool { return event.InvolvedObject.UID != owner })
	if dead.State != "" || len(own) == 0 {
		return dead
	}
	return Finding{State: Warning, Fix: fix, Cause: fmt.Sprintf("has crashed %s in %.0f minutes, last at %s: %s",
		count(len(own), "time"), engine.CrashMemory.Minutes(), timeOf(&own[0]).UTC().Format(time.RFC3339), quote(own[0].Message))}
}
