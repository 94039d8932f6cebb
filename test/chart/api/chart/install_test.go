package chart_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/render"
	"example.com/fission-multitenant/test/harness/upstream"
)

func TestAnInstallIntoDefaultServesTenants(t *testing.T) {
	release, _ := install(t, controlplane.Chart{Name: "fission-all", Namespace: "default", Set: []string{withTenants, "tenancy.mode=dynamic"}})
	notes := release.Helm.Info.Notes
	require.Contains(t, notes, "kubectl label namespace team-a fission.io/managed=true")
	require.Contains(t, notes, "always serves: fission-static.\nNo function runs in default itself")
	beforeCommands, _, _ := strings.Cut(notes, "kubectl")
	require.Contains(t, beforeCommands, "make image")

	watcher, err := release.StartWatcher(t.Context(), controlplane.WatcherOptions{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, watcher.Stop()) })
	for namespace, label := range map[string]string{"ours": "fission.io/managed", "official": "fission.io/enabled"} {
		createNamespace(t, namespace, map[string]string{label: "true"})
		await.Assertions(t, func(collect *await.Attempt) {
			var tenant fissionv1.FissionTenant
			require.NoError(collect, plane.Client.Get(t.Context(), client.ObjectKey{Name: namespace}, &tenant))
			require.True(collect, meta.IsStatusConditionTrue(tenant.Status.Conditions, "Ready"), label)
		})
		require.NoError(t, plane.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: "fission-fetcher"}, &corev1.ServiceAccount{}))
	}
	await.Assertions(t, func(collect *await.Attempt) {
		require.NoError(collect, plane.Client.Get(t.Context(), client.ObjectKey{Namespace: "fission-static", Name: "fission-internal-auth-keys"}, &corev1.Secret{}))
	})
	for _, object := range []client.Object{
		&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "fission-internal-auth-keys"}},
		&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "fission-fetcher"}},
	} {
		require.ErrorContains(t, plane.Client.Get(t.Context(), client.ObjectKeyFromObject(object), object), "not found", "beside the master key")
	}
}

func TestCRDsAreUpgradedAndOutliveAnUninstall(t *testing.T) {
	ctx := t.Context()
	older := t.TempDir()
	require.NoError(t, os.CopyFS(older, os.DirFS(render.ChartPath())))
	path := filepath.Join(older, "files", "crds", "timetriggers.yaml")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(text), " subpath:\n", " formerName:\n", 1)), 0o600))
	fields := func() map[string]apiextensionsv1.JSONSchemaProps {
		var crd apiextensionsv1.CustomResourceDefinition
		require.NoError(t, plane.Client.Get(ctx, client.ObjectKey{Name: "timetriggers.fission.io"}, &crd))
		return crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties
	}

	release, uninstall := install(t, controlplane.Chart{Namespace: "upgraded", Path: older, Set: []string{withTenants}})
	require.Contains(t, fields(), "formerName")
	require.NoError(t, release.Upgrade(ctx, controlplane.Chart{Set: []string{withTenants}}))
	require.Contains(t, fields(), "subpath")
	require.NotContains(t, fields(), "formerName")

	trigger := &fissionv1.TimeTrigger{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "nightly"},
		Spec: fissionv1.TimeTriggerSpec{
			Cron: "@daily", Method: "POST", FunctionReference: fissionv1.FunctionReference{Type: fissionv1.FunctionReferenceTypeFunctionName, Name: "report"},
		},
	}
	require.NoError(t, plane.Client.Create(ctx, trigger))
	guards := []client.ObjectList{
		&admissionv1.MutatingWebhookConfigurationList{}, &admissionv1.ValidatingWebhookConfigurationList{},
		&admissionv1.ValidatingAdmissionPolicyList{}, &admissionv1.ValidatingAdmissionPolicyBindingList{},
	}
	count := func(list client.ObjectList) int {
		require.NoError(t, plane.Client.List(ctx, list, client.MatchingLabels{"app.kubernetes.io/managed-by": "Helm"}))
		return meta.LenList(list)
	}
	for _, list := range guards {
		require.Positive(t, count(list), "%T", list)
	}

	uninstall()
	for _, list := range guards {
		require.Zero(t, count(list), "%T", list)
	}
	var crds apiextensionsv1.CustomResourceDefinitionList
	require.NoError(t, plane.Client.List(ctx, &crds, client.MatchingLabels{"group": "fission.io"}))
	require.Len(t, crds.Items, 9)
	for _, crd := range crds.Items {
		require.Nil(t, crd.DeletionTimestamp, crd.Name)
	}
	require.NoError(t, plane.Client.Get(ctx, client.ObjectKeyFromObject(trigger), trigger))
	require.NoError(t, plane.Client.Get(ctx, client.ObjectKey{Namespace: "upgraded", Name: "fission-storage-pvc"}, &corev1.PersistentVolumeClaim{}))
}

// A server-side apply keeps the rollingUpdate that the API server gave the official executor, and Recreate is
// invalid beside that. docs/reference/values.md tells users to claim the field for one upgrade.
func TestWorkloadsApplyOnTheServerOverTheOfficialOnes(t *testing.T) {
	const claim = ",executor.strategy.type=RollingUpdate,executor.strategy.rollingUpdate.maxSurge=0,executor.strategy.rollingUpdate.maxUnavailable=1"
	createNamespace(t, "applied", nil)
	apply := func(chart, set string) error {
		options := render.Options{Chart: chart, Namespace: "applied", Set: "influxdb.enabled=true,kafka.enabled=true,canaryDeployment.enabled=true" + set}
		var problems []error
		for _, object := range render.Chart(t, options).Objects {
			if object.Kind == "Deployment" || object.Kind == "DaemonSet" || object.Kind == "Service" {
				manifest := toUnstructured(t, object)
				manifest.SetNamespace(options.Namespace)
				problems = append(problems, plane.Client.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(manifest), client.FieldOwner("helm")))
			}
		}
		return errors.Join(problems...)
	}
	require.NoError(t, apply(upstream.Find(t, "v1.27.0").Chart, ""))
	require.ErrorContains(t, apply("", ","+withTenants), "spec.strategy.rollingUpdate: Forbidden")
	require.NoError(t, apply("", ","+withTenants+claim))
	require.NoError(t, apply("", ","+withTenants))
}
