package nswatcher

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
	"example.com/fission-multitenant/internal/tenant/blueprint"
	"example.com/fission-multitenant/internal/tenant/credentials"
	"example.com/fission-multitenant/internal/tenant/egress"
	"example.com/fission-multitenant/internal/tenant/membership"
	"example.com/fission-multitenant/internal/tenant/quota"
	"example.com/fission-multitenant/internal/tenant/registration"
	"example.com/fission-multitenant/internal/tenant/stamp"
)

// The names of the parts that do not come from the blueprint.
const partMark, partProfile, partKeys, partTenant, partPrune = "mark", "profile", "keys", "tenant", "prune"

// ownBinding gives the watcher its rights in a tenant.
var ownBinding = kinds.Reference{Kind: kinds.Binding, Name: Owner}

// core makes the watcher's own parts out of its jobs.
type core struct {
	blueprint  *Blueprint
	namespaces *membership.Namespaces
	registry   *registration.Registry
	objects    *stamp.Objects
	sources    *credentials.Sources
	apiServer  egress.Addresses
	quotas     quota.Fitter
	// common is what every tenant has, whatever its profile.
	common map[kinds.Reference]Object
	holds  map[kinds.Reference]Hold
}

func (c *core) subscribe(s *steps) (problems error) {
	subscribe := func(name string, add, remove action, order Order) {
		problems = errors.Join(problems, s.subscribe(Funcs{Part: name, OnAdd: add, OnRemove: func(ctx context.Context, tenant Tenant) error {
			// Kubernetes empties a namespace that is being deleted, but the FissionTenant is not in it.
			if tenant.Terminating && name != partTenant {
				return nil
			}
			return remove(ctx, tenant)
		}}, order))
	}
	subscribe(partMark, c.mark, c.unmark, Order{Add: stepMark, Remove: stepUnmark})
	subscribe(partProfile, c.addProfile, c.removeProfile, Order{Add: stepProfile, Remove: StepRelease})
	for _, part := range c.blueprint.Parts {
		order := Order{Add: StepProvision, Remove: StepRelease}
		if part.RevokeFirst {
			order.Remove = StepRevoke
		}
		subscribe(part.Name,
			func(ctx context.Context, tenant Tenant) error { return c.addObjects(ctx, tenant, part.Objects) },
			func(ctx context.Context, tenant Tenant) error { return c.removeObjects(ctx, tenant, part.Objects) }, order)
	}
	subscribe(partKeys, c.addKeys, c.removeKeys, Order{Add: StepProvision, Remove: StepRelease, Static: true})
	subscribe(partTenant, c.register, c.unregister, Order{Add: StepRegister, Remove: StepUnregister})
	subscribe(partPrune, c.pruneUnwanted, c.pruneAll, Order{Add: StepServe, Remove: StepRelease})
	return problems
}

func (c *core) mark(ctx context.Context, tenant Tenant) error {
	// The tenant is asked for again, because a pause changes which profile is in force.
	return errors.Join(
		c.namespaces.FollowPause(ctx, &tenant.pass.Namespace, c.defaultQuotaOf(tenant.Name).Profile),
		c.namespaces.Mark(ctx, &tenant.pass.Namespace, c.podSecurityOf(tenant.pass.tenant())))
}

// podSecurityOf returns the level that the release and the tenant's profile ask for. Under an unknown profile the
// tenant keeps the level that it has, except that the release's holds all the same.
func (c *core) podSecurityOf(tenant Tenant) string {
	level := tenant.pass.PodSecurity
	if profile, err := blueprint.ProfileOf(c.blueprint.Profiles, tenant.Profile); err == nil {
		level = profile.PodSecurity
	}
	return membership.Stricter(tenant.pass.Floor(c.blueprint.PodSecurity), level)
}

// unmark ends an offboarding. The watcher's own binding goes only now, because after a crash every step is taken
// again. The mark stays if something that it protects has to.
func (c *core) unmark(ctx context.Context, tenant Tenant) error {
	if err := c.objects.Remove(ctx, tenant.Name, ownBinding); err != nil || len(tenant.pass.held) > 0 {
		return err
	}
	return c.namespaces.Unmark(ctx, tenant.pass.Namespace)
}

// addProfile puts the tenant's profile in force. If it is unknown, the tenant's objects are left as they are.
func (c *core) addProfile(ctx context.Context, tenant Tenant) error {
	levelErr := c.namespaces.EnforcePodSecurity(ctx, tenant.pass.Namespace, c.podSecurityOf(tenant))
	tenant.pass.pullSecrets = c.sources.CopiedPullSecrets(tenant.Name)
	profile, err := blueprint.ProfileOf(c.blueprint.Profiles, tenant.Profile)
	if err != nil {
		return errors.Join(fmt.Errorf("label %s must name a profile, and no function or builder pod starts until then: %w", ProfileLabel, err), levelErr)
	}
	if err = errors.Join(levelErr, c.sources.CopyPullSecrets(ctx, tenant.Name, profile.ImagePullSecrets)); err == nil {
		tenant.pass.pullSecrets = profile.ImagePullSecrets
	}
	return errors.Join(err, c.addObjects(ctx, tenant, profile.Objects), c.namespaces.NoteDefaultProfile(ctx, tenant.pass.Namespace, tenant.Profile))
}

