//go:build e2e

package kind

import (
	"fmt"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
)

// restrictedProfile needs the values in testdata/restricted-values.yaml.
func restrictedProfile(t *testing.T) {
	t.Parallel()
	tenant := cluster.Namespace(t, "strict")
	require.NoError(t, label.Set(t.Context(), cluster.Client, tenant, "fission.io/profile=strict"))
	cluster.Label(t, tenant)
	cluster.WaitReady(t, tenant)

	t.Run("a build and its pool function run", func(t *testing.T) {
		t.Parallel()
		function := fromSource(t, tenant, "built")
		function.Environment.Spec.Runtime.PodSpec = unprivileged("built", "fetcher")
		function.Environment.Spec.Builder.PodSpec = unprivileged("builder", "fetcher")
		cluster.Create(t, function.Objects()...)
		awaitBuild(t, function)
		cluster.WaitForAnswer(t, function.Path(), "built as 10001")

		var quota corev1.ResourceQuota
		require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: tenant, Name: "fission-profile"}, &quota))
		used := quota.Status.Used[corev1.ResourceLimitsMemory]
		assert.GreaterOrEqual(t, used.Value(), int64(4*256<<20), "the quota counts two containers of the builder and two of the function")
	})

	t.Run("a newdeploy function runs", func(t *testing.T) {
		t.Parallel()
		function := live.NewFunction(tenant, "deployed", kindcluster.Newdeploy, "echo user $(id -u)")
		function.Environment.Spec.Runtime.PodSpec = unprivileged("deployed", "fetcher")
		cluster.Create(t, function.Objects()...)
		cluster.WaitForAnswer(t, function.Path(), "user 10001")
	})

	t.Run("a container function brings its own settings", func(t *testing.T) {
		t.Parallel()
		function := live.NewFunction(tenant, "container", kindcluster.Container, "echo user $(id -u)")
		restrict(function.Function.Spec.PodSpec)
		cluster.Create(t, function.Objects()...)
		cluster.WaitForAnswer(t, function.Path(), "user 65532")
	})

	// The engine merges runtimePodSpec before it adds the fetcher, and names the other container after the Environment.
	// When this fails, Environments no longer need settings of their own.
	t.Run("the global pod spec alone is not enough", func(t *testing.T) {
		t.Parallel()
		cluster.Create(t, live.NewFunction(tenant, "bare", kindcluster.Poolmgr, "").Environment)
		var events string
		kindcluster.Eventually(t, "the pool's pod is refused", func() error {
			events = cluster.Kubectl(t, tenant, "get", "events", "--field-selector=reason=FailedCreate")
			if !strings.Contains(events, `violates PodSecurity "restricted`) {
				return fmt.Errorf("the events are %q", events)
			}
			return nil
		})
		assert.Contains(t, events, "allowPrivilegeEscalation")
		assert.NotContains(t, events, "seccompProfile")
	})

	t.Run("a pod over the quota is refused", func(t *testing.T) {
		t.Parallel()
		pod := serverPod(tenant, "large", nil)
		restrict(&pod.Spec)
		pod.Spec.Containers[0].Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("5Gi")}
		kindcluster.Eventually(t, "the quota refuses", func() error {
			if err := cluster.Client.Create(t.Context(), pod.DeepCopy(), client.DryRunAll); !strings.Contains(fmt.Sprint(err), "exceeded quota: fission-profile") {
				return fmt.Errorf("the answer was: %w", err)
			}
			return nil
		})
	})
}

// unprivileged returns a pod spec that gives the named containers what the level "restricted" asks of each.
func unprivileged(containers ...string) *corev1.PodSpec {
	spec := &corev1.PodSpec{}
	for _, name := range containers {
		spec.Containers = append(spec.Containers, corev1.Container{Name: name, SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		}})
	}
	return spec
}

// restrict makes a pod of one container pass the level "restricted" with no help from the chart.
func restrict(spec *corev1.PodSpec) {
	spec.SecurityContext = &corev1.PodSecurityContext{
		RunAsNonRoot:   new(true),
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	spec.Containers[0].SecurityContext = unprivileged("").Containers[0].SecurityContext
}

// fromSource describes a pool function that answers "built as UID" once its source is built.
func fromSource(t *testing.T, namespace, name string) *live.Function {
	t.Helper()
	function := live.NewFunction(namespace, name, kindcluster.Poolmgr, "")
	function.Environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
	function.Package.Spec.Deployment = fissionv1.Archive{}
	function.Package.Spec.Source = fissionv1.Archive{
		Type:    fissionv1.ArchiveTypeLiteral,
		Literal: zipped(t, map[string][]byte{"main.sh": []byte("echo @BUILT@ as $(id -u)")}),
	}
	return function
}

func awaitBuild(t *testing.T, function *live.Function) {
	t.Helper()
	kindcluster.Eventually(t, "the build ends", func() error {
		if err := cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(function.Package), function.Package); err != nil {
			return err
		}
		if status := function.Package.Status.BuildStatus; status != fissionv1.BuildStatusSucceeded && status != fissionv1.BuildStatusFailed {
			return fmt.Errorf("the build is %q", status)
		}
		return nil
	})
	require.EqualValues(t, fissionv1.BuildStatusSucceeded, function.Package.Status.BuildStatus, function.Package.Status.BuildLog)
}
