//go:build e2e

package kind

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

var readmeInstall = regexp.MustCompile("(?s)\n## Install\n.*?```sh\n(.*?)```\\s+The last line prints `(.+?)`")

// readmeLinesCallAFunction needs a cluster with no release, and leaves it so. It changes one word of the lines, the name of
// kind's context. On the offline cluster the Node.js image is the stand-in from ci/offline/node-env.
func readmeLinesCallAFunction(t *testing.T) {
	readme, err := os.ReadFile(filepath.Join(tool.Root(), "README.md"))
	require.NoError(t, err)
	match := readmeInstall.FindStringSubmatch(string(readme))
	require.NotNil(t, match, "the README's install section has no lines, or does not say what they print")
	lines, answer := strings.Replace(match[1], "CONTEXT=kind-kind\n", "CONTEXT="+live.Context+"\n", 1), match[2]
	require.NotEqual(t, match[1], lines, "the lines must not reach another cluster")
	fission, err := tool.Path("fission")
	require.NoError(t, err)

	// The README's reader has a cluster that has never held Fission, and its release has another name than the shared one.
	removeEveryTrace := func() {
		cluster.Kubectl(t, "", "delete", "customresourcedefinitions", "--selector=group=fission.io")
		cluster.Kubectl(t, "", "delete", "namespaces", kindcluster.ReleaseNamespace, "shop", "--ignore-not-found")
	}
	removeEveryTrace()
	t.Cleanup(func() {
		// Without the watcher, the function's pods would keep their namespace for six minutes.
		cluster.Kubectl(t, "", "delete", "namespace", "shop", "--ignore-not-found")
		cluster.Uninstall(t, kindcluster.Release{Name: "fission-all", Namespace: kindcluster.ReleaseNamespace})
		removeEveryTrace()
	})

	output := runLines(t, tool.Root(), lines, "PATH="+filepath.Dir(fission)+string(os.PathListSeparator)+os.Getenv("PATH"), "REGISTRY=", "MAKEFLAGS=")
	require.Contains(t, output, "\n"+answer+"\n")

	followTheManual(t, match[1])
}

// runLines runs a script that must succeed, ends what it has left running, and returns its output.
func runLines(t *testing.T, folder, lines string, environment ...string) string {
	t.Helper()
	// A pipe would stay open for as long as a port-forward that the lines leave running.
	log, err := os.Create(filepath.Join(t.TempDir(), "output"))
	require.NoError(t, err)
	defer log.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 2*await.Patience)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-e", "-c", lines)
	shell.Dir, shell.Stdout, shell.Stderr, shell.Env = folder, log, log, append(os.Environ(), environment...)
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, shell.Start())
	exit := shell.Wait()
	// This fails only if nothing is left to end.
	_ = syscall.Kill(-shell.Process.Pid, syscall.SIGKILL)

	output, err := os.ReadFile(log.Name())
	require.NoError(t, err)
	t.Logf("\n%s", output)
	require.NoError(t, exit)
	return string(output)
}
