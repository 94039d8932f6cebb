package gateway_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/counts"
)

func get(port http.Handler, target string, headers ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	port.ServeHTTP(answer, request)
	return answer
}

func TestAPublicCallArrivesAsItWasSent(t *testing.T) {
	r := setup{function: func(answer http.ResponseWriter, request *http.Request) {
		answer.Header().Set(refusal.Header, string(refusal.Limit))
		_, _ = fmt.Fprint(answer, request.Host, request.RequestURI)
		for _, name := range []string{"X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "Traceparent", "Authorization", "Accept-Encoding"} {
			_, _ = fmt.Fprintf(answer, "|%s", request.Header.Get(name))
		}
	}}.start(t)
	answer := get(r.Public, "http://shop.example.com/shop/cart/a%2Fb//c?d=e;f&%zz", "X-Forwarded-For", "203.0.113.1", "X-Forwarded-For", "203.0.113.2",
		"X-Forwarded-Proto", "https", "Forwarded", "host=a", "Traceparent", "00-1", "Authorization", "Bearer b")
	assert.Equal(t, "shop.example.com/shop/cart/a%2Fb//c?d=e;f&%zz|203.0.113.1, 203.0.113.2, 192.0.2.1|https|host=a|00-1|Bearer b|", answer.Body.String())
	assert.Empty(t, answer.Header().Get(refusal.Header), "a function cannot claim that it did not run")

	assert.Equal(t, http.StatusOK, get(r.Public, "/_version").Code)
	assert.Equal(t, http.StatusNotFound, get(r.Public, "/gone/cart").Code)
	assert.Equal(t, http.StatusForbidden, get(r.Public, "/paused/cart").Code)
}

func TestARedirectToTheFunctionsOwnHostLeadsToTheHostThatWasCalled(t *testing.T) {
	r := setup{function: func(answer http.ResponseWriter, request *http.Request) {
		answer.Header().Set("Location", request.Header.Get("To"))
		answer.WriteHeader(http.StatusFound)
	}}.start(t)
	for given, want := range map[string]string{
		"http://192.0.2.1:8888/next?a=b%2F":       "http://shop.example.com:8080/next?a=b%2F",
		"http://newdeploy-cart-shop-1.shop/next":  "http://shop.example.com:8080/next",
		"//container-cart-shop-1.shop/a%2Fb":      "//shop.example.com:8080/a%2Fb",
		"http://istio-cart-shop.shop:8888":        "http://shop.example.com:8080",
		"/next":                                   "",
		"https://login.example.com/next":          "",
		"http://192.0.2.2:8888/next":              "",
		"https://container-store.shop.example/go": "",
		"http://books.shop/next":                  "",
		"http://%zz":                              "",
	} {
		if want == "" {
			want = given
		}
		assert.Equal(t, want, get(r.Public, "http://shop.example.com:8080/shop/cart", "To", given).Header().Get("Location"))
	}
	assert.Equal(t, "https://shop.example.com/next",
		get(r.Public, "http://shop.example.com/shop/cart", "To", "http://192.0.2.1:8888/next", "X-Forwarded-Proto", "https").Header().Get("Location"))
}

func TestAStreamAndAnUpgradedConnectionPassPieceByPiece(t *testing.T) {
	more := make(chan struct{})
	defer close(more)
	address := serve(t, setup{function: func(answer http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Upgrade") == "" {
			answer.Header()["Content-Length"] = request.URL.Query()["length"]
			_, _ = io.WriteString(answer, "first\n")
			_ = http.NewResponseController(answer).Flush()
			<-more
		} else if connection, buffer, err := http.NewResponseController(answer).Hijack(); assert.NoError(t, err) {
			defer connection.Close()
			_, _ = io.WriteString(connection, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
			_, _ = io.Copy(connection, buffer)
		}
	}}.start(t).Public)
	for _, head := range []string{" HTTP/1.1", "?length=100 HTTP/1.1", " HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket"} {
		connection, err := net.Dial("tcp", address.Host)
		require.NoError(t, err)
		defer connection.Close()
		require.NoError(t, connection.SetDeadline(time.Now().Add(time.Minute)))
		_, _ = fmt.Fprintf(connection, "GET /shop/cart%s\r\nHost: a\r\n\r\n", head)
		reader := bufio.NewReader(connection)
		answer, err := http.ReadResponse(reader, nil)
		require.NoError(t, err)
		t.Cleanup(func() { _ = answer.Body.Close() })
		if answer.StatusCode == http.StatusSwitchingProtocols {
			_, _ = io.WriteString(connection, "first\n")
		} else {
			reader = bufio.NewReader(answer.Body)
		}
		line, err := reader.ReadString('\n')
		require.NoError(t, err, head)
		assert.Equal(t, "first\n", line)
	}
}

