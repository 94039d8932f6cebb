package nswatcher

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// The engine answers every update of a FissionTenant, even of its status, by deleting the tenant's warm pods.
// So a FissionTenant is written when it is made or adopted, and never again.

const (
	upstreamFinalizer = "fission.io/tenant-cleanup"
	// sourceAnnotation is what `fission tenant list` shows as the source.
	sourceAnnotation = "fission.io/managed-by"
)

// registration is what the watcher remembers of a FissionTenant.
type registration struct {
	ours, ready, finalizer, deleting, offboarding bool
}

func describeRegistration(object client.Object) (string, registration) {
	tenant := object.(*fv1.FissionTenant)
	return tenant.Spec.Namespace, registration{
		ours:        tenant.Labels[OwnerLabel] == Owner,
		ready:       meta.IsStatusConditionTrue(tenant.Status.Conditions, fv1.FissionTenantConditionReady),
		finalizer:   controllerutil.ContainsFinalizer(tenant, upstreamFinalizer),
		deleting:    tenant.DeletionTimestamp != nil,
		offboarding: tenant.Labels[OffboardingLabel] != "",
	}
}

// isRegistered says whether a FissionTenant that is not being deleted, and passes the test, names the namespace.
func (m *Manager) isRegistered(namespace string, test func(registration) bool) bool {
	return slices.ContainsFunc(m.tenants.in(namespace), func(have entry[registration]) bool { return !have.value.deleting && test(have.value) })
}

func isOurs(have registration) bool    { return have.ours }
func isLasting(have registration) bool { return have.ours && !have.offboarding }
func isReady(have registration) bool   { return have.ready }

// register makes the namespace's FissionTenant, or adopts those that are there.
func (m *Manager) register(ctx context.Context, tenant Tenant) error {
	existing := m.tenants.in(tenant.Name)
	if len(existing) == 0 {
		return m.createRegistration(ctx, tenant)
	}
	for _, have := range existing {
		if have.value == (registration{ours: true, ready: true}) {
			continue
		}
		live, err := m.editRegistration(ctx, tenant, have.name, func(live *fv1.FissionTenant) {
			live.Labels = with(live.Labels, OwnerLabel, Owner)
			delete(live.Labels, OffboardingLabel)
			// An owner would delete it before the engine has heard its triggers go.
			live.OwnerReferences = slices.DeleteFunc(live.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.Kind == namespaceKind.Kind })
		})
		if err != nil {
			return err
		}
		if live.DeletionTimestamp != nil {
			return Pending(fmt.Sprintf("FissionTenant %s is being deleted", have.name), time.Second)
		}
		if err := m.reportReady(ctx, live); err != nil {
			return err
		}
	}
	return nil
}

func (m *Manager) createRegistration(ctx context.Context, tenant Tenant) error {
	// A removal is finished by taking off the label and then deleting the FissionTenant. The two watches may
	// tell of that in the other order, so ask before making a FissionTenant again.
	if tenant.pass.namespace.value.marked {
		if err := m.Confirm(ctx, tenant); err != nil {
			return err
		}
		if !tenant.pass.namespace.value.labelled {
			return Pending("the namespace has changed", time.Second)
		}
	}
	created := newRegistration(tenant.Name)
	if err := m.api.Create(ctx, created); apierrors.IsAlreadyExists(err) {
		return m.explainTakenName(ctx, tenant)
	} else if err != nil {
		return fmt.Errorf("create FissionTenant %s: %w", tenant.Name, err)
	}
	m.tenants.remember(created)
	tenant.pass.wrote("created FissionTenant " + tenant.Name)
	return m.reportReady(ctx, created)
}

func newRegistration(namespace string) *fv1.FissionTenant {
	return &fv1.FissionTenant{
		ObjectMeta: metav1.ObjectMeta{
			Name:        namespace,
			Labels:      map[string]string{OwnerLabel: Owner},
			Annotations: map[string]string{sourceAnnotation: string(SourceLabel)},
		},
		Spec: fv1.FissionTenantSpec{Namespace: namespace},
	}
}

