package render_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/render"
)

const (
	neverHadTenants = "storagesvc.archivePruner.neverHadTenants=true"
	askedToPrune    = "storagesvc.archivePruner.enabled=true"
)

func TestTheEnginesPrunerIsOffUnlessItIsAskedFor(t *testing.T) {
	t.Parallel()
	for _, set := range []string{
		"multitenant.enabled=false",
		"secrets.inCluster=true",
		neverHadTenants + ",storagesvc.archivePruner.enabled=false",
		askedToPrune + ",storagesvc.archivePruner.dryRun=true",
		askedToPrune + "," + withTenants,
	} {
		requireEnv(t, render.Chart(t, render.Options{Set: set}), "storagesvc", map[string]string{"PRUNE_ENABLED": "false"})
	}
}

func TestTheEnginesPrunerStillHeedsItsConfigMapWhenItIsAskedFor(t *testing.T) {
	t.Parallel()
	require.Contains(t, render.Chart(t, render.Options{Set: neverHadTenants}).Workload(t, "storagesvc").Main().Env, corev1.EnvVar{
		Name: "PRUNE_ENABLED", ValueFrom: &corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: "fission-engine-pruner"}, Key: "PRUNE_ENABLED", Optional: new(true),
		}},
	})
}

func TestARenderThatCannotKnowOfFormerTenantsPrunesNothingAndSaysSo(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, render.Options{Set: askedToPrune})
	requireEnv(t, release, "storagesvc", map[string]string{"PRUNE_ENABLED": "false"})
	require.Contains(t, warnings(release), "set "+neverHadTenants)
}

func TestTenantsArchivesAreKeptForAWeekUnlessTheValuesSayOtherwise(t *testing.T) {
	t.Parallel()
	require.Contains(t, render.Chart(t, tenants).Workload(t, "storagesvc").Pod.Spec.InitContainers[0].Args, "--retention=168h")
	// A null leaves the key out, as `helm upgrade --reuse-values` from an earlier chart does.
	for value, want := range map[string]string{"null": "168h", "720h": "720h", "0s": "0s"} {
		release := render.Chart(t, render.Options{Set: withTenants + ",storagesvc.archivePruner.retention=" + value})
		require.Contains(t, release.Workload(t, "storagesvc").Pod.Spec.InitContainers[0].Args, "--retention="+want)
	}
	kept := render.Chart(t, render.Options{Set: withTenants + ",storagesvc.archivePruner.enabled=false"})
	require.Contains(t, kept.Workload(t, "storagesvc").Pod.Spec.InitContainers[0].Args, "--prune=false")
}
