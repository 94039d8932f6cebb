//go:build e2e

package kind

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/digest"
	record "example.com/fission-multitenant/internal/engine/stored"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
)

// The steps are those of docs/guides/administrators/backup.md. The API-server tests restart the pruner between them.
func TestADeletedNamespaceIsRestoredAndItsArchivesAreDeletedOnPurpose(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "mistake")
	built := fromSource(t, tenant, "built")
	cluster.Create(t, built.Environment, built.Package)
	awaitBuild(t, built)
	// This Package has no source, so no new build can stand in for the stored archive.
	stored := live.NewFunction(tenant, "stored", kindcluster.Poolmgr, "")
	stored.Package.Spec.Deployment = built.Package.Spec.Deployment
	cluster.Create(t, stored.Objects()...)
	cluster.Kubectl(t, tenant, "delete", "package/built", "environment/built")
	backup := filepath.Join(t.TempDir(), "backup.yaml")
	require.NoError(t, os.WriteFile(backup, []byte(cluster.Kubectl(t, tenant, "get", "environments,packages,functions,httptriggers", "--output=yaml")), 0o600))

	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant}}
	require.NoError(t, cluster.Client.Delete(t.Context(), namespace))
	kindcluster.Eventually(t, "the namespace is gone", func() error { return absent(namespace) })
	cluster.Kubectl(t, "", "create", "namespace", tenant)
	cluster.Label(t, tenant)
	cluster.WaitReady(t, tenant)

	successor := team{t, tenant, cluster.Client}
	successor.withBuilder()
	own := successor.submit("own", "true"+makeOutput)
	successor.buildLog(own, fissionv1.BuildStatusSucceeded)
	assert.Contains(t, successor.download(tenant, own.Spec.Deployment.URL), "200 OK")
	assert.Contains(t, successor.download(tenant, stored.Package.Spec.Deployment.URL), "404 Not Found")
	listing := successor.download(tenant, "http://storagesvc.fission/v1/archive")
	assert.Equal(t, 1, strings.Count(listing, "_tenant_"), listing)
	formerOwner := team{t, cluster.Tenant(t, "former"), cluster.Client}
	formerOwner.withBuilder()
	assert.Contains(t, formerOwner.download(tenant, own.Spec.Deployment.URL), "403 Forbidden")
	cluster.Kubectl(t, tenant, "delete", "package/own", "environment/shell")

	cluster.Kubectl(t, "", "annotate", "namespace", tenant, "fission.io/restore-archives=true")
	cluster.Kubectl(t, tenant, "create", "--filename="+backup)
	cluster.WaitForAnswer(t, stored.Path(), "built")

	archives := func() []string {
		return regexp.MustCompile(`\S*_tenant_/`+tenant+`/\S+`).FindAllString(cluster.CLI(t, "archive", "list"), -1)
	}
	ids := archives()
	require.Len(t, ids, 2)
	for _, id := range ids {
		cluster.CLI(t, "archive", "delete", "--id", id)
	}
	require.Empty(t, archives())
}

// download asks storage from the team's builder with some namespace's key, and returns the answer with its head.
func (t team) download(keyOf, address string) string {
	t.awaitInBuilder("echo started", "started")
	keys := keySecret(keyOf)
	require.NoError(t, refresh(keys))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	require.NoError(t, err)
	request.Header.Set(hmac.HeaderNamespace, keyOf)
	digest.Sign(request, hmac.DecodeKeyFromEnv(string(keys.Data["storageKey"])), fmt.Sprintf("%x", sha256.Sum256(nil)))
	// A new pod is let into storage a moment after it has started.
	const script = `for try in 1 2 3 4 5 6 7 8 9; do wget -S -O - "$@" >/packages/.got 2>&1; grep -q HTTP/1 /packages/.got && break; sleep 2; done; strings /packages/.got`
	arguments := []string{"exec", cluster.Pods(t, t.namespace, "owner=buildermgr")[0].Name, "--container=builder", "--", "sh", "-c", script, "sh"}
	for name := range request.Header {
		arguments = append(arguments, "--header", name+": "+request.Header.Get(name))
	}
	return cluster.Kubectl(t, t.namespace, append(arguments, address)...)
}

func TestTheStorageQuotaCountsBuildsAndLocksOutNoTeamThatDeploysOften(parent *testing.T) {
	t := newTeam(parent, "hoard")
	require.NoError(t, label.Set(t.Context(), cluster.Client, t.namespace, "fission.io/profile="+kindcluster.TightProfile))
	t.withBuilder()
	making := func(kibibytes int) string {
		return fmt.Sprintf(`true%s; head -c %d /dev/urandom >"$DEPLOY_PKG/data"`, makeOutput, kibibytes<<10)
	}
	kept, often := t.submit("kept", making(900)), t.submit("often", making(900))
	t.buildLog(kept, fissionv1.BuildStatusSucceeded)
	t.buildLog(often, fissionv1.BuildStatusSucceeded)
	for round := range 3 {
		t.resubmit(often, making(901+round))
		t.buildLog(often, fissionv1.BuildStatusSucceeded)
	}

	t.resubmit(often, making(2048))
	assert.Contains(t, t.buildLog(often, fissionv1.BuildStatusFailed), "is 3.00 MiB, of which 1.76 MiB are in use, and this archive has 2.00 MiB")
	for _, pkg := range []*fissionv1.Package{kept, often} {
		assert.True(t, strings.Contains(t.download(t.namespace, pkg.Spec.Deployment.URL), "200 OK"), "the archive of %s is lost", pkg.Name)
	}
	t.awaitInBuilder("ls /packages", "")
	kindcluster.Eventually(t, "the record has three archives", func() error {
		all, err := record.Read(t.Context(), cluster.Client, kindcluster.ReleaseNamespace)
		require.NoError(t, err)
		usage := all[t.namespace]
		return unless(usage.Archives == 3 && usage.Bytes/(100<<10) == 27, "it has %+v", usage)
	})
}
