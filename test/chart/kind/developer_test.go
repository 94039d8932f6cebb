//go:build e2e

package kind

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

// workstation is a folder and a kubeconfig, from which someone runs `nswatcher fission`.
type workstation struct {
	t                        *testing.T
	folder, kubeconfig, path string
	// ran has the first two words of each command that was run.
	ran map[string]bool
}

func newWorkstation(t *testing.T, kubeconfig string) *workstation {
	program, err := tool.Path("fission")
	require.NoError(t, err)
	return &workstation{t, t.TempDir(), kubeconfig, filepath.Dir(program), map[string]bool{}}
}

// hire makes an account whose only binding is to a ClusterRole in the namespace, and signs it in with a token.
func hire(t *testing.T, namespace, role string) *workstation {
	meta := metav1.ObjectMeta{Namespace: namespace, Name: role}
	cluster.Create(t, &corev1.ServiceAccount{ObjectMeta: meta}, &rbacv1.RoleBinding{
		ObjectMeta: meta,
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: role}},
	})
	token, err := cluster.Kube.CoreV1().ServiceAccounts(namespace).CreateToken(t.Context(), role, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	require.NoError(t, err)
	config, err := clientcmd.LoadFromFile(cluster.Kubeconfig)
	require.NoError(t, err)
	current := config.Contexts[config.CurrentContext]
	current.Namespace, config.AuthInfos = namespace, map[string]*clientcmdapi.AuthInfo{current.AuthInfo: {Token: token.Status.Token}}
	w := newWorkstation(t, filepath.Join(t.TempDir(), "kubeconfig"))
	require.NoError(t, clientcmd.WriteToFile(*config, w.kubeconfig))
	kindcluster.Eventually(t, "the binding is in force", func() error {
		if output, _ := w.try("function list"); strings.Contains(output, "no rights") {
			return errors.New(output)
		}
		return nil
	})
	return w
}

func (w *workstation) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	w.ran[strings.Join(words[:min(2, len(words))], " ")] = true
	command := exec.CommandContext(w.t.Context(), filepath.Join(tool.Root(), "bin", "nswatcher"), append([]string{"fission"}, words...)...)
	command.Dir, command.Env = w.folder, []string{"KUBECONFIG=" + w.kubeconfig, "PATH=" + w.path, "HOME=" + w.folder}
	return command
}

func (w *workstation) try(line string) (string, error) {
	output, err := w.command(line).CombinedOutput()
	return string(output), err
}

// works runs a command that must succeed and print each text.
func (w *workstation) works(line string, texts ...string) string {
	w.t.Helper()
	output, err := w.try(line)
	assert.NoError(w.t, err, "%s\n%s", line, output)
	for _, text := range texts {
		assert.Contains(w.t, output, text, line)
	}
	return output
}

func (w *workstation) fails(line, reason string) string {
	w.t.Helper()
	output, err := w.try(line)
	assert.Error(w.t, err, "%s\n%s", line, output)
	assert.Contains(w.t, output, reason, line)
	return output
}

func (w *workstation) await(line, text string) {
	w.t.Helper()
	kindcluster.Eventually(w.t, line, func() error {
		if output, err := w.try(line); err != nil || !strings.Contains(output, text) {
			return errors.Join(err, errors.New(output))
		}
		return nil
	})
}

func (w *workstation) write(name string, content []byte) {
	require.NoError(w.t, os.WriteFile(filepath.Join(w.folder, name), content, 0o600))
}

// writeLarge writes large.zip, a function that cannot fit in a Package, and returns it and the function's answer.
func (w *workstation) writeLarge() (archive []byte, answer string) {
	noise := make([]byte, 4<<20)
	_, _ = rand.Read(noise)
	archive = zipped(w.t, map[string][]byte{"noise": noise, "main.sh": []byte(`sha256sum "$(dirname "$0")/noise"`)})
	w.write("large.zip", archive)
	return archive, fmt.Sprintf("%x", sha256.Sum256(noise))
}

