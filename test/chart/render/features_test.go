package render_test

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/fission/fission/pkg/featureconfig"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/fission-multitenant/test/harness/render"
)

// features reads the configuration file into the engine's own type.
func features(t *testing.T, release render.Release) featureconfig.FeatureConfig {
	t.Helper()
	text, err := base64.StdEncoding.DecodeString(render.Get[corev1.ConfigMap](t, release, "feature-config").Data["config.yaml"])
	require.NoError(t, err)
	return parse[featureconfig.FeatureConfig](t, string(text))
}

func TestTheEngineCanReadItsFeatureFile(t *testing.T) {
	t.Parallel()
	config := features(t, render.Chart(t, everything))
	require.Equal(t, featureconfig.CanaryFeatureConfig{IsEnabled: true, PrometheusSvc: "http://prometheus.monitoring:9090"}, config.CanaryConfig)
	require.Equal(t, featureconfig.AuthFeatureConfig{IsEnabled: true, AuthUriPath: "/auth/login", JWTExpiryTime: 120, JWTIssuer: "fission"}, config.AuthConfig)
	require.Zero(t, features(t, render.Chart(t, plain)))
}

func TestNothingIsReportedUnlessAskedFor(t *testing.T) {
	t.Parallel()
	for _, options := range []render.Options{plain, tenants} {
		require.NotContains(t, render.Chart(t, options).Text, "reporter")
	}
	var events []string
	for _, workload := range render.Chart(t, everything).Workloads(t) {
		if args := workload.Main().Args; workload.Env()["GA_TRACKING_ID"] != "" {
			events = append(events, workload.Annotations["helm.sh/hook"]+":"+args[slices.Index(args, "-a")+1])
		}
	}
	require.ElementsMatch(t, []string{"post-install:helm-post-install", "post-upgrade:helm-post-upgrade", ":yaml-post-install"}, events)
}

func TestArchiveStorage(t *testing.T) {
	t.Parallel()
	const s3 = "persistence.storageType=s3,persistence.s3.bucketName=archives,persistence.s3.endPoint=https://s3.example.com"
	for name, test := range map[string]struct {
		set, kind, claim, key string
		claims                []string
	}{
		"new claim":      {kind: "local", claim: "fission-storage-pvc", claims: []string{"fission-storage-pvc"}},
		"existing claim": {set: "persistence.existingClaim=mine", kind: "local", claim: "mine"},
		"none":           {set: "persistence.enabled=false", kind: "local"},
		"S3 by role":     {set: s3, kind: "s3"},
		"S3 by keys":     {set: s3 + ",persistence.s3.accessKeyId=a,persistence.s3.secretAccessKey=b", kind: "s3", key: "secret:storagesvc-s3/secretAccessKey"},
		"S3 by Secret":   {set: s3 + ",persistence.s3.existingSecret=mine", kind: "s3", key: "secret:mine/secretAccessKey"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			release := render.Chart(t, render.Options{Set: strings.TrimSuffix(withTenants+","+test.set, ",")})
			storage := release.Workload(t, "storagesvc")
			require.Equal(t, []string{"--storageType", test.kind}, storage.Main().Args[2:])
			require.Equal(t, test.claims, release.Names("PersistentVolumeClaim"))
			claim := ""
			for _, volume := range storage.Pod.Spec.Volumes {
				if volume.PersistentVolumeClaim != nil {
					claim = volume.PersistentVolumeClaim.ClaimName
				}
			}
			require.Equal(t, test.claim, claim)
			require.Equal(t, test.key, storage.Env()["STORAGE_S3_SECRET_ACCESS_KEY"])
			if test.kind == "s3" {
				requireEnv(t, release, "storagesvc", map[string]string{"STORAGE_S3_BUCKET_NAME": "archives", "STORAGE_S3_ENDPOINT": "https://s3.example.com"})
			}
		})
	}
}

