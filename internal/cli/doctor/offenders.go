package doctor

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/pkg/nswatcher"
)

// These follow the chart's admission policies, which see only what is written after they were installed.
var (
	marks = []struct {
		key    string
		values []string
	}{
		{"application", cliApplications},
		{fv1.EXECUTOR_TYPE, []string{"container", "newdeploy", "poolmgr"}},
		{"owner", []string{"buildermgr"}},
		{"envResourceVersion", nil},
		{fv1.MANAGED_BY_LABEL, []string{fv1.MANAGED_BY_VALUE}},
	}
	cliApplications = []string{"fission-router", "fission-storage"}
	copiedLabels    = []string{fv1.EXECUTOR_TYPE, fv1.ENVIRONMENT_NAMESPACE, fv1.ENVIRONMENT_UID, fv1.FUNCTION_NAMESPACE, fv1.FUNCTION_UID}
	functionsName   = regexp.MustCompile(`^(newdeploy|container)-.+-[0-9a-f]{4}-[0-9a-f]{12}$`)
	buildersName    = regexp.MustCompile(`-[1-9][0-9]{2,}$`)
)

// search is one look for objects that the admission policies would refuse today.
type search struct {
	*exam
	findings []Finding
	// homes has the namespace of each Environment, by its UID.
	homes   map[string]string
	tenants map[string]bool
	// named holds the objects that have a finding, or whose controller has.
	named map[types.UID]bool
}

// findOffenders looks in the examined namespace, or in all of them for a report on the release.
func (e *exam) findOffenders(ctx context.Context) ([]Finding, error) {
	s := &search{exam: e, homes: map[string]string{}, tenants: map[string]bool{}, named: map[types.UID]bool{}}
	here := client.InNamespace(e.name)
	for _, listing := range []struct {
		list  client.ObjectList
		visit func(client.Object)
		only  client.ListOption
	}{
		{&corev1.NamespaceList{}, func(o client.Object) { s.tenants[o.GetName()] = o.GetLabels()[nswatcher.ServedLabel] == "true" }, client.InNamespace("")},
		{&fv1.EnvironmentList{}, func(o client.Object) { s.homes[string(o.GetUID())] = o.GetNamespace() }, client.InNamespace("")},
		// A cause comes before what follows from it, so that the fixes work in this order.
		{&fv1.EnvironmentList{}, s.judge, here},
		{&fv1.FunctionList{}, s.judge, here},
		{&batchv1.CronJobList{}, s.judge, here},
		{&batchv1.JobList{}, s.judge, here},
		{&appsv1.DeploymentList{}, s.judge, here},
		{&appsv1.ReplicaSetList{}, s.judge, here},
		{&appsv1.StatefulSetList{}, s.judge, here},
		{&appsv1.DaemonSetList{}, s.judge, here},
		{&corev1.ReplicationControllerList{}, s.judge, here},
		{&corev1.PodList{}, s.judge, here},
		{&corev1.ServiceList{}, s.judge, here},
		{&discoveryv1.EndpointSliceList{}, s.judge, here},
		{&corev1.PodList{}, s.judgeIntruder, client.MatchingLabels{fv1.EXECUTOR_TYPE: string(fv1.ExecutorTypePoolmgr)}},
	} {
		if err := kinds.Each(ctx, e.api, listing.list, objectsPerPage, listing.visit, listing.only); err != nil {
			return s.findings, err
		}
	}
	return s.findings, nil
}

// judgeIntruder finds another namespace's pod in a pool of the examined one.
func (s *search) judgeIntruder(pod client.Object) {
	if s.name != "" && pod.GetNamespace() != s.name && s.homes[pod.GetLabels()[fv1.ENVIRONMENT_UID]] == s.name {
		s.judge(pod)
	}
}

