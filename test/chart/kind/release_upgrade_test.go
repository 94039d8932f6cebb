//go:build e2e

package kind

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/certificates"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/upstream"
)

const (
	masterSecret      = "fission-internal-auth"
	certificateSecret = "fission-webhook-certs"
)

func releaseSecret(t *testing.T, name string) (secret corev1.Secret) {
	t.Helper()
	require.NoError(t, client.IgnoreNotFound(cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: kindcluster.ReleaseNamespace, Name: name}, &secret)))
	return secret
}

// storedFunction has its code on the volume, so a cold start needs the volume, the keys and the fetcher's rights.
type storedFunction struct {
	namespace, path, pod string
}

func deployStoredFunction(t *testing.T, namespace, name string) *storedFunction {
	code := filepath.Join(t.TempDir(), "code.sh")
	require.NoError(t, os.WriteFile(code, []byte("echo stored\n"+strings.Repeat("# padding\n", 30000)), 0o600))
	function := live.NewFunction(namespace, name, kindcluster.Poolmgr, "")
	cluster.CreateForTest(t, function.Environment)
	cluster.CLI(t, "package", "create", "--namespace", namespace, "--name", name, "--env", name, "--code", code)
	cluster.DeleteAfter(t, function.Package)
	var stored fissionv1.Package
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(function.Package), &stored))
	require.Equal(t, fissionv1.ArchiveTypeUrl, stored.Spec.Deployment.Type)
	cluster.CreateForTest(t, function.Function, function.Trigger)
	return &storedFunction{namespace: namespace, path: function.Path(), pod: cluster.WaitForAnswer(t, function.Path(), "stored").Pod}
}

// requireColdStart deletes the function's pod, which would otherwise outlive an upgrade.
func (f *storedFunction) requireColdStart(t *testing.T) {
	t.Helper()
	cluster.Kubectl(t, f.namespace, "delete", "pod", f.pod, "--ignore-not-found", "--wait=false")
	f.requireNewPod(t)
}

func (f *storedFunction) requireNewPod(t *testing.T) {
	t.Helper()
	kindcluster.Eventually(t, f.path+" answers from a new pod", func() error {
		answer, err := cluster.Expect(t.Context(), f.path, "stored")
		if err != nil {
			return err
		}
		if answer.Pod == f.pod {
			return fmt.Errorf("the pod %s from before the upgrade still answers", f.pod)
		}
		f.pod = answer.Pod
		return nil
	})
}

// probeWebhook writes through the webhook, as a dry run, until the returned function is called.
func probeWebhook(t *testing.T) (stop func() error) {
	ctx, cancel := context.WithCancel(t.Context())
	outcome := make(chan error, 1)
	go func() {
		var failures error
		wait.Until(func() { failures = errors.Join(failures, cluster.WebhookReady(t.Context())) }, 200*time.Millisecond, ctx.Done())
		outcome <- failures
	}()
	return func() error {
		cancel()
		return <-outcome
	}
}

func TestReleaseUpgrades(t *testing.T) {
	tenant := deployStoredFunction(t, cluster.Tenant(t, "upgraded"), "upgraded")
	function := deployStoredFunction(t, kindcluster.StaticNamespace, "upgraded")
	key := releaseSecret(t, masterSecret).Data
	require.NotEmpty(t, key)

	t.Run("with no change nothing restarts, and no call or write fails", func(t *testing.T) {
		restarts := cluster.CountRestarts(t, kindcluster.ReleaseNamespace)
		stopCalls, stopWrites := cluster.Traffic(t, function.path, "stored"), probeWebhook(t)
		cluster.Install(t, kindcluster.Shared(nil))
		assert.NoError(t, stopWrites())
		assert.Empty(t, stopCalls().Failures)
		assert.Zero(t, restarts())
	})

	t.Run("the API server accepts the certificate from before a renewal and the one after", func(t *testing.T) {
		old := releaseSecret(t, certificateSecret)
		require.NoError(t, cluster.Client.Delete(t.Context(), &old))
		kindcluster.Eventually(t, "a new certificate is trusted", func() error {
			data := releaseSecret(t, certificateSecret).Data
			if bytes.Equal(data[corev1.TLSCertKey], old.Data[corev1.TLSCertKey]) {
				return errors.New("the certificate is the old one")
			}
			return certificates.Trusted(t.Context(), cluster.Client, kindcluster.ReleaseNamespace, data)
		})
		require.NoError(t, cluster.WebhookReady(t.Context()))
		cluster.Kubectl(t, kindcluster.ReleaseNamespace, "delete", "pods", "--selector=svc=webhook-service")
		cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
	})

	t.Run("with the toggle off a static namespace's function starts and a tenant's is not served", func(t *testing.T) {
		cluster.Upgrade(t, map[string]string{
			"multitenant.enabled": "false", "storagesvc.archivePruner.enabled": "true", "storagesvc.archivePruner.interval": "1",
		})
		started := time.Now()
		// The engine alone does not know a kept pod, so that must go by itself.
		function.requireNewPod(t)
		// The engine's pruner would make its first pass a minute after its start, and spare only younger archives.
		time.Sleep(time.Until(started.Add(time.Minute + 2*time.Second)))
		answer, err := cluster.Call(t.Context(), tenant.path)
		require.NoError(t, err)
		assert.Equal(t, http.StatusNotFound, answer.Status)
		assert.Equal(t, key, releaseSecret(t, masterSecret).Data)
	})

	t.Run("with it on again both start from their archives", func(t *testing.T) {
		function.requireColdStart(t)
		tenant.requireColdStart(t)
		assert.Equal(t, key, releaseSecret(t, masterSecret).Data)
	})
}

// UPGRADE_FROM names another version than the engine's, whose images the cluster must be able to pull.
func TestReleaseReplacesTheOfficialChart(t *testing.T) {
	official := kindcluster.Shared(nil)
	official.Chart = upstream.Find(t, cmp.Or(os.Getenv("UPGRADE_FROM"), "v1.27.0")).Chart
	official.Values["analytics"] = "false"
	delete(official.Values, "multitenant.enabled")

	cluster.WithoutShared(t)
	// The official chart must make its own, which nothing marks to be kept.
	cluster.Kubectl(t, official.Namespace, "delete", "secrets", masterSecret, certificateSecret)
	cluster.Install(t, official)
	function := deployStoredFunction(t, kindcluster.StaticNamespace, "official")
	before := []corev1.Secret{releaseSecret(t, masterSecret), releaseSecret(t, certificateSecret)}

	require.NoError(t, cluster.EnsureShared(t))
	function.requireColdStart(t)
	for _, secret := range before {
		// The chart v1.22.0 has no master key.
		if secret.Name != "" {
			assert.Equal(t, secret.Data, releaseSecret(t, secret.Name).Data, secret.Name)
		}
	}
	requireFiveSteps(t, official.Namespace, "after-official")
}
