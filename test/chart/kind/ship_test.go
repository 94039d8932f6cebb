//go:build e2e

package kind

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/cli/deploy"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// nswatcher runs one of the program's own commands, which must succeed or fail as told, and print the text.
func (w *workstation) nswatcher(line string, succeeds bool, text string) string {
	w.t.Helper()
	command := w.command("")
	command.Args = append(command.Args[:1], strings.Fields(line)...)
	output, err := command.CombinedOutput()
	assert.Equal(w.t, succeeds, err == nil, "%s\n%s", line, output)
	assert.Contains(w.t, string(output), text, line)
	return string(output)
}

// answers asks once, because the command before it has said that this version serves.
func answers(t *testing.T, path, text string) {
	t.Helper()
	_, err := cluster.Expect(t.Context(), path, text)
	assert.NoError(t, err)
}

func TestShipWaitsForTheVerdictAndGoesBack(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "ship")
	w, path := hire(t, tenant, "edit"), "/"+tenant+"/orders"
	source := func(script string) { w.write("source.zip", zipped(t, map[string][]byte{"main.sh": []byte(script)})) }
	w.works("environment create --name shell --poolsize 2 --graceperiod 5 --image " + live.RuntimeImage + " --builder " + live.BuilderImage)
	source("echo one @BUILT@")
	w.works("function create --name orders --env shell --src source.zip --entrypoint main.sh --method GET --method POST --url "+path,
		"orders: version 1 serves\n  GET,POST "+path+"\n")
	cluster.WaitForAnswer(t, path, "one built")
	callers := cluster.Steady(path)
	defer callers.Stop()

	source("echo two @BUILT@")
	w.works("function update --name orders --src source.zip", "orders: version")
	cluster.WaitForAnswer(t, path, "two built")
	w.fails("function update --name orders --secret absent", "Secret absent does not exist")
	cluster.Create(t, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: "absent"}})
	assert.Regexp(t, `orders: version \d+ failed: .*; version \d+ serves`, w.fails("function update --name orders --entrypoint wrong.sh", "wrong.sh"))
	w.works("function update --name orders --fntimeout 50", "failed earlier")
	w.fails("function update --name orders --entrypoint main.sh --buildcmd /bin/false", "\n  | ")

	var history deploy.History
	require.NoError(t, json.Unmarshal([]byte(hire(t, tenant, "view").nswatcher("history orders -o json", true, "")), &history))
	require.Greater(t, len(history.Versions), 4)
	assert.Equal(t, []any{"failed", false}, []any{string(history.Versions[0].Outcome), history.Versions[0].Serves})
	assert.Regexp(t, `(?m)^\d+ +yes +\S+Z +\w+.* good `, w.nswatcher("history orders", true, "VERSION"))

	w.nswatcher("rollback orders 99", false, "there is no version 99")
	w.nswatcher("rollback nothing", false, "there is no function nothing in "+tenant)
	w.nswatcher("rollback orders 1", true, "serves, which is a rollback to version 1")
	cluster.WaitForAnswer(t, path, "one built")
	w.works("function update --name orders --fntimeout 40", "which is a rollback to version 1")
	answers(t, path, "one built")

	source("echo three @BUILT@")
	w.works("function update --name orders --src source.zip --buildcmd build")
	cluster.WaitForAnswer(t, path, "three built")
	w.nswatcher("rollback orders", true, "which is a rollback to version")
	cluster.WaitForAnswer(t, path, "two built")
	w.nswatcher("rollback orders latest", true, "serves\n")
	cluster.WaitForAnswer(t, path, "three built")

	// Ready code ends a failed build, and a build of no source does no harm.
	w.fails("function update --name orders --buildcmd /bin/false", "failed")
	w.write("ready.sh", []byte("echo ready"))
	w.works("function update --name orders --code ready.sh")
	cluster.WaitForAnswer(t, path, "ready")
	w.works("package create --name ready --env shell --code ready.sh")
	w.works("function update --name orders --pkg ready")
	w.works("package update --name ready --buildcmd make", "orders: version")
	assert.Empty(t, callers.Stop().Failures())
}

func TestShipSpecsTwiceWithAQuickBuild(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "twice")
	w := hire(t, tenant, "edit")
	w.write("main.sh", nil)
	w.write("other.sh", nil)
	w.works("spec init")
	w.works("environment create --spec --name shell --poolsize 1 --graceperiod 1 --image " + live.RuntimeImage + " --builder " + live.BuilderImage)
	w.works("function create --spec --name built --env shell --entrypoint main.sh --src *.sh")
	w.works("route create --spec --name built --function built --url /${NAMESPACE}/built")
	for _, word := range []string{"first", "second"} {
		w.write("main.sh", []byte("echo "+word+" @BUILT@"))
		for range 2 {
			w.works("spec apply --wait", " serves\n  GET /"+tenant+"/built\n")
		}
		cluster.WaitForAnswer(t, "/"+tenant+"/built", word+" built")
	}
	w.nswatcher("rollback built", true, "rollback to version")
	require.NoError(t, os.Chtimes(filepath.Join(w.folder, "other.sh"), time.Time{}, time.Now().Add(-time.Hour)))
	w.works("spec apply", "to end the rollback, run: nswatcher rollback built latest")
	cluster.WaitForAnswer(t, "/"+tenant+"/built", "first built")
}

func TestShipVariablesAndReadEveryPodsLog(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "variables")
	w, path := hire(t, tenant, "edit"), "/"+tenant+"/own"
	cluster.Create(t, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: "db"}, StringData: map[string]string{"word": "hush"}})
	w.write("own.sh", []byte(`echo "called $HOSTNAME" >&2; sleep 0.3; [ -z "$HTTP_X_END" ] || { echo "last words" >&2; kill 1; }; echo "$STAGE $PASSWORD."`))
	w.works("environment create --name shell --poolsize 0 --graceperiod 1 --image " + live.RuntimeImage)
	w.works("function create --name own --env shell --code own.sh --executortype newdeploy --env-var STAGE=a$$b$(HOME) --env-from-secret db/word:PASSWORD --url " + path)
	cluster.WaitForAnswer(t, path, "a$$b$(HOME) hush.")
	w.fails("function update --name own --env-from-secret absent", "absent")
	w.fails("function create --name unbuilt --env shell --src own.sh", "has no builder")

	followed, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer followed.Close()
	follow := w.command("function log --follow --name own")
	follow.Stdout, follow.Stderr = followed, followed
	require.NoError(t, follow.Start())
	w.works("function update --name own --env-from-secret absent- --env-var STAGE=live --minscale 2 --maxscale 2")
	// The router takes a second pod only while the first is busy.
	pods, callers := map[string]bool{}, cluster.Steady(path, http.MethodGet, http.MethodGet, http.MethodGet)
	defer callers.Stop()
	kindcluster.Eventually(t, "two new pods answer", func() error {
		for _, call := range callers.Calls().Answering("live hush.") {
			pods[call.Pod] = true
		}
		return unless(len(pods) >= 2, "%d have", len(pods))
	})
	callers.Stop()
	for pod := range pods {
		line := "[" + pod + "] called " + pod
		w.await("function log --name own", line)
		kindcluster.Eventually(t, "the log of a later pod is followed", func() error {
			text, _ := os.ReadFile(followed.Name())
			return unless(strings.Contains(string(text), line), "it is %s", text)
		})
	}
	require.NoError(t, follow.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, follow.Wait())

	_, _ = w.try("function test --name own --header X-End:now")
	w.await("function log --name own", "pod gone] last words")
}