func (s *search) judge(object client.Object) {
	namespace := object.GetNamespace()
	if s.release.isStatic(namespace) || namespace == s.cluster.Namespace || namespace == metav1.NamespaceSystem {
		return
	}
	if owner := metav1.GetControllerOf(object); owner != nil && s.named[owner.UID] {
		s.named[object.GetUID()] = true
		return
	}
	switch object := object.(type) {
	case *fv1.Environment, *fv1.Function:
		s.judgeCopied(object)
	case *batchv1.CronJob:
		s.judgeMarks(object, false, object.Spec.JobTemplate.Spec.Template.Labels)
	case *batchv1.Job:
		s.judgeMarks(object, false, object.Spec.Template.Labels)
	case *appsv1.StatefulSet:
		s.judgeMarks(object, false, object.Spec.Template.Labels)
	case *appsv1.DaemonSet:
		s.judgeMarks(object, false, object.Spec.Template.Labels)
	case *corev1.ReplicationController:
		if object.Spec.Template != nil {
			s.judgeMarks(object, false, object.Spec.Template.Labels)
		}
	case *appsv1.Deployment:
		s.judgeDeployment(object)
	case *appsv1.ReplicaSet:
		owner := metav1.GetControllerOf(object)
		s.judgeMarks(object, owner != nil && owner.Kind == "Deployment", object.Spec.Template.Labels, object.Labels)
	case *corev1.Pod:
		s.judgePod(object)
	case *corev1.Service:
		s.judgeService(object)
	case *discoveryv1.EndpointSlice:
		s.judgeSlice(object)
	}
}

// judgeCopied does not count the object as named, because what the engine has made from it outlives the fix.
func (s *search) judgeCopied(object client.Object) {
	labels := object.GetLabels()
	keys := slices.DeleteFunc(slices.Clone(copiedLabels), func(key string) bool { _, present := labels[key]; return !present })
	if slices.Contains(cliApplications, labels["application"]) {
		keys = append(keys, "application")
	}
	state := Warning
	if s.claimed(object, labels) != "" {
		state = Broken
	}
	for _, key := range keys {
		s.report(state, object, s.on(object, "label", key+"-"), "has the label %s, which Fission copies onto its pods and then believes", key)
	}
	if _, present := object.GetAnnotations()[fv1.ANNOTATION_SVC_HOST]; present {
		s.report(Broken, object, s.on(object, "annotate", fv1.ANNOTATION_SVC_HOST+"-"), "has the annotation svcHost, which says where a function's calls go")
	}
	delete(s.named, object.GetUID())
}

func (s *search) judgeDeployment(deployment *appsv1.Deployment) {
	s.judgeMarks(deployment, namedByEngine(deployment), deployment.Spec.Template.Labels, deployment.Labels)
	if !s.named[deployment.UID] && markIn(deployment.Labels) != "" && len(deployment.Finalizers) > 0 && !slices.Equal(deployment.Finalizers, []string{metav1.FinalizerDeleteDependents}) {
		s.report(Warning, deployment, s.on(deployment, "patch", "--type=merge", `--patch={"metadata":{"finalizers":null}}`),
			"has the finalizers %v, which could keep its pods running after offboarding", deployment.Finalizers)
	}
}

func (s *search) judgePod(pod *corev1.Pod) {
	// A pod that serves a function has left its ReplicaSet, and keeps only this label from it.
	replica := pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey] != ""
	address := pod.Annotations[fv1.ANNOTATION_SVC_HOST]
	own := address == "" || pod.Status.PodIP == "" || address == pod.Status.PodIP+":8888" ||
		(strings.Count(address, ".") == 1 && strings.HasSuffix(address, "."+pod.Namespace+":8888"))
	switch mark := markIn(pod.Labels); {
	case pod.DeletionTimestamp != nil:
	case mark != "" && !own:
		s.report(Broken, pod, s.on(pod, "delete"), "has the annotation svcHost=%s, which sends a function's calls to another address than its own", address)
	case mark == "" && !replica && s.tenants[pod.Namespace] && strings.HasPrefix(pod.Name, "poolmgr-"):
		s.report(Warning, pod, s.on(pod, "delete"), "is named like the pods of Fission's pools")
	default:
		s.judgeMarks(pod, replica, pod.Labels)
	}
}

