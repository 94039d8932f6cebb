package main

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

const header = "# Code generated from the chart by `make generate`. DO NOT EDIT.\n"

// kustomization holds the fields that we write. Kustomize's own types cannot be printed one target to a line.
type kustomization struct {
	APIVersion   string        `yaml:"apiVersion"`
	Kind         string        `yaml:"kind"`
	Resources    []string      `yaml:"resources,omitempty"`
	Patches      []patch       `yaml:"patches,omitempty"`
	Replacements []replacement `yaml:"replacements,omitempty"`
}

type selector struct {
	Kind      string `yaml:"kind,omitempty"`
	Name      string `yaml:"name,omitempty"`
	Namespace string `yaml:"namespace,omitempty"`
	FieldPath string `yaml:"fieldPath,omitempty"`
}

func newKustomization() kustomization {
	return kustomization{APIVersion: "kustomize.config.k8s.io/v1beta1", Kind: "Kustomization"}
}

func newComponent() kustomization {
	return kustomization{APIVersion: "kustomize.config.k8s.io/v1alpha1", Kind: "Component"}
}

// folder is a kustomization and the objects that it lists.
type folder struct {
	kustomization
	objects []object
}

// write replaces the folder, so that a file that the chart no longer gives is gone.
func (f folder) write(path string) error {
	files := map[string][]byte{}
	for _, o := range f.objects {
		text, err := yaml.Marshal(o.Object)
		if err != nil {
			return err
		}
		files[o.file] = slices.Concat(files[o.file], []byte("---\n"), text)
	}
	f.Resources = slices.Sorted(maps.Keys(files))

	var index bytes.Buffer
	encoder := yamlv3.NewEncoder(&index)
	encoder.SetIndent(2)
	if err := encoder.Encode(f.kustomization); err != nil {
		return err
	}
	files["kustomization.yaml"] = index.Bytes()

	path = filepath.Join(kustomizeFolder, path)
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(path, name), append([]byte(header), content...), 0o644); err != nil {
			return err
		}
	}
	return nil
}
