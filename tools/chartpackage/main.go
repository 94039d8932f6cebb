// Command chartpackage writes the chart's archive, with the licence in it and, if asked, the watcher's image pinned.
// Run it from the repository's root.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
)

var pinnedImage = regexp.MustCompile(`^([^@\s]+)/([^/:@\s]+):([\w.-]+)@(sha256:[0-9a-f]{64})$`)

func main() {
	image := flag.String("image", "", "the watcher's pushed image, as REGISTRY/NAME:TAG@sha256:DIGEST")
	destination := flag.String("destination", "dist", "the folder to write to")
	flag.Parse()
	path, err := write(".", *destination, *image)
	if err != nil {
		fmt.Fprintln(os.Stderr, "chartpackage:", err)
		os.Exit(1)
	}
	fmt.Println(path)
}

func write(root, destination, image string) (string, error) {
	packaged, err := loader.Load(filepath.Join(root, "charts", "fission-all"))
	if err != nil {
		return "", err
	}
	for _, name := range []string{"LICENSE", "NOTICE"} {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return "", err
		}
		packaged.Files = append(packaged.Files, &chart.File{Name: name, Data: text})
	}
	if image != "" {
		values := packaged.Raw[slices.IndexFunc(packaged.Raw, func(file *chart.File) bool { return file.Name == chartutil.ValuesfileName })]
		if values.Data, err = pin(values.Data, image); err != nil {
			return "", err
		}
	}
	return chartutil.Save(packaged, destination)
}

// pin sets the watcher's image in values.yaml. It edits the nodes, so that `helm show values` keeps its comments.
func pin(values []byte, image string) ([]byte, error) {
	parts := pinnedImage.FindStringSubmatch(image)
	if parts == nil {
		return nil, fmt.Errorf("%q is not of the form REGISTRY/NAME:TAG@sha256:DIGEST", image)
	}
	var document yaml.Node
	if err := yaml.Unmarshal(values, &document); err != nil {
		return nil, err
	}
	for i, key := range []string{"repository", "image", "imageTag", "digest"} {
		node, err := find(document.Content[0], "multitenant", "watcher", key)
		if err != nil {
			return nil, err
		}
		node.Value, node.Tag, node.Style = parts[i+1], "!!str", yaml.DoubleQuotedStyle
	}
	var pinned bytes.Buffer
	encoder := yaml.NewEncoder(&pinned)
	encoder.SetIndent(2)
	err := encoder.Encode(&document)
	return pinned.Bytes(), err
}

func find(node *yaml.Node, path ...string) (*yaml.Node, error) {
	if len(path) == 0 {
		return node, nil
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Value == path[0] {
			return find(pair[1], path[1:]...)
		}
	}
	return nil, fmt.Errorf("values.yaml has no key %q at line %d", path[0], node.Line)
}
