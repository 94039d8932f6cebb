package chart_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/render"
)

func TestTheAPIServerAcceptsEveryFeature(t *testing.T) {
	installMonitoringKinds(t)
	for _, name := range []string{"apps", "monitoring", "unused"} {
		createNamespace(t, name, nil)
	}
	createNamespace(t, "restricted", map[string]string{"pod-security.kubernetes.io/enforce": "restricted"})
	release, _ := install(t, controlplane.Chart{Values: render.Everything, Set: []string{withTenants}})

	t.Run("the release fills under half of its Secret", func(t *testing.T) {
		var record corev1.Secret
		require.NoError(t, plane.Client.Get(t.Context(), client.ObjectKey{Namespace: "fission", Name: "sh.helm.release.v1.fission.v1"}, &record))
		t.Logf("the release takes %d KiB", len(record.Data["release"])>>10)
		require.Less(t, len(record.Data["release"]), corev1.MaxSecretSize/2)
	})

	for name, options := range map[string]render.Options{
		"with tenants":    {Values: render.Everything, Set: withTenants},
		"without tenants": {Values: render.Everything, Set: "persistence.storageType=s3,persistence.s3.bucketName=b,persistence.s3.accessKeyId=a"},
		"unusual values":  {Set: withTenants + ",router.deployAsDaemonSet=true,router.terminationGracePeriodSeconds=0,timer.securityContext.enabled=false"},
	} {
		options.Namespace = "unused"
		rendered := render.Chart(t, options)
		t.Run("no object has an unknown or invalid field "+name, func(t *testing.T) {
			for _, object := range rendered.Objects {
				if object.Kind == "Pod" {
					// A dry run makes no account for it. The next test judges this pod.
					continue
				}
				manifest := toUnstructured(t, object)
				err := plane.Client.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(manifest), client.DryRunAll, client.ForceOwnership, client.FieldOwner("test"))
				require.NoError(t, err, object.ID())
			}
		})
		t.Run("every pod but the logger passes restricted "+name, func(t *testing.T) {
			account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "restricted", Name: "default"}}
			require.NoError(t, client.IgnoreAlreadyExists(plane.Client.Create(t.Context(), account)))
			for _, workload := range rendered.Workloads(t) {
				pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "restricted", Name: workload.Name, Annotations: workload.Pod.Annotations}, Spec: workload.Pod.Spec}
				pod.Spec.ServiceAccountName = account.Name
				err := plane.Client.Create(t.Context(), pod, client.DryRunAll)
				if workload.Name == "logger" {
					require.ErrorContains(t, err, `violates PodSecurity "restricted:latest"`)
				} else {
					require.NoError(t, err, workload.ID())
				}
			}
		})
	}

	t.Run("the notes carry the warnings", func(t *testing.T) {
		for _, want := range []string{"functionNamespace is deprecated", "builderNamespace is deprecated"} {
			require.Contains(t, release.Helm.Info.Notes, "\nWARNING: "+want)
		}
	})
}

func toUnstructured(t *testing.T, object render.Object) *unstructured.Unstructured {
	t.Helper()
	manifest := &unstructured.Unstructured{}
	require.NoError(t, manifest.UnmarshalJSON(object.JSON))
	return manifest
}

// installMonitoringKinds makes the Prometheus Operator's kinds known. Their fields are not checked.
func installMonitoringKinds(t *testing.T) {
	t.Helper()
	const group = "monitoring.coreos.com"
	var options envtest.CRDInstallOptions
	for _, kind := range []string{"ServiceMonitor", "PodMonitor", "PrometheusRule"} {
		plural := strings.ToLower(kind) + "s"
		options.CRDs = append(options.CRDs, &apiextensionsv1.CustomResourceDefinition{
			ObjectMeta: metav1.ObjectMeta{Name: plural + "." + group},
			Spec: apiextensionsv1.CustomResourceDefinitionSpec{
				Group: group, Scope: apiextensionsv1.NamespaceScoped,
				Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind, Plural: plural},
				Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
					Name: "v1", Served: true, Storage: true,
					Schema: &apiextensionsv1.CustomResourceValidation{
						OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
					},
				}},
			},
		})
	}
	options.MaxTime = patience
	_, err := envtest.InstallCRDs(plane.Config, options)
	require.NoError(t, err)
}
