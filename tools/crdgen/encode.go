package main

import (
	"bytes"
	"errors"

	yamltree "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// lineValues is how many keys and values of a schema may share one line.
const lineValues = 60

// encode writes the small, undescribed parts of a schema on one line each. Indentation is otherwise most of a file,
// and Helm stores each file twice in a release, which must fit one Secret.
func encode(crd manifest) ([]byte, error) {
	text, err := yaml.Marshal(crd)
	if err != nil {
		return nil, err
	}
	var document yamltree.Node
	if err := yamltree.Unmarshal(text, &document); err != nil {
		return nil, err
	}
	// The spec is the last value, since the keys are sorted.
	top := document.Content[0].Content
	fold(top[len(top)-1])

	var folded bytes.Buffer
	encoder := yamltree.NewEncoder(&folded)
	encoder.SetIndent(2)
	err = errors.Join(encoder.Encode(&document), encoder.Close())
	return folded.Bytes(), err
}

// fold returns how many values a node holds. A description counts as too many for one line.
func fold(node *yamltree.Node) (values int) {
	if node.Kind == yamltree.ScalarNode {
		if node.Value == "description" {
			return lineValues + 1
		}
		return 1
	}
	for _, child := range node.Content {
		values += fold(child)
	}
	if values <= lineValues {
		node.Style = yamltree.FlowStyle
	}
	return values
}
