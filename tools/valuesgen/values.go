package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// key is one key of values.yaml: a section if it has children, and otherwise a value that users set.
type key struct {
	name, path  string
	description string
	typeName    string
	choices     []string
	required    bool
	optional    bool
	needs       []string
	always      bool
	defaultJSON string
	children    []key
}

var typeOfTag = map[string]string{"!!bool": "boolean", "!!int": "integer", "!!float": "number", "!!str": "string"}

func parseValues(text []byte) ([]key, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return nil, errors.New("the file is empty")
	}
	return parseSection(document.Content[0], "")
}

func parseSection(section *yaml.Node, prefix string) ([]key, error) {
	var keys []key
	for index := 0; index < len(section.Content); index += 2 {
		parsed, err := parseKey(section.Content[index], section.Content[index+1], prefix)
		if err != nil {
			return nil, err
		}
		keys = append(keys, parsed)
	}
	return keys, nil
}

func parseKey(name, value *yaml.Node, prefix string) (key, error) {
	parsed := key{name: name.Value, path: prefix + name.Value, typeName: typeOfTag[value.Tag]}
	problem := func(text string) error { return fmt.Errorf("line %d: %s %s", name.Line, parsed.path, text) }
	for _, marker := range strings.Fields(strings.TrimPrefix(cmp.Or(name.LineComment, value.LineComment), "#")) {
		switch word, argument, _ := strings.Cut(marker, "="); word {
		case "+type":
			parsed.typeName = argument
		case "+enum":
			parsed.choices = strings.Split(argument, ",")
		case "+required":
			parsed.required = true
		case "+optional":
			parsed.optional = true
		case "+needs":
			parsed.needs = append(parsed.needs, argument)
		case "+always":
			parsed.always = true
		default:
			return key{}, problem("has the unknown marker " + marker)
		}
	}
	if parsed.typeName == "" && value.Kind == yaml.MappingNode && len(value.Content) > 0 {
		children, err := parseSection(value, parsed.path+".")
		parsed.children = children
		return parsed, err
	}
	if parsed.typeName == "" {
		return key{}, problem("needs a +type comment, because its default does not show its type")
	}
	parsed.description = strings.Join(strings.Fields(strings.ReplaceAll("\n"+name.HeadComment, "\n#", " ")), " ")
	if parsed.description == "" {
		return key{}, problem("needs a sentence above it")
	}
	var decoded any
	if err := value.Decode(&decoded); err != nil {
		return key{}, err
	}
	encoded, err := json.Marshal(decoded)
	parsed.defaultJSON = string(encoded)
	return parsed, err
}