func TestKafkaCertificatesComeFromTextOrASecret(t *testing.T) {
	t.Parallel()
	const tls = withTenants + ",kafka.enabled=true,kafka.authentication.tls.enabled=true,"
	release := render.Chart(t, render.Options{Set: tls + companions["kafka.authentication.tls.enabled"]})
	require.Equal(t, map[string][]byte{"caCert": []byte(pemText), "userCert": []byte(pemText), "userKey": []byte(pemText)},
		render.Get[corev1.Secret](t, release, "mqtrigger-kafka-secrets").Data)
	consumer := release.Workload(t, "mqtrigger-kafka")
	require.Equal(t, "mqtrigger-kafka-secrets", consumer.Pod.Spec.Volumes[0].Secret.SecretName)
	requireEnv(t, release, "mqtrigger-kafka", map[string]string{"TLS_ENABLED": "true", "MESSAGE_QUEUE_SECRETS": consumer.Main().VolumeMounts[0].MountPath})

	release = render.Chart(t, render.Options{Set: tls + "kafka.authentication.tls.existingSecret=mine"})
	require.Empty(t, release.Names("Secret"))
	require.Equal(t, "mine", release.Workload(t, "mqtrigger-kafka").Pod.Spec.Volumes[0].Secret.SecretName)
}

func TestTheAutoscalerOwnsTheRoutersReplicas(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, everything)
	require.Equal(t, []string{"router"}, release.Names("HorizontalPodAutoscaler"))
	require.Nil(t, render.Get[appsv1.Deployment](t, release, "router").Spec.Replicas)
}

func TestEveryServiceAndMonitorSelectsSomething(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, everythingTenants)
	workloads, services := release.Workloads(t), render.All[corev1.Service](t, release)
	selectsPod := func(selector labels.Set) bool {
		return slices.ContainsFunc(workloads, func(workload render.Workload) bool {
			return selector.AsSelector().Matches(labels.Set(workload.Pod.Labels))
		})
	}
	for _, service := range services {
		require.True(t, selectsPod(service.Spec.Selector), service.Name)
	}
	require.NotEmpty(t, release.Names("PodMonitor"))
	require.NotEmpty(t, release.Names("ServiceMonitor"))
	for _, object := range release.Objects {
		if strings.HasSuffix(object.Kind, "Monitor") {
			monitor := parse[struct {
				Spec struct{ Selector metav1.LabelSelector }
			}](t, string(object.JSON))
			selector := labels.Set(monitor.Spec.Selector.MatchLabels)
			selectsService := slices.ContainsFunc(services, func(service corev1.Service) bool { return selector.AsSelector().Matches(labels.Set(service.Labels)) })
			require.True(t, object.Kind == "ServiceMonitor" && selectsService || object.Kind == "PodMonitor" && selectsPod(selector), object.ID())
		}
	}
}

func TestDashboardsAreJSONWithAQueryInEachPanel(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"fission-admin-dashboard", "fission-user-dashboard"} {
		configMap := render.Get[corev1.ConfigMap](t, render.Chart(t, everything), "monitoring/fission-all-"+name)
		require.Equal(t, "1", configMap.Labels["grafana_dashboard"])
		dashboard := parse[struct {
			Panels []struct{ Targets []struct{ Expr string } }
		}](t, configMap.Data[name+".json"])
		require.NotEmpty(t, dashboard.Panels)
		for _, panel := range dashboard.Panels {
			require.Contains(t, panel.Targets[0].Expr, "fission_")
		}
	}
}

func TestCRDsAreKeptAndFitAClientSideApply(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, render.Options{CRDs: true})
	require.Len(t, release.Names("CustomResourceDefinition"), 9)
	for _, name := range release.Names("CustomResourceDefinition") {
		object := release.Find(t, "CustomResourceDefinition", name)
		require.Equal(t, "keep", object.Annotations["helm.sh/resource-policy"], name)
		require.Less(t, len(object.JSON), apivalidation.TotalAnnotationSizeLimitB*9/10, name)
	}
	// The engine's pre-upgrade check searches the CRDs for these words, which occur in descriptions only.
	for name, words := range map[string][]string{"functions": {"RequestsPerPod", "OnceOnly", "PodSpec"}, "messagequeuetriggers": {"PodSpec"}} {
		crd := render.Get[apiextensionsv1.CustomResourceDefinition](t, release, name+".fission.io")
		for _, word := range words {
			require.True(t, strings.Contains(crd.Spec.String(), word), "%s lacks %s", name, word)
		}
	}
	require.Empty(t, render.Chart(t, plain).Names("CustomResourceDefinition"))
}
