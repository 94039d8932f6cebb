package nswatcher

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// kind is one kind of object that the watcher reads or writes.
type kind struct {
	schema.GroupVersionKind
	object client.Object
	list   client.ObjectList
}

var (
	accountKind = &kind{corev1.SchemeGroupVersion.WithKind("ServiceAccount"), &corev1.ServiceAccount{}, &corev1.ServiceAccountList{}}
	bindingKind = &kind{rbacv1.SchemeGroupVersion.WithKind("RoleBinding"), &rbacv1.RoleBinding{}, &rbacv1.RoleBindingList{}}
	policyKind  = &kind{networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"), &networkingv1.NetworkPolicy{}, &networkingv1.NetworkPolicyList{}}
	quotaKind   = &kind{corev1.SchemeGroupVersion.WithKind("ResourceQuota"), &corev1.ResourceQuota{}, &corev1.ResourceQuotaList{}}
	limitsKind  = &kind{corev1.SchemeGroupVersion.WithKind("LimitRange"), &corev1.LimitRange{}, &corev1.LimitRangeList{}}
	secretKind  = &kind{corev1.SchemeGroupVersion.WithKind("Secret"), &corev1.Secret{}, &corev1.SecretList{}}
	eventKind   = &kind{corev1.SchemeGroupVersion.WithKind("Event"), &corev1.Event{}, &corev1.EventList{}}

	namespaceKind = &kind{corev1.SchemeGroupVersion.WithKind("Namespace"), &corev1.Namespace{}, &corev1.NamespaceList{}}
	tenantKind    = &kind{fv1.SchemeGroupVersion.WithKind("FissionTenant"), &fv1.FissionTenant{}, &fv1.FissionTenantList{}}

	blueprintKinds = []*kind{accountKind, bindingKind, policyKind, quotaKind, limitsKind}
	allKinds       = slices.Concat(blueprintKinds, []*kind{secretKind, eventKind, namespaceKind, tenantKind})
)

func (k *kind) String() string           { return k.Kind }
func (k *kind) newObject() client.Object { return k.object.DeepCopyObject().(client.Object) }

func (k *kind) named(namespace, name string) client.Object {
	object := k.newObject()
	object.SetNamespace(namespace)
	object.SetName(name)
	return object
}

// reference names an object within a namespace.
type reference struct {
	kind *kind
	name string
}

func (r reference) String() string { return r.kind.Kind + " " + r.name }

func referenceTo(object client.Object) reference {
	index := slices.IndexFunc(allKinds, func(k *kind) bool { return reflect.TypeOf(k.object) == reflect.TypeOf(object) })
	return reference{allKinds[index], object.GetName()}
}

// clientOptions describes the kinds to a client, which then needs no discovery.
func clientOptions() (client.Options, error) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(corev1.AddToScheme, rbacv1.AddToScheme, networkingv1.AddToScheme, fv1.AddToScheme)
	mapper := meta.NewDefaultRESTMapper(nil)
	for _, k := range allKinds {
		scope := meta.RESTScopeNamespace
		if k == namespaceKind || k == tenantKind {
			scope = meta.RESTScopeRoot
		}
		mapper.Add(k.GroupVersionKind, scope)
	}
	return client.Options{Scheme: scheme, Mapper: mapper}, builder.AddToScheme(scheme)
}

// copyContent copies the fields that the watcher keeps true. All others belong to someone else.
func copyContent(to, from client.Object) {
	switch from := from.(type) {
	case *corev1.ServiceAccount:
		to := to.(*corev1.ServiceAccount)
		// OpenShift adds a pull secret of its own to every account, and would add it again.
		injected := func(ref corev1.LocalObjectReference) bool {
			return strings.HasPrefix(ref.Name, from.Name+"-dockercfg-")
		}
		kept := slices.DeleteFunc(to.ImagePullSecrets, func(ref corev1.LocalObjectReference) bool { return !injected(ref) })
		to.ImagePullSecrets = append(slices.DeleteFunc(slices.Clone(from.ImagePullSecrets), injected), kept...)
		to.AutomountServiceAccountToken = from.AutomountServiceAccountToken
	case *rbacv1.RoleBinding:
		to := to.(*rbacv1.RoleBinding)
		to.RoleRef, to.Subjects = from.RoleRef, from.Subjects
	case *networkingv1.NetworkPolicy:
		to.(*networkingv1.NetworkPolicy).Spec = from.Spec
	case *corev1.ResourceQuota:
		to.(*corev1.ResourceQuota).Spec = from.Spec
	case *corev1.LimitRange:
		to.(*corev1.LimitRange).Spec = from.Spec
	case *corev1.Secret:
		to := to.(*corev1.Secret)
		to.Type, to.Data, to.Immutable = from.Type, from.Data, from.Immutable
	}
}

// mustRecreate says whether the objects differ in a field that the API server does not let change.
func mustRecreate(live, want client.Object) bool {
	switch live := live.(type) {
	case *rbacv1.RoleBinding:
		return live.RoleRef != want.(*rbacv1.RoleBinding).RoleRef
	case *corev1.Secret:
		return ptr.Deref(live.Immutable, false) || live.Type != want.(*corev1.Secret).Type
	case *corev1.ResourceQuota:
		return !slices.Equal(live.Spec.Scopes, want.(*corev1.ResourceQuota).Spec.Scopes)
	}
	return false
}

// fillDefaults sets what the API server sets on create. Without it, a stored object would never equal its
// blueprint, and every restart would rewrite it.
func fillDefaults(object client.Object) {
	switch object := object.(type) {
	case *rbacv1.RoleBinding:
		object.RoleRef.APIGroup = cmp.Or(object.RoleRef.APIGroup, rbacv1.GroupName)
		for i, subject := range object.Subjects {
			if subject.Kind != rbacv1.ServiceAccountKind {
				object.Subjects[i].APIGroup = cmp.Or(subject.APIGroup, rbacv1.GroupName)
			}
		}
	case *networkingv1.NetworkPolicy:
		fillPolicyDefaults(&object.Spec)
	case *corev1.LimitRange:
		for i := range object.Spec.Limits {
			if limit := &object.Spec.Limits[i]; limit.Type == corev1.LimitTypeContainer {
				limit.Default = firstOf(limit.Default, limit.Max)
				limit.DefaultRequest = firstOf(limit.DefaultRequest, limit.Default, limit.Min)
			}
		}
	}
}

func fillPolicyDefaults(spec *networkingv1.NetworkPolicySpec) {
	fillProtocol := func(ports []networkingv1.NetworkPolicyPort) {
		for i := range ports {
			ports[i].Protocol = cmp.Or(ports[i].Protocol, ptr.To(corev1.ProtocolTCP))
		}
	}
	for _, rule := range spec.Ingress {
		fillProtocol(rule.Ports)
	}
	for _, rule := range spec.Egress {
		fillProtocol(rule.Ports)
	}
	if len(spec.PolicyTypes) == 0 {
		spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}
		if len(spec.Egress) > 0 {
			spec.PolicyTypes = append(spec.PolicyTypes, networkingv1.PolicyTypeEgress)
		}
	}
}

// firstOf takes each resource from the first list that has it.
func firstOf(lists ...corev1.ResourceList) corev1.ResourceList {
	merged := corev1.ResourceList{}
	for _, list := range slices.Backward(lists) {
		for name, quantity := range list {
			merged[name] = quantity
		}
	}
	return merged
}
