package deployments

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// errUnfit marks a version of which no pod can be made.
var errUnfit = errors.New("refused")

// draw returns the Deployment of a plan, as it would be created.
func (f *function) draw(ctx context.Context, p plan) (*appsv1.Deployment, error) {
	live := &fissionv1.Function{}
	if err := f.API.Get(ctx, client.ObjectKey{Namespace: f.Namespace, Name: f.Name}, live); err != nil {
		return nil, err
	} else if live.UID != f.UID {
		return nil, apierrors.NewNotFound(fissionv1.Resource("functions"), f.Name)
	}
	whole, err := versions.Load(ctx, f.API, p.Version, live)
	if err != nil {
		return nil, err
	}
	var pod corev1.PodTemplateSpec
	if p.Executor == fissionv1.ExecutorTypeContainer {
		pod, err = f.options.Release.containerPod(whole)
	} else {
		var environment fissionv1.Environment
		var code fissionv1.Package
		if err = f.API.Get(ctx, client.ObjectKey{Namespace: f.Namespace, Name: p.Environment}, &environment); err == nil && f.options.Release.ImageVolumes {
			err = f.API.Get(ctx, client.ObjectKey{Namespace: f.Namespace, Name: p.Package}, &code)
		}
		if err != nil {
			return nil, err
		}
		pod, err = f.options.Release.runtimePod(whole, &environment, code.Spec.Deployment.OCI)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errUnfit, err)
	}
	delete(pod.Labels, workloads.TrialLabel)
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, workloads.SpecAnnotation, p.key)
	if slices.ContainsFunc([]*workloads.Entry{f.own, f.trial}, func(d *workloads.Entry) bool { return d != nil && d.Value.AwaitsNetwork }) {
		workloads.AwaitNetwork(&pod.Spec)
	}
	// The executor copies the user's annotations too, for tools that watch Deployments.
	copied := labels.Merge(pod.Annotations, live.Annotations)
	maps.DeleteFunc(copied, func(key, _ string) bool {
		return key == fissionv1.EXECUTOR_INSTANCEID_LABEL || key == corev1.LastAppliedConfigAnnotation ||
			strings.HasPrefix(key, "fission.io/") || strings.HasPrefix(key, "deployment.kubernetes.io/")
	})
	deployment := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: f.Namespace, Name: workloads.DeploymentName(p.Executor, f.Namespace, f.Name, f.UID), Labels: maps.Clone(pod.Labels),
			Annotations: labels.Merge(copied, labels.Set{workloads.SpecAnnotation: p.key, workloads.EnvironmentAnnotation: p.environment, workloads.ReleaseAnnotation: p.release}),
		},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(max(1, f.Value.MinScale)), RevisionHistoryLimit: new(int32(0)), Strategy: rolling(false),
			Selector: &metav1.LabelSelector{MatchLabels: identity(whole)}, Template: pod,
		},
	}
	if f.options.Release.Owners {
		deployment.OwnerReferences = []metav1.OwnerReference{p.Owner()}
	}
	return deployment, nil
}

// rolling starts all new pods at once, so that two versions answer side by side only briefly. Pods that never worked
// give way first, or under a tight quota they would keep out the version that mends them.
func rolling(unproven bool) appsv1.DeploymentStrategy {
	all, unavailable := intstr.FromString("100%"), intstr.FromInt32(0)
	if unproven {
		unavailable = all
	}
	return appsv1.DeploymentStrategy{
		Type: appsv1.RollingUpdateDeploymentStrategyType, RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: &all, MaxUnavailable: &unavailable},
	}
}

func (f *function) create(ctx context.Context, deployment *appsv1.Deployment) error {
	if err := f.API.Create(ctx, deployment); err != nil {
		return fmt.Errorf("making Deployment %s: %w", deployment.Name, err)
	}
	f.Deployments.Remember(deployment)
	return nil
}

// startTrial leaves out the label by which Services find a function's pods. No call can be cut, so the pod ends at once.
func (f *function) startTrial(ctx context.Context, p plan) error {
	trial, err := f.draw(ctx, p)
	if err != nil {
		return err
	}
	selector, pod := labels.Set{workloads.TrialLabel: string(f.UID)}, &trial.Spec.Template
	trial.Name, trial.Labels = trial.Name+"-trial", labels.Merge(trial.Labels, selector)
	delete(trial.Labels, fissionv1.FUNCTION_UID)
	trial.Spec.Replicas, trial.Spec.Selector.MatchLabels, pod.Labels = new(int32(1)), selector, maps.Clone(trial.Labels)
	// The gateway and Fission's CLI take any pod with the function's name for one that serves it.
	delete(pod.Labels, fissionv1.FUNCTION_NAME)
	grace := int64(1)
	for _, container := range pod.Spec.Containers {
		if hooks := container.Lifecycle; hooks != nil {
			// Kubernetes refuses a sleep that is longer than the grace period.
			if hooks.PreStop = nil; hooks.PostStart != nil && hooks.PostStart.Sleep != nil {
				grace = max(grace, hooks.PostStart.Sleep.Seconds)
			}
		}
	}
	pod.Spec.TerminationGracePeriodSeconds = &grace
	return f.create(ctx, trial)
}

