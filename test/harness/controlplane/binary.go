package controlplane

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"example.com/fission-multitenant/test/harness/tool"
)

// Binary returns the path of the nswatcher program: $NSWATCHER_BINARY, or else bin/test/nswatcher, built
// once per process. Go links it again only when its sources have changed.
var Binary = sync.OnceValues(func() (string, error) { return build(false) })

var raceBinary = sync.OnceValues(func() (string, error) { return build(true) })

func build(race bool) (string, error) {
	if path := os.Getenv("NSWATCHER_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	// The kind tests, which may run meanwhile, write bin/nswatcher in place.
	path := filepath.Join(tool.Root(), "bin", "test", "nswatcher")
	command := exec.Command("go", "build")
	if race {
		path += "-race"
		command.Args = append(command.Args, "-race")
		command.Env = append(os.Environ(), "CGO_ENABLED=1")
	}
	// Test packages run in parallel, so each builds a link of its own and renames that into place.
	private := path + "." + rand.Text()
	defer os.Remove(private)
	_ = os.Link(path, private)
	command.Args = append(command.Args, "-o", private, "./cmd/nswatcher")
	command.Dir = tool.Root()
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building nswatcher: %w\n%s", err, output)
	}
	return path, os.Rename(private, path)
}
