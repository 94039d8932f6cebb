//go:build e2e

package kind

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// This test is serial because it makes the router log refusals, which the parity suite would count.
func TestSecurityIngressesSurviveNamesakes(t *testing.T) {
	tenant := cluster.Tenant(t, "ingress")
	key := func(name string) client.ObjectKey {
		return client.ObjectKey{Namespace: kindcluster.ReleaseNamespace, Name: name}
	}
	awaitIngress := func(name string, exists bool) (ingress networkingv1.Ingress) {
		t.Helper()
		kindcluster.Eventually(t, fmt.Sprintf("Ingress %s exists: %t", name, exists), func() error {
			err := cluster.Client.Get(t.Context(), key(name), &ingress)
			if exists {
				return err
			} else if err == nil {
				return fmt.Errorf("%s is still there", name)
			}
			return client.IgnoreNotFound(err)
		})
		return ingress
	}
	route := func(namespace, name string, exposed bool) client.Object {
		trigger := live.NewFunction(namespace, name, kindcluster.Poolmgr, "").Trigger
		trigger.Spec.CreateIngress = exposed
		cluster.CreateForTest(t, trigger)
		return trigger
	}

	cluster.CreateForTest(t, &networkingv1.Ingress{
		ObjectMeta: metav1.ObjectMeta{Namespace: kindcluster.ReleaseNamespace, Name: "dashboard"},
		Spec: networkingv1.IngressSpec{DefaultBackend: &networkingv1.IngressBackend{
			Service: &networkingv1.IngressServiceBackend{Name: "dashboard", Port: networkingv1.ServiceBackendPort{Number: 80}},
		}},
	})
	static := route(kindcluster.StaticNamespace, "shop", true)
	before := []networkingv1.Ingress{awaitIngress("dashboard", true), awaitIngress("shop", true)}

	start := time.Now()
	route(tenant, "dashboard", false)
	route(tenant, "shop", false)
	own := route(tenant, tenant+"--web", true)
	assert.Equal(t, "/"+tenant+"/"+own.GetName(), awaitIngress(own.GetName(), true).Spec.Rules[0].HTTP.Paths[0].Path)

	// When the router no longer sends these deletes, the naming rule can go.
	kindcluster.Eventually(t, "the router's deletes are refused", func() error {
		logs := fmt.Sprint(cluster.Logs(t, kindcluster.ReleaseNamespace, start))
		for _, policy := range []string{"fission-router-ingresses", "fission-static-ingresses"} {
			if !strings.Contains(logs, policy) {
				return fmt.Errorf("no log names the policy %s", policy)
			}
		}
		return nil
	})
	for _, ingress := range before {
		assert.Equal(t, ingress.ResourceVersion, awaitIngress(ingress.Name, true).ResourceVersion, ingress.Name)
	}

	for _, trigger := range []client.Object{own, static} {
		require.NoError(t, cluster.Client.Delete(t.Context(), trigger))
		awaitIngress(trigger.GetName(), false)
	}
}