func (f *function) endTrial(ctx context.Context) error {
	if f.trial == nil {
		return nil
	}
	return f.Deployments.Delete(ctx, f.API, *f.trial)
}

// roll gives the function's own Deployment a plan.
func (f *function) roll(ctx context.Context, p plan) error {
	wanted, err := f.draw(ctx, p)
	if err != nil {
		return err
	}
	if err := f.widenService(ctx, wanted); err != nil {
		return err
	}
	if f.own == nil {
		// Pods that are there already were left by a Deployment with a narrower selector, and serve until new ones do.
		running := int32(len(f.podsOf(&workloads.Entry{Value: workloads.Workload{Function: f.UID}})))
		wanted.Spec.Replicas, wanted.Spec.Strategy = new(max(*wanted.Spec.Replicas, min(running, f.Value.MaxScale))), rolling(running == 0)
		wanted.Annotations[workloads.UnprovenAnnotation] = "true"
		return f.create(ctx, wanted)
	}
	var own appsv1.Deployment
	if err := f.API.Get(ctx, client.ObjectKeyFromObject(wanted), &own); err != nil {
		return err
	}
	if !labels.SelectorFromSet(own.Spec.Selector.MatchLabels).Matches(labels.Set(wanted.Labels)) {
		// The executor put the user's labels into the selector, which cannot change. The successor adopts the ReplicaSet.
		_, err := f.Delete(ctx, kinds.Deployment, own.Namespace, own.Name, "its selector has labels that the function has lost",
			client.PropagationPolicy(metav1.DeletePropagationOrphan), client.Preconditions{UID: &own.UID})
		return err
	}
	own.Labels, own.Annotations, own.Spec.Template = wanted.Labels, labels.Merge(own.Annotations, wanted.Annotations), wanted.Spec.Template
	if !f.own.Value.Unproven {
		own.Spec.Strategy = wanted.Spec.Strategy
	}
	if err := f.API.Update(ctx, &own); err != nil {
		return fmt.Errorf("changing Deployment %s: %w", own.Name, err)
	}
	f.Deployments.Remember(&own)
	f.Log.Info("rolling a Deployment", "namespace", own.Namespace, "name", own.Name, "version", p.Number)
	return nil
}

// widenService has a Service from before there were versions lead to the pods of all, as admission has each new one.
func (f *function) widenService(ctx context.Context, wanted *appsv1.Deployment) error {
	var service corev1.Service
	if err := f.API.Get(ctx, client.ObjectKeyFromObject(wanted), &service); err != nil {
		return client.IgnoreNotFound(err)
	}
	before := service.DeepCopy()
	maps.DeleteFunc(service.Spec.Selector, workloads.IsPassingLabel)
	// The pods that the executor made may lack the port's name.
	if f.Value.Executor == fissionv1.ExecutorTypeContainer && (f.own != nil && f.own.Value.Notes.Release != "") && len(service.Spec.Ports) > 0 {
		service.Spec.Ports[0].TargetPort = intstr.FromString(workloads.RuntimePort)
	}
	if maps.Equal(before.Spec.Selector, service.Spec.Selector) && slices.Equal(before.Spec.Ports, service.Spec.Ports) {
		return nil
	}
	if err := f.API.Patch(ctx, &service, client.MergeFrom(before)); err != nil {
		return fmt.Errorf("changing Service %s: %w", service.Name, err)
	}
	return nil
}

// failIfRefused makes a verdict of an error that no repetition would end.
func (f *function) failIfRefused(ctx context.Context, p plan, err error) error {
	switch {
	case errors.Is(err, errUnfit) || apierrors.IsInvalid(err):
		return f.fail(ctx, p, versions.Failure{Fault: versions.DidNotLoad, Cause: "its pod is not valid: " + err.Error()})
	case apierrors.IsForbidden(err) && f.HasLasted(refusalTime, f.Namespace, "refused", f.UID, p.key):
		return f.fail(ctx, p, versions.Failure{Fault: versions.NoPod, Cause: "it got no pod: " + err.Error()})
	case apierrors.IsForbidden(err):
		// A new tenant's rights take a moment.
		f.Queue.AddAfter(f.Namespace, pollInterval)
		return nil
	}
	return err
}

// dismissOutdated takes the ending pods of an earlier version out of the Service, and lets their calls finish.
//
// The router dials the Service after it has waited for a pod. While a node knows of no ready one, it sends that call to a
// pod that is ending, and those answer for all of their grace period.
func (f *function) dismissOutdated(ctx context.Context) (problems error) {
	for _, pod := range f.Pods.In(f.Namespace) {
		if have := pod.Value; f.own != nil && have.Function == f.UID && !have.Pooled && have.Deadline != 0 && have.Notes.Spec != f.own.Value.Notes.Spec {
			problems = errors.Join(problems, f.Patch(ctx, kinds.Pod, f.Namespace, pod.Name, `{"metadata":{"labels":{%s:null}}}`, fissionv1.FUNCTION_UID))
		}
	}
	return problems
}
