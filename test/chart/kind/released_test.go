//go:build e2e

package kind

import (
	"fmt"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/released"
	"example.com/fission-multitenant/test/harness/tool"
)

// keepsakes are what users of the released commit have, and must find whole after an upgrade. Each function makes one
// under the released commit, and returns the check that runs after the upgrade. To cover more, add a line.
var keepsakes = []struct {
	name    string
	prepare func(*testing.T) (check func(*testing.T))
}{
	{"the release's keys", releaseKeys},
	{"a suspended tenant", suspendedTenant},
	{"a running tenant", runningTenant},
	{"a built archive", builtArchive},
}

// upgradeFromTheReleasedCommit needs a cluster with no release, and leaves the shared one in it.
func upgradeFromTheReleasedCommit(t *testing.T) {
	runIn(t, tool.Root(), "kind", "load", "image-archive", released.Image(t))
	old := kindcluster.Shared(map[string]string{"multitenant.watcher.repository": released.Repository})
	old.Chart = released.Chart(t)
	// The Lease is how later charts know that this release had tenants, so the released watcher must be seen to make it.
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: old.Namespace, Name: "fission-nswatcher"}}
	require.NoError(t, client.IgnoreNotFound(cluster.Client.Delete(t.Context(), lease)))
	cluster.Install(t, old)
	require.Contains(t, cluster.Pods(t, old.Namespace, "svc=nswatcher")[0].Spec.Containers[0].Image, released.Repository)

	var checks []func(*testing.T)
	for _, keepsake := range keepsakes {
		checks = append(checks, keepsake.prepare(t))
	}
	require.NoError(t, refresh(lease))

	cluster.Install(t, kindcluster.Shared(nil))
	for index, check := range checks {
		t.Run(keepsakes[index].name, func(t *testing.T) {
			t.Parallel()
			check(t)
		})
	}
}

func releaseKeys(t *testing.T) func(*testing.T) {
	master, certificate := releaseSecret(t, masterSecret).Data, releaseSecret(t, certificateSecret).Data
	require.NotEmpty(t, master)
	return func(t *testing.T) {
		assert.Equal(t, master, releaseSecret(t, masterSecret).Data)
		assert.Equal(t, certificate, releaseSecret(t, certificateSecret).Data)
	}
}

func runningTenant(t *testing.T) func(*testing.T) {
	tenant := newResident(t, cluster.Tenant(t, "released-running"))
	objects := append(tenant.objects(), fissionTenant(tenant.namespace))
	requireUntouched := noteVersions(t, objects...)
	keys := keySecret(tenant.namespace)
	require.NoError(t, refresh(keys))

	return func(t *testing.T) {
		since := time.Now()
		tenant.awaitAnswers(t)
		// The new function's pods also give the watch trigger something to report.
		added := cluster.Deploy(t, tenant.namespace, "added", kindcluster.Poolmgr, "echo added")
		cluster.WaitForAnswer(t, added.Path(), "added")
		tenant.awaitTriggers(t, since)
		requireUntouched(t)
		now := keySecret(tenant.namespace)
		require.NoError(t, refresh(now))
		assert.Subset(t, now.Data, keys.Data)
	}
}

func builtArchive(t *testing.T) func(*testing.T) {
	function := fromSource(t, cluster.Tenant(t, "released-built"), "built")
	// Without a Function until the upgrade, no pod can hold the code, and the answer must come from the archive.
	cluster.Create(t, function.Environment, function.Package)
	awaitBuild(t, function)
	require.Equal(t, fissionv1.ArchiveTypeUrl, function.Package.Spec.Deployment.Type)
	requireNotRebuilt := noteVersions(t, function.Package)

	return func(t *testing.T) {
		cluster.Create(t, function.Function, function.Trigger)
		cluster.WaitForAnswer(t, function.Path(), "built as")
		requireNotRebuilt(t)
	}
}

func suspendedTenant(t *testing.T) func(*testing.T) {
	namespace := cluster.Tenant(t, "released-suspended")
	function := live.NewFunction(namespace, "resumed", kindcluster.Newdeploy, "echo resumed")
	function.Environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
	strategy := &function.Function.Spec.InvokeStrategy.ExecutionStrategy
	strategy.MinScale, strategy.MaxScale = 2, 2
	cluster.Create(t, function.Objects()...)
	cluster.WaitForAnswer(t, function.Path(), "resumed")
	const functions, builders = "executorType=newdeploy", "owner=buildermgr"
	awaitReplicas(t, namespace, builders, 1)
	// The engine would never choose this count, so only the record of the suspension can bring it back.
	cluster.Kubectl(t, namespace, "scale", "deployments", "--selector="+builders, "--replicas=2")
	awaitBoth := func(t *testing.T, replicas int32) {
		awaitReplicas(t, namespace, functions, replicas)
		awaitReplicas(t, namespace, builders, replicas)
	}
	awaitBoth(t, 2)

	cluster.Unlabel(t, namespace)
	require.NoError(t, cluster.Client.Delete(t.Context(), fissionTenant(namespace)))
	awaitBoth(t, 0)
	kindcluster.Eventually(t, namespace+" is offboarded", func() error {
		record := recordOf(t, namespace)
		return unless(record.Phase == nswatcher.PhaseRemoved && !record.Served, "its record is %+v", record)
	})
	requireUntouched := noteVersions(t, function.Objects()...)

	return func(t *testing.T) {
		awaitBoth(t, 0)
		require.NoError(t, absent(fissionTenant(namespace)))
		cluster.Label(t, namespace)
		awaitBoth(t, 2)
		cluster.WaitForAnswer(t, function.Path(), "resumed")
		requireUntouched(t)
	}
}

// awaitReplicas waits until one Deployment matches a selector, and wants and has this many pods.
func awaitReplicas(t *testing.T, namespace, selector string, replicas int32) {
	t.Helper()
	kindcluster.Eventually(t, "the replicas of "+selector+" in "+namespace, func() error {
		list, err := cluster.Kube.AppsV1().Deployments(namespace).List(t.Context(), metav1.ListOptions{LabelSelector: selector})
		if err != nil {
			return err
		}
		if len(list.Items) != 1 {
			return fmt.Errorf("%d Deployments match", len(list.Items))
		}
		only := list.Items[0]
		return unless(*only.Spec.Replicas == replicas && only.Status.ReadyReplicas == replicas,
			"%d are wanted and %d ready, not %d", *only.Spec.Replicas, only.Status.ReadyReplicas, replicas)
	})
}

// noteVersions returns a check that none of the objects has been made anew or had its spec written.
func noteVersions(t *testing.T, objects ...client.Object) func(*testing.T) {
	type version struct {
		Name, UID  string
		Generation int64
	}
	read := func(t *testing.T) (versions []version) {
		for _, object := range objects {
			require.NoError(t, refresh(object))
			versions = append(versions, version{object.GetName(), string(object.GetUID()), object.GetGeneration()})
		}
		return versions
	}
	before := read(t)
	return func(t *testing.T) { assert.Equal(t, before, read(t)) }
}
