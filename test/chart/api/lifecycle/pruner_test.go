package lifecycle

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/archives/pruner"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

func startPruner(t *testing.T, account string, flags ...string) *controlplane.Process {
	t.Helper()
	program, err := controlplane.Binary()
	require.NoError(t, err)
	kubeconfig, err := rig.TokenKubeconfig(t.Context(), rig.Release.Namespace, account)
	require.NoError(t, err)
	process, err := rig.StartProcess(program, append([]string{"archives", "--address=127.0.0.1:0", "--interval=1s", "--namespace=" + rig.Release.Namespace, "--kubeconfig=" + kubeconfig}, flags...), nil)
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
		if request.URL.Query().Has("id") {
			return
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

// awaitDeleted waits until the pruner has deleted just these archives, and sees that two more passes delete no other.
func (s *archiveStore) awaitDeleted(t *testing.T, process *controlplane.Process, ids []string) {
	eventually(t, func(c *await.Attempt) {
		require.GreaterOrEqual(c, strings.Count(process.Logs(), "deleted archive"), len(ids), process.Logs())
	})
	require.ElementsMatch(t, ids, s.deletedAfter(t, process, "pass complete", strings.Count(process.Logs(), "pass complete")))
}

func TestThePrunerReadsEveryPageOfPackagesWithItsOwnAccount(t *testing.T) {
	storage := newArchiveStore(t, "never-labelled", 0, 60)
	storage.createPackages(t, storage.archives[1:])
	runUntil := func(message, account string, flags ...string) []string {
		process := startPruner(t, account, append(flags, "--retention=0", "--storage-url="+storage.URL)...)
		defer func() { require.NoError(t, process.Stop()) }()
		return storage.deletedAfter(t, process, message, 0)
	}

	require.Empty(t, runUntil("is forbidden", "fission-timer"), "an account that may not list Packages")
	require.Empty(t, runUntil("would delete archive", "fission-storagesvc", "--dry-run"))
	process := startPruner(t, "fission-storagesvc", "--retention=0", "--storage-url="+storage.URL)
	storage.awaitDeleted(t, process, storage.archives[:1])
}

func TestADeletedNamespaceIsRestoredWithItsArchivesAfterThePrunerHasRestarted(t *testing.T) {
	storage := newArchiveStore(t, "restored", 100, 3)
	storage.createPackages(t, storage.archives)
	start := func(flags ...string) *controlplane.Process {
		return startPruner(t, "fission-storagesvc", append(flags, "--storage-url="+storage.URL)...)
	}
	requireAllKept := func(process *controlplane.Process) {
		require.Empty(t, storage.deletedAfter(t, process, "pass complete", strings.Count(process.Logs(), "pass complete")+1))
	}
	process := start()
	requireAllKept(process)

	// These are the steps of the namespace controller, which does not run here.
	namespace := &corev1.Namespace{ObjectMeta: tenants.Named("", storage.namespace)}
	require.NoError(t, rig.Client.Delete(t.Context(), namespace))
	require.NoError(t, rig.Client.DeleteAllOf(t.Context(), &fissionv1.Package{}, client.InNamespace(storage.namespace)))
	read(t, namespace).Spec.Finalizers = nil
	require.NoError(t, rig.Client.SubResource("finalize").Update(t.Context(), namespace))
	awaitGone(t, namespace)
	requireAllKept(process)
	require.Equal(t, 3, strings.Count(process.Logs(), "no Package names archive"), process.Logs())

	process.Kill()
	process = start()
	requireAllKept(process)
	rig.Create(t, &corev1.Namespace{ObjectMeta: tenants.Named("", storage.namespace)})
	storage.createPackages(t, storage.archives[1:])
	requireAllKept(process)
	require.NotContains(t, process.Logs(), "no Package names archive", "the restart began the retention time again")

	// The archive that was left out of the restore goes when its time is up.
	process.Kill()
	storage.awaitDeleted(t, start("--retention=2s"), storage.archives[:1])
}

func TestThePrunersRecordOfTooManyArchivesFitsItsConfigMap(t *testing.T) {
	storage := newArchiveStore(t, "littered", 1000, 25_000)
	process := startPruner(t, "fission-storagesvc", "--interval=1h", "--storage-url="+storage.URL)
	eventually(t, func(c *await.Attempt) { require.True(c, strings.Contains(process.Logs(), "pass complete")) })
	stored := read(t, &corev1.ConfigMap{ObjectMeta: tenants.Named(rig.Release.Namespace, pruner.RecordName)})
	require.Equal(t, 20_000, strings.Count(stored.Data["record.json"], "0123456789ab"))
}

func TestBadFlagsStopThePrunerWithTheirCause(t *testing.T) {
	for flag, cause := range map[string]string{
		"--interval=0s":            "--interval is 0s",
		"--storage-url=storagesvc": `--storage-url: "storagesvc" is not`,
		"--retention=-1h":          "--retention is -1h",
		"--namespace=":             "--namespace is empty",
	} {
		process := startPruner(t, "fission-storagesvc", "--storage-url=http://127.0.0.1", flag)
		require.Error(t, process.Wait())
		require.Contains(t, process.Logs(), cause)
	}
}
