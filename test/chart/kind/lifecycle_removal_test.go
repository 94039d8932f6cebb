//go:build e2e

package kind

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/gruntwork-io/terratest/modules/k8s"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

func TestLifecycleTrackOnly(t *testing.T) {
	t.Parallel()
	tenant := newResident(t, cluster.Tenant(t, "track-only"))
	stop := cluster.Traffic(t, tenant.pooled.Path(), "here")
	cluster.Unlabel(t, tenant.namespace)
	var record nswatcher.Record
	kindcluster.Eventually(t, "the record says removed", func() error {
		record = recordOf(t, tenant.namespace)
		return unless(record.Phase == nswatcher.PhaseRemoved, "it says %s", record.Phase)
	})
	assert.True(t, record.Served)
	tenant.awaitAnswers(t)
	assert.Empty(t, stop().Failures)

	_, command, found := strings.Cut(record.Message, "run: kubectl ")
	require.True(t, found, record.Message)
	start := time.Now()
	cluster.Kubectl(t, tenant.namespace, strings.Fields(command)...)
	tenant.awaitStopped(t)
	tenant.requireIntactAndSilent(t, start)
	kindcluster.Eventually(t, "the record says that it is not served", func() error {
		return unless(!recordOf(t, tenant.namespace).Served, "it says served")
	})
}

// requireIntactAndSilent checks an offboarded tenant's objects and routes, and what the engine last heard of its triggers.
func (r *resident) requireIntactAndSilent(t *testing.T, since time.Time) {
	t.Helper()
	for _, object := range r.objects() {
		require.NoError(t, refresh(object))
	}
	awaitNotServed(t, r.pooled.Path())
	awaitNotServed(t, r.deployed.Path())
	assert.Equal(t, "@every 1s", r.timer.Spec.Cron)
	assert.Equal(t, r.deployed.Function.Name, r.watch.Spec.FunctionReference.Name)
	assert.NoError(t, absent(&rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Namespace: r.namespace, Name: "fission-kubewatcher"}}))
	assert.Contains(t, lastLine(componentLog(t, "timer", since), "started cron", r.namespace), "0 0 30 2 *")
}

func offboardingAndReturn(t *testing.T) {
	t.Parallel()
	namespace := cluster.Tenant(t, "offboarded")
	boxed := cluster.Deploy(t, namespace, "boxed", kindcluster.Container, "echo boxed")
	builder := live.NewFunction(namespace, "builder", kindcluster.Newdeploy, "").Environment
	builder.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
	cluster.Create(t, builder)
	awaitBuilder := func() {
		kindcluster.Eventually(t, "the builder has a pod", func() error {
			return unless(len(cluster.Pods(t, namespace, "owner=buildermgr")) == 1, "it has none")
		})
	}
	tenant := newResident(t, namespace)
	cluster.WaitForAnswer(t, boxed.Path(), "boxed")
	awaitBuilder()

	start := time.Now()
	cluster.Unlabel(t, namespace)
	tenant.awaitStopped(t)
	tenant.requireIntactAndSilent(t, start)
	orphanIsPruned(t, namespace)

	// The pool function starts cold, so its archive has outlived those passes.
	start = time.Now()
	cluster.Label(t, namespace)
	tenant.awaitAnswers(t)
	cluster.WaitForAnswer(t, boxed.Path(), "boxed")
	awaitBuilder()
	tenant.awaitTriggers(t, start)
}

func offboardedRouteAfterARestart(t *testing.T) {
	namespace := cluster.Tenant(t, "rerouted")
	function := cluster.Deploy(t, namespace, "boxed", kindcluster.Container, "echo boxed")
	cluster.WaitForAnswer(t, function.Path(), "boxed")
	cluster.Unlabel(t, namespace)
	awaitNotServed(t, function.Path())
	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "rollout", "restart", "deployment/router")
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
	awaitNotServed(t, function.Path())
	require.NoError(t, refresh(function.Trigger))
	assert.EqualValues(t, 1, function.Trigger.Generation)

	// The router keeps no refusal, so the first call after the pod is ready gets through.
	cluster.Label(t, namespace)
	k8s.WaitUntilPodAvailable(t, cluster.Options(namespace), runningPod(t, namespace, "functionName=boxed", "").Name, 240, time.Second)
	time.Sleep(time.Second)
	_, err := cluster.Expect(t.Context(), function.Path(), "boxed")
	assert.NoError(t, err)
}