// removeProfile takes away the profile's Pod Security level. Its objects go when the tenant is pruned.
func (c *core) removeProfile(ctx context.Context, tenant Tenant) error {
	namespace := tenant.pass.Namespace
	return errors.Join(c.namespaces.ReleasePodSecurity(ctx, namespace, c.blueprint.PodSecurity), c.namespaces.NoteDefaultProfile(ctx, namespace, ""))
}

func (c *core) addObjects(ctx context.Context, tenant Tenant, objects []Object) error {
	return errors.Join(task.SideBySide(objects, func(object Object) error {
		want := object.In(tenant.Name)
		if kinds.ReferenceTo(want) == defaultQuota {
			return c.addDefaultQuota(ctx, tenant, want.(*corev1.ResourceQuota))
		} else if account, ok := want.(*corev1.ServiceAccount); ok {
			credentials.UsePullSecrets(account, tenant.pass.pullSecrets)
		} else if err := c.apiServer.Open(want); err != nil {
			return err
		}
		return c.objects.Ensure(ctx, want)
	})...)
}

func (c *core) removeObjects(ctx context.Context, tenant Tenant, objects []Object) (problems error) {
	for _, object := range objects {
		ref, reason, err := kinds.ReferenceTo(object.Object), "", error(nil)
		if _, exists := c.objects.CacheOf(ref).Get(tenant.Name, ref.Name); exists && c.holds[ref] != nil {
			reason, err = c.holds[ref](ctx, tenant)
		}
		if err == nil && reason != "" {
			note(tenant.pass, &tenant.pass.held, ref.String()+" stays: "+reason)
		} else if err == nil && ref != ownBinding {
			err = c.objects.Remove(ctx, tenant.Name, ref)
		}
		problems = errors.Join(problems, err)
	}
	return problems
}

func (c *core) addKeys(ctx context.Context, tenant Tenant) error {
	return c.sources.EnsureKeys(ctx, tenant.Name, tenant.Source == SourceStatic)
}

func (c *core) removeKeys(ctx context.Context, tenant Tenant) error {
	return c.objects.Remove(ctx, tenant.Name, credentials.Keys)
}

func (c *core) register(ctx context.Context, tenant Tenant) error {
	// An offboarding is asked for by taking off the label and then deleting the FissionTenant. The two watches may
	// tell of that in the other order, so ask before making a FissionTenant again.
	return c.registry.Register(ctx, tenant.Name, func() error {
		wanted := tenant.pass.Namespace
		if wanted.Labelled = true; !wanted.Marked {
			return nil
		}
		return c.namespaces.Confirm(ctx, wanted)
	})
}

func (c *core) unregister(ctx context.Context, tenant Tenant) error {
	return c.registry.Unregister(ctx, tenant.Name)
}

func (c *core) isCommon(ref kinds.Reference) bool {
	return ref == credentials.Keys || c.common[ref].Object != nil
}

// pruneUnwanted deletes what has left the blueprint or the tenant's profile.
func (c *core) pruneUnwanted(ctx context.Context, tenant Tenant) error {
	profile, known := c.blueprint.Profiles[tenant.Profile]
	if !known && tenant.Profile != "" {
		// The profile part reports this. What an earlier profile brought stays in force meanwhile.
		return nil
	}
	return c.objects.Prune(ctx, tenant.Name, func(ref kinds.Reference) bool {
		return c.isCommon(ref) ||
			(ref.Kind == kinds.Secret && (slices.Contains(profile.ImagePullSecrets, ref.Name) || slices.Contains(tenant.pass.pullSecrets, ref.Name))) ||
			slices.ContainsFunc(profile.Objects, func(object Object) bool { return kinds.ReferenceTo(object.Object) == ref })
	})
}

// pruneAll deletes whatever no other part deletes.
func (c *core) pruneAll(ctx context.Context, tenant Tenant) error {
	return c.objects.Prune(ctx, tenant.Name, c.isCommon)
}

// prepareOffboarding makes sure that an offboarding is still wanted, and that the watcher has the rights for it.
func (c *core) prepareOffboarding(ctx context.Context, tenant Tenant) error {
	binding, inBlueprint := c.common[ownBinding]
	if err := c.namespaces.Confirm(ctx, tenant.pass.Namespace); err != nil || tenant.Terminating || !tenant.pass.Marked || !inBlueprint || !c.registry.Of(tenant.Name).Ours {
		return err
	}
	return c.objects.Ensure(ctx, binding.In(tenant.Name))
}

// yieldToChart clears a tenant that has become a static namespace of all but its keys.
func (c *core) yieldToChart(ctx context.Context, tenant Tenant) error {
	if !tenant.pass.Marked {
		return c.registry.DropUpstreamFinalizers(ctx, tenant.Name)
	}
	if err := c.objects.Prune(ctx, tenant.Name, func(ref kinds.Reference) bool { return ref == credentials.Keys }); err != nil {
		return err
	}
	if err := errors.Join(c.removeProfile(ctx, tenant), c.unregister(ctx, tenant)); err != nil {
		return err
	}
	return c.namespaces.Unmark(ctx, tenant.pass.Namespace)
}
