package builds

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// Remedy is the name by which a test leaves out the copies of [keepBuilders].
const Remedy = "builders"

// replaceTime is how long the builder manager gets to replace a builder whose spec is not known. It deletes the old
// builders first thing after a change of the spec, so one that outlasts this is of the present spec.
const replaceTime = 30 * time.Second

// keepBuilders keeps one builder for each Environment, under the name at which the builder manager seeks it.
//
// That name holds the Environment's resource version, which any write changes, but only a change of its spec makes a
// new builder. So after a mere annotation no build runs. This copies the builder to the new name, and deletes the
// others, restored ones too, once no build runs on them.
func keepBuilders(base *Builds) {
	r := &builderKeeper{Builds: base, builders: base.FollowWorkloads(kinds.Deployment.Metadata(), workloads.OfBuilders)}
	r.environments = watch.Follow(&base.Caches, kinds.Environment.Metadata(), func(object client.Object) (string, edition) {
		return object.GetNamespace(), edition{sidecar.Digest(object.GetUID(), object.GetGeneration()), object.GetResourceVersion()}
	}, base.Wake)
	base.Queue.Handle(Remedy, r.reconcile)
}

type builderKeeper struct {
	*Builds
	environments *watch.Cache[edition]
	builders     *watch.Cache[workloads.Workload]
}

// edition is one version of an Environment. On a builder, the sum of its spec is a note, which may be missing.
type edition struct{ spec, version string }

func (r *builderKeeper) reconcile(ctx context.Context, namespace string) (problems error) {
	if !r.Serves(namespace) {
		return nil
	}
	all := workloads.Living(r.builders, namespace)
	for _, old := range all {
		environment, found := r.environments.Get(namespace, old.Value.EnvironmentName)
		have, wanted := edition{old.Value.Notes.Spec, old.Value.EnvironmentVersion}, environment.Value
		switch {
		case found && old.Value.Notes.Script != scriptsSum:
			problems = errors.Join(problems, r.equip(ctx, old))
			r.Queue.AddAfter(namespace, time.Second)
		case !found || have == wanted || r.options.WithoutCopies:
		case have.version == wanted.version:
			problems = errors.Join(problems, r.Annotate(ctx, kinds.Deployment, old, workloads.SpecAnnotation, wanted.spec))
		case !r.HasLasted(sidecar.SettleTime, namespace, old.UID, wanted):
		case slices.ContainsFunc(all, func(b *workloads.Entry) bool {
			return b.Value.EnvironmentName == environment.Name && b.Value.EnvironmentVersion == wanted.version
		}):
			problems = errors.Join(problems, r.retire(ctx, old))
		// A builder of an earlier spec is the builder manager's to replace.
		case have.spec == wanted.spec || have.spec == "" && r.HasLasted(replaceTime, namespace, old.UID, wanted):
			problems = errors.Join(problems, r.copy(ctx, old, wanted))
		}
	}
	return problems
}

// copy makes the Service first, because only the Deployment tells the next reconcile that the copy is whole.
func (r *builderKeeper) copy(ctx context.Context, old *workloads.Entry, wanted edition) error {
	version := wanted.version
	var services corev1.ServiceList
	var deployments appsv1.DeploymentList
	in, named := client.InNamespace(old.Namespace), watch.Name(old.Name)
	if err := errors.Join(r.API.List(ctx, &services, in, named), r.API.List(ctx, &deployments, in, named)); err != nil || len(services.Items)+len(deployments.Items) < 2 {
		return err
	}
	service, deployment := services.Items[0], deployments.Items[0]
	for _, set := range []map[string]string{service.Labels, service.Spec.Selector, deployment.Labels, deployment.Spec.Selector.MatchLabels, deployment.Spec.Template.Labels} {
		set[workloads.BuilderVersionLabel] = version
	}
	renamed := func(meta metav1.ObjectMeta) metav1.ObjectMeta {
		return metav1.ObjectMeta{
			Namespace: meta.Namespace, Name: old.Value.EnvironmentName + "-" + version, Labels: meta.Labels,
			Annotations: map[string]string{workloads.SpecAnnotation: wanted.spec}, OwnerReferences: meta.OwnerReferences,
		}
	}
	// The original has no pod while its tenant's return is under way.
	deployment.Spec.Replicas = new(int32(1))
	for _, object := range []client.Object{
		&corev1.Service{ObjectMeta: renamed(service.ObjectMeta), Spec: corev1.ServiceSpec{Selector: service.Spec.Selector, Ports: service.Spec.Ports}},
		&appsv1.Deployment{ObjectMeta: renamed(deployment.ObjectMeta), Spec: deployment.Spec},
	} {
		if err := r.API.Create(ctx, object); client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("copying builder %s: %w", old.Name, err)
		}
	}
	r.Log.Info("copied a builder to its Environment's present version", "namespace", old.Namespace, "name", old.Name, "version", version)
	return nil
}

func (r *builderKeeper) retire(ctx context.Context, old *workloads.Entry) error {
	if slices.ContainsFunc(r.packages.In(old.Namespace), func(p *watch.Entry[pkg]) bool {
		return p.Value.environment == old.Value.EnvironmentName && p.Value.Stored == fissionv1.BuildStatusRunning
	}) {
		return nil
	}
	const reason = "its Environment has another builder"
	if _, err := r.Delete(ctx, kinds.Service, old.Namespace, old.Name, reason); err != nil {
		return err
	}
	return r.DeleteByUID(ctx, kinds.Deployment, old.Namespace, old.Name, old.UID, reason)
}
