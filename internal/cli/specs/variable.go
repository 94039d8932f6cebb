package specs

import (
	"crypto/rand"
	"regexp"
	"strings"

	yamlnodes "go.yaml.in/yaml/v3"
)

// variable matches ${NAMESPACE}, also with a default as Flux allows, and Flux's escape $${NAMESPACE}. Like Flux, it leaves
// $NAMESPACE to the shell scripts in a pod's spec.
var variable = regexp.MustCompile(`\$?\$\{NAMESPACE(:?[-=][^}\n]*)?\}`)

// mark stands for the variable while a file is parsed. The braces would break a flow mapping, and a namespace such as
// 2024 or no would be read as a number or as false.
var mark = "namespace" + strings.ToLower(rand.Text())

func markNamespace(text string) string {
	return variable.ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasPrefix(match, "$$") {
			return match[1:]
		}
		return mark
	})
}

// fillNamespace puts the namespace in the place of each mark, as text.
func fillNamespace(node *yamlnodes.Node, namespace string) {
	if node.Kind == yamlnodes.ScalarNode && strings.Contains(node.Value, mark) {
		node.Value, node.Tag, node.Style = strings.ReplaceAll(node.Value, mark, namespace), "!!str", yamlnodes.DoubleQuotedStyle
	}
	for _, child := range node.Content {
		fillNamespace(child, namespace)
	}
}
