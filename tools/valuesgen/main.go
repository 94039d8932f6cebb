// Command valuesgen writes the chart's schema, its lists of values that are text or can be idle, and its reference page from values.yaml.
//
// Each key has one sentence above it, and may have markers in a comment after it:
//
//	+type=NAME    its type, where the default does not show it: see scalars and structures
//	+enum=A,B     the only texts allowed
//	+required     it may not be null
//	+optional     the section may be missing, as a new one is after `helm upgrade --reuse-values`
//	+needs=NEED   it has no effect unless NEED holds; on a section, this goes for every key within
//	+always       it needs nothing that its section needs
//
// A NEED is PATH, which holds when that value is set and not false, or PATH=TEXT. A leading ! negates either, and |
// joins alternatives. The keys beside a switch named "enabled" need that switch without saying so.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"
)

func main() {
	chart := flag.String("chart", "charts/fission-all", "folder of the chart")
	page := flag.String("page", "docs/reference/values.md", "reference page to write")
	flag.Parse()
	if err := generate(*chart, *page); err != nil {
		log.Fatal(err)
	}
}

func generate(chart, page string) error {
	text, err := os.ReadFile(filepath.Join(chart, "values.yaml"))
	if err != nil {
		return err
	}
	keys, err := parseValues(text)
	if err != nil {
		return fmt.Errorf("values.yaml: %w", err)
	}
	text, err = os.ReadFile(filepath.Join(chart, "files", "retired-values.yaml"))
	if err != nil {
		return err
	}
	var retired map[string]string
	if err := yaml.Unmarshal(text, &retired); err != nil {
		return fmt.Errorf("retired-values.yaml: %w", err)
	}
	root, err := buildSchema(keys, retired)
	if err != nil {
		return err
	}
	text, err = json.MarshalIndent(root, "", " ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(chart, "values.schema.json"), append(text, '\n'), 0o644); err != nil {
		return err
	}
	if text, err = idleValues(keys); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(chart, "files", "idle-values.yaml"), text, 0o644); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(chart, "files", "text-values.yaml"), textValues(keys), 0o644); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(page), 0o755); err != nil {
		return err
	}
	return os.WriteFile(page, []byte(reference(keys, retired)), 0o644)
}
