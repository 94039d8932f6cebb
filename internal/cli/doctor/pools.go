package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	engine "example.com/fission-multitenant/internal/engine/workloads"
)

// startingTime is how long a pod may take to become ready before that counts as a fault.
const startingTime = 2 * time.Minute

func isPool(deployment appsv1.Deployment) bool {
	return deployment.Labels[fv1.EXECUTOR_TYPE] == string(fv1.ExecutorTypePoolmgr)
}

func isAsleep(deployment *appsv1.Deployment) bool {
	_, workload := engine.DescribeFully(deployment)
	return workload.Asleep()
}

// poolSize follows the engine, which gives an Environment of version 1 or 2 three pods, whatever its poolsize.
func poolSize(environment *fv1.Environment) int {
	if environment.Spec.Version < 3 {
		return 3
	}
	return environment.Spec.Poolsize
}

// refusalOf returns the API server's reason for refusing a Deployment's pods, or "".
func refusalOf(deployment *appsv1.Deployment) string {
	for _, condition := range deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
			return condition.Message
		}
	}
	return ""
}

func (e *exam) checkPools(context.Context) (r result, _ error) {
	found, err := e.workloads()
	if err != nil {
		return r, err
	}
	for _, environment := range found.environments {
		size := poolSize(&environment)
		pools := slices.DeleteFunc(slices.Clone(found.deployments), func(deployment appsv1.Deployment) bool {
			return !isPool(deployment) || deployment.Labels[fv1.ENVIRONMENT_UID] != string(environment.UID)
		})
		switch {
		case size == 0:
		case len(pools) == 0:
			// The executor makes a pool once for each UID. A restart would make it too, at the cost of every other tenant.
			saved := "environment-" + environment.Name + ".yaml"
			r.add(Broken, e.kubectlIn(e.name, "get", "environment.fission.io/"+environment.Name, "--output=yaml")+" > "+shell(saved)+" && "+
				e.kubectlIn(e.name, "replace", "--force", "--filename="+saved),
				"Environment %s has no pool; if it is not new and no link above is broken, its pool was deleted, and comes back when the Environment is made again", environment.Name)
		case !slices.ContainsFunc(pools, func(pool appsv1.Deployment) bool { return *pool.Spec.Replicas > 0 || isAsleep(&pool) }):
			r.add(Broken, e.kubectlIn(pools[0].Namespace, "scale", "deployment/"+pools[0].Name, fmt.Sprint("--replicas=", size)),
				"the pool of Environment %s is scaled to 0", environment.Name)
		}
	}
	var available, asleep int32
	for _, deployment := range found.deployments {
		if isAsleep(&deployment) {
			asleep++
		}
		available += deployment.Status.AvailableReplicas
		// The functions link reports a function's own Deployment.
		if *deployment.Spec.Replicas > 0 && deployment.Status.AvailableReplicas == 0 && withUID(found.functions, deployment.Labels[fv1.FUNCTION_UID]) == nil {
			r.findings = append(r.findings, e.whyIdle(&deployment, found))
		}
	}
	r.detail = fmt.Sprintf("%s, %s available", count(len(found.environments), "Environment"), count(int(available), "pod"))
	if asleep > 0 {
		r.detail += fmt.Sprintf(", %s asleep", count(int(asleep), "Deployment"))
	}
	return r, nil
}

// whyIdle says why a Deployment of the engine has no available pod.
func (e *exam) whyIdle(deployment *appsv1.Deployment, found workloads) Finding {
	r := &result{}
	what, edit := "deployment/"+deployment.Name, ""
	if name := cmp.Or(deployment.Labels[fv1.ENVIRONMENT_NAME], deployment.Labels["envName"]); name != "" {
		what, edit = what+" of Environment "+name, e.kubectlIn(e.name, "edit", "environment", name)
	} else if name := deployment.Labels[fv1.FUNCTION_NAME]; name != "" {
		what, edit = what+" of Function "+name, e.kubectlIn(e.name, "edit", "function", name)
	}
	refusal := refusalOf(deployment)
	selector := labels.SelectorFromSet(deployment.Spec.Selector.MatchLabels)
	trouble := e.firstTrouble(slices.DeleteFunc(slices.Clone(found.pods), func(pod corev1.Pod) bool { return !selector.Matches(labels.Set(pod.Labels)) }))
	switch {
	case quotaRefusal.MatchString(refusal):
		// The quota link reports this one.
		r.add(Warning, "", "%s waits for the quota", what)
	case strings.Contains(refusal, "serviceaccount") && !e.static():
		e.blameWatcher(r, "%s cannot create pods: %s", what, refusal)
	case refusal != "":
		r.add(Broken, edit, "%s cannot create pods: %s", what, refusal)
	case strings.Contains(trouble.Cause, "Image"):
		r.add(Broken, cmp.Or(edit, trouble.Fix), "%s has no available pod: %s", what, trouble.Cause)
	case trouble.Cause != "":
		r.add(Broken, trouble.Fix, "%s has no available pod: %s", what, trouble.Cause)
	default:
		// A pool is also empty for a moment after a call has taken its last pod.
		r.add(Warning, e.kubectlIn(deployment.Namespace, "rollout", "status", "deployment/"+deployment.Name), "%s is starting", what)
	}
	return r.findings[0]
}

// firstTrouble says why one of the pods does not run. It is empty while all may just be starting.
func (e *exam) firstTrouble(pods []corev1.Pod) Finding {
	for _, pod := range pods {
		if pod.DeletionTimestamp != nil {
			continue
		}
		describe := e.kubectlIn(pod.Namespace, "describe", "pod", pod.Name)
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable {
				return Finding{Cause: "no node can run it: " + condition.Message, Fix: describe}
			}
		}
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			waiting := container.State.Waiting
			if waiting == nil || waiting.Reason == "ContainerCreating" || waiting.Reason == "PodInitializing" {
				continue
			}
			trouble := Finding{Cause: fmt.Sprintf("container %s is in %s: %s", container.Name, waiting.Reason, quote(waiting.Message)), Fix: describe}
			if last := container.LastTerminationState.Terminated; last != nil {
				trouble.Cause += fmt.Sprintf("; it last ended as %s, with status %d", last.Reason, last.ExitCode)
			}
			if waiting.Reason == "CrashLoopBackOff" {
				trouble.Fix = e.kubectlIn(pod.Namespace, "logs", pod.Name, "--container="+container.Name, "--previous")
			}
			return trouble
		}
		if time.Since(pod.CreationTimestamp.Time) > startingTime {
			return Finding{Cause: fmt.Sprintf("pod %s is %s, and not ready", pod.Name, pod.Status.Phase), Fix: describe}
		}
	}
	return Finding{}
}
