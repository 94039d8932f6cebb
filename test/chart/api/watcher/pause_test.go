package watcher

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestAPausedTenantRunsNothingAndKeepsItsGuardrails(t *testing.T) {
	slice := access.Object(t, `{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {namespace: default, name: kubernetes},
		addressType: IPv4, endpoints: [{addresses: [198.51.100.1]}], ports: [{port: 6443}]}`)
	rig.Create(t, slice)
	t.Cleanup(func() {
		assert.NoError(t, rig.Client.Delete(context.Background(), slice))
		upgrade(t, values)
	})
	upgrade(t, values, "multitenant.profiles.sealed.podSecurity=restricted", "multitenant.profiles.sealed.resourceQuota.hard.pods=5")
	aggregateRoles(t)
	// A purge keeps no ledger of an offboarding, but must keep one of a pause.
	before := watch(t, "--purge")
	namespace, neighbour := rig.Namespace(t, tenants.Managed, profile+"sealed"), newTenant(t)
	tenants.AwaitRecord(t, before, namespace, nswatcher.PhaseActive, "")
	user := developer(t, namespace)
	rig.Create(t, account(neighbour, "own"))
	engine, err := rig.As(controlplane.ServiceAccount("kube-system", "replicaset-controller"))
	require.NoError(t, err)
	addPool := func(name string) {
		rig.Create(t, access.Object(t, `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: %s, name: %s, labels: {executorType: poolmgr}},
			spec: {replicas: 3, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}`, namespace, name))
	}
	awaitReplicas := func(name string, want int32) {
		t.Helper()
		tenants.Await(t, func() error {
			var pool appsv1.Deployment
			if err := rig.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, &pool); err != nil || *pool.Spec.Replicas == want {
				return err
			}
			return fmt.Errorf("%s has %d replicas, not %d", name, *pool.Spec.Replicas, want)
		})
	}
	guardrails := func() []string {
		return []string{
			podSecurity(t, namespace), rig.Version(t, tenants.Registration(namespace)),
			rig.Version(t, &corev1.ResourceQuota{ObjectMeta: tenants.Named(namespace, "fission-profile")}),
			rig.Version(t, &networkingv1.NetworkPolicy{ObjectMeta: tenants.Named(namespace, "fission-functions-egress")}),
		}
	}
	requireStopped := func() {
		t.Helper()
		access.AwaitRefusal(t, "because it is paused", func() error { return tryPod(t, engine, namespace, "executorType: poolmgr", "") })
		require.ErrorContains(t, tryPod(t, user, namespace, "", ""), "because it is paused")
		require.ErrorContains(t, user.Create(t.Context(), access.Object(t, `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy,
			metadata: {namespace: %q, name: open}, spec: {podSelector: {}, policyTypes: [Egress], egress: [{}]}}`, namespace), client.DryRunAll), "profile decides where")
	}
	assert.ErrorContains(t, label.Set(t.Context(), rig.Client, "default", profile+names.PausedProfile), "only a tenant can be paused")
	addPool("early")
	inForce := guardrails()

	// A watcher that never saw the former label still knows the profile.
	before.Kill()
	rig.Label(t, namespace, profile+names.PausedProfile)
	requireStopped()
	assert.NoError(t, tryPod(t, engine, neighbour, "executorType: poolmgr", ""))
	during := watch(t, "--purge")
	assert.Equal(t, names.PausedProfile, tenants.AwaitRecord(t, during, namespace, nswatcher.PhaseActive, "it is paused").Profile)
	awaitReplicas("early", 0)
	addPool("late")
	during.Kill()
	during = watch(t, "--purge")
	awaitReplicas("late", 0)
	assert.Equal(t, inForce, guardrails())
	asWatcher, err := rig.As(controlplane.ServiceAccount(rig.Release.Namespace, "fission-nswatcher"))
	require.NoError(t, err)
	assert.ErrorContains(t, label.Set(t.Context(), asWatcher, namespace, profile+"sealed"), "the watcher may change nothing on a namespace")

	// Until the watcher has put the profile back, its rules would not find the tenant.
	during.Kill()
	rig.Label(t, namespace, profile)
	requireStopped()
	after := watch(t)
	awaitReplicas("early", 3)
	awaitReplicas("late", 3)
	tenants.Await(t, func() error { return tryPod(t, engine, namespace, "executorType: poolmgr", "") })
	assert.Equal(t, "sealed", tenants.AwaitRecord(t, after, namespace, nswatcher.PhaseActive, "").Profile)
	assert.Equal(t, inForce, guardrails())

	// Another profile ends a pause too, and then the former one goes.
	rig.Label(t, namespace, profile+names.PausedProfile)
	awaitReplicas("early", 0)
	rig.Label(t, namespace, profile+"large")
	awaitReplicas("early", 3)
	rig.AwaitComplete(t, namespace)
	rig.Label(t, namespace, profile)
	rig.AwaitComplete(t, namespace)
}
