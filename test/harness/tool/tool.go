// Package tool finds the repository and the programs that tests run.
package tool

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

var paths sync.Map

// Root returns the repository's root, the nearest folder above the working directory that holds ci/tool.
// It panics outside the repository, where no test can run.
func Root() string {
	start, err := os.Getwd()
	if err != nil {
		panic(err)
	}
	for folder := start; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "ci", "tool")); err == nil {
			return folder
		}
	}
	panic("no ci/tool above " + start + ": run this from inside the repository")
}

// Path returns the path of the named program, and installs the program first if it is missing.
func Path(name string) (string, error) {
	if path, known := paths.Load(name); known {
		return path.(string), nil
	}
	var messages bytes.Buffer
	command := exec.Command(filepath.Join(Root(), "ci", "tool"), name)
	command.Stderr = &messages
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("finding %s: %w\n%s", name, err, &messages)
	}
	path := strings.TrimSpace(string(output))
	paths.Store(name, path)
	return path, nil
}