func TestATriggerNeedsTheEnginesSignatureAndIsNotRedirected(t *testing.T) {
	address := serve(t, withKeys(master, oldMaster).start(t).Trigger)
	for name, c := range map[string]struct {
		key    []byte
		age    time.Duration
		path   string
		status int
	}{
		"the key":         {master, 0, "shop/cart", 200},
		"the old key":     {oldMaster, 0, "hello", 200},
		"another key":     {[]byte("a guess"), 0, "shop/cart", 401},
		"no key":          {nil, 0, "shop/cart", 401},
		"an old call":     {master, time.Hour, "shop/cart", 401},
		"a redirect":      {master, 0, "shop/cart?redirect", 302},
		"a step upwards":  {master, 0, "shop/cart/%2e%2e/bank/pay", 400},
		"a paused tenant": {master, 0, "paused/cart", 403},
	} {
		signer := hmac.ServiceSigner(c.key, hmac.ServiceRouterInternal, http.DefaultTransport, func() time.Time { return time.Now().Add(-c.age) })
		answer, err := (&http.Client{Transport: signer}).Post(address.String()+"/fission-function/"+c.path, "", strings.NewReader(strings.Repeat("x", 100<<10)))
		require.NoError(t, err, name)
		require.NoError(t, answer.Body.Close())
		assert.Equal(t, c.status, answer.StatusCode, name)
	}
}

func TestEachCallIsCountedOnceByHowItEnded(t *testing.T) {
	blame := func(answer http.ResponseWriter, request *http.Request) {
		if component := request.Header.Get("Blame"); component != "" {
			answer.Header()["X-Fission-Component"] = strings.Fields(component)
			answer.WriteHeader(http.StatusInternalServerError)
		}
	}
	r, starved := setup{function: blame}.start(t), setup{function: blame, cluster: cluster{killed: true}}.start(t)
	for _, component := range []string{"", "", "its-own", "function", "timeout", "executor"} {
		get(r.Public, "/shop/cart", "Blame", component)
		get(starved.Public, "/shop/cart", "Blame", component)
	}
	for _, path := range []string{"/paused/cart", "/shop/absent", "/gone/cart", "/_version"} {
		get(r.Public, path)
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Equal(c, [...]uint64{counts.OK: 2, counts.Error: 2, counts.Timeout: 1, counts.DidNotLoad: 1, counts.Refused: 0}, r.Counts.In("shop")[0].Calls)
		assert.Equal(c, [...]uint64{counts.OK: 2, counts.Error: 1, counts.Timeout: 1, counts.OutOfMemory: 1, counts.DidNotLoad: 1, counts.Refused: 0}, starved.Counts.In("shop")[0].Calls)
	}, time.Minute, 100*time.Millisecond)
	assert.Len(t, r.Counts.In("shop"), 1, "a function that does not exist takes no room")
	assert.ElementsMatch(t, []string{"shop", "paused"}, r.Counts.Namespaces())

	registry := prometheus.NewPedanticRegistry()
	registry.MustRegister(r.Metrics())
	assert.Subset(t, strings.Split(get(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}), "/metrics").Body.String(), "\n"), []string{
		`fission_gateway_calls_total{function_name="cart",function_namespace="shop",outcome="error"} 2`,
		`fission_gateway_calls_total{function_name="cart",function_namespace="paused",outcome="refused"} 1`,
		`fission_gateway_call_seconds_count{function_name="cart",function_namespace="shop"} 6`,
		`fission_gateway_cold_starts_total{function_name="cart",function_namespace="shop"} 0`,
		`fission_gateway_refusals_total{cause="paused",function_namespace="paused"} 1`,
		`fission_gateway_calls_in_flight{function_namespace="shop"} 0`,
	})
}

// A function may answer before it has read its body. If the router has not got all of that by then, it cuts the answer.
func TestASmallBodyReachesTheRouterWithItsHeadersAndASlowOneIsNotHeldBack(t *testing.T) {
	began := make(chan struct{}, 1)
	r := setup{function: func(answer http.ResponseWriter, request *http.Request) {
		first := make([]byte, 3)
		_, _ = io.ReadFull(request.Body, first)
		began <- struct{}{}
		rest, _ := io.ReadAll(request.Body)
		_, _ = fmt.Fprintf(answer, "%d %s%s", request.ContentLength, first, rest)
	}}.start(t)
	post := func(body io.Reader) string {
		answer := httptest.NewRecorder()
		r.Public.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/shop/cart", body))
		return answer.Body.String()
	}
	// A busy machine can make any body look slow.
	assert.Eventually(t, func() bool {
		defer func() { <-began }()
		return post(io.MultiReader(strings.NewReader("one"), strings.NewReader("two"))) == "6 onetwo"
	}, 20*time.Second, time.Millisecond)

	large := strings.Repeat("0123456789", 10<<10)
	assert.Equal(t, "-1 "+large, post(io.MultiReader(strings.NewReader(large))))
	<-began

	slow, upload := io.Pipe()
	go func() {
		_, _ = io.WriteString(upload, "one")
		<-began
		_, _ = io.WriteString(upload, "two")
		_ = upload.Close()
	}()
	assert.Equal(t, "-1 onetwo", post(slow))
}
