package doctor

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (e *exam) checkFunctions(ctx context.Context) (r result, _ error) {
	found, err := e.workloads()
	if err != nil {
		return r, err
	}
	crashes, unread := e.recentCrashes(ctx)
	calls, err := e.recentCalls(ctx, found)
	unread = cmp.Or(unread, err)
	e.brokenFunctions = map[string]Finding{}
	for _, function := range found.functions {
		served := found.asServed(&function)
		input, err := e.inputFault(ctx, served)
		unread = cmp.Or(unread, err)
		faults := []Finding{e.codeFault(served, found), input, e.versionFault(ctx, &function, found), e.crashFault(served, found, crashes), e.podFault(served, found)}
		// The engine's conditions are about the Function as it is written.
		good, hasGoodVersion := found.lastGood(&function)
		if !hasGoodVersion {
			faults = append(faults, e.conditionFault(&function))
		}
		fault := worst(append(faults, e.callFault(calls[function.Name], good.Created, e.logCommand(function.Name)))...)
		if r.about("Function", function.Name, fault); fault.State == Broken {
			e.brokenFunctions[function.Name] = fault
		}
	}
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		if route, isRoute := strings.CutPrefix(name, routePrefix); isRoute && validation.IsDNS1123Subdomain(route) == nil {
			r.about("HTTPTrigger", route, e.callFault(calls[name], 0, e.edit("httptrigger", route)))
		}
	}
	r.detail = count(len(found.functions), "Function") + ", no fault seen"
	return r, unread
}

func executorOf(function *fv1.Function) fv1.ExecutorType {
	return cmp.Or(function.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType, fv1.ExecutorTypePoolmgr)
}

// codeFault judges the Environment and the Package, of which a container function has neither.
func (e *exam) codeFault(function *fv1.Function, found workloads) Finding {
	spec, edit := function.Spec, e.edit("function", function.Name)
	environment, pkg := named(found.environments, spec.Environment.Name), named(found.packages, spec.Package.PackageRef.Name)
	switch {
	case executorOf(function) == fv1.ExecutorTypeContainer:
		return Finding{}
	case spec.Environment.Namespace != e.name:
		return e.misplaced(edit, "spec.environment", spec.Environment.Namespace)
	case spec.Package.PackageRef.Namespace != e.name:
		return e.misplaced(edit, "spec.package.packageref", spec.Package.PackageRef.Namespace)
	case environment == nil:
		return broken(edit, "needs the Environment %q, which does not exist; create it, or name another", quote(spec.Environment.Name))
	case pkg == nil:
		return broken(edit, "needs the Package %q, which does not exist; create it, or name another", quote(spec.Package.PackageRef.Name))
	case executorOf(function) == fv1.ExecutorTypePoolmgr && poolSize(environment) == 0:
		return broken(e.edit("environment", environment.Name), "runs in a pool, but Environment %s has a poolsize of 0", environment.Name)
	}
	if fault := e.packageFault(pkg, found); fault.State == Broken {
		return broken(fault.Fix, "needs the Package %s, which %s", pkg.Name, fault.Cause)
	}
	return Finding{}
}

// inputFault looks for the Secrets and ConfigMaps that a function names. It reads none of their data.
func (e *exam) inputFault(ctx context.Context, function *fv1.Function) (_ Finding, unread error) {
	type input struct{ kind, field, namespace, name string }
	var inputs []input
	for i, secret := range function.Spec.Secrets {
		inputs = append(inputs, input{"Secret", fmt.Sprintf("spec.secrets[%d]", i), secret.Namespace, secret.Name})
	}
	for i, configMap := range function.Spec.ConfigMaps {
		inputs = append(inputs, input{"ConfigMap", fmt.Sprintf("spec.configmaps[%d]", i), configMap.Namespace, configMap.Name})
	}
	edit := e.edit("function", function.Name)
	for _, in := range inputs {
		if in.namespace != e.name {
			return e.misplaced(edit, in.field, in.namespace), unread
		}
		// Only a valid name may go into a command, where another could be taken for a flag.
		if validation.IsDNS1123Subdomain(in.name) != nil {
			return broken(edit, "has %q in %s, which cannot be the name of a %s", quote(in.name), in.field, in.kind), unread
		}
		live, err := e.metadataOf(ctx, in.kind, in.name)
		switch {
		case err != nil:
			unread = cmp.Or(unread, err)
		case live == nil:
			fix := e.kubectlIn(e.name, "create", "configmap", in.name, "--from-literal=KEY=VALUE")
			if in.kind == "Secret" {
				fix = e.kubectlIn(e.name, "create", "secret", "generic", in.name, "--from-literal=KEY=VALUE")
			}
			return broken(fix, "needs the %s %s, which does not exist", in.kind, in.name), unread
		}
	}
	return Finding{}, unread
}

// metadataOf returns nil if the examined namespace has no such object of the core group.
func (e *exam) metadataOf(ctx context.Context, kind, name string) (*metav1.PartialObjectMetadata, error) {
	want := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}}
	want.Namespace, want.Name = e.name, name
	return e.liveCopy(ctx, want)
}

