//go:build e2e

package kind

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

// runBackupScript runs one of the scripts in examples/backup as an administrator would.
func runBackupScript(t *testing.T, name string, arguments ...string) {
	t.Helper()
	kubectl, err := tool.Path("kubectl")
	require.NoError(t, err)
	script := exec.CommandContext(t.Context(), filepath.Join(tool.Root(), "examples", "backup", name), arguments...)
	script.Env = append(os.Environ(), "BACKUP_IMAGE="+live.RuntimeImage, "PATH="+filepath.Dir(kubectl)+":"+os.Getenv("PATH"))
	output, err := script.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// fillForBackup gives a tenant a builder, a Secret, a timer, and a function whose code is in storage alone. It returns that archive's URL.
func fillForBackup(t *testing.T, namespace string) string {
	built := fromSource(t, namespace, "built")
	cluster.Create(t, built.Objects()...)
	awaitBuild(t, built)
	stored := live.NewFunction(namespace, "stored", kindcluster.Poolmgr, "")
	stored.Package.Spec.Deployment = built.Package.Spec.Deployment
	reader := live.NewFunction(namespace, "reader", kindcluster.Newdeploy, "cat /secrets/"+namespace+"/db/uid")
	reader.Function.Spec.Secrets = []fissionv1.SecretReference{{Namespace: namespace, Name: "db"}}
	cluster.Create(t, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "db"}, StringData: map[string]string{"uid": "kept"}})
	cluster.Create(t, append(stored.Objects(), reader.Objects()...)...)
	ticked := live.NewFunction(namespace, "ticked", kindcluster.Container, "echo tick")
	cluster.Create(t, ticked.Function, &fissionv1.TimeTrigger{ObjectMeta: ticked.Function.ObjectMeta, Spec: fissionv1.TimeTriggerSpec{
		Cron: "@every 2s", FunctionReference: ticked.Trigger.Spec.FunctionReference,
	}})
	cluster.WaitForAnswer(t, stored.Path(), "built")
	return built.Package.Spec.Deployment.URL
}

// requireRestored checks the routes, the builds and the trigger of what fillForBackup made.
func requireRestored(t *testing.T, namespace string) {
	for name, answer := range map[string]string{"stored": "built", "built": "built", "reader": "kept"} {
		cluster.WaitForAnswer(t, "/"+namespace+"/"+name, answer)
	}
	later := fromSource(t, namespace, "later")
	later.Package.Spec.Environment.Name = "built"
	cluster.Create(t, later.Package)
	awaitBuild(t, later)
	kindcluster.Eventually(t, "the timer has run", func() error {
		reason := cluster.Kubectl(t, namespace, "get", "timetrigger/ticked", `--output=jsonpath={.status.conditions[?(@.type=="LastRun")].reason}`)
		return unless(reason == "Succeeded", "its last run is %q", reason)
	})
}

func TestABackupBringsADeletedTenantBack(t *testing.T) {
	t.Parallel()
	namespace, folder := cluster.Tenant(t, "saved"), filepath.Join(t.TempDir(), "a backup")
	archive, err := url.Parse(fillForBackup(t, namespace))
	require.NoError(t, err)
	cluster.Kubectl(t, namespace, "annotate", "resourcequota", "fission-default", "fission.io/room=pods=1234")
	runBackupScript(t, "backup.sh", folder, namespace)

	cluster.Kubectl(t, namespace, "delete", "namespace", namespace, "--timeout=3m")
	cluster.CLI(t, "archive", "delete", "--id", archive.Query().Get("id"))
	runBackupScript(t, "restore.sh", folder)
	requireRestored(t, namespace)
	assert.Equal(t, "1234", cluster.Kubectl(t, namespace, "get", "resourcequota", "fission-default", "--output=jsonpath={.spec.hard.pods}"))
	runBackupScript(t, "restore.sh", folder)
}
