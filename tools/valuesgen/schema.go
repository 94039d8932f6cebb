package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// schema is the part of JSON Schema, draft 7, that the chart uses.
type schema struct {
	Draft            string             `json:"$schema,omitempty"`
	Reference        string             `json:"$ref,omitempty"`
	Description      string             `json:"description,omitempty"`
	Type             []string           `json:"type,omitempty"`
	Enum             []any              `json:"enum,omitempty"`
	Pattern          string             `json:"pattern,omitempty"`
	Minimum          *int               `json:"minimum,omitempty"`
	ExclusiveMinimum *int               `json:"exclusiveMinimum,omitempty"`
	Maximum          *int               `json:"maximum,omitempty"`
	MaxLength        *int               `json:"maxLength,omitempty"`
	Items            *schema            `json:"items,omitempty"`
	Required         []string           `json:"required,omitempty"`
	Properties       map[string]*schema `json:"properties,omitempty"`
	// AdditionalProperties is false or a *schema.
	AdditionalProperties any                `json:"additionalProperties,omitempty"`
	Definitions          map[string]*schema `json:"definitions,omitempty"`
}

// largestExact bounds whole numbers, because Helm reads them as floats and would round a larger one.
const largestExact = 1<<53 - 1

const (
	namespacePattern  = `[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`
	quantityPattern   = `^(\+?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?)?$`
	portPattern       = `[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]`
	objectNamePattern = `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	// A size is more than nothing, and lacks the unit "m", which users write for megabytes and Kubernetes reads as thousandths.
	bytesPattern = `^([1-9][0-9]{0,14}|([1-9][0-9]{0,5}(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)([KMGT]i|[kMGT]))$`
	// The counts of digits and of units keep a duration within the 292 years that Go can hold.
	durationPattern = `^(0|([0-9]{1,5}(\.[0-9]*)?h|[0-9]{1,7}(\.[0-9]*)?m|[0-9]{1,9}(\.[0-9]*)?[nuµm]?s|\.[0-9]+([nuµm]?s|m|h)){0,6})$`
)

// scalars are the simple types. Text may be a whole number, which templates/values/checks.yaml allows of --set alone. It may not be
// a fraction or a boolean, because by then YAML has turned 1.10 into 1.1 and "no" into false.
// A number may be quoted, as tools that fill in values often do and as the official chart allows.
var scalars = map[string]schema{
	"boolean":           {Type: []string{"boolean"}},
	"integer":           {Type: []string{"integer", "string"}, Pattern: `^(0|[1-9][0-9]{0,14})$`, Minimum: new(0), Maximum: new(largestExact)},
	"number":            {Type: []string{"number", "string"}, Pattern: `^-?[0-9]+(\.[0-9]+)?$`},
	"string":            {Type: []string{"string", "integer"}, Minimum: new(-largestExact), Maximum: new(largestExact)},
	"PositiveInteger":   {Type: []string{"integer", "string"}, Pattern: `^[1-9][0-9]{0,14}$`, Minimum: new(1)},
	"PositiveNumber":    {Type: []string{"number", "string"}, Pattern: `^([1-9][0-9]*(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)$`, ExclusiveMinimum: new(0)},
	"Port":              {Type: []string{"integer", "string"}, Pattern: "^(" + portPattern + ")$", Minimum: new(1), Maximum: new(65535)},
	"Workers":           {Type: []string{"integer", "string"}, Pattern: `^([1-9][0-9]?|1[0-9]{2}|2[0-4][0-9]|25[0-6])$`, Minimum: new(1), Maximum: new(256)},
	"ObjectName":        {Type: []string{"string", "integer"}, Pattern: objectNamePattern, MaxLength: new(253), Minimum: new(0), Maximum: new(largestExact)},
	"IntOrString":       {Type: []string{"integer", "string"}},
	"CountOrPercentage": {Type: []string{"integer", "string"}, Pattern: `^((0|[1-9][0-9]{0,8})%?)?$`, Minimum: new(0)},
	"Quantity":          {Type: []string{"string", "number"}, Pattern: quantityPattern, Minimum: new(0)},
	"Bytes":             {Type: []string{"integer", "string"}, Pattern: bytesPattern, Minimum: new(1), Maximum: new(largestExact)},
	"Duration":          {Type: []string{"string"}, Pattern: durationPattern},
	"Digest":            {Type: []string{"string"}, Pattern: `^(sha256:[0-9a-f]{64})?$`},
	"Namespace":         {Type: []string{"string", "integer"}, Pattern: "^" + namespacePattern + "$", Minimum: new(0), Maximum: new(largestExact)},
	"OptionalNamespace": {Type: []string{"string", "integer"}, Pattern: "^(" + namespacePattern + ")?$", Minimum: new(0), Maximum: new(largestExact)},
	"Labels":            {Type: []string{"object"}, AdditionalProperties: &schema{Type: []string{"string", "number", "boolean", "null"}}},
}

func buildSchema(keys []key, retired map[string]string) (*schema, error) {
	types := definitions{}
	root, err := types.section(keys)
	if err != nil {
		return nil, err
	}
	root.Draft = "http://json-schema.org/draft-07/schema#"
	root.Definitions = types
	root.Properties["global"] = &schema{Description: "Helm passes this to every subchart.", Type: []string{"object", "null"}}
	root.Properties["enabled"] = &schema{Description: "A parent chart may name this as its condition.", Type: []string{"boolean"}}
	for path, advice := range retired {
		names := strings.Split(path, ".")
		parent, last := root, names[len(names)-1]
		for _, name := range names[:len(names)-1] {
			if parent = parent.Properties[name]; parent == nil {
				return nil, fmt.Errorf("the retired key %s lies in a section that values.yaml lacks", path)
			}
		}
		if parent.Properties[last] != nil {
			return nil, fmt.Errorf("the key %s is both current and retired", path)
		}
		parent.Properties[last] = &schema{Description: "Has no effect: " + advice + "."}
	}
	return root, nil
}

// section requires its subsections, because Helm deletes one that is null and the templates would fail on it obscurely.
func (d definitions) section(keys []key) (*schema, error) {
	section := closedObject()
	for _, key := range keys {
		property, err := d.key(key)
		if err != nil {
			return nil, err
		}
		section.Properties[key.name] = property
		if key.required || (key.children != nil && !key.optional && !key.mayBeNull()) {
			section.Required = append(section.Required, key.name)
		}
	}
	return section, nil
}

// mayBeNull is true for a section in which nothing has a default. Users write those as a bare key, with the rest commented out.
func (k key) mayBeNull() bool {
	return !slices.ContainsFunc(k.children, func(child key) bool { return child.defaultJSON != "null" && child.defaultJSON != `""` })
}

func (d definitions) key(key key) (*schema, error) {
	if key.children != nil {
		return d.section(key.children)
	}
	property, err := d.named(key.typeName)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key.path, err)
	}
	property.Description = key.description
	if key.choices != nil {
		property.Type = []string{"string"}
		for _, choice := range key.choices {
			property.Enum = append(property.Enum, choice)
		}
	}
	if key.required {
		return property, nil
	}
	return property.orEmpty().orNull(), nil
}

func (d definitions) named(name string) (*schema, error) {
	if element, isList := strings.CutPrefix(name, "[]"); isList {
		items, err := d.named(element)
		return &schema{Type: []string{"array"}, Items: items}, err
	}
	if scalar, known := scalars[name]; known {
		return &scalar, nil
	}
	if goType, known := structures[name]; known {
		return d.of(goType), nil
	}
	return nil, fmt.Errorf("unknown type %q", name)
}

func closedObject() *schema {
	return &schema{Type: []string{"object"}, Properties: map[string]*schema{}, AdditionalProperties: false}
}

// orNull leaves a reference alone, because every definition allows null already.
func (s *schema) orNull() *schema {
	if s.Type != nil {
		s.Type = append(slices.Clone(s.Type), "null")
	}
	if s.Enum != nil {
		s.Enum = append(s.Enum, nil)
	}
	return s
}

// orEmpty lets a scalar be the empty text, which means unset as it does in the official chart.
func (s *schema) orEmpty() *schema {
	switch {
	case slices.Contains(s.Type, "boolean"):
		s.Type, s.Enum = []string{"boolean", "string"}, []any{true, false, ""}
	case s.Enum != nil && !slices.Contains(s.Enum, ""):
		s.Enum = append(s.Enum, "")
	case s.Pattern != "" && !regexp.MustCompile(s.Pattern).MatchString(""):
		s.Pattern += "|^$"
	}
	return s
}
