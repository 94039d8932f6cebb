// Package released finds the parts of the released commit, which ci/released takes from the repository's history.
package released

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/tool"
)

// Repository is the value of multitenant.watcher.repository that names the released watcher's image.
const Repository = "localhost/released"

// Chart returns the folder of the released chart.
func Chart(t testing.TB) string { return part(t, "chart") }

// Image returns the path of an archive that holds the released watcher's image.
func Image(t testing.TB) string { return part(t, "image") }

func part(t testing.TB, name string) string {
	t.Helper()
	var messages bytes.Buffer
	command := exec.Command(filepath.Join(tool.Root(), "ci", "released"), name)
	command.Stderr = &messages
	output, err := command.Output()
	require.NoError(t, err, messages.String())
	return strings.TrimSpace(string(output))
}
