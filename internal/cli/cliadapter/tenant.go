package cliadapter

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/fission/fission/pkg/generated/clientset/versioned"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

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
	_, err := t.client.CoreV1().ServiceAccounts(t.namespace).Get(ctx, "fission-fetcher", metav1.GetOptions{})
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
	namespace, err := statuscli.FindRelease(ctx, t.client)
	if err == nil && namespace == "" {
		err = errors.New("this cluster has no private router; ask an administrator to upgrade the release with multitenant.enabled=true")
	}
	return namespace, err
}

// key reads the tenant's storage key. It is not kept, because `spec apply --watch` can outlast it.
func (t *tenant) key(ctx context.Context) ([]byte, error) {
	keys, err := t.client.CoreV1().Secrets(t.namespace).Get(ctx, fissionv1.TenantAuthKeysSecret, metav1.GetOptions{})
	switch {
	case apierrors.IsForbidden(err):
		return nil, fmt.Errorf("this command needs the right to read the Secret %s; %s", fissionv1.TenantAuthKeysSecret, t.askForEdit())
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("namespace %s has no key, which this command needs; the release must have internalAuth.enabled=true, and `nswatcher doctor %[1]s` finds other causes", t.namespace)
	case err != nil:
		return nil, err
	}
	return hmac.DecodeKeyFromEnv(string(keys.Data[fissionv1.TenantAuthStorageKey])), nil
}

// read returns one of Fission's objects as the API server holds it.
func (t *tenant) read(ctx context.Context, resource, name string) ([]byte, error) {
	result := t.fission.CoreV1().RESTClient().Get().Namespace(t.namespace).Resource(resource).Name(name).Do(ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	return result.Raw()
}
