//go:build e2e

package kind

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/cli/top"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

// routeAnswer is a whole answer of the gateway.
type routeAnswer struct {
	status int
	header http.Header
	body   string
}

// sendRoute takes "METHOD PATH", and headers as "Name: value". Each call has a connection of its own, to either router.
func sendRoute(t testing.TB, line string, headers ...string) routeAnswer {
	t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(t.Context(), method, cluster.RouterURL+path, nil)
	require.NoError(t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return routeAnswer{response.StatusCode, response.Header, strings.TrimSpace(string(body))}
}

// expectRoute calls often enough to meet both routers. Want is the status, and then the body if that is to be checked.
func expectRoute(t testing.TB, line, want string, headers ...string) {
	t.Helper()
	for range 6 {
		got := sendRoute(t, line, headers...)
		if text := fmt.Sprint(got.status, " ", got.body); text != want && fmt.Sprint(got.status) != want {
			t.Errorf("%s %q: got %s, want %s", line, headers, text, want)
			return
		}
	}
}

// awaitRoute waits until both routers are likely to give an answer.
func awaitRoute(t testing.TB, line, want string, headers ...string) {
	t.Helper()
	kindcluster.Eventually(t, line+" answers "+want, func() error {
		for range 12 {
			if got := sendRoute(t, line, headers...); !strings.HasPrefix(fmt.Sprint(got.status, " ", got.body), want) {
				return fmt.Errorf("it answers %d %s", got.status, got.body)
			}
		}
		return nil
	})
}

// routeTo takes a path that is a prefix if it ends in "*".
func routeTo(function *live.Function, name, path string, methods ...string) *fissionv1.HTTPTrigger {
	trigger := &fissionv1.HTTPTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: function.Function.Namespace, Name: name}, Spec: fissionv1.HTTPTriggerSpec{
		RelativeURL: path, Methods: methods, FunctionReference: fissionv1.FunctionReference{Type: fissionv1.FunctionReferenceTypeFunctionName, Name: function.Function.Name},
	}}
	if prefix, isPrefix := strings.CutSuffix(path, "*"); isPrefix {
		trigger.Spec.RelativeURL, trigger.Spec.Prefix = "", &prefix
	}
	return trigger
}

// ownCommand runs one of nswatcher's own commands, which must succeed, and returns its standard output.
func (w *workstation) ownCommand(line string) string {
	w.t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(w.t.Context(), filepath.Join(tool.Root(), "bin", "nswatcher"), strings.Fields(line)...)
	command.Env, command.Stderr = []string{"KUBECONFIG=" + w.kubeconfig, "HOME=" + w.folder}, &complaints
	output, err := command.Output()
	require.NoError(w.t, err, "%s\n%s%s", line, output, &complaints)
	return string(output)
}

