// Package lifecycle tests the janitors and the pruner on a real API server, with the chart's own rights.
//
// No controller and no kubelet runs here. The tests make what the engine would, and a deleted pod or
// namespace stays until something forces it out.
package lifecycle

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
)

var (
	plane   *controlplane.ControlPlane
	release *controlplane.Release
	// The release has the rights for a purge, which only the tests that pass --purge use.
	chart = controlplane.Chart{Set: []string{"multitenant.enabled=true", "multitenant.removalStrategy=dispatch-remove", "multitenant.purge=true"}}
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	if plane, err = controlplane.Start(controlplane.Options{}); err != nil {
		return err
	}
	defer plane.Stop()
	if release, err = plane.Install(context.Background(), chart); err != nil {
		return err
	}
	if status := m.Run(); status != 0 {
		return fmt.Errorf("the tests ended with status %d", status)
	}
	return nil
}

// startWatcher runs the watcher until the test ends.
func startWatcher(t *testing.T, flags ...string) *controlplane.Watcher {
	t.Helper()
	return startWatcherWith(t, controlplane.WatcherOptions{Flags: flags})
}

func startWatcherWith(t *testing.T, options controlplane.WatcherOptions) *controlplane.Watcher {
	t.Helper()
	options.Flags = append([]string{"--leader-elect=false", "--purge=false"}, options.Flags...)
	watcher, err := release.StartWatcher(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(func() {
		watcher.Kill()
		if t.Failed() {
			t.Log(watcher.Logs())
		}
	})
	return watcher
}

func eventually(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, 2*time.Minute, 100*time.Millisecond)
}

// awaitRecord waits until the watcher shows a namespace in a phase, with the text in its message or errors.
func awaitRecord(t *testing.T, watcher *controlplane.Watcher, namespace string, phase nswatcher.Phase, text string) (record nswatcher.Record) {
	t.Helper()
	eventually(t, func(c *assert.CollectT) {
		body, err := watcher.Status(t.Context(), "/v1/namespaces/"+namespace)
		require.NoError(c, err)
		record = nswatcher.Record{}
		require.NoError(c, json.Unmarshal(body, &record))
		require.Equal(c, phase, record.Phase, "%s", body)
		require.Contains(c, fmt.Sprint(record.Message, record.FailedParts()), text)
	})
	return record
}

// newTenant makes a labelled namespace, and waits until the running watcher has onboarded it.
func newTenant(t *testing.T, watcher *controlplane.Watcher) string {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "tenant-", Labels: map[string]string{nswatcher.ManagedLabel: "true"}}}
	create(t, namespace)
	create(t, &corev1.ServiceAccount{ObjectMeta: named(namespace.Name, "default")})
	awaitRecord(t, watcher, namespace.Name, nswatcher.PhaseActive, "")
	return namespace.Name
}

func label(t *testing.T, namespace string)   { t.Helper(); setLabel(t, namespace, `"true"`) }
func unlabel(t *testing.T, namespace string) { t.Helper(); setLabel(t, namespace, "null") }

func setLabel(t *testing.T, namespace, value string) {
	t.Helper()
	patch(t, &corev1.Namespace{ObjectMeta: named("", namespace)}, `{"metadata":{"labels":{%q:%s}}}`, nswatcher.ManagedLabel, value)
}

func patch(t *testing.T, object client.Object, format string, arguments ...any) {
	t.Helper()
	require.NoError(t, plane.Client.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, arguments...))))
}

func named(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func registration(namespace string) client.Object {
	return &fissionv1.FissionTenant{ObjectMeta: named("", namespace)}
}

func create(t *testing.T, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.NoError(t, plane.Client.Create(t.Context(), object))
	}
}

func remove(t *testing.T, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.NoError(t, plane.Client.Delete(t.Context(), object))
	}
}

// read brings an object up to date, and returns it.
func read[T client.Object](t require.TestingT, object T) T {
	require.NoError(t, plane.Client.Get(context.Background(), client.ObjectKeyFromObject(object), object), "%T %s", object, object.GetName())
	return object
}

// requireAlive fails unless each object exists and is not being deleted.
func requireAlive(t *testing.T, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.Nil(t, read(t, object).GetDeletionTimestamp(), "%T %s is being deleted", object, object.GetName())
	}
}

func awaitGone(t *testing.T, objects ...client.Object) {
	t.Helper()
	eventually(t, func(c *assert.CollectT) {
		for _, object := range objects {
			err := plane.Client.Get(t.Context(), client.ObjectKeyFromObject(object), object)
			require.True(c, apierrors.IsNotFound(err), "%T %s: %v", object, object.GetName(), err)
		}
	})
}

// awaitRetired waits until each pod has been deleted with a grace period.
func awaitRetired(t *testing.T, grace int64, pods ...*corev1.Pod) {
	t.Helper()
	eventually(t, func(c *assert.CollectT) {
		for _, pod := range pods {
			require.Equal(c, &grace, read(c, pod).DeletionGracePeriodSeconds, pod.Name)
		}
	})
}

// nextSecond waits until new objects get a later creation time than those made so far.
func nextSecond() { time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second))) }
