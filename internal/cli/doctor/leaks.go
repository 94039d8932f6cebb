package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	engine "example.com/fission-multitenant/internal/engine/workloads"
)

const (
	// The cluster does not record a pod's last call, so only an age of many idle timeouts makes it a suspect.
	idleTimeouts       = 5
	leastLeakAge       = 5 * time.Minute
	defaultIdleSeconds = 120
	leaksNamed         = 20
)

// The sidecars, as the advice names them.
const (
	poolsSidecar  = "the container pools of the executor's pod"
	buildsSidecar = "the container builds of the builder manager's pod"
)

// leak is a workload of the engine that holds quota and serves nothing.
type leak struct {
	reference, reason string
	// sidecar names the container that should have prevented it.
	sidecar string
}

// blameLeaks names what holds a resource for nothing, and says whether there was any.
func (e *exam) blameLeaks(r *result, shortage string, resource corev1.ResourceName, found workloads) bool {
	leaks := e.leakedDeployments(found)
	if name := string(resource); !strings.HasSuffix(name, "services") && !strings.HasSuffix(name, ".apps") {
		leaks = append(leaks, e.leakedPods(found)...)
	}
	if len(leaks) == 0 {
		return false
	}
	shown, words := leaks[:min(len(leaks), leaksNamed)], []string{"delete"}
	for _, leak := range shown {
		words = append(words, leak.reference)
	}
	fix := e.kubectlIn(found.home, words...)
	r.add(Broken, fix, "%s; it is held by %s, so a larger quota would only fill again", shortage, count(len(leaks), "leaked workload"))
	for _, leak := range shown {
		r.add(Warning, fix, "%s %s (%s should have prevented this)", leak.reference, leak.reason, leak.sidecar)
	}
	return true
}

func (e *exam) leakedDeployments(found workloads) (leaks []leak) {
	for _, deployment := range found.deployments {
		reference, builds := "deployment/"+deployment.Name, builderOf(deployment.Labels)
		environment := named(found.environments, builds)
		switch owner := e.goneOwner(deployment.Labels, found); {
		case owner != "":
			leaks = append(leaks, leak{reference, "belongs to " + owner + " that is gone", poolsSidecar})
		case builds == "" || found.home != e.name:
		case environment == nil:
			leaks = append(leaks, leak{reference, "builds for an Environment that is gone", poolsSidecar})
		case !hasBuilder(environment) || superseded(&deployment, environment, found.deployments):
			leaks = append(leaks, leak{reference, "is an old builder of Environment " + builds, buildsSidecar})
		}
	}
	return leaks
}

// superseded spares an Environment's only builder, which may be in use whatever version it was made for.
func superseded(builder *appsv1.Deployment, environment *fv1.Environment, all []appsv1.Deployment) bool {
	current := func(d *appsv1.Deployment) bool { return d.Labels["envResourceVersion"] == environment.ResourceVersion }
	return !current(builder) && slices.ContainsFunc(all, func(other appsv1.Deployment) bool {
		return builderOf(other.Labels) == environment.Name && (current(&other) || other.CreationTimestamp.After(builder.CreationTimestamp.Time))
	})
}

func (e *exam) leakedPods(found workloads) (leaks []leak) {
	for _, pod := range found.pods {
		if _, state := engine.DescribeFully(&pod); pod.DeletionTimestamp != nil || !state.Specialized || state.Draining {
			continue
		}
		reference, function := "pod/"+pod.Name, withUID(found.functions, pod.Labels[fv1.FUNCTION_UID])
		switch owner := e.goneOwner(pod.Labels, found); {
		case owner != "":
			leaks = append(leaks, leak{reference, "belongs to " + owner + " that is gone", poolsSidecar})
		case function == nil:
		case outdated(&pod, found.asServed(function)):
			leaks = append(leaks, leak{reference, "runs an old generation of Function " + function.Name, poolsSidecar})
		default:
			idle := time.Duration(ptr.Deref(function.Spec.IdleTimeout, defaultIdleSeconds)) * time.Second
			if age := time.Since(takenAt(&pod)); age > max(leastLeakAge, idleTimeouts*idle) {
				leaks = append(leaks, leak{reference, fmt.Sprintf("has served Function %s for %s, far beyond its idle timeout of %s, and is leaked unless calls keep it busy",
					function.Name, duration.HumanDuration(age), idle), poolsSidecar})
			}
		}
	}
	return leaks
}

// goneOwner goes by UID, because a restored Function or Environment has its old name. Another namespace's is not judged.
func (e *exam) goneOwner(labels map[string]string, found workloads) string {
	function, environment := labels[fv1.FUNCTION_UID], labels[fv1.ENVIRONMENT_UID]
	switch {
	case cmp.Or(labels[fv1.FUNCTION_NAMESPACE], labels[fv1.ENVIRONMENT_NAMESPACE], e.name) != e.name:
	case function != "" && withUID(found.functions, function) == nil:
		return "a Function"
	case environment != "" && withUID(found.environments, environment) == nil && labels[fv1.EXECUTOR_TYPE] == string(fv1.ExecutorTypePoolmgr):
		return "an Environment"
	}
	return ""
}
