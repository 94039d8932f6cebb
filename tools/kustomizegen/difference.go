package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

type patch struct {
	Target selector `yaml:"target,flow"`
	// Patch is the text of a strategic merge patch, or the operations of a JSON patch.
	Patch any `yaml:"patch"`
}

type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value,omitempty"`
}

// operations prints as the block of text that kustomize expects.
type operations []operation

// MarshalYAML implements yaml.Marshaler.
func (o operations) MarshalYAML() (any, error) {
	text, err := yaml.Marshal([]operation(o))
	return string(text), err
}

// difference returns the component that turns one rendering into another.
func difference(before, after []object) folder {
	component := folder{kustomization: newComponent()}
	remaining := map[selector]object{}
	for _, o := range before {
		remaining[o.id()] = o
	}
	for _, o := range after {
		old, found := remaining[o.id()]
		delete(remaining, o.id())
		if !found {
			component.objects = append(component.objects, o)
		} else if changes := compare("", old.Object, o.Object); len(changes) > 0 {
			component.Patches = append(component.Patches, patch{Target: o.id(), Patch: changes})
		}
	}
	for _, o := range before {
		if _, gone := remaining[o.id()]; gone {
			text := fmt.Sprintf("$patch: delete\napiVersion: %s\nkind: %s\nmetadata: {name: %q}\n", o.GetAPIVersion(), o.GetKind(), o.GetName())
			component.Patches = append(component.Patches, patch{Target: o.id(), Patch: text})
		}
	}
	return component
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// compare returns a JSON patch. The libraries that make one walk maps in random order, which `make verify` cannot bear.
func compare(path string, before, after any) operations {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	switch old := before.(type) {
	case map[string]any:
		if now, ok := after.(map[string]any); ok {
			return compareMaps(path, old, now)
		}
	case []any:
		if now, ok := after.([]any); ok {
			return compareLists(path, old, now)
		}
	}
	return operations{{Op: "replace", Path: path, Value: after}}
}

func compareMaps(path string, before, after map[string]any) operations {
	var changes operations
	for _, key := range slices.Sorted(maps.Keys(before)) {
		field := path + "/" + pointerEscapes.Replace(key)
		if now, kept := after[key]; kept {
			changes = append(changes, compare(field, before[key], now)...)
		} else {
			changes = append(changes, operation{Op: "remove", Path: field})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(after)) {
		if _, had := before[key]; !had {
			changes = append(changes, operation{Op: "add", Path: path + "/" + pointerEscapes.Replace(key), Value: after[key]})
		}
	}
	return changes
}

// compareLists replaces a list whose length changes, because that is easier to review than shifting positions.
func compareLists(path string, before, after []any) operations {
	if len(before) != len(after) {
		return operations{{Op: "replace", Path: path, Value: after}}
	}
	var changes operations
	for i := range before {
		changes = append(changes, compare(fmt.Sprintf("%s/%d", path, i), before[i], after[i])...)
	}
	return changes
}
