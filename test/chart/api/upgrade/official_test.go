package upgrade

import (
	"maps"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/render"
	"example.com/fission-multitenant/test/harness/upstream"
)

// installOfficial installs the official chart as its guide says, with the CRDs apart, and adds a function.
// It returns a check that nothing of value has been replaced since.
func (s *site) installOfficial(release string, flags ...string) (requireIntact func()) {
	s.Helper()
	official := upstream.Find(s, release)
	s.run("kubectl", "create", "--validate=false", "--kustomize="+official.CRDs)
	s.run(s.helm, append([]string{
		"install", "fission", official.Chart, "--namespace=" + namespace, "--disable-openapi-validation",
		"--set=analytics=false", withLogin, noEngineCheck,
	}, flags...)...)
	s.create(live.NewFunction("default", "hello", fissionv1.ExecutorTypePoolmgr, "echo hello").Objects()...)

	valuables := func() map[string]version {
		all := s.versions("v1", "Service", "PersistentVolumeClaim")
		maps.Copy(all, s.versions("apps/v1", "Deployment"))
		maps.Copy(all, s.versions("apiextensions.k8s.io/v1", "CustomResourceDefinition"))
		maps.Copy(all, s.versions("fission.io/v1", "Environment", "Package", "Function", "HTTPTrigger"))
		delete(all, "Deployment fission/tenantcontroller")
		return all
	}
	before := valuables()
	return func() {
		s.Helper()
		after := valuables()
		for name, old := range before {
			assert.Equal(s, old.UID, after[name].UID, name)
		}
	}
}

func (s *site) requireOurCRDs() {
	s.Helper()
	ours := render.All[apiextensionsv1.CustomResourceDefinition](s.T, render.Chart(s.T, render.Options{CRDs: true}))
	require.Len(s, ours, 9)
	for _, wanted := range ours {
		var installed apiextensionsv1.CustomResourceDefinition
		require.NoError(s, s.plane.Client.Get(s.Context(), client.ObjectKeyFromObject(&wanted), &installed))
		assert.True(s, assert.ObjectsAreEqual(wanted.Spec.Versions[0].Schema, installed.Spec.Versions[0].Schema), "%s has another schema", wanted.Name)
		assert.Equal(s, "keep", installed.Annotations["helm.sh/resource-policy"], wanted.Name)
	}
}

func TestHelm3MovesFromOfficial122AndTakesOverItsCRDs(t *testing.T) {
	s := newSite(t, "helm")
	requireIntact := s.installOfficial("v1.22.0")
	official := s.keys(certificate, "router")

	s.upgrade(toggleOff, "--take-ownership")
	s.requireOurCRDs()
	require.Equal(t, official, s.keys(certificate, "router"))
	keys := s.keys(master, certificate, "router")
	s.upgradeWithNoChange(toggleOff, noCRDs)

	s.upgrade(toggleOn, noCRDs)
	s.onboard("team")
	s.upgradeWithNoChange(toggleOn, noCRDs)
	s.turnOff()
	assert.Equal(t, keys, s.keys(master, certificate, "router"))
	requireIntact()
}

func TestHelm4MovesFromOfficial127StraightToTenants(t *testing.T) {
	s := newSite(t, "helm4")
	requireIntact := s.installOfficial("v1.27.0")
	keys := s.keys(master, certificate, "router")

	// Server-side apply can neither take the CRDs from kubectl nor drop the executor's defaulted rolling update.
	s.upgrade(toggleOn, "--take-ownership", "--server-side=false")
	s.requireOurCRDs()
	require.Equal(t, keys, s.keys(master, certificate, "router"))
	s.onboard("team")
	s.turnOff()
	assert.Equal(t, keys, s.keys(master, certificate, "router"))
	requireIntact()
}

func TestHelm3MovesOfficialTenantsAndLeavesTheCRDsAlone(t *testing.T) {
	const dynamic = "--set=tenancy.mode=dynamic"
	s := newSite(t, "helm")
	// The official chart's hooks need its image.
	requireIntact := s.installOfficial("v1.27.0", dynamic, "--no-hooks")
	s.run("kubectl", "create", "namespace", "team")
	s.run("kubectl", "label", "namespace", "team", "fission.io/enabled=true")
	keys, definitions := s.keys(master, certificate), s.versions("apiextensions.k8s.io/v1", "CustomResourceDefinition")

	s.upgrade(dynamic, noCRDs)
	s.awaitTenant("team")
	assert.Equal(t, keys, s.keys(master, certificate))
	assert.Equal(t, definitions, s.versions("apiextensions.k8s.io/v1", "CustomResourceDefinition"))
	assert.NotContains(t, s.versions("apps/v1", "Deployment"), "Deployment fission/tenantcontroller")
	requireIntact()
}