func (s *search) judgeService(service *corev1.Service) {
	elsewhere := service.Spec.Type == corev1.ServiceTypeExternalName || len(service.Spec.Selector) == 0
	marked, reserved, tenant := markIn(service.Labels) != "", functionsName.MatchString(service.Name), s.tenants[service.Namespace]
	switch {
	case elsewhere && (marked || reserved):
		s.report(Broken, service, s.on(service, "delete"), "gets Fission's calls, but selects no pods of its namespace, so it can lead into another tenant")
	case reserved && !marked:
		s.report(Warning, service, s.on(service, "delete"), "has the name of a function's Service, but not its labels")
	case elsewhere && tenant && (buildersName.MatchString(service.Name) || strings.HasPrefix(service.Name, "istio-") && strings.HasSuffix(service.Name, "-"+service.Namespace)):
		s.report(Warning, service, s.on(service, "delete"), "has a name that Fission may dial, but selects no pods of its namespace; save it under another name first, if it is needed")
	default:
		s.judgeMarks(service, namedByEngine(service) || strings.HasPrefix(service.Name, "fn-"), service.Labels)
	}
	if tenant && len(service.Spec.ExternalIPs) > 0 && !s.named[service.UID] {
		s.report(Warning, service, s.on(service, "patch", "--type=merge", `--patch={"spec":{"externalIPs":null}}`),
			"takes the cluster's traffic for the addresses %v; remove them, unless an administrator gave them", service.Spec.ExternalIPs)
	}
}

func (s *search) judgeSlice(slice *discoveryv1.EndpointSlice) {
	manager, fix := slice.Labels[discoveryv1.LabelManagedBy], s.on(slice, "delete")
	if slice.Labels[fv1.MANAGED_BY_LABEL] != fv1.MANAGED_BY_VALUE || manager == "endpointslice-controller.k8s.io" {
		return
	}
	if manager == "endpointslicemirroring-controller.k8s.io" {
		fix = s.kubectlIn(slice.Namespace, "delete", "endpoints", slice.Labels[discoveryv1.LabelServiceName])
	}
	s.report(Broken, slice, fix, "gives the router addresses that no selector chose")
}

// judgeMarks takes the labels of an object's pods and its own. The cluster does not record who made an object, so
// plausible says whether it looks like the engine's.
func (s *search) judgeMarks(object client.Object, plausible bool, labelSets ...map[string]string) {
	for _, labels := range labelSets {
		mark := markIn(labels)
		if mark == "" {
			continue
		}
		if other := s.claimed(object, labels); other != "" {
			s.report(Broken, object, s.on(object, "delete"), "has the labels of a pool or function in the namespace %s, and can take or delay its calls", other)
			return
		}
		if !plausible || strings.HasPrefix(mark, "application=") {
			s.report(Warning, object, s.on(object, "delete"), "uses Fission's label %s, but Fission did not make it; save it with other labels first, if it is needed", mark)
			return
		}
	}
}

// claimed returns the other namespace to which the labels say that an object belongs, or "".
func (s *search) claimed(object client.Object, labels map[string]string) string {
	for _, namespace := range []string{s.homes[labels[fv1.ENVIRONMENT_UID]], labels[fv1.ENVIRONMENT_NAMESPACE], labels[fv1.FUNCTION_NAMESPACE]} {
		if namespace != "" && namespace != object.GetNamespace() {
			return namespace
		}
	}
	return ""
}

// markIn returns a label by which an object is taken for the engine's, or "".
func markIn(labels map[string]string) string {
	for _, mark := range marks {
		if value, present := labels[mark.key]; present && (mark.values == nil || slices.Contains(mark.values, value)) {
			return mark.key + "=" + value
		}
	}
	return ""
}

func namedByEngine(object client.Object) bool {
	labels := object.GetLabels()
	return strings.HasPrefix(object.GetName(), labels[fv1.EXECUTOR_TYPE]+"-") || object.GetName() == labels["envName"]+"-"+labels["envResourceVersion"]
}

func (s *search) report(state State, object client.Object, fix, format string, values ...any) {
	s.named[object.GetUID()] = true
	cause := fmt.Sprintf("%s in %s %s", s.reference(object), object.GetNamespace(), fmt.Sprintf(format, values...))
	s.findings = append(s.findings, Finding{State: state, Cause: cause, Fix: fix})
}

// on returns a kubectl command about the object.
func (s *search) on(object client.Object, verb string, words ...string) string {
	return s.kubectlIn(object.GetNamespace(), append([]string{verb, s.reference(object)}, words...)...)
}

func (s *search) reference(object client.Object) string {
	// Every listed type is in the client's scheme.
	kind, _ := s.api.GroupVersionKindFor(object)
	return strings.ToLower(kind.Kind) + "/" + object.GetName()
}
