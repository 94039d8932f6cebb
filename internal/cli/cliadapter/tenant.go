package cliadapter

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	"github.com/fission/fission/pkg/generated/clientset/versioned"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"example.com/fission-multitenant/internal/engine/delegate"
	"example.com/fission-multitenant/internal/status/statuscli"
)

// tenant is the user's namespace, reached with the user's credentials. It asks the cluster only for what a command needs.
type tenant struct {
	namespace string
	server    *url.URL
	transport http.RoundTripper
	client    kubernetes.Interface
	fission   versioned.Interface

	check   func() error
	release func() (string, error)
}

func newTenant(ctx context.Context, config *rest.Config, namespace string) (*tenant, error) {
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	connection, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	client, err := kubernetes.NewForConfigAndClient(config, connection)
	if err != nil {
		return nil, err
	}
	fission, err := versioned.NewForConfigAndClient(config, connection)
	if err != nil {
		return nil, err
	}
	t := &tenant{namespace: namespace, server: server, transport: connection.Transport, client: client, fission: fission}
	if t.transport == nil {
		t.transport = http.DefaultTransport
	}
	t.check = sync.OnceValue(func() error { return t.findTenant(ctx) })
	t.release = sync.OnceValues(func() (string, error) { return t.findRelease(ctx) })
	return t, nil
}

// findTenant looks for the account that tenants and static namespaces have alike. A label would miss the static ones.
func (t *tenant) findTenant(ctx context.Context) error {
	_, err := t.client.CoreV1().ServiceAccounts(t.namespace).Get(ctx, delegate.Account, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return fmt.Errorf("namespace %s is no tenant; pick another with -n, or ask an administrator to run `kubectl label namespace %[1]s fission.io/managed=true`", t.namespace)
	case apierrors.IsForbidden(err):
		return fmt.Errorf("you have no rights in namespace %s; pick another with -n, or %s", t.namespace, t.askForEdit())
	}
	return err
}

func (t *tenant) askForEdit() string {
	return fmt.Sprintf("ask an administrator to run `kubectl -n %s create rolebinding NAME --clusterrole=edit --user=YOU`", t.namespace)
}

func (t *tenant) findRelease(ctx context.Context) (string, error) {
	namespace, err := statuscli.FindRelease(ctx, t.client, t.namespace)
	if err == nil && namespace == "" {
		err = fmt.Errorf("cannot find the gateway: this command needs the right to impersonate the ServiceAccount %s, and a release of its own version with multitenant.enabled=true; %s",
			delegate.Account, t.askForEdit())
	}
	return namespace, err
}

// read returns one of Fission's objects as the API server holds it.
func (t *tenant) read(ctx context.Context, resource, name string) ([]byte, error) {
	result := t.fission.CoreV1().RESTClient().Get().Namespace(t.namespace).Resource(resource).Name(name).Do(ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	return result.Raw()
}
