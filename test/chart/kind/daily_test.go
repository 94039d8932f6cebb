//go:build e2e

package kind

import (
	"errors"
	"fmt"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// Each test here fails when its remedy is off; docs/contributing/engine-defects.md says how to run it so.

// team is a tenant, and a developer who has only `edit` in it.
type team struct {
	*testing.T
	namespace string
	client    client.Client
}

func newTeam(t *testing.T, prefix string) team {
	t.Parallel()
	namespace := cluster.Tenant(t, prefix)
	return team{t, namespace, editingAccount(t, namespace)}
}

func (t team) create(objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.NoError(t, t.client.Create(t.Context(), object))
	}
}

func (t team) patch(object client.Object, format string, arguments ...any) {
	t.Helper()
	require.NoError(t, t.client.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, arguments...))))
}

func (t team) awaitPods(selector string, count int) {
	t.Helper()
	kindcluster.Eventually(t, fmt.Sprintf("%d pods have %s", count, selector), func() error {
		pods := cluster.Pods(t, t.namespace, selector)
		return unless(len(pods) == count, "there are %d", len(pods))
	})
}

// build creates a source Package, and waits until it is built.
func (t team) build(environment *fissionv1.Environment, name string) {
	t.Helper()
	pkg := live.NewFunction(t.namespace, name, kindcluster.Poolmgr, "").Package
	pkg.Spec.Environment.Name = environment.Name
	pkg.Spec.Source, pkg.Spec.Deployment = fissionv1.Archive{Type: fissionv1.ArchiveTypeLiteral, Literal: []byte("echo @BUILT@")}, fissionv1.Archive{}
	t.create(pkg)
	kindcluster.Eventually(t, name+" is built", func() error {
		err := refresh(pkg)
		require.NotEqualValues(t, fissionv1.BuildStatusFailed, pkg.Status.BuildStatus, pkg.Status.BuildLog)
		return errors.Join(err, unless(pkg.Status.BuildStatus == fissionv1.BuildStatusSucceeded, "it is %q", pkg.Status.BuildStatus))
	})
}

func TestDailyIdlePoolPodsAreReaped(parent *testing.T) {
	t := newTeam(parent, "reaped")
	function := live.NewFunction(t.namespace, "brief", kindcluster.Poolmgr, "echo brief")
	// The executor lets an idle pod drain for the function's timeout, and at least half a minute.
	function.Function.Spec.IdleTimeout, function.Function.Spec.FunctionTimeout = new(5), 30
	t.create(function.Objects()...)
	for round := range 3 {
		cluster.WaitForAnswer(t, function.Path(), "brief")
		if round == 1 {
			t.patch(function.Function, `{"metadata":{"annotations":{"touched":"yes"}}}`)
		}
		t.awaitPods("functionName=brief", 0)
	}
}

func TestDailyBuildsRunAfterAnEnvironmentIsAnnotated(parent *testing.T) {
	t := newTeam(parent, "annotated")
	environment := live.NewFunction(t.namespace, "shell", kindcluster.Newdeploy, "").Environment
	environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
	t.create(environment)
	t.awaitPods("owner=buildermgr", 1)
	for round, change := range []string{
		`{"metadata":{"annotations":{"release":"2"}}}`, `{"metadata":{"labels":{"release":"3"}},"spec":{"keeparchive":true}}`, `{"metadata":{"labels":{"release":"4"}}}`,
	} {
		t.patch(environment, "%s", change)
		t.build(environment, fmt.Sprint("source-", round))
	}
	t.awaitPods("owner=buildermgr", 1)
}

func TestDailyNewCodeIsServedAfterALabelChanges(parent *testing.T) {
	t := newTeam(parent, "relabelled")
	deployed, boxed := live.NewFunction(t.namespace, "deployed", kindcluster.Newdeploy, "echo v1"), live.NewFunction(t.namespace, "boxed", kindcluster.Container, "echo v1")
	for _, function := range []*live.Function{deployed, boxed} {
		function.Function.Labels = map[string]string{"chart": "v1"}
		t.create(function.Objects()...)
	}
	cluster.WaitForAnswer(t, deployed.Path(), "v1")
	cluster.WaitForAnswer(t, boxed.Path(), "v1")
	stops := []func() kindcluster.Calls{cluster.Traffic(t, deployed.Path(), "v"), cluster.Traffic(t, boxed.Path(), "v")}

	for _, version := range []string{"v2", "v3"} {
		pkg := live.NewFunction(t.namespace, "deployed", kindcluster.Newdeploy, "echo "+version).Package
		pkg.Name += "-" + version
		t.create(pkg)
		t.patch(deployed.Function, `{"metadata":{"labels":{"chart":%q}},"spec":{"package":{"packageref":{"name":%q}}}}`, version, pkg.Name)
		t.patch(boxed.Function, `{"metadata":{"labels":{"chart":%q}},"spec":{"podspec":{"containers":[{"name":"boxed","image":%q,"args":["--script","echo %[1]s"],"ports":[{"name":"http-env","containerPort":8888}]}]}}}`,
			version, live.RuntimeImage)
		cluster.WaitForAnswer(t, deployed.Path(), version)
		cluster.WaitForAnswer(t, boxed.Path(), version)
	}
	// The executor overlooks this change, and the next makes another Environment's UID part of the selector.
	t.patch(deployed.Function, `{"spec":{"resources":{"limits":{"memory":"77Mi"}}}}`)
	kindcluster.Eventually(t, "the limit is in force", func() error {
		pods := cluster.Pods(t, t.namespace, "functionName=deployed")
		return unless(len(pods) == 1 && pods[0].Spec.Containers[0].Resources.Limits.Memory().String() == "77Mi", "%d pods", len(pods))
	})
	other := live.NewFunction(t.namespace, "other", kindcluster.Newdeploy, "").Environment
	t.create(other)
	t.patch(deployed.Function, `{"spec":{"environment":{"name":"other"}}}`)
	t.awaitPods("functionName=deployed,environmentName=other", 1)
	cluster.WaitForAnswer(t, deployed.Path(), "v3")
	for _, stop := range stops {
		assert.Empty(t, stop().Failures)
	}
}

