package watcher

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestTrackOnlyServesUntilTheFissionTenantIsDeleted(t *testing.T) {
	watcher := watch(t)
	namespace := newTenant(t)
	registered := rig.Version(t, tenants.Registration(namespace))

	rig.Label(t, namespace, tenants.Unmanaged)
	record := tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "kubectl delete fissiontenant "+namespace)
	assert.True(t, record.Served)
	rig.AwaitEvent(t, namespace, nswatcher.ReasonRemoved, "still served")

	// While it is served it is healed, and the label can come back without a cold start.
	rig.Delete(t, account(namespace, "fission-fetcher"))
	rig.AwaitComplete(t, namespace)
	rig.Label(t, namespace, tenants.Managed)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	assert.Equal(t, registered, rig.Version(t, tenants.Registration(namespace)))

	rig.Label(t, namespace, tenants.Unmanaged)
	rig.Delete(t, tenants.Registration(namespace))
	rig.AwaitAbsent(t, namespace)
	rig.AwaitEvent(t, namespace, nswatcher.ReasonRemoved, "no longer serves")
	assert.False(t, tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "").Served)
}

func TestDispatchRemoveLeavesNothingButTheUsersObjects(t *testing.T) {
	providePullSecret(t)
	watcher := watch(t, "--removal-strategy=dispatch-remove", "--removed-retention=1s")
	namespace := newTenant(t, profile+"small")
	// A copy of one of the watcher's objects has its label, and is the user's all the same.
	copied := account(namespace, "copy-of-fetcher")
	copied.Labels = map[string]string{nswatcher.OwnerLabel: nswatcher.Owner}
	rig.Create(t, copied)
	version := rig.Version(t, copied)

	rig.Label(t, namespace, tenants.Unmanaged)
	rig.AwaitEvent(t, namespace, nswatcher.ReasonRemoved, "no longer serves")
	assert.Equal(t, version, rig.Version(t, copied))
	rig.Delete(t, copied)
	rig.AwaitAbsent(t, namespace)
	awaitForgotten(t, watcher, namespace)

	rig.Label(t, namespace, tenants.Managed, profile)
	rig.AwaitComplete(t, namespace)
}

func TestChangesWhileTheWatcherIsDownAreHandledOnItsReturn(t *testing.T) {
	watcher := watch(t)
	unlabelled, deleted, damaged := newTenant(t), newTenant(t), newTenant(t)
	watcher.Kill()

	rig.Label(t, unlabelled, tenants.Unmanaged)
	rig.Delete(t, &corev1.Namespace{ObjectMeta: tenants.Named("", deleted)}, keys(damaged))

	watcher = watch(t, "--removal-strategy=dispatch-remove")
	rig.AwaitAbsent(t, unlabelled)
	rig.AwaitComplete(t, damaged)
	rig.AwaitEvent(t, deleted, nswatcher.ReasonRemoved, "")
	assert.Error(t, rig.Client.Delete(t.Context(), tenants.Registration(deleted)), "its FissionTenant should be gone")
	tenants.AwaitSettled(t, watcher)
}
