package doctor

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// snapshot answers every tenant's reads of a kind from one listing of the whole cluster. Its objects share their maps
// and slices with those that it hands out, and it is for one goroutine.
type snapshot struct {
	client.Client
	shelves map[question]*shelf
}

// question is what a listing asked for.
type question struct {
	kind         schema.GroupVersionKind
	metadataOnly bool
	fields       string
}

type shelf struct {
	byNamespace map[string][]client.Object
	byName      map[client.ObjectKey]client.Object
	err         error
}

func (s *snapshot) load(ctx context.Context, empty client.ObjectList, selector fields.Selector) *shelf {
	kind, err := s.GroupVersionKindFor(empty)
	if err != nil {
		return &shelf{err: err}
	}
	_, metadataOnly := empty.(*metav1.PartialObjectMetadataList)
	asked := question{kind, metadataOnly, selector.String()}
	if s.shelves[asked] == nil {
		loaded := &shelf{byNamespace: map[string][]client.Object{}, byName: map[client.ObjectKey]client.Object{}}
		loaded.err = eachTrimmed(ctx, s.Client, empty, func(object client.Object) {
			loaded.byNamespace[object.GetNamespace()] = append(loaded.byNamespace[object.GetNamespace()], object)
			loaded.byName[client.ObjectKeyFromObject(object)] = object
		}, client.MatchingFieldsSelector{Selector: selector})
		s.shelves[asked] = loaded
	}
	return s.shelves[asked]
}

// List gives one namespace's objects, or those of a cluster-scoped kind, in one page.
func (s *snapshot) List(ctx context.Context, list client.ObjectList, selection ...client.ListOption) error {
	options := (&client.ListOptions{FieldSelector: fields.Everything(), LabelSelector: labels.Everything()}).ApplyOptions(selection)
	loaded := s.load(ctx, list, options.FieldSelector)
	if loaded.err != nil {
		return loaded.err
	}
	var items []runtime.Object
	for _, object := range loaded.byNamespace[options.Namespace] {
		if options.LabelSelector.Matches(labels.Set(object.GetLabels())) {
			items = append(items, object)
		}
	}
	return meta.SetList(list, items)
}

func (s *snapshot) Get(ctx context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	kind, err := s.GroupVersionKindFor(into)
	if err != nil {
		return err
	}
	listKind := kind.GroupVersion().WithKind(kind.Kind + "List")
	var empty runtime.Object = &metav1.PartialObjectMetadataList{}
	if _, metadataOnly := into.(*metav1.PartialObjectMetadata); metadataOnly {
		empty.GetObjectKind().SetGroupVersionKind(listKind)
	} else if empty, err = s.Scheme().New(listKind); err != nil {
		return err
	}
	selector := fields.Everything()
	switch into.(type) {
	case *corev1.Secret, *discoveryv1.EndpointSlice:
		// Of these only the release's own few names are read whole, and no tenant's Secret must be.
		selector = fields.OneTermEqualSelector("metadata.name", key.Name)
	}
	loaded := s.load(ctx, empty.(client.ObjectList), selector)
	if loaded.err != nil {
		return loaded.err
	}
	object, found := loaded.byName[key]
	if !found {
		return apierrors.NewNotFound(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, key.Name)
	}
	reflect.ValueOf(into).Elem().Set(reflect.ValueOf(object).Elem())
	return nil
}
