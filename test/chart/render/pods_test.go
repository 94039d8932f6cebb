package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/render"
)

func TestEveryContainerHasRequestsAndEveryPortAProbe(t *testing.T) {
	t.Parallel()
	for _, workload := range render.Chart(t, everythingTenants).Workloads(t) {
		for _, container := range workload.Containers() {
			name := workload.ID() + " " + container.Name
			require.Positive(t, container.Resources.Requests.Cpu().MilliValue(), name)
			require.Positive(t, container.Resources.Requests.Memory().Value(), name)
			if slices.ContainsFunc(container.Ports, func(port corev1.ContainerPort) bool { return port.Name != "pprof" }) {
				require.NotNil(t, container.LivenessProbe, name)
				require.NotNil(t, container.ReadinessProbe, name)
			}
		}
	}
}

func TestPortlessComponentsAreProbedThroughTheirSidecar(t *testing.T) {
	t.Parallel()
	const byConnections = "--api-server=[$(KUBERNETES_SERVICE_HOST)]:$(KUBERNETES_SERVICE_PORT)"
	release := render.Chart(t, render.Options{Set: withTenants + ",canaryDeployment.enabled=true,canaryDeployment.replicas=2"})
	for name, judge := range map[string]string{
		"timer": "--lease=fission/fission-timer", "kubewatcher": "--lease=fission/fission-kubewatcher",
		"mqtrigger-keda": byConnections, "canaryconfig": "--lease=fission/fission-canaryconfig",
	} {
		workload := release.Workload(t, name)
		require.Len(t, workload.Pod.Spec.InitContainers, 1, name)
		sidecar := workload.Pod.Spec.InitContainers[0]
		require.Equal(t, "liveness", sidecar.Args[0])
		require.Contains(t, sidecar.Args, judge)
		require.Equal(t, new(corev1.ContainerRestartPolicyAlways), sidecar.RestartPolicy)
		require.Contains(t, sidecar.Args, "--port="+workload.Main().LivenessProbe.HTTPGet.Port.String())
	}
}

func TestGlobalSettingsReachEveryPodAndHook(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, render.Options{Set: withTenants, Values: render.Everything + `
repository: reg.example.com
imagePullSecrets: [{name: r}]
nodeSelector: {pool: system, generation: "7"}
tolerations: [{key: dedicated, operator: Exists}]
priorityClassName: platform
`})
	passed := 0
	for _, workload := range release.Workloads(t) {
		pod := workload.Pod.Spec
		require.Equal(t, []corev1.LocalObjectReference{{Name: "r"}}, pod.ImagePullSecrets, workload.ID())
		require.Equal(t, map[string]string{"pool": "system", "generation": "7"}, pod.NodeSelector, workload.ID())
		require.Equal(t, []corev1.Toleration{{Key: "dedicated", Operator: corev1.TolerationOpExists}}, pod.Tolerations, workload.ID())
		require.Equal(t, "platform", pod.PriorityClassName, workload.ID())
		for _, container := range workload.Containers() {
			require.Regexp(t, `^reg\.example\.com/`, container.Image, workload.ID())
		}
		for name, value := range workload.Env() {
			if strings.HasSuffix(name, "_IMAGE") {
				require.Regexp(t, `^reg\.example\.com/fission/`, value, name)
				passed++
			}
		}
	}
	require.Equal(t, 10, passed, "two fetchers and eight connectors")
}

