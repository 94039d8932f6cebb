//go:build e2e

package kind

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/k8s"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

func TestPrivateCalls(t *testing.T) {
	t.Parallel()
	tenant, neighbour := cluster.Tenant(t, "private"), cluster.Tenant(t, "outside")
	function := live.NewFunction(tenant, "consume", kindcluster.Poolmgr, `echo "got $(cat) of $HTTP_TOPIC"`)
	function.Trigger = nil
	cluster.Create(t, function.Objects()...)

	// A connector posts each message, unsigned, to the address that KEDA's manager has, followed by the function's path.
	manager, err := cluster.Kube.AppsV1().Deployments(kindcluster.ReleaseNamespace).Get(t.Context(), "mqtrigger-keda", metav1.GetOptions{})
	require.NoError(t, err)
	var endpoint string
	for _, variable := range manager.Spec.Template.Spec.Containers[0].Env {
		if variable.Name == "ROUTER_INTERNAL_URL" {
			endpoint = variable.Value + "/fission-function/" + tenant + "/consume"
		}
	}
	post := func(what string, from *corev1.Pod, want string) {
		startPod(t, from)
		kindcluster.Eventually(t, what, func() error {
			output, _ := k8s.RunKubectlAndGetOutputE(t, cluster.Options(from.Namespace), "exec", from.Name, "--",
				"wget", "-qO-", "--post-data=a message", "--header=Topic: orders", endpoint)
			if !strings.Contains(output, want) {
				return errors.New(output)
			}
			return nil
		})
	}
	labels := map[string]string{"app": "orders"}
	post("the tenant's connector is served", serverPod(tenant, "connector", labels), "got a message of orders")
	post("a neighbour's is refused", serverPod(neighbour, "connector", labels), "403 Forbidden")
	// Pod Security keeps a tenant's pods off the host's network. A known caller learns that a function is missing.
	endpoint = strings.Replace(endpoint, tenant+"/consume", kindcluster.StaticNamespace+"/"+tenant, 1)
	post("a static namespace's pod is known", serverPod(kindcluster.StaticNamespace, tenant, labels), "404 Not Found")
	onHost := serverPod(kindcluster.StaticNamespace, tenant+"-on-host", labels)
	onHost.Spec.HostNetwork, onHost.Spec.DNSPolicy = true, corev1.DNSClusterFirstWithHostNet
	onHost.Spec.Containers[0].Args = append(onHost.Spec.Containers[0].Args, "--address=127.0.0.1:0")
	post("its pod on the host's network is refused", onHost, "403 Forbidden")

	// A ServiceAccount may reach one port through the API server, and gets nothing there without a token. Nobody else may.
	account := "system:serviceaccount:" + neighbour + ":default"
	for _, c := range []struct {
		user, service string
		want          int
	}{
		{account, "router-private:cli", http.StatusUnauthorized}, {"stranger", "router-private:cli", http.StatusForbidden},
		{account, "router-private:http", http.StatusForbidden}, {account, "storagesvc", http.StatusForbidden},
	} {
		config := rest.CopyConfig(cluster.Config)
		config.Impersonate.UserName = c.user
		caller, err := kubernetes.NewForConfig(config)
		require.NoError(t, err)
		var refusal *apierrors.StatusError
		require.ErrorAs(t, caller.CoreV1().RESTClient().Post().Namespace(kindcluster.ReleaseNamespace).Resource("services").Name(c.service).
			SubResource("proxy").Suffix("v1/archive").Do(t.Context()).Error(), &refusal)
		assert.EqualValues(t, c.want, refusal.Status().Code, "%v", c)
	}
}
