package render

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	yamlstream "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// Release is one render of the chart, hooks included.
type Release struct {
	Text    string
	Objects []Object
}

// Object is one rendered manifest.
type Object struct {
	metav1.PartialObjectMetadata
	JSON []byte `json:"-"`
}

// ID names the object as Kind/name, or Kind/namespace/name if it has a namespace.
func (o Object) ID() string {
	if o.Namespace == "" {
		return o.Kind + "/" + o.Name
	}
	return o.Kind + "/" + o.Namespace + "/" + o.Name
}

// IsHook reports whether Helm runs the object as a hook.
func (o Object) IsHook() bool { return o.Annotations["helm.sh/hook"] != "" }

// Parse splits a stream of manifests. A repeated key fails the test.
func Parse(t *testing.T, text string) Release {
	t.Helper()
	release := Release{Text: text}
	reader := yamlstream.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return release
		}
		require.NoError(t, err)
		var object Object
		object.JSON, err = yaml.YAMLToJSONStrict(document)
		require.NoError(t, err, "%s", document)
		if bytes.Equal(object.JSON, []byte("null")) {
			continue
		}
		require.NoError(t, strictjson.UnmarshalCaseSensitivePreserveInts(object.JSON, &object.PartialObjectMetadata), "%s", document)
		release.Objects = append(release.Objects, object)
	}
}

// Names returns the names of the objects of one kind, in the order rendered.
func (r Release) Names(kind string) []string {
	var names []string
	for _, object := range r.Objects {
		if object.Kind == kind {
			names = append(names, object.Name)
		}
	}
	return names
}

// Find returns the one object of this kind and name. The name may be "namespace/name".
func (r Release) Find(t *testing.T, kind, name string) Object {
	t.Helper()
	var found []Object
	for _, object := range r.Objects {
		if object.Kind == kind && (object.Name == name || object.Namespace+"/"+object.Name == name) {
			found = append(found, object)
		}
	}
	require.Equal(t, 1, len(found), "number of objects of kind %s named %s, among %v", kind, name, r.Names(kind))
	return found[0]
}

// Decode reads an object into its API type. A field that the type lacks fails the test.
func Decode[T any](t *testing.T, object Object) T {
	t.Helper()
	var typed T
	unknown, err := strictjson.UnmarshalStrict(object.JSON, &typed)
	require.NoError(t, errors.Join(append(unknown, err)...), object.ID())
	return typed
}

// Get returns the one object with this name whose kind is the name of T. The name may be "namespace/name".
func Get[T any](t *testing.T, release Release, name string) T {
	t.Helper()
	return Decode[T](t, release.Find(t, reflect.TypeFor[T]().Name(), name))
}

// All returns every object whose kind is the name of T.
func All[T any](t *testing.T, release Release) []T {
	t.Helper()
	var all []T
	for _, object := range release.Objects {
		if object.Kind == reflect.TypeFor[T]().Name() {
			all = append(all, Decode[T](t, object))
		}
	}
	return all
}

// Workload is a Deployment, DaemonSet, Job or Pod, with the pod that it runs.
type Workload struct {
	Object
	Pod corev1.PodTemplateSpec
}

// Workloads returns everything in the release that runs a pod.
func (r Release) Workloads(t *testing.T) []Workload {
	t.Helper()
	var workloads []Workload
	for _, object := range r.Objects {
		workload := Workload{Object: object}
		switch object.Kind {
		case "Deployment":
			workload.Pod = Decode[appsv1.Deployment](t, object).Spec.Template
		case "DaemonSet":
			workload.Pod = Decode[appsv1.DaemonSet](t, object).Spec.Template
		case "Job":
			workload.Pod = Decode[batchv1.Job](t, object).Spec.Template
		case "Pod":
			pod := Decode[corev1.Pod](t, object)
			workload.Pod = corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}
		default:
			continue
		}
		workloads = append(workloads, workload)
	}
	require.NotEmpty(t, workloads)
	return workloads
}

// Workload returns the workload with this name.
func (r Release) Workload(t *testing.T, name string) Workload {
	t.Helper()
	for _, workload := range r.Workloads(t) {
		if workload.Name == name {
			return workload
		}
	}
	require.FailNow(t, "no workload named "+name)
	return Workload{}
}

// Containers returns the pod's containers, and then its init containers.
func (w Workload) Containers() []corev1.Container {
	return append(append([]corev1.Container{}, w.Pod.Spec.Containers...), w.Pod.Spec.InitContainers...)
}

// Main returns the pod's first container.
func (w Workload) Main() corev1.Container { return w.Pod.Spec.Containers[0] }

// Env returns the main container's variables. One that comes from a Secret reads "secret:NAME/KEY".
func (w Workload) Env() map[string]string {
	env := map[string]string{}
	for _, variable := range w.Main().Env {
		env[variable.Name] = variable.Value
		if source := variable.ValueFrom; source != nil && source.SecretKeyRef != nil {
			env[variable.Name] = "secret:" + source.SecretKeyRef.Name + "/" + source.SecretKeyRef.Key
		}
	}
	return env
}
