// Package watcher tests the watcher's binary on a real API server, under its own ServiceAccount and the chart's policies.
package watcher

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

const values = `
multitenant:
  enabled: true
  profiles:
    small:
      podSecurity: restricted
      resourceQuota: {hard: {pods: 5, limits.memory: 0.5Gi}}
      limitRange: {limits: [{type: Container, max: {memory: 256Mi}}]}
      imagePullSecrets: [registry]
    large:
      podSecurity: baseline
      resourceQuota: {hard: {pods: 50}}
    sealed: {egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24}}], ports: [{port: 443}]}]}
`

var rig tenants.Rig

func TestMain(m *testing.M) {
	rig.Main(m, controlplane.Options{Race: true}, controlplane.Chart{Values: values})
}

func watch(t *testing.T, flags ...string) *controlplane.Watcher {
	t.Helper()
	return rig.Watch(t, controlplane.WatcherOptions{Flags: flags})
}

// newTenant makes a labelled namespace and waits until it is whole.
func newTenant(t *testing.T, labels ...string) string {
	t.Helper()
	name := rig.Namespace(t, append(labels, tenants.Managed)...)
	rig.AwaitComplete(t, name)
	return name
}

// providePullSecret puts the source of the profile's pull secret into the release namespace, until the test ends.
func providePullSecret(t *testing.T) *corev1.Secret {
	t.Helper()
	source := &corev1.Secret{
		ObjectMeta: tenants.Named(rig.Release.Namespace, "registry"), Type: corev1.SecretTypeDockerConfigJson,
		StringData: map[string]string{corev1.DockerConfigJsonKey: `{"auths":{}}`},
	}
	rig.Create(t, source)
	t.Cleanup(func() { require.NoError(t, rig.Client.Delete(context.Background(), source)) })
	return source
}

func account(namespace, name string) *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, name)}
}

func keys(namespace string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: tenants.Named(namespace, "fission-internal-auth-keys")}
}

func binding(namespace, name, role string) *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		ObjectMeta: tenants.Named(namespace, name),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role},
	}
}
