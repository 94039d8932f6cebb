package lifecycle

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/internal/pruner"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

func startPruner(t *testing.T, account string, flags ...string) *controlplane.Process {
	t.Helper()
	program, err := controlplane.Binary()
	require.NoError(t, err)
	kubeconfig, err := rig.TokenKubeconfig(t.Context(), rig.Release.Namespace, account)
	require.NoError(t, err)
	process, err := rig.StartProcess(program, append([]string{"prune", "--interval=1s", "--kubeconfig=" + kubeconfig}, flags...), nil)
	require.NoError(t, err)
	t.Cleanup(process.Kill)
	return process
}

func TestThePrunerReadsEveryPageOfPackagesWithItsOwnAccount(t *testing.T) {
	const namespace = "never-labelled"
	rig.Create(t, &corev1.Namespace{ObjectMeta: tenants.Named("", namespace)})
	var archives []string
	for i := range 60 {
		id := fmt.Sprintf("%s/_tenant_/%s/%08d-aaaa-4bbb-8ccc-0123456789ab", pruner.LocalDirectory, namespace, i)
		archives = append(archives, id)
		if i > 0 {
			rig.Create(t, &fissionv1.Package{ObjectMeta: tenants.Named(namespace, fmt.Sprint("package-", i)), Spec: fissionv1.PackageSpec{
				Environment: fissionv1.EnvironmentReference{Namespace: namespace, Name: "node"},
				Deployment:  fissionv1.Archive{Type: fissionv1.ArchiveTypeUrl, URL: "http://storagesvc.fission/v1/archive?id=" + url.QueryEscape(id)},
			}})
		}
	}
	var mutex sync.Mutex
	var deleted []string
	storage := httptest.NewServer(http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		if request.Method == http.MethodDelete {
			deleted = append(deleted, request.URL.Query().Get("id"))
		}
		_ = json.NewEncoder(writer).Encode(slices.DeleteFunc(slices.Clone(archives), func(id string) bool { return slices.Contains(deleted, id) }))
	}))
	defer storage.Close()
	runUntil := func(message, account string, flags ...string) []string {
		process := startPruner(t, account, append(flags, "--storage-url="+storage.URL)...)
		eventually(t, func(c *assert.CollectT) {
			require.GreaterOrEqual(c, strings.Count(process.Logs(), message), 2, process.Logs())
		})
		require.NoError(t, process.Stop())
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Clone(deleted)
	}

	require.Empty(t, runUntil("is forbidden", "fission-storagesvc"), "an account that may not list Packages")
	require.Empty(t, runUntil("would delete archive", "fission-archive-pruner", "--dry-run"))
	require.Equal(t, archives[:1], runUntil("pass complete", "fission-archive-pruner"))
}

func TestBadFlagsStopThePrunerWithTheirCause(t *testing.T) {
	for flag, cause := range map[string]string{"--interval=0s": "--interval is 0s", "--storage-url=storagesvc": `--storage-url: "storagesvc" is not`} {
		process := startPruner(t, "fission-archive-pruner", "--storage-url=http://127.0.0.1", flag)
		require.Error(t, process.Wait())
		require.Contains(t, process.Logs(), cause)
	}
}
