package doctor

import (
	"context"
	"fmt"
	"slices"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"example.com/fission-multitenant/internal/engine/versions"
)

// buildTime is how long a build may wait or run before it counts as stuck.
const buildTime = 30 * time.Minute

func (e *exam) checkPackages(context.Context) (r result, _ error) {
	found, err := e.workloads()
	if err != nil {
		return r, err
	}
	own := slices.DeleteFunc(slices.Clone(found.packages), func(pkg fv1.Package) bool { return pkg.Labels[versions.CopyLabel] != "" })
	for _, pkg := range own {
		fault := e.packageFault(&pkg, found)
		if fault.State == Broken {
			fault.Log = logTail(pkg.Status.BuildLog)
		}
		r.about("Package", pkg.Name, fault)
	}
	r.detail = count(len(own), "Package") + " ready"
	return r, nil
}

// packageFault has no state if the Package can be used.
func (e *exam) packageFault(pkg *fv1.Package, found workloads) Finding {
	status, edit := pkg.Status.BuildStatus, e.edit("package", pkg.Name)
	if status == fv1.BuildStatusSucceeded || status == fv1.BuildStatusNone {
		return Finding{}
	}
	since := pkg.Status.LastUpdateTimestamp
	if since.IsZero() {
		since = pkg.CreationTimestamp
	}
	waited, reference := time.Since(since.Time), pkg.Spec.Environment
	environment := named(found.environments, reference.Name)
	switch {
	case status == "" && waited < startingTime:
		return Finding{}
	case status == "":
		return e.unaccepted("buildermgr")
	case pkg.Spec.Source.IsEmpty():
		return broken(edit, "has the build status %s, and no source to build; give it a source or a deployment archive", quote(string(status)))
	case reference.Namespace != e.name:
		return e.misplaced(edit, "spec.environment", reference.Namespace)
	case environment == nil:
		return broken(edit, "needs the Environment %q, which does not exist; create it and build again, or name another", quote(reference.Name))
	case !hasBuilder(environment):
		return broken(e.edit("environment", environment.Name),
			"cannot be built, because Environment %s has no builder; give that spec.builder.image and a spec.version of 2 or more", environment.Name)
	case status == fv1.BuildStatusFailed:
		return broken(e.fission("package", "rebuild", "--name", pkg.Name), "failed to build; update it with mended source, or build again if the cause lay elsewhere")
	}
	if fault := e.builderFault(environment, found, waited); fault.State != "" {
		return fault
	}
	if waited > buildTime {
		return broken(e.kubectlIn(found.home, "logs", "--selector=owner=buildermgr,envName="+environment.Name, "--all-containers", "--tail=20"),
			"is stuck: its build has been %s for %s", quote(string(status)), duration.HumanDuration(waited))
	}
	return Finding{State: Warning, Cause: "is not built yet: its build is " + quote(string(status))}
}

func hasBuilder(environment *fv1.Environment) bool {
	return environment.Spec.Version != 1 && environment.Spec.Builder.Image != ""
}

// builderFault says why an Environment's builder takes no build.
func (e *exam) builderFault(environment *fv1.Environment, found workloads, waited time.Duration) Finding {
	for _, deployment := range found.deployments {
		if builderOf(deployment.Labels) == environment.Name && deployment.Status.AvailableReplicas == 0 {
			if isAsleep(&deployment) && waited >= startingTime {
				return broken(e.kubectlIn(deployment.Namespace, "scale", "deployment/"+deployment.Name, "--replicas=1"),
					"waits for its builder, which sleeps: %s should have woken it", poolsSidecar)
			}
			if fault := e.whyIdle(&deployment, found); fault.State == Broken {
				fault.Cause = "waits for its builder: " + fault.Cause
				return fault
			}
		}
	}
	// The engine looks for a builder by the Environment's resourceVersion, but makes one only when the spec changes.
	current := slices.ContainsFunc(found.pods, func(pod corev1.Pod) bool {
		return builderOf(pod.Labels) == environment.Name && pod.Labels["envResourceVersion"] == environment.ResourceVersion
	})
	if current || waited < startingTime || found.home != e.name {
		return Finding{}
	}
	return broken(e.edit("environment", environment.Name), "is stuck: no builder pod is for the present version of Environment %s; "+
		"any change of that spec makes one, and %s should have prevented this", environment.Name, buildsSidecar)
}

// builderOf returns the name of the Environment whose builder has these labels, or "".
func builderOf(labels map[string]string) string {
	if labels["owner"] != "buildermgr" {
		return ""
	}
	return labels["envName"]
}

// misplaced is for a reference that does not name the object's own namespace. The engine fills in no empty one.
func (e *exam) misplaced(fix, field, namespace string) Finding {
	have := "an empty " + field + ".namespace"
	if namespace != "" {
		have = fmt.Sprintf("%q as its %s.namespace", quote(namespace), field)
	}
	return broken(fix, "has %s; set it to %s", have, e.name)
}
