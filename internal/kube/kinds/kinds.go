// Package kinds lists the kinds of object that the watcher reads or writes, and makes the client that knows them.
package kinds

import (
	"reflect"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Kind is one kind of object.
type Kind struct {
	schema.GroupVersionKind
	metadataOnly bool
}

var (
	scheme = runtime.NewScheme()
	mapper = meta.NewDefaultRESTMapper(nil)
	byName = map[string]Kind{}
)

func init() {
	groups := runtime.NewSchemeBuilder(corev1.AddToScheme, rbacv1.AddToScheme, networkingv1.AddToScheme, appsv1.AddToScheme,
		discoveryv1.AddToScheme, autoscalingv1.AddToScheme, autoscalingv2.AddToScheme, coordinationv1.AddToScheme, fissionv1.AddToScheme)
	utilruntime.Must(groups.AddToScheme(scheme))
}

func define(apiVersion, name string) Kind {
	kind, scope := Kind{GroupVersionKind: schema.FromAPIVersionAndKind(apiVersion, name)}, meta.RESTScopeNamespace
	if name == "Namespace" || name == "FissionTenant" || name == "ClusterRole" {
		scope = meta.RESTScopeRoot
	}
	mapper.Add(kind.GroupVersionKind, scope)
	byName[name] = kind
	return kind
}

func fission(name string) Kind { return define("fission.io/v1", name) }

// The kinds.
var (
	Account       = define("v1", "ServiceAccount")
	ConfigMap     = define("v1", "ConfigMap")
	Event         = define("v1", "Event")
	Limits        = define("v1", "LimitRange")
	Namespace     = define("v1", "Namespace")
	Pod           = define("v1", "Pod")
	Quota         = define("v1", "ResourceQuota")
	Secret        = define("v1", "Secret")
	Binding       = define("rbac.authorization.k8s.io/v1", "RoleBinding")
	ClusterRole   = define("rbac.authorization.k8s.io/v1", "ClusterRole")
	NetworkPolicy = define("networking.k8s.io/v1", "NetworkPolicy")
	Ingress       = define("networking.k8s.io/v1", "Ingress")
	HTTPRoute     = define("gateway.networking.k8s.io/v1", "HTTPRoute")
	Deployment    = define("apps/v1", "Deployment")
	ReplicaSet    = define("apps/v1", "ReplicaSet")
	Revision      = define("apps/v1", "ControllerRevision")
	Service       = define("v1", "Service")
	EndpointSlice = define("discovery.k8s.io/v1", "EndpointSlice")
	Lease         = define("coordination.k8s.io/v1", "Lease")
	Autoscaler    = define("autoscaling/v2", "HorizontalPodAutoscaler")
	ScaledObject  = define("keda.sh/v1alpha1", "ScaledObject").Metadata()

	FissionTenant = fission("FissionTenant")
	HTTPTrigger   = fission("HTTPTrigger")
	QueueTrigger  = fission("MessageQueueTrigger")
	TimeTrigger   = fission("TimeTrigger")
	WatchTrigger  = fission("KubernetesWatchTrigger")
	Function      = fission("Function")
	Package       = fission("Package")
	Environment   = fission("Environment")
	// Fission lists the engine's namespaced kinds, each before those that it refers to.
	Fission = []Kind{fission("CanaryConfig"), WatchTrigger, TimeTrigger, QueueTrigger, HTTPTrigger, Function, Package, Environment}
)

func (k Kind) String() string { return k.Kind }

// Resource returns the kind's name in a URL.
func (k Kind) Resource() string {
	plural, _ := meta.UnsafeGuessKindToResource(k.GroupVersionKind)
	return plural.Resource
}

// Metadata returns the kind such that the API server sends only the metadata of its objects.
func (k Kind) Metadata() Kind { return Kind{k.GroupVersionKind, true} }

// Named returns an object that has nothing but its name.
func (k Kind) Named(namespace, name string) client.Object {
	object := k.make(k.Kind, &metav1.PartialObjectMetadata{}, &unstructured.Unstructured{}).(client.Object)
	object.SetNamespace(namespace)
	object.SetName(name)
	return object
}

// NewList returns an empty list.
func (k Kind) NewList() client.ObjectList {
	return k.make(k.Kind+"List", &metav1.PartialObjectMetadataList{}, &unstructured.UnstructuredList{}).(client.ObjectList)
}

func (k Kind) make(name string, partial, untyped runtime.Object) runtime.Object {
	kind := k.GroupVersion().WithKind(name)
	if k.metadataOnly {
		partial.GetObjectKind().SetGroupVersionKind(kind)
		return partial
	}
	// The program has no Go types for the kinds of other projects.
	if !scheme.Recognizes(kind) {
		untyped.GetObjectKind().SetGroupVersionKind(kind)
		return untyped
	}
	object, err := scheme.New(kind)
	utilruntime.Must(err)
	return object
}

// Reference names an object within a namespace.
type Reference struct {
	Kind Kind
	Name string
}

func (r Reference) String() string { return r.Kind.Kind + " " + r.Name }

// ReferenceTo names an object of one of Go's API types.
func ReferenceTo(object client.Object) Reference {
	return Reference{byName[reflect.TypeOf(object).Elem().Name()], object.GetName()}
}
