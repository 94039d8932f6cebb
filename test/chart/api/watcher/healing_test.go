package watcher

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestDamageIsHealedWithoutWritingTheFissionTenant(t *testing.T) {
	watch(t)
	fetcher := func(namespace string) client.Object { return account(namespace, "fission-fetcher") }
	executor := func(namespace string) client.Object { return binding(namespace, "fission-executor-workload", "") }
	secret := func(namespace string) client.Object { return keys(namespace) }
	policy := func(namespace string) client.Object {
		return &networkingv1.NetworkPolicy{ObjectMeta: tenants.Named(namespace, "fission-functions")}
	}
	for name, damage := range map[string]struct {
		object func(namespace string) client.Object
		// An empty patch deletes the object.
		patch string
	}{
		"deleted account":          {fetcher, ""},
		"deleted binding":          {executor, ""},
		"deleted policy":           {policy, ""},
		"deleted keys":             {secret, ""},
		"binding that HNC copies":  {executor, `{"metadata":{"annotations":null}}`},
		"binding for someone else": {executor, `{"subjects":[{"kind":"User","name":"someone"}]}`},
		"open policy":              {policy, `{"spec":{"ingress":[{}]}}`},
		"wrong key":                {secret, `{"stringData":{"fetcherKey":"wrong"}}`},
		"wrong and immutable keys": {secret, `{"immutable":true,"stringData":{"fetcherKey":"wrong"}}`},
		"label taken off":          {executor, `{"metadata":{"labels":null}}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			namespace := newTenant(t)
			rig.AwaitEvent(t, namespace, nswatcher.ReasonOnboarded, "")
			registered := rig.Version(t, tenants.Registration(namespace))

			object := damage.object(namespace)
			if damage.patch == "" {
				rig.Delete(t, object)
			} else {
				rig.Patch(t, object, damage.patch)
			}
			rig.AwaitEvent(t, namespace, nswatcher.ReasonHealed, tenants.Key(object))
			rig.AwaitComplete(t, namespace)
			assert.Equal(t, registered, rig.Version(t, tenants.Registration(namespace)), "any write of it would cold-start the tenant")
		})
	}
}

func TestDeletedMarkOrFissionTenantComesBack(t *testing.T) {
	watch(t)
	namespace := newTenant(t)
	rig.Label(t, namespace, nswatcher.ServedLabel+"=")
	rig.AwaitComplete(t, namespace)
	rig.Delete(t, tenants.Registration(namespace))
	rig.AwaitComplete(t, namespace)
}

func TestUsersLabelsSurviveARepair(t *testing.T) {
	watch(t)
	secret := keys(newTenant(t))
	rig.Patch(t, secret, `{"metadata":{"labels":{"backup":"no"}},"stringData":{"fetcherKey":"wrong"}}`)
	rig.AwaitComplete(t, secret.Namespace)
	require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
	assert.Equal(t, "no", secret.Labels["backup"])
}

func TestUsersObjectOfTheSameNameIsNeverTouched(t *testing.T) {
	watcher := watch(t, "--removal-strategy=dispatch-remove")
	for part, object := range map[string]func(namespace string) client.Object{
		"fetcher":  func(namespace string) client.Object { return account(namespace, "fission-fetcher") },
		"executor": func(namespace string) client.Object { return binding(namespace, "fission-executor-workload", "view") },
		"keys":     func(namespace string) client.Object { return keys(namespace) },
	} {
		t.Run(part, func(t *testing.T) {
			t.Parallel()
			namespace := rig.Namespace(t)
			theirs := object(namespace)
			rig.Create(t, theirs)
			version := rig.Version(t, theirs)

			rig.Label(t, namespace, tenants.Managed)
			record := tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseFailed, tenants.Key(theirs)+" in namespace "+namespace+" was made by someone else")
			require.Len(t, record.FailedParts(), 1)
			assert.Equal(t, part, record.FailedParts()[0].Name)

			rig.Label(t, namespace, tenants.Unmanaged)
			rig.AwaitAbsent(t, namespace)
			assert.Equal(t, version, rig.Version(t, theirs))

			rig.Label(t, namespace, tenants.Managed)
			tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseFailed, "someone else")
			rig.Delete(t, theirs)
			rig.AwaitComplete(t, namespace)
		})
	}
}

func TestKeysFollowTheMasterKey(t *testing.T) {
	watcher := watch(t)
	namespace := newTenant(t)
	master := &corev1.Secret{ObjectMeta: tenants.Named(rig.Release.Namespace, controlplane.MasterSecret)}

	rig.Patch(t, master, `{"stringData":{"secret":"the new master key","oldSecret":"the old master key"}}`)
	rig.AwaitComplete(t, namespace)
	rig.AwaitEvent(t, namespace, nswatcher.ReasonUpdated, "fission-internal-auth-keys")
	rotated := rig.Version(t, keys(namespace))

	rig.Patch(t, master, `{"data":{"secret":""}}`)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseFailed, "would turn internal authentication off")
	assert.Equal(t, rotated, rig.Version(t, keys(namespace)), "an empty master must leave the keys alone")

	rig.Patch(t, master, `{"data":{"oldSecret":null},"stringData":{"secret":"the new master key"}}`)
	rig.AwaitComplete(t, namespace)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
}
