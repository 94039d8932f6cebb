// Package upgrade drives the real helm and kubectl programs against a real API server. No pod runs there, so the
// tests start the watcher's programs with their own accounts, and take an unchanged generation for "no restart".
package upgrade

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/certificates"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/render"
	"example.com/fission-multitenant/test/harness/tool"
)

const (
	namespace   = "fission"
	master      = controlplane.MasterSecret
	certificate = "fission-webhook-certs"

	toggleOn  = "--set=multitenant.enabled=true"
	toggleOff = "--set=multitenant.enabled=false"
	withLogin = "--set=authentication.enabled=true"
	// The CRDs are most of an upgrade's work, so steps that are not about them turn them off. They stay installed.
	noCRDs = "--set=crds.enabled=false"
	// The engine's check needs its image, so it runs in the kind tests.
	noEngineCheck = "--set=preUpgradeChecks.enabled=false"
)

// site is a cluster of one test's own, with the release "fission".
type site struct {
	*testing.T
	plane   *controlplane.ControlPlane
	release *controlplane.Release
	// helm is the tool's name: "helm" for Helm 3, or "helm4".
	helm string
	pods []*controlplane.Process
	// synced holds the objects that the last sync applied.
	synced []render.Object
}

func newSite(t *testing.T, helm string) *site {
	t.Parallel()
	plane, err := controlplane.Start(controlplane.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, plane.Stop()) })
	s := &site{T: t, plane: plane, release: plane.Release("fission", namespace), helm: helm}
	s.create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})
	return s
}

// try runs helm or kubectl against this cluster and returns all that it prints. It runs Helm's hooks meanwhile.
func (s *site) try(name string, arguments ...string) (string, error) {
	program, err := tool.Path(name)
	require.NoError(s, err)
	process, err := s.plane.StartProcess(program, append(arguments, "--kubeconfig="+s.plane.Kubeconfig), []string{
		"KUBECACHEDIR=" + filepath.Join(s.plane.Dir, "cache"), "HELM_KUBEAPISERVER=", "HELM_KUBECONTEXT=", "HELM_KUBETOKEN=", "HELM_DRIVER=",
	})
	require.NoError(s, err)
	for {
		select {
		case <-process.Done():
			return process.Logs(), process.Wait()
		case <-time.After(200 * time.Millisecond):
			if name == s.helm {
				require.NoError(s, s.release.RunJobs(s.Context()))
			}
		}
	}
}

func (s *site) run(name string, arguments ...string) string {
	s.Helper()
	output, err := s.try(name, arguments...)
	require.NoError(s, err, "%s %v\n%s", name, arguments, output)
	return output
}

// helmUpgrade installs or upgrades to this repository's chart, and returns the notes.
func (s *site) helmUpgrade(flags ...string) string {
	s.Helper()
	return s.run(s.helm, append([]string{
		"upgrade", "--install", "fission", render.ChartPath(), "--namespace=" + namespace, "--disable-openapi-validation", withLogin, noEngineCheck,
	}, flags...)...)
}

// upgrade also replaces the watcher's pods, as a rollout would, and returns the notes.
func (s *site) upgrade(flags ...string) string {
	s.Helper()
	output := s.helmUpgrade(flags...)
	s.rollOut()
	return output
}

func (s *site) stopPods() {
	for _, pod := range s.pods {
		pod.Kill()
	}
	s.pods = nil
}

// rollOut stops the watcher's pods and starts those that are installed now.
func (s *site) rollOut() {
	s.Helper()
	s.stopPods()
	installed := s.versions("apps/v1", "Deployment")
	if _, found := installed["Deployment fission/secrets"]; found {
		maker, err := s.release.StartSecretsMaker(s.Context())
		require.NoError(s, err)
		s.pods = append(s.pods, maker.Process)
		require.NoError(s, maker.AwaitReady(s.Context()))
	}
	if _, found := installed["Deployment fission/nswatcher"]; found {
		require.NoError(s, s.plane.AwaitPolicies(s.Context()))
		watcher, err := s.release.StartWatcher(s.Context(), controlplane.WatcherOptions{Flags: []string{"--leader-elect=false"}})
		require.NoError(s, err)
		s.pods = append(s.pods, watcher.Process)
	}
	require.NoError(s, certificates.Trusted(s.Context(), s.plane.Client, namespace, s.secret(certificate).Data))
}

func (s *site) create(objects ...client.Object) {
	s.Helper()
	for _, object := range objects {
		s.eventually(func(c *await.Attempt) { assert.NoError(c, s.plane.Client.Create(s.Context(), object)) })
	}
}

func (s *site) eventually(check func(*await.Attempt)) {
	s.Helper()
	await.Assertions(s, check)
}

func (s *site) secret(name string) *corev1.Secret {
	s.Helper()
	var secret corev1.Secret
	require.NoError(s, s.plane.Client.Get(s.Context(), client.ObjectKey{Namespace: namespace, Name: name}, &secret))
	return &secret
}

// keys returns the data of the Secrets whose bytes must never change.
func (s *site) keys(names ...string) map[string]map[string][]byte {
	s.Helper()
	keys := map[string]map[string][]byte{}
	for _, name := range names {
		keys[name] = s.secret(name).Data
	}
	return keys
}

// version changes when an object is made anew or its spec is written.
type version struct {
	UID        string
	Generation int64
}

// versions lists kinds of one API version, by "Kind namespace/name".
func (s *site) versions(apiVersion string, kinds ...string) map[string]version {
	s.Helper()
	versions := map[string]version{}
	for _, kind := range kinds {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(schema.FromAPIVersionAndKind(apiVersion, kind+"List"))
		require.NoError(s, s.plane.Client.List(s.Context(), &list))
		for _, item := range list.Items {
			if !strings.HasPrefix(item.Name, "sh.helm.release.") {
				versions[kind+" "+item.Namespace+"/"+item.Name] = version{string(item.UID), item.Generation}
			}
		}
	}
	return versions
}

// requireNoChange fails if an action could restart a pod, or touches the webhooks' configuration even for a moment.
func (s *site) requireNoChange(action func()) {
	s.Helper()
	state := func() []any {
		return []any{
			s.versions("apps/v1", "Deployment"),
			s.versions("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"),
			s.versions("v1", "Service", "PersistentVolumeClaim"),
			s.keys(master, certificate),
		}
	}
	before := state()
	action()
	require.Equal(s, before, state())
}

func (s *site) upgradeWithNoChange(flags ...string) {
	s.Helper()
	s.requireNoChange(func() { s.helmUpgrade(flags...) })
}

// onboard labels a new namespace and waits until it is served.
func (s *site) onboard(tenant string) {
	s.Helper()
	s.create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant, Labels: map[string]string{"fission.io/managed": "true"}}})
	s.awaitTenant(tenant)
}

func (s *site) awaitTenant(name string) {
	s.Helper()
	s.eventually(func(c *await.Attempt) {
		var tenant fissionv1.FissionTenant
		require.NoError(c, s.plane.Client.Get(s.Context(), client.ObjectKey{Name: name}, &tenant))
		require.True(c, meta.IsStatusConditionTrue(tenant.Status.Conditions, "Ready"), "%+v", tenant.Status)
		require.NoError(c, s.plane.Client.Get(s.Context(), client.ObjectKey{Namespace: name, Name: fissionv1.TenantAuthKeysSecret}, &corev1.Secret{}))
	})
}
