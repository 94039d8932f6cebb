package nswatcher

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// The names of the parts that do not come from the blueprint.
const (
	partMark    = "mark"
	partProfile = "profile"
	partKeys    = "keys"
	partTenant  = "tenant"
	partPrune   = "prune"
)

// ownBinding gives the watcher its rights in a tenant.
var ownBinding = reference{bindingKind, Owner}

type action = func(context.Context, Tenant) error

// subscribeCore subscribes the watcher's own parts.
func (m *Manager) subscribeCore() error {
	m.prepareRemoval = m.beginRemoval
	problems := []error{
		m.subscribe(Funcs{Part: partMark, OnAdd: m.mark, OnRemove: unlessTerminating(m.leave)}, Order{Add: stepMark, Remove: stepUnmark}),
		m.subscribe(Funcs{Part: partProfile, OnAdd: m.addProfile, OnRemove: unlessTerminating(m.removeProfile)}, Order{Add: stepProfile, Remove: StepRelease}),
	}
	for _, part := range m.config.Blueprint.Parts {
		order := Order{Add: StepProvision, Remove: StepRelease}
		if part.RevokeFirst {
			order.Remove = StepRevoke
		}
		problems = append(problems, m.subscribe(Funcs{
			Part:     part.Name,
			OnAdd:    func(ctx context.Context, tenant Tenant) error { return m.addObjects(ctx, tenant, part.Objects) },
			OnRemove: unlessTerminating(func(ctx context.Context, tenant Tenant) error { return m.removeObjects(ctx, tenant, part.Objects) }),
		}, order))
	}
	removeKeys := func(ctx context.Context, tenant Tenant) error { return m.objects.remove(ctx, tenant, keysReference) }
	return errors.Join(append(problems,
		m.subscribe(Funcs{Part: partKeys, OnAdd: m.addKeys, OnRemove: unlessTerminating(removeKeys)}, Order{Add: StepProvision, Remove: StepRelease, Static: true}),
		m.subscribe(Funcs{Part: partTenant, OnAdd: m.register, OnRemove: m.Unregister}, Order{Add: StepRegister, Remove: StepUnregister}),
		m.subscribe(Funcs{Part: partPrune, OnAdd: m.pruneUnwanted, OnRemove: unlessTerminating(m.pruneAll)}, Order{Add: StepServe, Remove: StepRelease}),
	)...)
}

// unlessTerminating leaves a namespace that is being deleted for Kubernetes to empty.
func unlessTerminating(remove action) action {
	return func(ctx context.Context, tenant Tenant) error {
		if tenant.Terminating {
			return nil
		}
		return remove(ctx, tenant)
	}
}

func (m *Manager) addObjects(ctx context.Context, tenant Tenant, objects []Object) error {
	return errors.Join(sideBySide(objects, func(object Object) error {
		want := object.In(tenant.Name)
		if account, ok := want.(*corev1.ServiceAccount); ok {
			usePullSecrets(account, tenant.pass.pullSecrets)
		}
		return m.objects.ensure(ctx, tenant, want)
	})...)
}

func (m *Manager) removeObjects(ctx context.Context, tenant Tenant, objects []Object) error {
	var problems []error
	for _, object := range objects {
		ref := referenceTo(object.Object)
		if ref == ownBinding {
			continue
		}
		held, err := m.isHeld(ctx, tenant, ref)
		if err == nil && !held {
			err = m.objects.remove(ctx, tenant, ref)
		}
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

// beginRemoval makes sure that a removal is still wanted, and that the watcher has the rights for it.
func (m *Manager) beginRemoval(ctx context.Context, tenant Tenant) error {
	ctx, cancel := context.WithTimeout(ctx, subscriberTimeout)
	defer cancel()
	if err := m.Confirm(ctx, tenant); err != nil || tenant.Terminating || !tenant.pass.namespace.value.marked || !m.isRegistered(tenant.Name, isOurs) {
		return err
	}
	return m.addObjects(ctx, tenant, slices.DeleteFunc(m.config.Blueprint.commonObjects(), func(object Object) bool { return referenceTo(object.Object) != ownBinding }))
}

// leave ends a removal. The watcher's own binding goes only now, because after a crash every step is taken again.
func (m *Manager) leave(ctx context.Context, tenant Tenant) error {
	if err := m.objects.remove(ctx, tenant, ownBinding); err != nil {
		return err
	}
	return m.unmark(ctx, tenant)
}

// isHeld asks whether a binding that exists must outlast its tenant, and notes the reason.
func (m *Manager) isHeld(ctx context.Context, tenant Tenant, ref reference) (bool, error) {
	hold := m.holds[ref]
	if _, exists := m.objects.mirrorOf(ref).get(tenant.Name, ref.name); hold == nil || !exists {
		return false, nil
	}
	reason, err := hold(ctx, tenant)
	if err != nil || reason == "" {
		return false, err
	}
	tenant.pass.hold(ref.String() + " stays: " + reason)
	return true, nil
}

// pruneUnwanted deletes what has left the blueprint or the tenant's profile.
func (m *Manager) pruneUnwanted(ctx context.Context, tenant Tenant) error {
	profile, known := m.config.Blueprint.Profiles[tenant.Profile]
	if !known && tenant.Profile != "" {
		// The profile part reports this. What an earlier profile brought stays in force meanwhile.
		return nil
	}
	return m.objects.prune(ctx, tenant, func(ref reference) bool {
		return m.common[ref] ||
			(ref.kind == secretKind && (slices.Contains(profile.ImagePullSecrets, ref.name) || slices.Contains(tenant.pass.pullSecrets, ref.name))) ||
			slices.ContainsFunc(profile.Objects, func(object Object) bool { return referenceTo(object.Object) == ref })
	})
}

// pruneAll deletes whatever no other part deletes.
func (m *Manager) pruneAll(ctx context.Context, tenant Tenant) error {
	return m.objects.prune(ctx, tenant, func(ref reference) bool { return m.common[ref] })
}

// yieldToChart clears a tenant that has become a static namespace of all but its keys.
func (m *Manager) yieldToChart(ctx context.Context, tenant Tenant) error {
	if !tenant.pass.namespace.value.marked {
		return nil
	}
	if err := m.objects.prune(ctx, tenant, func(ref reference) bool { return ref == keysReference }); err != nil {
		return err
	}
	if err := errors.Join(m.removeProfile(ctx, tenant), m.Unregister(ctx, tenant)); err != nil {
		return err
	}
	return m.unmark(ctx, tenant)
}