func (e *exam) podFault(function *fv1.Function, found workloads) Finding {
	pooled, environment := executorOf(function) == fv1.ExecutorTypePoolmgr, named(found.environments, function.Spec.Environment.Name)
	var faults []Finding
	var serving, others []corev1.Pod
	for _, pod := range found.pods {
		switch {
		case pod.Labels[fv1.FUNCTION_UID] != string(function.UID) || ofAnotherVersion(&pod, function):
		case isReady(&pod) && pod.DeletionTimestamp == nil && (!pooled || pod.Annotations[fv1.ANNOTATION_SVC_HOST] != ""):
			serving = append(serving, pod)
		default:
			others = append(others, pod)
		}
	}
	for _, deployment := range found.deployments {
		own := deployment.Labels[fv1.FUNCTION_UID] == string(function.UID)
		pool := pooled && len(serving) == 0 && environment != nil && isPool(deployment) && deployment.Labels[fv1.ENVIRONMENT_UID] == string(environment.UID)
		if (own || pool) && *deployment.Spec.Replicas > 0 && deployment.Status.AvailableReplicas == 0 {
			if fault := e.whyIdle(&deployment, found); own || fault.State == Broken {
				fault.Cause = "has no pod: " + fault.Cause
				faults = append(faults, fault)
			}
		}
	}
	state := Broken
	if len(serving) > 0 {
		state = Warning
	}
	if trouble := e.firstTrouble(slices.DeleteFunc(slices.Clone(others), func(pod corev1.Pod) bool { return isReady(&pod) })); trouble.Cause != "" {
		faults = append(faults, Finding{State: state, Fix: trouble.Fix, Cause: "has a pod that does not run: " + trouble.Cause})
	}
	// The executor records an address on a pool pod that has loaded its function, and deletes one that has not.
	patience := max(startingTime, time.Duration(function.Spec.InvokeStrategy.ExecutionStrategy.SpecializationTimeout)*time.Second)
	for _, pod := range others {
		overtaken := slices.ContainsFunc(found.pods, func(later corev1.Pod) bool {
			return later.Labels[fv1.FUNCTION_UID] == string(function.UID) && later.Annotations[fv1.ANNOTATION_SVC_HOST] != "" && takenAt(&later).After(takenAt(&pod))
		})
		if pooled && !overtaken && pod.Annotations[fv1.ANNOTATION_SVC_HOST] == "" && (pod.DeletionTimestamp != nil || time.Since(takenAt(&pod)) > patience) {
			faults = append(faults, Finding{State: state, Fix: e.kubectlIn(pod.Namespace, "logs", pod.Name, "--all-containers", "--tail=20"),
				Cause: "failed specialization: pod " + pod.Name + " could not fetch or load its code; see that the entry point exists and that the code loads"})
		}
	}
	return worst(faults...)
}

// conditionFault leaves out what the engine says of a failed build. The Package tells that better, and the
// condition stays when the Package is mended without a build.
func (e *exam) conditionFault(function *fv1.Function) Finding {
	var faults []Finding
	for _, condition := range function.Status.Conditions {
		if condition.Status != metav1.ConditionFalse || condition.Reason == fv1.FunctionReasonPackageFailed || isStale(condition, function) {
			continue
		}
		fault := broken(e.edit("function", function.Name), "is not %s (%s): %s", quote(condition.Type), quote(condition.Reason), quote(condition.Message))
		if condition.Type != fv1.FunctionConditionReady && condition.Type != fv1.FunctionConditionPackageReady {
			fault.State = Warning
		}
		faults = append(faults, fault)
	}
	return worst(faults...)
}

func isStale(condition metav1.Condition, object client.Object) bool {
	return condition.ObservedGeneration != 0 && condition.ObservedGeneration < object.GetGeneration()
}

func isReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
	})
}

// outdated says whether a pool pod was specialized for an earlier spec of its function.
func outdated(pod *corev1.Pod, function *fv1.Function) bool {
	generation, err := strconv.ParseInt(pod.Labels[fv1.FUNCTION_GENERATION], 10, 64)
	return err == nil && generation < function.Generation
}

// ofAnotherVersion is true too of a pool pod in which a later version is being tried.
func ofAnotherVersion(pod *corev1.Pod, function *fv1.Function) bool {
	generation, err := strconv.ParseInt(pod.Labels[fv1.FUNCTION_GENERATION], 10, 64)
	return err == nil && generation != function.Generation
}

// functionField is among the managed fields of whoever gave a pod to a function.
var functionField = []byte(`"f:` + fv1.FUNCTION_UID + `"`)

// takenAt is when the executor gave a pod to a function. The pod may have waited in its pool for days before.
func takenAt(pod *corev1.Pod) time.Time {
	for _, entry := range pod.ManagedFields {
		if entry.Time != nil && entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), functionField) {
			return entry.Time.Time
		}
	}
	return pod.CreationTimestamp.Time
}
