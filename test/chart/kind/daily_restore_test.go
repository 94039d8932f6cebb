//go:build e2e

package kind

import (
	"slices"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

const (
	workloadKinds = "deployments,services,horizontalpodautoscalers"
	// Two functions have one of each kind, two Environments a pool, the builder a Deployment and a Service, and the pool function a Service.
	wholeSet = 2*3 + 2 + 2 + 1
)

func TestDailyARestoreLeavesOneWorkingSet(parent *testing.T) {
	t := newTeam(parent, "restored")
	describe := func() []*live.Function {
		pooled := live.NewFunction(t.namespace, "pooled", kindcluster.Poolmgr, "echo here")
		pooled.Environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
		return []*live.Function{pooled, live.NewFunction(t.namespace, "deployed", kindcluster.Newdeploy, "echo here"), live.NewFunction(t.namespace, "boxed", kindcluster.Container, "echo here")}
	}
	deploy := func() []*live.Function {
		functions := describe()
		for _, function := range functions {
			t.create(function.Objects()...)
		}
		for _, function := range functions {
			cluster.WaitForAnswer(t, function.Path(), "here")
		}
		return functions
	}
	names := func() []string {
		return strings.Fields(cluster.Kubectl(t, t.namespace, "get", workloadKinds, "--output=name"))
	}

	functions := deploy()
	kindcluster.Eventually(t, "the set is whole", func() error { return unless(len(names()) == wholeSet, "it is %v", names()) })
	var backup unstructured.UnstructuredList
	require.NoError(t, backup.UnmarshalJSON([]byte(cluster.Kubectl(t, t.namespace, "get", workloadKinds, "--output=json"))))
	before := names()
	for _, function := range functions {
		for _, object := range function.Objects() {
			require.NoError(t, t.client.Delete(t.Context(), object))
		}
	}
	kindcluster.Eventually(t, "the tenant is empty", func() error { return unless(len(names()) == 0, "it has %v", names()) })

	// A backup tool restores as an administrator, and drops what the old cluster gave each object.
	functions = deploy()
	for _, object := range backup.Items {
		// A slow restore brings the other kinds only after the old Deployments have been found and deleted.
		if object.GetKind() != "Deployment" {
			kindcluster.Eventually(t, "the restored Deployments are gone", func() error {
				return unless(!slices.ContainsFunc(names(), func(name string) bool { return strings.HasPrefix(name, "deployment") && slices.Contains(before, name) }), "some are left")
			})
		}
		object.SetUID("")
		object.SetResourceVersion("")
		object.SetOwnerReferences(nil)
		object.SetManagedFields([]metav1.ManagedFieldsEntry{})
		if address, _, _ := unstructured.NestedString(object.Object, "spec", "clusterIP"); address != "None" {
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIPs")
		}
		cluster.Create(t, &object)
	}
	kindcluster.Eventually(t, "only the new workloads are left", func() error {
		now := names()
		return unless(len(now) == wholeSet && !slices.ContainsFunc(now, func(name string) bool { return slices.Contains(before, name) }), "before the restore %v, now %v", before, now)
	})
	for _, function := range functions {
		_, err := cluster.Expect(t.Context(), function.Path(), "here")
		assert.NoError(t, err)
	}
	t.build(functions[0].Environment, "source")
}
