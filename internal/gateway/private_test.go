package gateway_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/delegate"
	"example.com/fission-multitenant/internal/engine/envelope"
	"example.com/fission-multitenant/internal/gateway"
)

func callFrom(router rig, namespace, path, body string) *httptest.ResponseRecorder {
	call, answer := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
	call.RemoteAddr = addresses[namespace] + ":1234"
	call.Header.Set("X-Forwarded-For", addresses["shop"])
	call.Header.Set(hmac.HeaderNamespace, "shop")
	router.Pod.ServeHTTP(answer, call)
	return answer
}

func TestAPodReachesOnlyItsOwnFunctions(t *testing.T) {
	for _, router := range []rig{withKeys(master, nil).start(t), withKeys(nil, nil).start(t)} {
		for _, c := range []struct {
			from, path string
			status     int
			reached    string
		}{
			{"shop", "shop/cart", 200, "shop/cart"},
			{"shop", "shop/cart/a%2Fb?c=d;e", 200, "shop/cart/a%2Fb?c=d;e"},
			{"default", "hello", 200, "hello"},
			{"default", "default/hello/more", 200, "hello/more"},
			{"bank", "shop/cart", 403, ""},
			{"none", "shop/cart", 403, ""},
			{"gone", "gone/cart", 404, ""},
			{"unsure", "shop/cart", 503, ""},
			{"shop", "hello", 403, ""},
			{"shop", "default/hello", 403, ""},
			{"shop", "shop%2Fcart", 403, ""},
			{"shop", "%73hop/cart", 403, ""},
			{"shop", "shop/absent", 404, ""},
			{"shop", "shop/../bank/pay", 404, ""},
			{"shop", "shop/cart%2F..%2F..%2Fbank%2Fpay", 404, ""},
			{"shop", "shop/cart/../../bank/pay", 400, ""},
			{"shop", "shop/cart/%2e%2e/%2E%2E%5Cbank/pay", 400, ""},
			{"default", "shop/cart", 403, ""},
			{"default", "shop%2Fcart", 404, ""},
			{"default", "default/shop/cart", 404, ""},
			{"default", "default/bank/p%61y", 403, ""},
			{"bank", "bank/pay", 403, ""},
			{"shop", "shop/cart?redirect", 302, ""},
		} {
			answer := callFrom(router, c.from, "/fission-function/"+c.path, "")
			assert.Equal(t, c.status, answer.Code, "%v: %s", c, answer.Body)
			assert.Empty(t, answer.Header().Get("Location"))
			if c.reached != "" {
				assert.Equal(t, "/fission-function/"+c.reached+" 0", answer.Body.String())
			}
		}
		assert.Equal(t, http.StatusForbidden, callFrom(router, "shop", "/v1/archive", "").Code)
	}
}

func TestABodyArrivesWholeAndLeavesNoFile(t *testing.T) {
	router, folder := withKeys(master, nil).start(t), t.TempDir()
	t.Setenv("TMPDIR", folder)
	for _, size := range []int{1, 64 << 10, 1 << 20} {
		assert.Equal(t, fmt.Sprint("/fission-function/shop/cart ", size), callFrom(router, "shop", "/fission-function/shop/cart", strings.Repeat("x", size)).Body.String())
	}
	assert.Equal(t, http.StatusRequestEntityTooLarge, callFrom(router, "shop", "/fission-function/shop/cart", strings.Repeat("x", 64<<20+1)).Code)
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func callAsDeveloper(t *testing.T, r rig, token, uri string) string {
	call, recorder := httptest.NewRequest(http.MethodPost, "/call", strings.NewReader("body")), httptest.NewRecorder()
	call.Header.Set(delegate.ProofHeader, token)
	envelope.Call{Method: http.MethodPost, URI: uri, Header: http.Header{hmac.HeaderNamespace: {"bank"}}}.Seal(call.Header)
	r.Developer.ServeHTTP(recorder, call)
	answer := recorder.Result()
	envelope.Unwrap(answer)
	require.NoError(t, answer.Body.Close())
	return answer.Status + " " + recorder.Body.String()
}

func TestADeveloperNeedsATokenOfTheTenant(t *testing.T) {
	on, off := withKeys(master, nil).start(t), withKeys(nil, nil).start(t)
	const cart = "/fission-function/shop/cart"
	for name, c := range map[string]struct {
		rig              rig
		token, uri, want string
	}{
		"a function":                 {on, "shop", cart, "200 OK " + cart + " 4"},
		"storage, as the tenant":     {on, "shop", "/v1/archive", "200 OK /v1/archive 4shop"},
		"another's function":         {on, "bank", cart, "403"},
		"no token":                   {on, "", cart, "401"},
		"no review":                  {on, "unsure", cart, "503"},
		"no internal authentication": {off, "shop", cart, "200 OK"},
		"neither":                    {off, "", cart, "401"},
		"a tenant that has left":     {on, "gone", "/v1/archive", "403"},
		"a paused tenant's function": {on, "paused", "/fission-function/paused/cart", "403"},
		"a paused tenant's upload":   {on, "paused", "/v1/archive", "200 OK"},
		"no path":                    {on, "shop", "", "400"},
	} {
		assert.Regexp(t, "^"+c.want, callAsDeveloper(t, c.rig, c.token, c.uri), name)
	}
}

func TestALoginGoesToThePathThatTheRouterHas(t *testing.T) {
	r := setup{options: gateway.Options{Master: master, LoginPath: "/sign/in"}}.start(t)
	for _, path := range []string{"/sign/in", gateway.UsualLoginPath} {
		assert.Equal(t, "200 OK /sign/in 4", callAsDeveloper(t, r, "shop", path), path)
	}
}

func TestTheAnswerToAHeadEnds(t *testing.T) {
	call, err := http.NewRequestWithContext(t.Context(), http.MethodPost, serve(t, withKeys(master, nil).start(t).Developer).String(), nil)
	require.NoError(t, err)
	call.Header.Set(delegate.ProofHeader, "shop")
	envelope.Call{Method: http.MethodHead, URI: "/v1/archive", Header: http.Header{}}.Seal(call.Header)
	answer, err := (&http.Client{Timeout: time.Minute}).Do(call)
	require.NoError(t, err)
	defer func() { _ = answer.Body.Close() }()
	_, err = io.ReadAll(answer.Body)
	require.NoError(t, err)
	require.True(t, envelope.Unwrap(answer))
	assert.Equal(t, http.StatusOK, answer.StatusCode)
}
