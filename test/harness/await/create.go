package await

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Create creates an object, and if that is a namespace waits until it takes objects. Admission knows namespaces through a
// cache: a policy fails a request until the namespace is there, and a deleted one of the same name refuses it.
func Create(ctx context.Context, api client.Writer, object client.Object) error {
	_, isNamespace := object.(*corev1.Namespace)
	if err := api.Create(ctx, object); err != nil || !isNamespace {
		return err
	}
	// Every Event meets one of the chart's policies.
	return Until(ctx, func() error {
		return api.Create(ctx, &corev1.Event{
			ObjectMeta:     metav1.ObjectMeta{Namespace: object.GetName(), Name: "probe"},
			InvolvedObject: corev1.ObjectReference{Namespace: object.GetName()},
		}, client.DryRunAll)
	})
}
