package lifecycle

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/internal/pruner"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/render"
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

// archiveStore plays the storage service for the archives of one namespace.
type archiveStore struct {
	*httptest.Server
	namespace string
	archives  []string

	mutex   sync.Mutex
	deleted []string
}

// The first digits of the archives' UUIDs must differ between tests, because their Packages stay.
func newArchiveStore(t *testing.T, namespace string, first, count int) *archiveStore {
	s := &archiveStore{namespace: namespace}
	rig.Create(t, &corev1.Namespace{ObjectMeta: tenants.Named("", namespace)})
	for i := range count {
		s.archives = append(s.archives, fmt.Sprintf("%s/_tenant_/%s/%08d-aaaa-4bbb-8ccc-0123456789ab", pruner.LocalDirectory, namespace, first+i))
	}
	s.Server = httptest.NewServer(http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if request.Method == http.MethodDelete {
			s.deleted = append(s.deleted, request.URL.Query().Get("id"))
		}
		_ = json.NewEncoder(writer).Encode(slices.DeleteFunc(slices.Clone(s.archives), func(id string) bool { return slices.Contains(s.deleted, id) }))
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *archiveStore) createPackages(t *testing.T, ids []string) {
	for _, id := range ids {
		rig.Create(t, &fissionv1.Package{ObjectMeta: tenants.Named(s.namespace, path.Base(id)), Spec: fissionv1.PackageSpec{
			Environment: fissionv1.EnvironmentReference{Namespace: s.namespace, Name: "node"},
			Deployment:  fissionv1.Archive{Type: fissionv1.ArchiveTypeUrl, URL: "http://storagesvc.fission/v1/archive?id=" + url.QueryEscape(id)},
		}})
	}
}

// deletedAfter waits until the pruner has logged a message twice more than before, and returns all that it has deleted.
func (s *archiveStore) deletedAfter(t *testing.T, process *controlplane.Process, message string, before int) []string {
	eventually(t, func(c *await.Attempt) {
		require.GreaterOrEqual(c, strings.Count(process.Logs(), message), before+2, process.Logs())
	})
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.deleted)
}

func TestThePrunerReadsEveryPageOfPackagesWithItsOwnAccount(t *testing.T) {
	storage := newArchiveStore(t, "never-labelled", 0, 60)
	storage.createPackages(t, storage.archives[1:])
	runUntil := func(message, account string, flags ...string) []string {
		process := startPruner(t, account, append(flags, "--storage-url="+storage.URL)...)
		defer func() { require.NoError(t, process.Stop()) }()
		return storage.deletedAfter(t, process, message, 0)
	}

	require.Empty(t, runUntil("is forbidden", "fission-storagesvc"), "an account that may not list Packages")
	require.Empty(t, runUntil("would delete archive", "fission-archive-pruner", "--dry-run"))
	require.Equal(t, storage.archives[:1], runUntil("pass complete", "fission-archive-pruner"))
}

func TestThePrunerWaitsForARestoreSaysWhyAndGoesOnWhenTold(t *testing.T) {
	storage := newArchiveStore(t, "restored", 100, 3)
	addresses, err := controlplane.FreeAddresses(2)
	require.NoError(t, err)
	brake := "--brake-address=" + addresses[1]
	process := startPruner(t, "fission-archive-pruner", "--storage-url="+storage.URL, "--metrics-address="+addresses[0], brake)
	deletedAfterTwoPasses := func() []string {
		return storage.deletedAfter(t, process, "pass complete", strings.Count(process.Logs(), "pass complete"))
	}
	command := func(arguments ...string) (string, error) {
		program, err := controlplane.Binary()
		require.NoError(t, err)
		output, err := exec.CommandContext(t.Context(), program, append([]string{"prune"}, append(arguments, brake)...)...).CombinedOutput()
		return string(output), err
	}
	alerts, err := os.ReadFile(filepath.Join(render.ChartPath(), "files", "monitoring", "alerts.yaml"))
	require.NoError(t, err)
	metric := string(regexp.MustCompile(`fission_archive_pruner_\w+`).Find(alerts))
	requireAlertSees := func(count string) {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+addresses[0]+"/metrics", nil)
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.Contains(t, string(text), "\n"+metric+`{reason="most-unnamed"} `+count+"\n")
	}

	require.Empty(t, deletedAfterTwoPasses())
	assert.Contains(t, process.Logs(), "more archives lack a Package than have one")
	requireAlertSees("3")

	storage.createPackages(t, storage.archives[1:])
	require.Empty(t, deletedAfterTwoPasses())
	output, err := command("held")
	require.NoError(t, err, output)
	assert.Equal(t, []string{"NAMESPACE", "REASON", "ARCHIVE", "restored", "most-unnamed", storage.archives[0]}, strings.Fields(output))

	for name, cause := range map[string]string{"misspelt": "no archive of misspelt is held", "_": "no archive of _", "": "a namespace is empty"} {
		output, err = command("release", name)
		require.Error(t, err)
		assert.Contains(t, output, cause)
	}
	requireAlertSees("1")
	output, err = command("release", "restored")
	require.NoError(t, err, output)
	requireAlertSees("0")
	require.Equal(t, storage.archives[:1], deletedAfterTwoPasses())
}

func TestBadFlagsStopThePrunerWithTheirCause(t *testing.T) {
	for flag, cause := range map[string]string{
		"--interval=0s":            "--interval is 0s",
		"--storage-url=storagesvc": `--storage-url: "storagesvc" is not`,
		"--brake-address=:0":       "must be a loopback address",
		"--metrics-address=none":   "--metrics-address: ",
	} {
		process := startPruner(t, "fission-archive-pruner", "--storage-url=http://127.0.0.1", flag)
		require.Error(t, process.Wait())
		require.Contains(t, process.Logs(), cause)
	}
}
