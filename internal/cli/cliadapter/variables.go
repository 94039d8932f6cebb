package cliadapter

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"
)

// The flags for a function's own variables have the names and the form that they have in Fission after v1.27.0. Like
// every update here, they keep the variables that they do not name.

// setVariables is the change for --env-var.
var setVariables = changeContainer(func(container *corev1.Container, text string) error {
	name, content, sets := strings.Cut(text, "=")
	if removed, removes := strings.CutSuffix(text, "-"); removes && !sets {
		container.Env = slices.DeleteFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.Name == removed })
		return nil
	} else if !sets {
		return errors.New("write KEY=VALUE, or KEY- to remove a variable")
	}
	// Kubernetes would expand $(NAME), and would turn $$ into $.
	if strings.Contains(content, "$(") || strings.Contains(content, "$$") {
		content = strings.ReplaceAll(content, "$", "$$")
	}
	return putVariable(container, corev1.EnvVar{Name: name, Value: content})
})

// source makes the references to a whole Secret or ConfigMap, and to one of its keys.
type source func(name corev1.LocalObjectReference, key string) (corev1.EnvFromSource, corev1.EnvVarSource)

func fromSecret(name corev1.LocalObjectReference, key string) (corev1.EnvFromSource, corev1.EnvVarSource) {
	return corev1.EnvFromSource{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: name}},
		corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: name, Key: key}}
}

func fromConfigMap(name corev1.LocalObjectReference, key string) (corev1.EnvFromSource, corev1.EnvVarSource) {
	return corev1.EnvFromSource{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: name}},
		corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{LocalObjectReference: name, Key: key}}
}

// takeVariables is the change for --env-from-secret or --env-from-configmap.
func takeVariables(from source) change {
	return changeContainer(func(container *corev1.Container, text string) error {
		name, rest, hasKey := strings.Cut(text, "/")
		key, variable, renames := strings.Cut(rest, ":")
		name, removes := strings.CutSuffix(name, "-")
		if len(validation.IsDNS1123Subdomain(name)) > 0 || hasKey && (removes || len(validation.IsConfigMapKey(key)) > 0) || renames && variable == "" {
			return errors.New("write NAME, NAME/KEY or NAME/KEY:VARIABLE, or NAME- to remove what is taken from it")
		}
		whole, one := from(corev1.LocalObjectReference{Name: name}, key)
		isWhole := func(other corev1.EnvFromSource) bool { return wholeOf(other) == wholeOf(whole) }
		switch {
		case hasKey:
			return putVariable(container, corev1.EnvVar{Name: cmp.Or(variable, key), ValueFrom: &one})
		case removes:
			container.EnvFrom = slices.DeleteFunc(container.EnvFrom, isWhole)
			container.Env = slices.DeleteFunc(container.Env, func(other corev1.EnvVar) bool { return keyOf(other.ValueFrom) == wholeOf(whole) })
		case !slices.ContainsFunc(container.EnvFrom, isWhole):
			container.EnvFrom = append(container.EnvFrom, whole)
		}
		return nil
	})
}

// wholeOf and keyOf name the object that a reference points to.
func wholeOf(reference corev1.EnvFromSource) string {
	if reference.SecretRef != nil {
		return "secret/" + reference.SecretRef.Name
	} else if reference.ConfigMapRef != nil {
		return "configmap/" + reference.ConfigMapRef.Name
	}
	return ""
}

func keyOf(reference *corev1.EnvVarSource) string {
	if reference != nil && reference.SecretKeyRef != nil {
		return "secret/" + reference.SecretKeyRef.Name
	} else if reference != nil && reference.ConfigMapKeyRef != nil {
		return "configmap/" + reference.ConfigMapKeyRef.Name
	}
	return ""
}

func putVariable(container *corev1.Container, variable corev1.EnvVar) error {
	if faults := validation.IsEnvVarName(variable.Name); len(faults) > 0 {
		return fmt.Errorf("%q cannot name a variable: use letters, digits, '_', '-' and '.', and no digit first", variable.Name)
	}
	if index := slices.IndexFunc(container.Env, func(other corev1.EnvVar) bool { return other.Name == variable.Name }); index >= 0 {
		container.Env[index] = variable
	} else {
		container.Env = append(container.Env, variable)
	}
	return nil
}

// changeContainer applies each of a flag's values to the container of a Function's podspec that runs its code.
func changeContainer(apply func(*corev1.Container, string) error) change {
	return func(object, _ []byte, values []string) ([]byte, error) {
		function := gjson.ParseBytes(object)
		containers, name := function.Get("spec.podspec.containers").Array(), function.Get("metadata.name").Str
		index := slices.IndexFunc(containers, func(container gjson.Result) bool {
			return container.Get("name").Str == name || container.Get("name").Str == function.Get("spec.environment.name").Str
		})
		if index < 0 && function.Get(strategy+"ExecutorType").Str == "container" {
			index = 0
		} else if index < 0 {
			index = len(containers)
		}
		container := corev1.Container{Name: name}
		if index < len(containers) {
			if err := json.Unmarshal([]byte(containers[index].Raw), &container); err != nil {
				return nil, err
			}
		}
		for _, text := range values {
			if err := apply(&container, text); err != nil {
				return nil, err
			}
		}
		return sjson.SetBytes(object, fmt.Sprint("spec.podspec.containers.", index), container)
	}
}

// withVariables returns a Function as the flags for variables leave it.
func withVariables(function []byte, given given) (_ []byte, err error) {
	for _, f := range variableFlags {
		if given.has(f.name()) {
			if function, err = f.own[0](function, nil, given[f.name()]); err != nil {
				return nil, fmt.Errorf("--%s: %w", f.name(), err)
			}
		}
	}
	return function, nil
}

func setsVariables(given given) bool {
	return slices.ContainsFunc(variableFlags, func(f ownFlag) bool { return given.has(f.name()) })
}

// addVariablesToSpec changes the Function that --spec has just put at the end of its file.
func addVariablesToSpec(given given) error {
	path := filepath.Join("specs", "function-"+given.last("name")+".yaml")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	const separator = "\n---\n"
	documents := bytes.Split(text, []byte(separator))
	last := &documents[len(documents)-1]
	function, err := yaml.YAMLToJSON(*last)
	if err != nil {
		return err
	}
	if function, err = withVariables(function, given); err != nil {
		return err
	}
	if *last, err = yaml.JSONToYAML(function); err != nil {
		return err
	}
	return os.WriteFile(path, bytes.Join(documents, []byte(separator)), 0o600)
}