// Recall has the engine hear a departing tenant that has no FissionTenant, which it would otherwise ignore. The
// FissionTenant that this makes is no wish to be served again, and goes at [StepUnregister] at the latest.
func (m *Manager) Recall(ctx context.Context, tenant Tenant) error {
	created := newRegistration(tenant.Name)
	// A deleted namespace is never served again, and the call proxy must not keep its messages waiting.
	if !tenant.Terminating {
		created.Labels[OffboardingLabel] = "true"
	}
	if err := m.api.Create(ctx, created); apierrors.IsAlreadyExists(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("create FissionTenant %s, so that the engine hears the namespace: %w", tenant.Name, err)
	}
	m.tenants.remember(created)
	return nil
}

func (m *Manager) explainTakenName(ctx context.Context, tenant Tenant) error {
	other := &fv1.FissionTenant{}
	if err := m.api.Get(ctx, client.ObjectKey{Name: tenant.Name}, other); err != nil {
		return fmt.Errorf("read FissionTenant %s: %w", tenant.Name, err)
	}
	if other.Spec.Namespace != tenant.Name {
		return fmt.Errorf("FissionTenant %s is there already, for the namespace %s, and is left alone; rename or delete it", tenant.Name, other.Spec.Namespace)
	}
	return Pending("the FissionTenant has just been made", time.Second)
}

// reportReady writes the status, unless it says Ready. Ready means provisioned: the engine reports nothing back.
func (m *Manager) reportReady(ctx context.Context, live *fv1.FissionTenant) error {
	if _, have := describeRegistration(live); have.ready {
		return nil
	}
	conditions := []string{fv1.FissionTenantConditionServiceAccountsReady, fv1.FissionTenantConditionRBACProvisioned}
	if m.config.MasterSecret != "" {
		conditions = append(conditions, fv1.FissionTenantConditionAuthKeyProvisioned)
	}
	live.Status.ObservedGeneration = live.Generation
	for _, condition := range append(conditions, fv1.FissionTenantConditionReady) {
		meta.SetStatusCondition(&live.Status.Conditions, metav1.Condition{
			Type: condition, Status: metav1.ConditionTrue, Reason: "Provisioned", ObservedGeneration: live.Generation,
		})
	}
	// The API server keeps its own copy of these.
	live.ManagedFields = nil
	if err := m.api.Status().Update(ctx, live); err != nil {
		return fmt.Errorf("update the status of FissionTenant %s: %w", live.Name, err)
	}
	m.tenants.remember(live)
	return nil
}

// editRegistration changes a FissionTenant, and takes off the finalizer of upstream's controller, which
// nothing else would remove. It writes only if that makes a difference.
func (m *Manager) editRegistration(ctx context.Context, tenant Tenant, name string, edit func(*fv1.FissionTenant)) (*fv1.FissionTenant, error) {
	live := &fv1.FissionTenant{}
	if err := m.api.Get(ctx, client.ObjectKey{Name: name}, live); err != nil {
		return nil, fmt.Errorf("read FissionTenant %s: %w", name, err)
	}
	before := live.DeepCopy()
	controllerutil.RemoveFinalizer(live, upstreamFinalizer)
	edit(live)
	if !equality.Semantic.DeepEqual(before, live) {
		if err := m.api.Update(ctx, live); err != nil {
			return nil, fmt.Errorf("update FissionTenant %s: %w", name, err)
		}
		tenant.pass.wrote("took over FissionTenant " + name)
	}
	m.tenants.remember(live)
	return live, nil
}

func (m *Manager) dropUpstreamFinalizers(ctx context.Context, tenant Tenant) error {
	var problems []error
	for _, have := range m.tenants.in(tenant.Name) {
		if have.value.finalizer {
			_, err := m.editRegistration(ctx, tenant, have.name, func(*fv1.FissionTenant) {})
			problems = append(problems, client.IgnoreNotFound(err))
		}
	}
	return errors.Join(problems...)
}

// Unregister deletes the FissionTenants that the watcher made or adopted for a departing tenant. A subscriber that
// needs the engine to stop listening before [StepUnregister] may call it.
func (m *Manager) Unregister(ctx context.Context, tenant Tenant) error {
	problems := []error{m.dropUpstreamFinalizers(ctx, tenant)}
	for _, have := range m.tenants.in(tenant.Name) {
		if have.value.ours && !have.value.deleting {
			problems = append(problems, deleteEntry(ctx, m.api, tenant, m.tenants, have, tenantKind.named("", have.name)))
		}
	}
	return errors.Join(problems...)
}
