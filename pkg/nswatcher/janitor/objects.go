package janitor

import (
	"context"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// hearingTime is what the engine's processes get to act on a change. None of them acknowledges one, and each
// follows tenants and their objects on separate watches, so it may otherwise see two changes out of order.
const hearingTime = time.Second

// fissionKinds lists the namespaced kinds, each before those that it refers to.
var fissionKinds = []string{
	"canaryconfigs", "kuberneteswatchtriggers", "timetriggers", "messagequeuetriggers", "httptriggers",
	"functions", "packages", "environments",
}

func fissionResource(name string) schema.GroupVersionResource {
	return fissionv1.SchemeGroupVersion.WithResource(name)
}

func (c *crew) listFission(ctx context.Context, namespace, kind string, limit int64) ([]metav1.PartialObjectMetadata, error) {
	list, err := c.metadata.Resource(fissionResource(kind)).Namespace(namespace).List(ctx, metav1.ListOptions{Limit: limit})
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind, err)
	}
	return list.Items, nil
}

// register makes the engine hear a namespace again. It ignores deletions in a namespace without a
// FissionTenant, so those timers and watches would go on until their process restarts.
func (c *crew) register(ctx context.Context, namespace string) error {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&fissionv1.FissionTenant{
		TypeMeta:   metav1.TypeMeta{APIVersion: fissionv1.SchemeGroupVersion.String(), Kind: "FissionTenant"},
		ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{nswatcher.OwnerLabel: nswatcher.Owner}},
		Spec:       fissionv1.FissionTenantSpec{Namespace: namespace},
	})
	if err != nil {
		return err
	}
	_, err = c.dynamic.Resource(fissionResource("fissiontenants")).
		Create(ctx, &unstructured.Unstructured{Object: content}, metav1.CreateOptions{FieldManager: nswatcher.Owner})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("registering the namespace so that the engine hears its objects go: %w", err)
	}
	return nil
}