func TestImageNames(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ values, bundle, fetcher, checks, watcher string }{
		"defaults": {"",
			"ghcr.io/fission/fission-bundle:v1.27.0", "ghcr.io/fission/fetcher:v1.27.0",
			"ghcr.io/fission/pre-upgrade-checks:v1.27.0", "localhost/fission-nswatcher:0.2.0"},
		"no repository or tag": {`{repository: "", imageTag: "", fetcher: {imageTag: null}}`,
			"fission/fission-bundle", "fission/fetcher", "fission/pre-upgrade-checks:v1.27.0", "localhost/fission-nswatcher:0.2.0"},
		"repositories of their own": {`{repository: a.test/, imageTag: "20260101", fetcher: {repository: b.test}, preUpgradeChecks: {repository: c.test}}`,
			"a.test/fission/fission-bundle:20260101", "b.test/fission/fetcher:v1.27.0",
			"c.test/fission/pre-upgrade-checks:v1.27.0", "a.test/fission-nswatcher:0.2.0"},
		"Docker Hub is no mirror": {`repository: index.docker.io`,
			"index.docker.io/fission/fission-bundle:v1.27.0", "index.docker.io/fission/fetcher:v1.27.0",
			"index.docker.io/fission/pre-upgrade-checks:v1.27.0", "localhost/fission-nswatcher:0.2.0"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			release := render.Chart(t, render.Options{Values: test.values, Set: withTenants})
			require.Equal(t, test.bundle, release.Workload(t, "router").Main().Image)
			require.Equal(t, test.fetcher, release.Workload(t, "buildermgr").Env()["FETCHER_IMAGE"])
			require.Equal(t, test.checks, release.Workload(t, "fission-fission-all-pre-upgrade-checks").Main().Image)
			require.Equal(t, test.watcher, release.Workload(t, "nswatcher").Main().Image)
		})
	}
}

func TestExtraPodFieldsExtendThePodAndLetHooksFinish(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, render.Options{Values: `
extraCoreComponentPodConfig:
  nodeSelector: {pool: system}
  containers: [{name: proxy, image: proxy}]
  volumes: [{name: extra, emptyDir: {}}]
`})
	router := release.Workload(t, "router").Pod.Spec
	require.Equal(t, []string{"router", "proxy"}, []string{router.Containers[0].Name, router.Containers[1].Name})
	require.Equal(t, []string{"config-volume", "extra"}, []string{router.Volumes[0].Name, router.Volumes[1].Name})
	hook := release.Workload(t, "fission-fission-all-pre-upgrade-checks").Pod.Spec
	require.Len(t, hook.Containers, 1)
	require.Equal(t, "system", hook.NodeSelector["pool"])
}

func TestSecurityContextsCanLeaveTheUserToThePlatform(t *testing.T) {
	t.Parallel()
	var settings []string
	for _, key := range chartKeys(t) {
		if strings.HasSuffix(key.Reference, "/switchedPodSecurityContext") {
			settings = append(settings, key.path+".enabled=false")
		}
	}
	release := render.Chart(t, render.Options{Values: render.Everything, Set: withTenants + "," + strings.Join(settings, ",")})
	for _, workload := range release.Workloads(t) {
		if workload.Name != "logger" {
			want := &corev1.PodSecurityContext{RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}}
			require.Equal(t, want, workload.Pod.Spec.SecurityContext, workload.ID())
		}
	}
}

func TestRecreateLeavesOutTheDefaultRollingUpdate(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, render.Options{Set: "storagesvc.deploymentStrategy.type=Recreate"})
	want := appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	require.Equal(t, want, render.Get[appsv1.Deployment](t, release, "storagesvc").Spec.Strategy)
}

func TestAChangedFileOrKeyRestartsThePodThatReadsIt(t *testing.T) {
	t.Parallel()
	const s3 = ",persistence.storageType=s3,persistence.s3.bucketName=b,persistence.s3.secretAccessKey="
	before := render.Chart(t, render.Options{Values: render.Everything, Set: withTenants + s3 + "one"})
	after := render.Chart(t, render.Options{Values: render.Everything, Set: withTenants + s3 + "two" +
		",authentication.jwtIssuer=other,runtimePodSpec.podSpec.hostname=a,builderPodSpec.podSpec.hostname=b"})
	for _, name := range []string{"router", "executor", "buildermgr", "storagesvc"} {
		require.NotEqual(t, before.Workload(t, name).Pod.Annotations, after.Workload(t, name).Pod.Annotations, name)
	}
	require.Equal(t, before.Workload(t, "timer").Pod, after.Workload(t, "timer").Pod)
}
