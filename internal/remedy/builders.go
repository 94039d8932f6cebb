package remedy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kinds"
	"example.com/fission-multitenant/internal/watch"
	"example.com/fission-multitenant/internal/workloads"
)

// The builder manager's labels on a builder.
const environmentLabel, versionLabel = "envName", "envResourceVersion"

// builders keeps one builder for each Environment, under the name at which the builder manager seeks it.
//
// That name holds the Environment's resource version, which any write changes, but only a change of its spec makes a
// new builder. So after a mere annotation no build runs. This copies the builder to the new name, and deletes the
// others, restored ones too, once no build runs on them.
func builders(c *cluster) remedy {
	r := &builderKeeper{cluster: c}
	r.environments = watch.Follow(&c.Caches, kinds.Environment.Metadata(), r.describe, c.Wake)
	r.builders = watch.Follow(&c.Caches, kinds.Deployment.Metadata(), func(object client.Object) (string, builder) {
		labels := object.GetLabels()
		version, _ := strconv.ParseUint(labels[versionLabel], 10, 64)
		return object.GetNamespace(), builder{labels[environmentLabel], version, object.GetDeletionTimestamp() != nil}
	}, c.Wake, workloads.OfBuilders)
	return r.look
}

type builderKeeper struct {
	*cluster
	environments *watch.Cache[versions]
	builders     *watch.Cache[builder]
	// seen has the last versions of each Environment, by its namespace and name.
	seen sync.Map
}

type builder struct {
	environment string
	version     uint64
	deleting    bool
}

// versions has an Environment's resource version, and the first that was seen with its present spec.
type versions struct {
	spec           string
	first, present uint64
}

// describe is shown every version of an Environment in order, which a look at the cache is not.
func (r *builderKeeper) describe(object client.Object) (string, versions) {
	present, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	now := versions{fmt.Sprint(object.GetUID(), "/", object.GetGeneration()), present, present}
	key := object.GetNamespace() + "/" + object.GetName()
	if before, _ := r.seen.Load(key); before != nil && before.(versions).spec == now.spec {
		now.first = before.(versions).first
	}
	r.seen.Store(key, now)
	return object.GetNamespace(), now
}

func (r *builderKeeper) look(ctx context.Context, namespace string) (problems error) {
	all := slices.DeleteFunc(r.builders.In(namespace), func(b *watch.Entry[builder]) bool { return b.Value.deleting })
	for _, old := range all {
		environment, found := r.environments.Get(namespace, old.Value.environment)
		wanted := environment.Value
		if !found || old.Value.version == wanted.present || !r.hasLasted(namespace, old.UID, wanted) {
			continue
		}
		switch {
		case slices.ContainsFunc(all, func(b *watch.Entry[builder]) bool { return b.Value == builder{environment.Name, wanted.present, false} }):
			problems = errors.Join(problems, r.retire(ctx, old))
		// A builder of an earlier spec is the builder manager's to replace.
		case wanted.first <= old.Value.version && old.Value.version < wanted.present:
			return errors.Join(problems, r.copy(ctx, old, environment.Name, fmt.Sprint(wanted.present)))
		}
	}
	return problems
}

// copy makes the Service first, because only the Deployment tells the next look that the copy is whole.
func (r *builderKeeper) copy(ctx context.Context, old *watch.Entry[builder], environment, version string) error {
	var services corev1.ServiceList
	var deployments appsv1.DeploymentList
	in, named := client.InNamespace(old.Namespace), watch.Name(old.Name)
	if err := errors.Join(r.API.List(ctx, &services, in, named), r.API.List(ctx, &deployments, in, named)); err != nil || len(services.Items)+len(deployments.Items) < 2 {
		return err
	}
	service, deployment := services.Items[0], deployments.Items[0]
	for _, set := range []map[string]string{service.Labels, service.Spec.Selector, deployment.Labels, deployment.Spec.Selector.MatchLabels, deployment.Spec.Template.Labels} {
		set[versionLabel] = version
	}
	renamed := func(meta metav1.ObjectMeta) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: meta.Namespace, Name: environment + "-" + version, Labels: meta.Labels, OwnerReferences: meta.OwnerReferences}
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

func (r *builderKeeper) retire(ctx context.Context, old *watch.Entry[builder]) error {
	var packages fissionv1.PackageList
	if err := r.API.List(ctx, &packages, client.InNamespace(old.Namespace)); err != nil || slices.ContainsFunc(packages.Items, func(pkg fissionv1.Package) bool {
		return pkg.Spec.Environment.Name == old.Value.environment && pkg.Status.BuildStatus == fissionv1.BuildStatusRunning
	}) {
		return err
	}
	if err := r.API.Delete(ctx, kinds.Service.Named(old.Namespace, old.Name)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting Service %s: %w", old.Name, err)
	}
	return r.delete(ctx, kinds.Deployment, old.Namespace, old.Name, old.UID, "its Environment has another builder")
}
