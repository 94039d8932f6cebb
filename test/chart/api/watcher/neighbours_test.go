package watcher

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestWhatOthersAddToAnAccountStaysBesideOurs(t *testing.T) {
	providePullSecret(t)
	watch(t)
	namespace := newTenant(t, profile+"small")
	builder := account(namespace, "fission-builder")
	awaitSecrets := func(want string) {
		t.Helper()
		tenants.Await(t, func() error {
			builder = account(namespace, builder.Name)
			if err := rig.Client.Get(t.Context(), client.ObjectKeyFromObject(builder), builder); err != nil || fmt.Sprint(builder.ImagePullSecrets) == want {
				return err
			}
			return fmt.Errorf("its pull secrets are %v", builder.ImagePullSecrets)
		})
	}
	rig.Patch(t, builder, `{"metadata":{"annotations":{"iam.gke.io/gcp-service-account":"shop"}},"imagePullSecrets":[{"name":"mirror"}]}`)
	awaitSecrets("[{registry} {mirror}]")

	// The other controller may insist on its own order. The repair of another object shows that the watcher has looked.
	rig.Patch(t, builder, `{"imagePullSecrets":[{"name":"mirror"},{"name":"registry"}]}`)
	version := rig.Version(t, builder)
	rig.Delete(t, keys(namespace))
	rig.AwaitEvent(t, namespace, nswatcher.ReasonHealed, tenants.Key(keys(namespace)))
	assert.Equal(t, version, rig.Version(t, builder))

	rig.Label(t, namespace, profile+"large")
	awaitSecrets("[{mirror}]")
	assert.Equal(t, "shop", builder.Annotations["iam.gke.io/gcp-service-account"])
}

func TestNothingOfATenantIsCopiedIntoChildNamespaces(t *testing.T) {
	providePullSecret(t)
	watch(t)
	namespace := newTenant(t, profile+"small")
	survey, err := tenants.Take(t.Context(), rig.Client, rig.Release.Namespace, namespace)
	require.NoError(t, err)
	require.Greater(t, len(survey.Owned[namespace]), 10)
	for key, object := range survey.Owned[namespace] {
		assert.Equal(t, "true", object.GetAnnotations()["propagate.hnc.x-k8s.io/none"], key)
	}
}

func TestEgressFollowsTheAPIServersAddresses(t *testing.T) {
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta: tenants.Named("default", "kubernetes"), AddressType: discoveryv1.AddressTypeIPv4,
		Endpoints: []discoveryv1.Endpoint{{Addresses: []string{"198.51.100.1"}}}, Ports: []discoveryv1.EndpointPort{{Port: new(int32(6443))}},
	}
	watcher := watch(t)
	namespace := rig.Namespace(t, tenants.Managed, profile+"sealed")
	// This API server keeps no such slice, because its address is on loopback.
	assert.False(t, tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseFailed, "EndpointSlice kubernetes in default has no address").Served)

	awaitLastRules := func(want string) {
		t.Helper()
		tenants.Await(t, func() error {
			var policy networkingv1.NetworkPolicy
			if err := rig.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: "fission-builders-egress"}, &policy); err != nil {
				return err
			}
			var have string
			for _, rule := range policy.Spec.Egress[3:] {
				have += fmt.Sprintf("%s:%s ", rule.To[0].IPBlock.CIDR, rule.Ports[0].Port)
			}
			if have != want {
				return fmt.Errorf("it opens %s", have)
			}
			return nil
		})
	}
	rig.Create(t, slice)
	awaitLastRules("192.0.2.0/24:443 198.51.100.1/32:6443 ")
	rig.Patch(t, slice, `{"endpoints":[{"addresses":["198.51.100.3"]},{"addresses":["198.51.100.2"]}]}`)
	awaitLastRules("192.0.2.0/24:443 198.51.100.2/32:6443 198.51.100.3/32:6443 ")

	rig.Label(t, namespace, profile)
	rig.AwaitComplete(t, namespace)
	rig.Delete(t, slice)
}
