package lifecycle

import (
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/tenants"
)

const pausedKey = "autoscaling.keda.sh/paused-replicas"

func queueTrigger(namespace, name, kind string) *fissionv1.MessageQueueTrigger {
	return &fissionv1.MessageQueueTrigger{ObjectMeta: tenants.Named(namespace, name), Spec: fissionv1.MessageQueueTriggerSpec{
		FunctionReference: hello, MessageQueueType: "kafka", MqtKind: kind, Topic: "orders",
	}}
}

func scaler(namespace, name string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetAPIVersion("keda.sh/v1alpha1")
	object.SetKind("ScaledObject")
	object.SetNamespace(namespace)
	object.SetName(name)
	return object
}

// newScaler makes a KEDA trigger and a ScaledObject of its name, and KEDA's CRD if that is missing.
func newScaler(t *testing.T, namespace, name string, owned bool, annotations labels) *unstructured.Unstructured {
	require.NoError(t, client.IgnoreAlreadyExists(rig.Client.Create(t.Context(), &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: tenants.Named("", "scaledobjects.keda.sh"),
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: "keda.sh", Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "ScaledObject", Plural: "scaledobjects"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1alpha1", Served: true, Storage: true,
				Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}},
			}},
		},
	})))
	trigger, object := queueTrigger(namespace, name, "keda"), scaler(namespace, name)
	rig.Create(t, trigger)
	object.SetAnnotations(annotations)
	require.NoError(t, unstructured.SetNestedField(object.Object, name, "spec", "scaleTargetRef", "name"))
	if owned {
		object.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: "fission.io/v1", Kind: "MessageQueueTrigger", Name: name, UID: trigger.UID}})
	}
	eventually(t, func(c *await.Attempt) { require.NoError(c, rig.Client.Create(t.Context(), object)) })
	return object
}