func TestDeveloperRunsEveryCommand(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "developer")
	w := hire(t, tenant, "edit")

	w.works("environment create --name shell --version 3 --poolsize 1 --graceperiod 1 --image " + live.RuntimeImage + " --builder " + live.BuilderImage)
	w.write("hello.sh", []byte(`echo noted >&2; echo "<a href='/x'>$REQUEST_METHOD $HTTP_AUTHORIZATION $(cat)"`))
	w.works("function create --name hello --env shell --code hello.sh")
	w.await("function test --name hello --method PUT --body -n --header Authorization:mine", "<a href='/x'>PUT mine -n")
	w.await("function log --name hello", "noted")
	w.works("function pods --name hello", "poolmgr-shell")
	w.works("environment pods --name shell", "poolmgr-shell")
	w.works("function describe --name hello", "poolmgr-shell")
	w.works("function get --name hello", "echo noted")
	w.works("httptrigger create --name hello --function hello --url /" + tenant + "/first")
	w.works("httptrigger update --name hello --url /" + tenant + "/second")
	cluster.WaitForAnswer(t, "/"+tenant+"/second", "GET")

	w.fails("function create --name greedy --env shell --code hello.sh --url /greedy", "write /"+tenant+"/greedy")
	assert.NotContains(t, w.works("function list -A", "hello")+w.works("package list", "hello"), "greedy")

	archive, answer := w.writeLarge()
	w.works("package create --name large --env shell --deployarchive large.zip")
	w.works("function create --name large --pkg large --entrypoint main.sh")
	w.await("function test --name large", answer)
	assert.True(t, string(archive) == w.works("package getdeploy --name large"), "the archive comes back whole")
	w.works("package update --name large --deployarchive large.zip")
	id := regexp.MustCompile(`\S+/_tenant_/` + tenant + `/\S+`).FindString(w.works("archive upload --name large.zip"))
	w.works("archive list", id)
	w.works("archive get-url --id "+id, "URL: http://127.0.0.1")
	w.works("archive download --output copy.zip --id " + id)
	w.works("archive delete --id " + id)

	w.fails("package create --name source --env shell --sourcearchive large.zip --buildcmd /bin/false", "source: the build failed")
	w.works("package getsrc --name source --output source.zip")
	w.works("package info --name source", "failed")
	for _, line := range []string{
		"package rebuild --no-wait --name source", "environment get --name shell", "environment list", "function getmeta --name hello", "function tools",
		"function update --name hello --fntimeout 30", "httptrigger get --name hello", "httptrigger list",
		"function run-container --no-wait --name box --port 8888 --graceperiod 1 --image " + live.RuntimeImage, "function update-container --no-wait --name box --maxscale 2",
		"timetrigger create --name daily --function hello --cron @daily", "timetrigger update --name daily --cron @weekly",
		"timetrigger list", "timetrigger showschedule --cron @daily",
		"watch create --name jobs --function hello --type job", "watch list",
		"mqtrigger create --name orders --function hello --topic orders", "mqtrigger update --name orders --topic others", "mqtrigger list",
		"httptrigger create --name split --function hello --weight 99 --function large --weight 1 --url /" + tenant + "/split",
		"canary create --name slowly --httptrigger split --oldfunction hello --newfunction large", "canary get --name slowly",
		"canary update --name slowly --increment-step 5", "canary list", "support dump", "completion bash",
	} {
		w.works(line)
	}
	assert.Equal(t, 2, strings.Count(w.works("version"), "v1.27.0"), "the client's version and the server's")
	for _, object := range []string{"canary slowly", "mqtrigger orders", "watch jobs", "timetrigger daily", "httptrigger hello", "function hello", "package source"} {
		kind, name, _ := strings.Cut(object, " ")
		w.fails(kind+" wait --for condition=Never --timeout 500ms --name "+name, "deadline")
		w.works(kind + " delete --name " + name)
	}
	w.works("environment update --name shell --poolsize 2")
	w.fails("environment delete --name shell", "used by")
	w.works("function delete --name large")
	w.works("environment delete --name shell")

	for _, line := range []string{"tenant list", "tenant status -n " + tenant} {
		w.fails(line, "forbidden")
	}
	w.fails("tenant enable -n "+tenant, "kubectl label namespace "+tenant+" --overwrite fission.io/managed=true")
	w.fails("tenant disable --force -n "+tenant, "kubectl label namespace "+tenant+" fission.io/managed-")
	output, _ := w.try("check")
	assert.Contains(t, output, "failed to get executor deployment")
	output, _ = w.try("token create --username a --password b")
	assert.Contains(t, strings.ToLower(output), "authentication")
	w.works("function run-local --help")

	manual, err := os.ReadFile(filepath.Join(tool.Root(), "docs", "reference", "commands.md"))
	require.NoError(t, err)
	commands := regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z]`)
	groups := commands.FindAllStringSubmatch(w.works("--help"), -1)
	require.Greater(t, len(groups), 10)
	for _, group := range groups {
		rows := strings.Join(regexp.MustCompile("(?m)^\\| `"+group[1]+"` .*$").FindAllString(string(manual), -1), "\n")
		assert.NotEmpty(t, rows, "docs/reference/commands.md has no row for %s", group[1])
		if group[1] == "completion" {
			continue
		}
		for _, command := range commands.FindAllStringSubmatch(w.works(group[1]+" --help"), -1) {
			assert.Contains(t, rows, "`"+command[1]+"`", "docs/reference/commands.md lacks a command of %s", group[1])
			assert.True(t, group[1] == "spec" || w.ran[group[1]+" "+command[1]], "%s %s was not run", group[1], command[1])
		}
	}
}

func TestDeveloperAppliesSpecs(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "specs")
	w := hire(t, tenant, "edit")
	_, answer := w.writeLarge()
	w.write("main.sh", []byte("echo first @BUILT@"))
	w.write("other.sh", nil)
	w.works("spec init")
	w.works("environment create --spec --name shell --version 3 --poolsize 1 --graceperiod 1 --buildcmd build --image " + live.RuntimeImage + " --builder " + live.BuilderImage)
	w.works("function create --spec --name built --env shell --entrypoint main.sh --src *.sh")
	w.works("function create --spec --name large --env shell --entrypoint main.sh --deploy large.zip")
	w.works("route create --spec --name built --function built --url /" + tenant + "/built")
	w.works("spec validate")
	w.works("spec apply --wait")
	cluster.WaitForAnswer(t, "/"+tenant+"/built", "first built")
	w.await("function test --name large", answer)
	w.works("spec list", "built", "large")

	require.NoError(t, os.Remove(filepath.Join(w.folder, "specs", "route-built.yaml")))
	w.write("main.sh", []byte("echo changed @BUILT@"))
	w.works("spec apply --delete --wait", "1 HTTPTrigger deleted", "built: version 2 serves", "large: version 1 serves")
	w.await("function test --name built", "changed built")

	watch := w.command("spec apply --watch")
	log, err := os.Create(filepath.Join(t.TempDir(), "watch"))
	require.NoError(t, err)
	watch.Stdout, watch.Stderr = log, log
	require.NoError(t, watch.Start())
	t.Cleanup(func() { _ = errors.Join(watch.Process.Signal(syscall.SIGTERM), log.Close()) })
	kindcluster.Eventually(t, "the CLI watches the files", func() error {
		if text, _ := os.ReadFile(log.Name()); !strings.Contains(string(text), "Watching files") {
			return errors.New(string(text))
		}
		return nil
	})
	w.write("main.sh", []byte("echo second @BUILT@"))
	w.await("function test --name built", "second built")
	require.NoError(t, watch.Process.Signal(syscall.SIGTERM))
	_ = watch.Wait()

	w.works("spec destroy")
	assert.NotContains(t, w.works("function list"), "built")
}

func TestDeveloperStaysInTheTenant(t *testing.T) {
	t.Parallel()
	tenant, neighbour := cluster.Tenant(t, "inside"), cluster.Tenant(t, "beside")
	administrator := newWorkstation(t, cluster.Kubeconfig)
	administrator.writeLarge()
	administrator.works("package create --name theirs --env shell --deployarchive large.zip --kube-context " + live.Context + " -n " + neighbour)
	var uploaded fissionv1.Package
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: neighbour, Name: "theirs"}, &uploaded))
	assert.Regexp(t, `^http://storagesvc\.fission/v1/archive\?id=.*_tenant_%2F`+neighbour+"%2F", uploaded.Spec.Deployment.URL)
	id := regexp.MustCompile(`\S+/_tenant_/\S+`).FindString(administrator.works("archive list -n " + neighbour))
	require.Contains(t, id, neighbour)

	w := hire(t, tenant, "edit")
	assert.NotContains(t, w.works("archive list")+w.works("package list -A"), neighbour)
	w.fails("archive download --output theirs.zip --id "+id, "404")
	w.fails("archive delete --id "+id, "404")
	w.works("spec init")
	w.works("environment create --spec --name shell --image none -n " + tenant)
	administrator.folder = w.folder

	viewer := hire(t, tenant, "view")
	viewer.writeLarge()
	for _, output := range []string{
		w.fails("function list -n "+neighbour, "kubectl -n "+neighbour+" create rolebinding"),
		hire(t, cluster.Namespace(t, "plain"), "edit").fails("function list", "fission.io/managed=true"),
		viewer.fails("archive upload --name large.zip", "--clusterrole=edit"),
		viewer.fails("environment create --name shell --version 3 --poolsize 1 --image none", "--clusterrole=edit"),
	} {
		assert.Equal(t, 1, strings.Count(output, "\n"), output)
	}
	administrator.fails("spec apply -n "+neighbour, "would change an object in "+tenant)
}
