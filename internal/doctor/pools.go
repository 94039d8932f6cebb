package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// startingTime is how long a pod may take to become ready before that counts as a fault.
const startingTime = 2 * time.Minute

// workloads is what the engine runs for the examined namespace.
type workloads struct {
	environments []fv1.Environment
	deployments  []appsv1.Deployment
	pods         []corev1.Pod
}

func (e *exam) listWorkloads(ctx context.Context) (workloads, error) {
	home := e.name
	if home == metav1.NamespaceDefault {
		home = cmp.Or(e.release.component("executor").Env["FISSION_FUNCTION_NAMESPACE"], home)
	}
	var environments fv1.EnvironmentList
	var deployments appsv1.DeploymentList
	var pods corev1.PodList
	err := errors.Join(
		e.api.List(ctx, &environments, client.InNamespace(e.name)),
		e.api.List(ctx, &deployments, client.InNamespace(home)),
		e.api.List(ctx, &pods, client.InNamespace(home)),
	)
	return workloads{environments.Items, slices.DeleteFunc(deployments.Items, func(deployment appsv1.Deployment) bool {
		return deployment.DeletionTimestamp != nil || (deployment.Labels[fv1.EXECUTOR_TYPE] == "" && deployment.Labels["owner"] != "buildermgr")
	}), pods.Items}, err
}

func isPool(deployment appsv1.Deployment) bool {
	return deployment.Labels[fv1.EXECUTOR_TYPE] == string(fv1.ExecutorTypePoolmgr)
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
		// The engine gives an Environment of version 1 or 2 three pods, whatever its poolsize.
		size := environment.Spec.Poolsize
		if environment.Spec.Version < 3 {
			size = 3
		}
		pools := slices.DeleteFunc(slices.Clone(found.deployments), func(deployment appsv1.Deployment) bool {
			return !isPool(deployment) || deployment.Labels[fv1.ENVIRONMENT_UID] != string(environment.UID)
		})
		switch {
		case size == 0:
		case len(pools) == 0:
			r.add(Broken, e.kubectlIn(e.cluster.Namespace, "rollout", "restart", "deployment/executor"),
				"Environment %s has no pool; mend any link above first, because the executor makes a deleted pool again only when it restarts, "+
					"which costs every tenant a cold start", environment.Name)
		case !slices.ContainsFunc(pools, func(pool appsv1.Deployment) bool { return *pool.Spec.Replicas > 0 }):
			r.add(Broken, e.kubectlIn(pools[0].Namespace, "scale", "deployment/"+pools[0].Name, fmt.Sprint("--replicas=", size)),
				"the pool of Environment %s is scaled to 0", environment.Name)
		}
	}
	var available int32
	for _, deployment := range found.deployments {
		available += deployment.Status.AvailableReplicas
		if *deployment.Spec.Replicas > 0 && deployment.Status.AvailableReplicas == 0 {
			e.explainIdle(&r, &deployment, found.pods)
		}
	}
	r.detail = fmt.Sprintf("%s, %s available", count(len(found.environments), "Environment"), count(int(available), "pod"))
	return r, nil
}

// explainIdle says why a Deployment of the engine has no available pod.
func (e *exam) explainIdle(r *result, deployment *appsv1.Deployment, pods []corev1.Pod) {
	what, edit := "deployment/"+deployment.Name, ""
	if name := cmp.Or(deployment.Labels[fv1.ENVIRONMENT_NAME], deployment.Labels["envName"]); name != "" {
		what, edit = what+" of Environment "+name, e.kubectlIn(e.name, "edit", "environment", name)
	} else if name := deployment.Labels[fv1.FUNCTION_NAME]; name != "" {
		what, edit = what+" of Function "+name, e.kubectlIn(e.name, "edit", "function", name)
	}
	refusal := refusalOf(deployment)
	selector := labels.SelectorFromSet(deployment.Spec.Selector.MatchLabels)
	trouble := e.firstTrouble(slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool { return !selector.Matches(labels.Set(pod.Labels)) }))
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
			trouble := Finding{Cause: fmt.Sprintf("container %s is in %s: %s", container.Name, waiting.Reason, waiting.Message), Fix: describe}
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