func TestRoutesKeepToTheirOwnersAndOffTheLoader(t *testing.T) {
	t.Parallel()
	shop, former := cluster.Tenant(t, "paths"), cluster.Tenant(t, "former")
	echo := cluster.Deploy(t, shop, "echo", kindcluster.Newdeploy, `echo "shop $HTTP_X_FISSION_PARAMS_KEY$(cat)"`)
	old := cluster.Deploy(t, former, "echo", kindcluster.Newdeploy, "echo former")
	root, granted := "/"+shop, "/granted-"+shop
	read, write := routeTo(echo, "read", root+"/cart", "GET"), routeTo(echo, "write", root+"/cart", "PUT")
	read.Spec.CorsConfig = &fissionv1.HTTPTriggerCorsConfig{AllowOrigins: []string{"https://app.example"}}
	write.Spec.CorsConfig = read.Spec.CorsConfig
	cluster.Kubectl(t, "", "annotate", "namespace", former, "fission.io/route-prefixes="+granted)
	cluster.Create(t, read, write, routeTo(echo, "api", root+"/api*", "POST"), routeTo(echo, "meta", root+"/files/{key}/meta", "GET"))
	kindcluster.Eventually(t, "the grant is in force", func() error { return cluster.Client.Create(t.Context(), routeTo(old, "pay", granted+"/pay/7", "GET")) })
	awaitRoute(t, "POST "+root+"/api/orders", "200 shop")
	awaitRoute(t, "GET "+granted+"/pay/7", "200 former")

	for _, rest := range []string{"/specialize", "/v2/specialize", "/v2%2Fspecialize", "/x/../v2//specialize", root + "/api/v2/specialize"} {
		expectRoute(t, "POST "+root+"/api"+rest, "403")
	}
	developer := hire(t, shop, "edit")
	developer.works("function test --name echo --method POST --subpath /orders", "shop")
	developer.fails("function test --name echo --method POST --subpath /v2/specialize", "where its runtime loads code")

	expectRoute(t, "GET "+root+"/files/a%2Fb/meta", "200 shop a%2Fb")
	expectRoute(t, "GET "+root+"/files/a%20b/meta", "200 shop a b")
	expectRoute(t, "DELETE "+root+"/cart", "405")
	for _, method := range []string{"GET", "PUT"} {
		got := sendRoute(t, "OPTIONS "+root+"/cart", "Origin: https://app.example", "Access-Control-Request-Method: "+method)
		assert.Equal(t, method, got.header.Get("Access-Control-Allow-Methods"), got)
	}

	cluster.Kubectl(t, "", "annotate", "namespace", former, "fission.io/route-prefixes-")
	awaitRoute(t, "GET "+granted+"/pay/7", "404")
	cluster.Kubectl(t, "", "annotate", "namespace", shop, "fission.io/route-prefixes="+granted)
	kindcluster.Eventually(t, "the grant has moved", func() error {
		return cluster.Client.Create(t.Context(), routeTo(echo, "pay", granted+"/pay/{key}", "GET"))
	})
	// The router itself would give this call to the older route.
	awaitRoute(t, "GET "+granted+"/pay/7", "200 shop 7")
	expectRoute(t, "GET "+granted+"/pay/8", "200 shop 8")
}

func TestDeveloperPutsAKeyOnARouteAndSeesItsCalls(t *testing.T) {
	t.Parallel()
	tenant := cluster.Tenant(t, "keys")
	w, call := hire(t, tenant, "edit"), "POST /"+tenant+"/api/orders"
	w.write("echo.sh", []byte(`[ -z "$HTTP_X_FAIL" ] && echo "saw[$HTTP_AUTHORIZATION$HTTP_X_API_KEY]"`))
	w.works("spec init")
	w.works("environment create --spec --name shell --version 3 --poolsize 1 --graceperiod 1 --image " + live.RuntimeImage)
	w.works("function create --spec --name echo --env shell --code echo.sh")
	w.works("route create --spec --name health --function echo --method POST --url /" + tenant + "/api/health")
	w.works("route create --spec --name api --function echo --method POST --prefix /" + tenant + "/api")
	w.works("spec apply")
	require.False(t, t.Failed())
	awaitRoute(t, call, "200 saw[]")
	create := func(flags string) string {
		words := strings.Fields(w.ownCommand("key create api " + flags))
		return words[len(words)-1]
	}

	first := create("--name web")
	expectRoute(t, call, "401")
	expectRoute(t, call, "200 saw[]", "Authorization: Bearer "+first)
	expectRoute(t, call, "200 saw[Bearer mine]", "Authorization: Bearer mine", "X-Api-Key: "+first)
	expectRoute(t, "POST /"+tenant+"/api/health", "200 saw[]")
	second := create("")
	w.works("route update --name api --method POST --method PUT")
	w.works("spec apply")
	expectRoute(t, call, "401")
	expectRoute(t, call, "200", "X-Api-Key: "+first)
	assert.Contains(t, w.ownCommand("key list api"), "web")

	w.ownCommand("key revoke api web")
	expectRoute(t, call, "401", "X-Api-Key: "+first)
	expectRoute(t, call, "200", "X-Api-Key: "+second)
	w.ownCommand("key revoke api " + second)
	w.works("spec apply")
	expectRoute(t, call, "401")
	w.ownCommand("key open api")
	expectRoute(t, call, "500", "X-Fail: yes")

	for _, person := range []*workstation{w, hire(t, tenant, "view")} {
		var report top.Report
		require.NoError(t, json.Unmarshal([]byte(person.ownCommand("top -o json")), &report))
		require.Len(t, report.Functions, 1)
		figures := report.Functions[0]
		assert.Equal(t, top.Errors{Own: 6, Refused: 24}, figures.Errors)
		assert.GreaterOrEqual(t, figures.Calls, uint64(66))
		assert.Positive(t, figures.P50)
	}
	t.Log("\n" + w.ownCommand("top"))
}