// orphanIsPruned uploads an archive that no Package names. It must survive one pass, and go after the short retention time.
func orphanIsPruned(t *testing.T, namespace string) {
	file := filepath.Join(t.TempDir(), "orphan")
	require.NoError(t, os.WriteFile(file, []byte("nobody's code"), 0o600))
	start := time.Now()
	_, id, found := strings.Cut(cluster.CLI(t, "archive", "upload", "--namespace", namespace, "--name", file), "ID:")
	require.True(t, found)
	uuid := path.Base(strings.TrimSpace(id))
	require.Contains(t, cluster.CLI(t, "archive", "list", "--namespace", namespace), uuid)

	var afterFound string
	kindcluster.Eventually(t, "the pruner deletes the orphan", func() error {
		_, afterFound, _ = strings.Cut(cluster.Kubectl(t, kindcluster.ReleaseNamespace, "logs", "deployment/storagesvc", "--container=archives", "--since-time="+start.Format(time.RFC3339)), uuid)
		return unless(regexp.MustCompile("deleted archive.*"+uuid).MatchString(afterFound), "its log does not say that it deleted %s", uuid)
	})
	between, _, _ := strings.Cut(afterFound, uuid)
	assert.Contains(t, between, "pass complete", "a fresh upload must survive a pass")
	assert.NotContains(t, cluster.CLI(t, "archive", "list", "--namespace", namespace), uuid)
}

func deletionAndNamesake(t *testing.T) {
	t.Parallel()
	tenant := newResident(t, cluster.Tenant(t, "deleted"))
	keys, sameKeys := keySecret(tenant.namespace), keySecret(tenant.namespace)
	require.NoError(t, refresh(keys))

	start := time.Now()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant.namespace}}
	require.NoError(t, cluster.Client.Delete(t.Context(), namespace))
	kindcluster.Eventually(t, "the namespace is gone", func() error { return absent(namespace) })

	cluster.Create(t, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant.namespace, Labels: map[string]string{live.ManagedLabel: "true"}}})
	tenant.awaitForgotten(t, start)
	tenant.requireNoTimer(t)
	pooled := cluster.Deploy(t, tenant.namespace, tenant.pooled.Function.Name, kindcluster.Poolmgr, "echo successor")
	cluster.WaitForAnswer(t, pooled.Path(), "successor")
	require.NoError(t, refresh(sameKeys))
	assert.Equal(t, keys.Data, sameKeys.Data)
}

func changesWhileTheWatcherIsDown(t *testing.T) {
	besideANeighbour(t)
	installOptIns(t, map[string]string{"multitenant.purge": "true"})
	purged, deleted := newResident(t, cluster.Tenant(t, "purged")), newResident(t, cluster.Tenant(t, "deleted"))

	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "scale", "deployment/nswatcher", "--replicas=0")
	kindcluster.Eventually(t, "the watcher is down", func() error {
		pods := cluster.Kubectl(t, kindcluster.ReleaseNamespace, "get", "pods", "--selector=svc=nswatcher", "--output=name")
		return unless(pods == "", "%s runs", pods)
	})
	restarts := cluster.CountRestarts(t, kindcluster.ReleaseNamespace)
	start := time.Now()
	cluster.Unlabel(t, purged.namespace)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: deleted.namespace}}
	require.NoError(t, cluster.Client.Delete(t.Context(), namespace))
	kindcluster.Eventually(t, "Kubernetes has given the pods their six minutes", func() error {
		return errors.Join(refresh(namespace), unless(len(namespace.Status.Conditions) > 0, "it has not begun"))
	})
	if !live.DeletesPodsFirst(t, cluster.Kube) {
		// The watcher's rights there are gone, so the test would have to wait out those minutes.
		cluster.Kubectl(t, deleted.namespace, "delete", "pods", "--all", "--force")
	}
	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "scale", "deployment/nswatcher", "--replicas=1")

	purged.awaitStopped(t)
	for _, object := range purged.objects() {
		assert.NoError(t, absent(object))
	}
	purged.awaitForgotten(t, start)
	kindcluster.Eventually(t, "the namespace and its FissionTenant are gone", func() error {
		return errors.Join(absent(namespace), absent(fissionTenant(deleted.namespace)))
	})
	deleted.awaitForgotten(t, start)

	cluster.Label(t, purged.namespace)
	purged.requireNoTimer(t)
	assert.Zero(t, restarts())
}
