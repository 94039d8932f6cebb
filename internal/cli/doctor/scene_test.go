package doctor

import (
	"context"
	"reflect"
	"sync"
	"testing"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/internal/status/statuscli"
	"example.com/fission-multitenant/pkg/nswatcher"
)

// scene is a tenant in memory. Unlike an API server's objects, these can be an hour old at once.
type scene struct {
	client.Client
	environment *fv1.Environment
	pkg         *fv1.Package
	function    *fv1.Function
	objects     []client.Object
}

func old(name string, labels ...string) metav1.ObjectMeta {
	object := metav1.ObjectMeta{
		Namespace: "shop", Name: name, UID: types.UID(name + "-uid"), ResourceVersion: "7", Generation: 2,
		CreationTimestamp: metav1.NewTime(time.Now().Add(-time.Hour)), Labels: map[string]string{},
	}
	for i := 0; i < len(labels); i += 2 {
		object.Labels[labels[i]] = labels[i+1]
	}
	return object
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &value))
	return value
}

func newScene(t *testing.T) *scene {
	t.Helper()
	const environment = "environment: {namespace: shop, name: node}"
	s := &scene{
		environment: &fv1.Environment{ObjectMeta: old("node"), Spec: parse[fv1.EnvironmentSpec](t, "{version: 3, poolsize: 1, builder: {image: a}}")},
		pkg:         &fv1.Package{ObjectMeta: old("code"), Spec: parse[fv1.PackageSpec](t, "{"+environment+", source: {url: a}}")},
		function:    &fv1.Function{ObjectMeta: old("cart"), Spec: parse[fv1.FunctionSpec](t, "{"+environment+", package: {packageref: {namespace: shop, name: code}}}")},
	}
	s.pkg.Status.BuildStatus = fv1.BuildStatusSucceeded
	s.add(s.environment, s.pkg, s.function)
	return s
}

func (s *scene) add(objects ...client.Object) { s.objects = append(s.objects, objects...) }

// pod adds a pod that the executor has given to the function.
func (s *scene) pod(name string, serving bool) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: old(name, fv1.EXECUTOR_TYPE, "poolmgr", fv1.MANAGED, "false", fv1.FUNCTION_UID, "cart-uid", fv1.FUNCTION_GENERATION, "2")}
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	if serving {
		pod.Annotations = map[string]string{fv1.ANNOTATION_SVC_HOST: "192.0.2.1:8888"}
		pod.Labels[fv1.SERVED_LABEL] = "true"
	}
	s.add(pod)
	return pod
}

// deployment adds one that has no available pod, and its pod if that waits for a reason.
func (s *scene) deployment(name, waiting string, labels ...string) *appsv1.Deployment {
	deployment := &appsv1.Deployment{ObjectMeta: old(name, labels...)}
	deployment.Spec = appsv1.DeploymentSpec{Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: deployment.Labels}}
	s.add(deployment)
	if waiting != "" {
		s.add(&corev1.Pod{ObjectMeta: old(name+"-pod", labels...), Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{
			Name: "main", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: waiting}},
		}}}})
	}
	return deployment
}

func (s *scene) List(_ context.Context, list client.ObjectList, options ...client.ListOption) error {
	namespace := (&client.ListOptions{}).ApplyOptions(options).Namespace
	var items []runtime.Object
	for _, object := range s.objects {
		if reflect.TypeOf(object).String()+"List" == reflect.TypeOf(list).String() && (namespace == "" || object.GetNamespace() == namespace) {
			items = append(items, object.DeepCopyObject())
		}
	}
	return meta.SetList(list, items)
}

func (s *scene) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	for _, object := range s.objects {
		switch {
		case client.ObjectKeyFromObject(object) != key:
		case reflect.TypeOf(object) == reflect.TypeOf(into):
			reflect.ValueOf(into).Elem().Set(reflect.ValueOf(object).Elem())
			return nil
		case reflect.TypeOf(object).Elem().Name() == kindOf(into):
			return nil
		}
	}
	return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
}

func (s *scene) exam(t *testing.T) *exam {
	e := &exam{cluster: &statuscli.Cluster{Namespace: "fission"}, api: s, name: "shop", namespace: &corev1.Namespace{ObjectMeta: old("shop")}, release: &release{
		helmName: "fission", Components: []component{{Kind: "Deployment", Name: "timer"}},
		config: nswatcher.Config{Labels: []string{nswatcher.ManagedLabel}, Blueprint: &nswatcher.Blueprint{}},
	}}
	e.workloads = sync.OnceValues(func() (workloads, error) { return e.listWorkloads(t.Context()) })
	return e
}

// printed returns the text of the checks, as the links of one report.
func printed(t *testing.T, checks ...func(context.Context) (result, error)) string {
	t.Helper()
	var report Report
	for _, check := range checks {
		outcome, err := check(t.Context())
		require.NoError(t, err)
		if link := judge("link", outcome, nil); link.State != OK {
			report.Links = append(report.Links, link)
		}
	}
	return report.Text()
}
