package admission_test

import (
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/live"
)

func TestAReferenceThatTheEngineFollowsNeedsItsNamespace(t *testing.T) {
	namespace := cluster.Tenant(t)
	user := developer(t, namespace)
	source := fissionv1.Archive{Type: fissionv1.ArchiveTypeLiteral, Literal: []byte("echo")}
	for _, c := range []struct {
		what, refusal string
		executor      fissionv1.ExecutorType
		edit          func(*live.Function) client.Object
	}{
		{"a whole function", "", fissionv1.ExecutorTypePoolmgr, func(f *live.Function) client.Object { return f.Function }},
		{"a container function, which has neither", "", fissionv1.ExecutorTypeContainer, func(f *live.Function) client.Object { return f.Function }},
		{"both", "set spec.environment.namespace and spec.package.packageref.namespace to " + namespace, fissionv1.ExecutorTypeNewdeploy, func(f *live.Function) client.Object {
			f.Function.Spec.Environment.Namespace, f.Function.Spec.Package.PackageRef.Namespace = "", ""
			return f.Function
		}},
		{"a Secret's", "each of spec.secrets", fissionv1.ExecutorTypeContainer, func(f *live.Function) client.Object {
			f.Function.Spec.Secrets = []fissionv1.SecretReference{{Namespace: namespace, Name: "whole"}, {Name: "bare"}}
			return f.Function
		}},
		{"a ConfigMap's", "each of spec.configmaps", fissionv1.ExecutorTypePoolmgr, func(f *live.Function) client.Object {
			f.Function.Spec.ConfigMaps = []fissionv1.ConfigMapReference{{Name: "bare"}}
			return f.Function
		}},
		{"a Package that needs no build", "", fissionv1.ExecutorTypePoolmgr, func(f *live.Function) client.Object {
			f.Package.Spec.Environment.Namespace = ""
			return f.Package
		}},
		{"a source Package with it", "", fissionv1.ExecutorTypePoolmgr, func(f *live.Function) client.Object {
			f.Package.Spec.Source = source
			return f.Package
		}},
		{"a source Package without", "set spec.environment.namespace to", fissionv1.ExecutorTypePoolmgr, func(f *live.Function) client.Object {
			f.Package.Spec.Environment.Namespace, f.Package.Spec.Source = "", source
			return f.Package
		}},
	} {
		access.Verdict(t, try(t, user, c.edit(live.NewFunction(namespace, "hello", c.executor, "echo"))), c.refusal, c.what)
	}
}
