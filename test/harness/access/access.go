// Package access asks a real API server what a user may do. Its tenants are stamped from the
// installed blueprint under the watcher's account, with no watcher running that could heal what a
// test changes.
package access

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

// Cluster is a control plane with the chart installed. Its tests must not run in parallel.
type Cluster struct {
	tenants.Rig
	values string
}

// Main starts a control plane, installs the chart with the values, runs the tests and returns
// their exit code.
func (c *Cluster) Main(m *testing.M, values string, controllers ...string) int {
	c.values = values
	err := c.Start(context.Background(), controlplane.Options{}, controlplane.Chart{Values: values})
	if err != nil {
		log.Print(err)
		return 1
	}
	if len(controllers) > 0 {
		_, err = c.StartControllers(controllers...)
	}
	code := 1
	if err == nil {
		code = m.Run()
	}
	if err := errors.Join(err, c.Stop()); err != nil {
		log.Print(err)
		return 1
	}
	return code
}

// Use upgrades the release to the values, unless it has them already.
func (c *Cluster) Use(t *testing.T, values string) {
	t.Helper()
	if values != c.values {
		require.NoError(t, c.Release.Upgrade(t.Context(), controlplane.Chart{Values: values}))
		c.values = values
	}
}

// Account returns the user name of one of the release's ServiceAccounts.
func (c *Cluster) Account(name string) string {
	return controlplane.ServiceAccount(c.Release.Namespace, name)
}

// User returns a client that impersonates the user.
func (c *Cluster) User(t *testing.T, user string) client.WithWatch {
	t.Helper()
	impersonated, err := c.As(user)
	require.NoError(t, err)
	return impersonated
}

// Namespace creates a namespace whose name starts with the prefix. Each mark is "key=value": an
// annotation if it is a route grant, and else a label.
func (c *Cluster) Namespace(t *testing.T, prefix string, marks ...string) string {
	t.Helper()
	meta := metav1.ObjectMeta{Name: prefix + "-" + strings.ToLower(rand.Text()[:6])}
	for _, mark := range marks {
		key, value, _ := strings.Cut(mark, "=")
		if strings.HasPrefix(key, "fission.io/route-") {
			metav1.SetMetaDataAnnotation(&meta, key, value)
		} else {
			metav1.SetMetaDataLabel(&meta, key, value)
		}
	}
	c.Create(t, &corev1.Namespace{ObjectMeta: meta})
	return meta.Name
}

// Blueprint returns the objects of the installed blueprint's parts and of the named profiles, as
// the watcher would write them into the namespace.
func (c *Cluster) Blueprint(t *testing.T, namespace string, profiles ...string) []*unstructured.Unstructured {
	t.Helper()
	var source corev1.ConfigMap
	require.NoError(t, c.Client.Get(t.Context(), client.ObjectKey{Namespace: c.Release.Namespace, Name: "fission-blueprint"}, &source))
	type group struct{ Objects []*unstructured.Unstructured }
	var blueprint struct {
		Parts    []group
		Profiles map[string]group
	}
	require.NoError(t, yaml.Unmarshal([]byte(source.Data["blueprint.yaml"]), &blueprint))
	for _, name := range profiles {
		require.Contains(t, blueprint.Profiles, name)
		blueprint.Parts = append(blueprint.Parts, blueprint.Profiles[name])
	}
	var objects []*unstructured.Unstructured
	for _, part := range blueprint.Parts {
		objects = append(objects, part.Objects...)
	}
	for _, object := range objects {
		object.SetNamespace(namespace)
		object.SetLabels(map[string]string{"app.kubernetes.io/managed-by": "fission-nswatcher"})
		subjects, _ := object.Object["subjects"].([]any)
		for _, entry := range subjects {
			if subject, _ := entry.(map[string]any); subject["namespace"] == nil {
				subject["namespace"] = namespace
			}
		}
	}
	return objects
}

// Tenant creates a labelled and marked namespace that holds the blueprint's objects.
func (c *Cluster) Tenant(t *testing.T, marks ...string) string {
	t.Helper()
	name := c.Namespace(t, "tenant", append(marks, "fission.io/managed=true", "fission.io/served=true")...)
	watcher := c.User(t, c.Account("fission-nswatcher"))
	for _, object := range c.Blueprint(t, name) {
		tenants.Await(t, func() error { return Apply(t, watcher, object) })
	}
	// The watcher's own binding is the last one, and the authorizer learns of bindings in order.
	c.AwaitRight(t, c.Account("fission-nswatcher"), "delete pods", name)
	return name
}

// Apply writes a copy of the object by server-side apply, under the watcher's field manager.
func Apply(t *testing.T, user client.Client, object *unstructured.Unstructured, options ...client.ApplyOption) error {
	options = append(options, client.FieldOwner("fission-nswatcher"), client.ForceOwnership)
	return user.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(object.DeepCopy()), options...)
}

// Object parses a manifest, after filling it in as fmt.Sprintf does.
func Object(t *testing.T, format string, arguments ...any) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal(fmt.Appendf(nil, format, arguments...), object))
	return object
}

// Bind gives a new user a ClusterRole in the namespace, waits until the user has the named right,
// and returns the user's name.
func (c *Cluster) Bind(t *testing.T, clusterRole, namespace, right string) string {
	t.Helper()
	user := clusterRole + "-" + strings.ToLower(rand.Text()[:6])
	role := rbacv1.RoleRef{Kind: "ClusterRole", Name: clusterRole}
	subjects := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}}
	meta := metav1.ObjectMeta{Name: user, Namespace: namespace}
	var binding client.Object = &rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: role, Subjects: subjects}
	if namespace == "" {
		binding = &rbacv1.ClusterRoleBinding{ObjectMeta: meta, RoleRef: role, Subjects: subjects}
	}
	require.NoError(t, c.Client.Create(t.Context(), binding))
	c.AwaitRight(t, user, right, namespace)
	return user
}

// Can asks, as the user, for a right written "verb resource[.group][/subresource] [name]". An empty
// namespace means the whole cluster.
func (c *Cluster) Can(t *testing.T, user, right, namespace string) bool {
	t.Helper()
	words := append(strings.Fields(right), "")
	attributes := &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: words[0], Name: words[2]}
	qualified, subresource, _ := strings.Cut(words[1], "/")
	attributes.Subresource = subresource
	attributes.Resource, attributes.Group, _ = strings.Cut(qualified, ".")
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: attributes}}
	require.NoError(t, c.User(t, user).Create(t.Context(), review))
	return review.Status.Allowed
}

// AwaitRight waits until Can says yes.
func (c *Cluster) AwaitRight(t *testing.T, user, right, namespace string) {
	t.Helper()
	tenants.Await(t, func() error {
		if !c.Can(t, user, right, namespace) {
			return fmt.Errorf("%s cannot %s in %q", user, right, namespace)
		}
		return nil
	})
}

// Verdict checks that a request succeeded if refusal is empty, and else that its error holds that text.
func Verdict(t *testing.T, err error, refusal string, labels ...any) {
	t.Helper()
	if refusal == "" {
		assert.NoError(t, err, labels...)
	} else {
		assert.ErrorContains(t, err, refusal, labels...)
	}
}

// AwaitRefusal repeats try, which must change nothing, until its error holds the text.
func AwaitRefusal(t *testing.T, refusal string, try func() error) {
	t.Helper()
	tenants.Await(t, func() error {
		switch err := try(); {
		case err == nil:
			return fmt.Errorf("admitted, but should be refused with %q", refusal)
		case !strings.Contains(err.Error(), refusal):
			return err
		}
		return nil
	})
}
