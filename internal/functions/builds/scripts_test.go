package builds

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/await"
)

// bench is a builder's shared folder, in which build.sh runs.
type bench struct {
	*testing.T
	folder string
}

func newBench(t *testing.T) bench { return bench{t, t.TempDir()} }

// build runs a script as the build command of a source, and returns the log.
func (b bench) build(source, seconds, script string) (log string, succeeded bool) {
	wrapper, err := filepath.Abs("build.sh")
	assert.NoError(b, err)
	assert.NoError(b, os.Mkdir(filepath.Join(b.folder, source), 0o700))
	assert.NoError(b, os.WriteFile(filepath.Join(b.folder, source, "make.sh"), []byte(script), 0o600))
	command := exec.Command(shell, wrapper, seconds, "uid", "sh", "make.sh")
	command.Dir = filepath.Join(b.folder, source)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "SRC_PKG=" + command.Dir, "DEPLOY_PKG=" + command.Dir + "-output"}
	output, err := command.Output()
	for line := range bytes.Lines(output) {
		assert.Less(b, len(line), bufio.MaxScanTokenSize, "the builder cannot read this line")
	}
	if failure, failed := errors.AsType[*exec.ExitError](err); failed {
		return fmt.Sprintf("%s%s%v", output, failure.Stderr, err), false
	}
	return string(output), assert.NoError(b, err)
}

func (b bench) files() (names []string) {
	entries, err := os.ReadDir(b.folder)
	require.NoError(b, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestABuildSucceedsWhateverItPrints(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	log, succeeded := b.build("warnings", "0", `yes 'warning: 12345678901234567890' | head -n 3700 >&2; head -c 100000 /dev/zero | tr '\0' x; echo; printf end; touch "$DEPLOY_PKG"`)
	assert.True(t, succeeded, "%.1000s", log)
	assert.Equal(t, 3700, strings.Count(log, "warning: "))
	assert.Equal(t, 100000, strings.Count(log, "x"))
	assert.True(t, strings.HasSuffix(log, "end\n"))

	log, succeeded = b.build("flood", "0", `echo first; head -c 3000000 /dev/zero | tr '\0' x; head -c 1000000 /dev/urandom; echo; echo last; sleep 600 & touch "$DEPLOY_PKG"`)
	assert.True(t, succeeded)
	assert.Less(t, len(log), maxAnswer/2)
	assert.Regexp(t, `(?s)^first\n.*bytes of this log are left out.*\nlast\n$`, fitLog(log))
}

func TestOtherUsersCanReadABuildsOutput(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	log, succeeded := b.build("private", "0", `umask 077; cp -r "$SRC_PKG" "$DEPLOY_PKG"`)
	require.True(t, succeeded, log)
	for path, want := range map[string]os.FileMode{"private-output": 0o755, "private-output/make.sh": 0o644} {
		info, err := os.Stat(filepath.Join(b.folder, path))
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), path)
	}
}

func TestAFailedBuildLeavesNothing(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	for script, want := range map[string]string{
		`mkdir -p "$DEPLOY_PKG/deep"; echo broken >&2; exit 3`: "(?s)^broken\n.*exit status 3",
		`echo idle`: "has put nothing",
		`touch "$DEPLOY_PKG"; echo begun; trap '' TERM; sleep 600`: "(?s)^begun\n.*stopped at its time limit",
	} {
		log, succeeded := b.build("source", "1", script)
		assert.False(t, succeeded)
		assert.Regexp(t, want, log)
		assert.Empty(t, b.files())
	}
}

func TestABuildEndsWhenItIsCalledOff(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	for name, callOff := range map[string]func(){
		"cleaned": func() { require.NoError(t, os.RemoveAll(filepath.Join(b.folder, "cleaned.run"))) },
		"orphan":  func() { b.build("successor", "0", "exit 1") },
	} {
		ended := make(chan string)
		go func() {
			log, _ := b.build(name, "0", `touch "$DEPLOY_PKG" begun; sleep 600`)
			ended <- log
		}()
		require.NoError(t, await.Until(t.Context(), func() error {
			_, err := os.Stat(filepath.Join(b.folder, name, "begun"))
			return err
		}))
		callOff()
		assert.Contains(t, <-ended, "The build was called off.\n", name)
		assert.Empty(t, b.files(), name)
	}
}

func TestNoSecretIsInALog(t *testing.T) {
	folder, mounted := t.TempDir(), filepath.Join(t.TempDir(), "my secret")
	require.NoError(t, os.Mkdir(mounted, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(mounted, "npmrc"), []byte("//registry/:_authToken=token-from-a-mounted-file\r\n"), 0o600))
	// This stands in for the builder, which logs its environment and then runs the command.
	engine := `echo "env: $TOKEN SRC_PKG=a DEPLOY_PKG=b" >&2; echo serving; export SRC_PKG=$0/source DEPLOY_PKG=$0/source-out
		sh "$0/script" 0 uid sh -c 'env; echo "$TOKEN$TOKEN"; cut -d= -f2 "$0/npmrc"' "$1"`
	container := &corev1.Container{
		Command:      []string{shell, "-c", engine, folder, mounted},
		Env:          []corev1.EnvVar{{Name: "PLAIN"}, {Name: "TOKEN", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{}}}},
		EnvFrom:      []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{}}},
		VolumeMounts: []corev1.VolumeMount{{Name: "npm", MountPath: mounted}},
	}
	pod := &corev1.PodSpec{Volumes: []corev1.Volume{{Name: "npm", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{}}}}}
	words := startCommand(pod, container)
	container.Command = words
	require.Equal(t, words, startCommand(pod, container), "a builder gets its scripts once")
	for i := range ownCommand {
		words[i] = strings.NewReplacer("$$", "$", buildScriptPath, filepath.Join(folder, "script")).Replace(words[i])
	}
	command := exec.Command(words[0], words[1:]...)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), `TOKEN=npm_a.*[\&$x`, "PLAIN=no secret at all", "KEY=first-line\nsecond-line"}
	output, _ := command.CombinedOutput()
	for _, secret := range []string{"npm_a", "first-line", "second-line", "token-from"} {
		assert.NotContains(t, string(output), secret)
	}
	for _, line := range []string{"serving", "TOKEN=***", "******", "PLAIN=no secret at all", "PATH=" + os.Getenv("PATH")} {
		assert.Contains(t, strings.Split(string(output), "\n"), line)
	}
}

func TestALogFitsAPackage(t *testing.T) {
	log := fitLog("first" + strings.Repeat("\x01<", maxLog) + withdrawnMark + "last")
	encoded, err := json.Marshal(log)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(encoded), maxLog)
	assert.Regexp(t, `(?s)^first.*left out.*last$`, log)
	assert.NotContains(t, log, withdrawnMark)
}
