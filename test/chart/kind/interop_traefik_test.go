//go:build e2e && interop

package kind

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

func limitsAndLogins(t *testing.T) {
	g := startGateway(t)
	assert.Equal(t, http.StatusOK, g.call(t.Context(), g.quiet, "/"+g.quiet+"/hello"))
	for _, path := range []string{"/" + g.quiet + "/hello", "/" + g.busy + "/../" + g.quiet + "/hello", "/" + g.busy + "/%2e%2e/" + g.quiet + "/hello"} {
		assert.Equal(t, http.StatusUnauthorized, g.call(t.Context(), g.busy, path), "another tenant's login at %s", path)
	}
	time.Sleep(time.Second)
	g.besideAFlood(t, 5*time.Second)
}

// installGatewayAPI takes the CRDs from the version of their module that the engine was built with.
func installGatewayAPI(t *testing.T) {
	folder := strings.TrimSpace(runIn(t, tool.Root(), "go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api"))
	crds := filepath.Join(folder, "config", "crd", "standard")
	cluster.Kubectl(t, "", "apply", "--server-side", "--filename", crds)
	t.Cleanup(func() { cluster.Kubectl(t, "", "delete", "--filename", crds) })
}

// hostsAndTLS gives each of two tenants one host by Ingress and one by HTTPRoute, with a certificate of its own.
func hostsAndTLS(t *testing.T) {
	pod := startAsAdministrator(t, neighbourPod(t, cluster.Namespace(t, "ingress"), "traefik", nil,
		"--entryPoints.websecure.address=:8000", "--entryPoints.websecure.http.tls=true", "--providers.kubernetesingress", "--providers.kubernetesgateway", "--global.checkNewVersion=false"))
	cluster.CreateForTest(t, access.Object(t, `{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: traefik}, spec: {controllerName: traefik.io/gateway-controller}}`))
	const release = kindcluster.ReleaseNamespace
	trusted, owners := x509.NewCertPool(), map[string]string{}
	for range 2 {
		tenant := cluster.Tenant(t, "host")
		ingress, route := "ingress."+tenant+".example", "route."+tenant+".example"
		chain, key, err := cert.GenerateSelfSignedCertKey(ingress, nil, []string{route})
		require.NoError(t, err)
		trusted.AppendCertsFromPEM(chain)
		cluster.CreateForTest(t,
			&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: release, Name: tenant}, Type: corev1.SecretTypeTLS, Data: map[string][]byte{"tls.crt": chain, "tls.key": key}},
			access.Object(t, `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: %s, name: %s}, spec: {gatewayClassName: traefik,
				listeners: [{name: https, protocol: HTTPS, port: 8000, hostname: %s, tls: {certificateRefs: [{name: %[2]s}]}}]}}`, release, tenant, route))
		cluster.Kubectl(t, "", "annotate", "namespace", tenant, "fission.io/route-hosts=*."+tenant+".example", "fission.io/route-tls-secrets="+tenant)

		function := live.NewFunction(tenant, "hello", kindcluster.Poolmgr, "echo "+tenant)
		cluster.Create(t, function.Environment, function.Package, function.Function)
		for host, config := range map[string]fissionv1.RouteConfig{
			ingress: {Provider: "ingress", TLS: tenant},
			route:   {Provider: "gateway", Gateway: &fissionv1.GatewayRouteConfig{ParentRefs: []fissionv1.GatewayParentRef{{Name: tenant}}}},
		} {
			trigger := function.Trigger.DeepCopy()
			config.Hostnames, owners[host] = []string{host}, tenant
			trigger.Name, trigger.Spec.Host, trigger.Spec.RelativeURL, trigger.Spec.RouteConfig = tenant+"--"+string(config.Provider), host, "/shop", &config
			cluster.CreateForTest(t, trigger)
		}
	}

	standBeforeTheRouter(t, &pod)
	outside := http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return (&net.Dialer{}).DialContext(ctx, network, strings.TrimPrefix(cluster.RouterURL, "http://"))
		},
	}}
	for host, tenant := range owners {
		kindcluster.Eventually(t, host+" answers", func() error {
			response, err := outside.Get(fmt.Sprintf("https://%s/shop", host))
			if err != nil {
				return err
			}
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			return unless(strings.TrimSpace(string(body)) == tenant, "it answers %d %q", response.StatusCode, body)
		})
	}
}
