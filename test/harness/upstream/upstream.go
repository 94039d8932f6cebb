// Package upstream finds the official chart and CRDs of a Fission version. They are part of Fission's Go module, so
// they come through the module cache with their checksum verified, and none of it is kept in this repository.
package upstream

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Release holds the folders of one version's chart and of the kustomization of its CRDs.
type Release struct {
	Chart, CRDs string
}

// Download fetches a version such as "v1.22.0", unless the module cache has it.
func Download(version string) (Release, error) {
	command := exec.Command("go", "mod", "download", "-json", "github.com/fission/fission@"+version)
	// Inside this module, the command would add to go.sum.
	command.Dir = os.TempDir()
	command.Stderr = os.Stderr
	output, err := command.Output()
	var module struct{ Dir string }
	if err := errors.Join(err, json.Unmarshal(output, &module)); err != nil {
		return Release{}, fmt.Errorf("downloading Fission %s: %w\n%s", version, err, output)
	}
	return Release{Chart: filepath.Join(module.Dir, "charts", "fission-all"), CRDs: filepath.Join(module.Dir, "crds", "v1")}, nil
}

// Find is Download for a test.
func Find(t testing.TB, version string) Release {
	t.Helper()
	release, err := Download(version)
	require.NoError(t, err)
	return release
}
