package statuscli

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

// CheckNamespace refuses what cannot be the name of a namespace.
func CheckNamespace(name string) error {
	if len(validation.IsDNS1123Label(name)) > 0 {
		return fmt.Errorf("%q cannot be a namespace: a name has at most 63 lower-case letters, digits and inner hyphens", name)
	}
	return nil
}

// NamedTenant returns the tenant that a command's argument or --namespace names, or "" if neither does.
// The arguments are empty or hold that one name. The release's own namespace in --namespace names no tenant.
func (c *Cluster) NamedTenant(args []string) (string, error) {
	flagged := c.flagged
	if flagged == c.Namespace {
		flagged = ""
	}
	switch {
	case len(args) == 0:
		return flagged, nil
	case flagged != "" && flagged != args[0]:
		return "", fmt.Errorf("the argument names the tenant %s, and --namespace names %s; give one of them (Fission is installed in %s)", args[0], flagged, c.Namespace)
	}
	return args[0], nil
}

// Tenant is for a command that works in one tenant: the named one, or else the kubeconfig's namespace.
func (c *Cluster) Tenant(args []string) (string, error) {
	if name, err := c.NamedTenant(args); name != "" || err != nil {
		return name, err
	}
	if c.current == c.Namespace && c.certain {
		return "", fmt.Errorf("%s is the namespace that Fission is installed in, and no tenant; name the tenant with --namespace", c.current)
	}
	return c.current, nil
}

// TenantOrAll is for a command that can show every tenant, which "" stands for. Where none is named, someone who may not
// list the namespaces is a developer, and gets the kubeconfig's.
func (c *Cluster) TenantOrAll(ctx context.Context, args []string) (string, error) {
	if name, err := c.NamedTenant(args); name != "" || err != nil || c.flagged != "" {
		return name, err
	}
	review, err := c.Clientset.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx, &authorizationv1.SelfSubjectAccessReview{
		Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "list", Resource: "namespaces"}},
	}, metav1.CreateOptions{})
	if err != nil || review.Status.Allowed {
		return "", err
	}
	return c.Tenant(nil)
}