func TestDailyAPoolFollowsItsRelabelledEnvironment(parent *testing.T) {
	t := newTeam(parent, "repooled")
	function := live.NewFunction(t.namespace, "pooled", kindcluster.Poolmgr, `echo "release $RELEASE"`)
	function.Environment.Labels = map[string]string{"chart": "1"}
	t.create(function.Objects()...)
	cluster.WaitForAnswer(t, function.Path(), "release")
	for _, release := range []string{"2", "3"} {
		t.patch(function.Environment, `{"metadata":{"labels":{"chart":%q}},"spec":{"runtime":{"container":{"name":"pooled","env":[{"name":"RELEASE","value":%[1]q}]}}}}`, release)
		cluster.WaitForAnswer(t, function.Path(), "release "+release)
	}

	deployed := live.NewFunction(t.namespace, "deployed", kindcluster.Newdeploy, "echo deployed")
	deployed.Function.Spec.Environment.Name = function.Environment.Name
	t.create(deployed.Package, deployed.Function, deployed.Trigger)
	cluster.WaitForAnswer(t, deployed.Path(), "deployed")
	awaitRuntimes := func(selector string, count int, image string) {
		kindcluster.Eventually(t, selector+" has the image and the limit", func() error {
			list, err := cluster.Kube.AppsV1().Deployments(t.namespace).List(t.Context(), metav1.ListOptions{LabelSelector: selector})
			if err != nil {
				return err
			}
			for _, deployment := range list.Items {
				runtime := deployment.Spec.Template.Spec.Containers[0]
				err = errors.Join(err, holdsText(runtime.Image, image), holdsText(runtime.Resources.Limits.Memory().String(), "77Mi"))
			}
			return errors.Join(err, unless(len(list.Items) == count, "there are %d Deployments", len(list.Items)))
		})
	}
	// That image is no runtime, so only the pool takes it.
	t.patch(function.Environment, `{"spec":{"runtime":{"image":%q},"resources":{"limits":{"memory":"77Mi"}}}}`, live.BuilderImage)
	awaitRuntimes("executorType=poolmgr", 1, live.BuilderImage)
	t.patch(function.Environment, `{"spec":{"runtime":{"image":%q}}}`, live.RuntimeImage)
	awaitRuntimes("executorType", 2, live.RuntimeImage)
}

func TestDailyFunctionsGetChangedSecretsAndCode(parent *testing.T) {
	t := newTeam(parent, "reloaded")
	meta := metav1.ObjectMeta{Namespace: t.namespace, Name: "settings"}
	secret, settings := &corev1.Secret{ObjectMeta: meta, StringData: map[string]string{"WORD": "s1"}}, &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"MODE": "c1"}}
	t.create(secret, settings)
	const fromFiles = `echo "$(cat /secrets/*/settings/WORD) $(cat /configs/*/settings/MODE) %s"`
	functions := []*live.Function{
		live.NewFunction(t.namespace, "pooled", kindcluster.Poolmgr, fmt.Sprintf(fromFiles, "old")),
		live.NewFunction(t.namespace, "deployed", kindcluster.Newdeploy, fmt.Sprintf(fromFiles, "old")),
		live.NewFunction(t.namespace, "boxed", kindcluster.Container, `echo "$WORD $MODE"`),
	}
	for _, function := range functions {
		function.Function.Spec.Secrets = []fissionv1.SecretReference{{Namespace: t.namespace, Name: secret.Name}}
		function.Function.Spec.ConfigMaps = []fissionv1.ConfigMapReference{{Namespace: t.namespace, Name: settings.Name}}
		t.create(function.Objects()...)
	}
	awaitAll := func(functions []*live.Function, text string) {
		start := time.Now()
		for _, function := range functions {
			cluster.WaitForAnswer(t, function.Path(), text)
		}
		t.Logf("all answer %q: %s", text, time.Since(start).Round(time.Second))
	}
	awaitAll(functions, "s1 c1")
	t.patch(secret, `{"stringData":{"WORD":"s2"}}`)
	awaitAll(functions, "s2 c1")
	t.patch(settings, `{"data":{"MODE":"c2"}}`)
	awaitAll(functions, "s2 c2")

	for _, function := range functions[:2] {
		require.NoError(t, refresh(function.Package))
		function.Package.Spec.Deployment.Literal = fmt.Appendf(nil, fromFiles, "new")
		require.NoError(t, t.client.Update(t.Context(), function.Package))
	}
	awaitAll(functions[:2], "s2 c2 new")
}

func TestDailyAReferenceWithoutANamespaceIsRefused(parent *testing.T) {
	t := newTeam(parent, "unreferenced")
	function := live.NewFunction(t.namespace, "bare", kindcluster.Poolmgr, "").Function
	function.Spec.Environment.Namespace, function.Spec.Package.PackageRef.Namespace = "", ""
	assert.ErrorContains(t, t.client.Create(t.Context(), function), "spec.environment.namespace and spec.package.packageref.namespace")
}
