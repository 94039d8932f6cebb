package doctor

import (
	"bytes"
	"context"
	"maps"
	"strings"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
)

const (
	objectsPerPage = 200
	// longestAnnotation leaves out those that repeat a whole object, as that of `kubectl apply` does.
	longestAnnotation = 2 << 10
)

// listIn fills lists with the objects of a namespace.
func (e *exam) listIn(ctx context.Context, namespace string, lists ...client.ObjectList) error {
	for _, list := range lists {
		var items []runtime.Object
		if err := eachTrimmed(ctx, e.api, list, func(object client.Object) { items = append(items, object) }, client.InNamespace(namespace)); err != nil {
			return err
		}
		if err := meta.SetList(list, items); err != nil {
			return err
		}
	}
	return nil
}

// eachTrimmed reads a page at a time and keeps only what is judged, so that memory does not grow with the size of objects.
func eachTrimmed(ctx context.Context, api client.Reader, empty client.ObjectList, visit func(client.Object), selection ...client.ListOption) error {
	pageSize := int64(objectsPerPage)
	if _, holdsCode := empty.(*fv1.PackageList); holdsCode {
		pageSize = kinds.Package.PageSize()
	}
	// The copy lets go of the page.
	return kinds.Each(ctx, api, empty, pageSize, func(object client.Object) { visit(trim(object).DeepCopyObject().(client.Object)) }, selection...)
}

// trim drops the fields that can be large and that no link judges.
func trim(object client.Object) client.Object {
	switch object.(type) {
	case *appsv1.ControllerRevision, *coordinationv1.Lease:
		// The versions and the gateway's figures are annotations, each of a bounded size.
	default:
		maps.DeleteFunc(object.GetAnnotations(), func(_, value string) bool { return len(value) > longestAnnotation })
	}
	writers := object.GetManagedFields()
	for i, writer := range writers {
		if _, isPod := object.(*corev1.Pod); !isPod || writer.FieldsV1 == nil || !bytes.Contains(writer.FieldsV1.GetRawBytes(), functionField) {
			writers[i].FieldsV1 = nil
		}
	}
	switch object := object.(type) {
	case *fv1.Package:
		for _, archive := range []*fv1.Archive{&object.Spec.Source, &object.Spec.Deployment} {
			// One byte shows that there is an archive.
			archive.Literal = archive.Literal[:min(1, len(archive.Literal))]
		}
		object.Status.BuildLog = strings.Join(logTail(object.Status.BuildLog), "\n")
	case *fv1.Function:
		object.Spec.PodSpec = nil
	case *fv1.Environment:
		spec := &object.Spec
		spec.Runtime.PodSpec, spec.Runtime.Container, spec.Builder.PodSpec, spec.Builder.Container = nil, nil, nil, nil
	case *fv1.MessageQueueTrigger:
		object.Spec.PodSpec = nil
	case *appsv1.Deployment:
		object.Spec.Template.Spec = corev1.PodSpec{}
	case *appsv1.ControllerRevision:
		object.Data = runtime.RawExtension{}
	case *corev1.Pod:
		object.Spec = corev1.PodSpec{Containers: object.Spec.Containers}
		for i, container := range object.Spec.Containers {
			object.Spec.Containers[i] = corev1.Container{Name: container.Name, Ports: container.Ports, Resources: container.Resources}
		}
	}
	return object
}
