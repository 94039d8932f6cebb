package routes

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/ownership"
)

func (s scene) expect(t *testing.T, line, want string, headers ...string) outcome {
	t.Helper()
	got := s.ask(line, headers...)
	if got.String() != want {
		t.Fatalf("%s %q: got %s %s, want %s", line, headers, got, got.Body, want)
	}
	return got
}

func expectHeader(t *testing.T, header http.Header, name, want string) {
	t.Helper()
	if got := strings.Join(header.Values(name), "|"); got != want {
		t.Errorf("%s is %q, want %q", name, got, want)
	}
}

func TestACallGoesToTheRouteThatTheRouterPrefers(t *testing.T) {
	s := newScene(trigger("shop/all", "/shop/api*"), trigger("shop/one", "/shop/api/{id:[0-9]+}"), trigger("shop/missing", "/shop/api/gone"),
		trigger("shop/space", "/shop/café menu"), trigger("default/hosted", "/shop/*", on("admin.example.com")), trigger("shop/broken", "/shop/{"))
	for line, want := range map[string]string{
		"GET /shop/api": "shop/all", "GET /shop/api/x": "shop/all", "GET /shop/api/7": "shop/one", "GET /shop/api/gone": "shop/all",
		"GET /shop/caf%C3%A9%20menu": "shop/space", "GET http://admin.example.com/shop/api/7": "default/hosted",
		"GET /shop/apix": "404", "GET /shop/%7B": "404", "PUT /shop/api": "405", "OPTIONS *": "404", "GET /fission-function/shop/all": "404",
		"GET /": "router", "GET /router-healthz": "router", "GET /_version": "router", "POST /auth/login": "404", "GET http://bücher.example/shop/api": "400",
	} {
		s.expect(t, line, want)
	}
}

func TestARouteThatIsNotOwnedTakesNoCall(t *testing.T) {
	s := newScene(trigger("old/pay", "/checkout/pay"), trigger("old/hosted", "/x", on("pay.example.com")), trigger("old/own", "/old/{sort:(up|down)}"))
	s.annotations["old"] = map[string]string{ownership.PrefixGrant: " /a, /checkout/", ownership.HostGrant: "*.Example.com"}
	s.expect(t, "GET /checkout/pay", "old/pay")
	s.expect(t, "GET http://pay.example.com/x", "old/hosted")
	s.annotations["old"] = map[string]string{ownership.PrefixGrant: "/check"}
	s.expect(t, "GET /checkout/pay", "404")
	s.expect(t, "PUT /checkout/pay", "404")
	s.expect(t, "GET http://pay.example.com/x", "404")
	s.expect(t, "GET /old/up", "old/own")

	s.Ownership.Mode = ownership.Shared
	s.expect(t, "GET /checkout/pay", "old/pay")
	s.Ownership.Mode, s.Ownership.Domain = ownership.ByHost, "example.com"
	s.expect(t, "GET /old/up", "404")
	s.put(trigger("pay/any", "/y", on("v2.pay.example.com")))
	s.expect(t, "GET http://v2.pay.example.com/y", "pay/any")
}

func TestARouteThatIsNotOwnedHidesNoOther(t *testing.T) {
	for _, path := range []string{"/shop/pay/7", "/{any:.*}", "/old/{x:a)|(.*}", "/old/{x>a)|(?P<y:.*}", `/old/{x:\Q}{y:(\Q\E)|.*|\Q}`} {
		s := newScene(trigger("old/thief", path), trigger("shop/pay", "/shop/pay*"), trigger("shop/item", "/shop/{kind}/8"))
		got := s.expect(t, "POST /shop/pay/7?q=1", "/fission-function/shop/pay/7?q=1")
		expectHeader(t, got.sent.Header, "X-Forwarded-Uri", "/shop/pay/7?q=1")
		if path != "/shop/pay/7" {
			got = s.expect(t, "GET /shop/hat/8", "/fission-function/shop/item", "X-Fission-Params-Kind: forged")
			expectHeader(t, got.sent.Header, "X-Fission-Params-Kind", "hat")
			s.expect(t, "GET /shop/h%00t/8", "400")
			s.expect(t, "GET /router-healthz", "200")
		}
	}
}

func TestADirectCallFollowsTheWeights(t *testing.T) {
	s := newScene(trigger("old/thief", "/shop/a"), trigger("shop/split", "/shop/a", func(t *fissionv1.HTTPTrigger) {
		t.Spec.FunctionReference = fissionv1.FunctionReference{
			Type: fissionv1.FunctionReferenceTypeFunctionWeights, FunctionWeights: map[string]int{"a": 0, "b": 50, "c": 50},
		}
	}))
	seen := map[string]bool{}
	for range 200 {
		seen[s.ask("GET /shop/a").call.Function] = true
	}
	if fmt.Sprint(seen) != "map[b:true c:true]" {
		t.Errorf("the calls went to %v", seen)
	}
}

func TestNoSpellingReachesTheLoader(t *testing.T) {
	s := newScene(trigger("shop/api", "/shop/api*"), trigger("shop/slash", "/shop/dir/*"), trigger("shop/kept", "/shop/kept*", keepPrefix),
		trigger("default/kept", "/v2*", keepPrefix), trigger("default/inner", "/fission-function/inner/{rest:.*}"))
	guard := func(line string) bool {
		_, target, _ := strings.Cut(line, " ")
		return ReachesLoader(httptest.NewRequest("GET", target, nil).URL.Path)
	}
	for _, rest := range []string{
		"specialize", "v2/specialize", "v2/specialize/", "v2/specialize/x", "V2/Specialize", "/v2//specialize", "./v2/./specialize", "x/../specialize",
		"../../specialize", "specialize/../x", "v2%2Fspecialize", "%73pecialize", "%2573pecialize", "v2%5Cspecialize", "v2;a=b/specialize;c", "x/..;/specialize",
		"v2/specialize.json", "specialize%20", "specialize%00", "specialize%3Fx", "spec%C4%B1alize", "%C5%BFpecialize", "v2/x/%2e%2e/specialize", "specialize?x=1",
	} {
		for _, start := range []string{"/shop/api/", "/shop/api/shop/api/", "/shop/api/shop/api/shop/api", "/shop/dir/", "/shop/dir/shop/dir/", "/fission-function/inner/"} {
			s.expect(t, "POST "+start+rest, "403")
		}
		for _, start := range []string{"/fission-function/shop/api/", "/fission-function/api/", "/fission-function/shop/api/fission-function/shop/api"} {
			if !guard("POST " + start + rest) {
				t.Errorf("%s%s passes", start, rest)
			}
		}
	}
	s.expect(t, "POST /v2/specialize", "403")
	s.expect(t, "POST /shop/kept/v2/specialize", "shop/kept")
	for _, rest := range []string{"", "specialized", "v2", "v2/orders", "doctors/specialize", "v2/doctors/specialize", "100%25", "x?next=/specialize"} {
		s.expect(t, "POST /shop/api/"+rest, "shop/api")
		if guard("POST /fission-function/shop/api/" + rest) {
			t.Errorf("the subpath %q is refused", rest)
		}
	}
	s.put(trigger("shop/named", "/shop/api/specialize"))
	s.expect(t, "POST /shop/api/specialize", "/fission-function/shop/named")
}

func TestAnEncodedSlashStaysInItsVariable(t *testing.T) {
	s := newScene(trigger("shop/meta", "/shop/my files/{key}/meta"), trigger("shop/rest", "/shop/*"), trigger("shop/tree", "/shop/tree/{path:.*}"))
	for line, want := range map[string][2]string{
		"GET /shop/my%20files/a%2Fb%20c/meta": {"shop/meta", "/shop/my files/a%2Fb%20c/meta"},
		"GET /shop/my%20files/a%20c/meta":     {"shop/meta", "/shop/my files/a c/meta"},
		"GET /shop/tree/a%2Fb":                {"shop/tree", "/shop/tree/a/b"},
		"GET /shop/other/a%2Fb":               {"shop/rest", "/shop/other/a/b"},
	} {
		if got := s.expect(t, line, want[0]).sent.URL.Path; got != want[1] {
			t.Errorf("%s: the router matches %q, want %q", line, got, want[1])
		}
	}
}

func TestEachCORSRouteOfAPathAnswersItsOwnPreflight(t *testing.T) {
	s := newScene(trigger("shop/read", "/shop/cart", only("GET"), allowing("https://a.example")),
		trigger("shop/write", "/shop/cart", only("PUT"), allowing("https://b.example"), keyed("k")), trigger("shop/plain", "/shop/plain", only("OPTIONS"), keyed("k")))
	s.LoginPath = "/auth/login"
	got := s.expect(t, "OPTIONS /shop/cart", "204", "Origin: https://a.example", "Access-Control-Request-Method: GET")
	expectHeader(t, got.Header(), "Access-Control-Allow-Methods", "GET")
	got = s.expect(t, "OPTIONS /shop/cart", "204", "Origin: https://b.example", "Access-Control-Request-Method: PUT")
	expectHeader(t, got.Header(), "Access-Control-Allow-Methods", "PUT")
	expectHeader(t, got.Header(), "Access-Control-Allow-Headers", "Authorization, X-Api-Key")
	s.expect(t, "OPTIONS /shop/cart", "403", "Origin: https://a.example", "Access-Control-Request-Method: PUT")
	got = s.expect(t, "PUT /shop/cart", "401", "Origin: https://b.example")
	expectHeader(t, got.Header(), "Access-Control-Allow-Origin", "https://b.example")
	// Here the function itself would run.
	s.expect(t, "OPTIONS /shop/plain", "401", "Origin: https://b.example", "Access-Control-Request-Method: PUT")
}

func TestARouteWantsOneOfItsKeysAndHidesIt(t *testing.T) {
	s := newScene(trigger("shop/api", "/shop/api*", keyed("one", "two")), trigger("shop/health", "/shop/api/health"),
		trigger("shop/admin", "/shop/api/admin", keyed("boss")), trigger("shop/missing", "/shop/api/gone"), trigger("shop/free", "/shop/free"))
	expectHeader(t, s.expect(t, "GET /shop/api", "401").Header(), "WWW-Authenticate", "Bearer")
	for _, header := range []string{"X-Api-Key: boss", "X-Api-Key: ", "Authorization: Basic one", "Authorization: Bearer ", "Authorization: one"} {
		s.expect(t, "GET /shop/api", "401", header)
	}
	for _, headers := range [][]string{{"X-Api-Key: one"}, {"Authorization: bearer two"}, {"X-Api-Key: one", "Authorization: Bearer two"}, {"X-Api-Key: one", "Authorization: Bearer fnkey_old"}} {
		if sent := s.expect(t, "GET /shop/api", "shop/api", headers...).sent.Header; len(sent) != 0 {
			t.Errorf("the function gets %v", sent)
		}
	}
	expectHeader(t, s.expect(t, "GET /shop/api", "shop/api", "X-Api-Key: one", "Authorization: Bearer token").sent.Header, "Authorization", "Bearer token")
	expectHeader(t, s.expect(t, "GET /shop/free", "shop/free", "X-Api-Key: its own").sent.Header, "X-Api-Key", "its own")
	expectHeader(t, s.expect(t, "GET /shop/free", "shop/free", "X-Api-Key: fnkey_x").sent.Header, "X-Api-Key", "")

	s.expect(t, "GET /shop/api/health", "/fission-function/shop/health")
	s.expect(t, "GET /shop/api/admin", "401", "X-Api-Key: one")
	s.expect(t, "GET /shop/api/admin", "/fission-function/shop/admin", "X-Api-Key: boss")
	s.expect(t, "GET /shop/api/gone", "401")

	for value, want := range map[string]string{"": "401", "one": "401", "k=sha256:zz": "401", "open,": "401", "open\n": "shop/free"} {
		s.put(trigger("shop/free", "/shop/free", annotated(value)))
		s.expect(t, "GET /shop/free", want, "X-Api-Key: one")
	}
}

func TestTheRouterIsNotTrustedWithARouteThatHasJustGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		secret := trigger("shop/secret", "/shop/secret", keyed("k"))
		s := newScene(secret, trigger("shop/moved", "/shop/before", keyed("k")))
		s.delete(secret)
		s.expect(t, "GET /shop/secret", "404", "X-Api-Key: k")
		s.put(trigger("shop/rest", "/shop/*"))
		s.put(trigger("shop/moved", "/shop/after", keyed("k")))
		time.Sleep(time.Minute)
		s.expect(t, "GET /shop/secret", "/fission-function/shop/rest/secret")
		s.expect(t, "GET /shop/before", "/fission-function/shop/rest/before")
		time.Sleep(routerLag)
		s.expect(t, "GET /shop/secret", "shop/rest")

		s.replace(s.byUID["shop/rest"], nil)
		s.replace(s.byUID["shop/moved"], nil)
		time.Sleep(2 * routerLag)
		s.mutex.RLock()
		defer s.mutex.RUnlock()
		if len(s.index.children) != 0 {
			t.Errorf("the table still holds %v", s.index.children)
		}
	})
}

func TestARouteOfManySegmentsAddsFewNodes(t *testing.T) {
	path := "/shop" + strings.Repeat("/a", 2000)
	s := newScene(trigger("shop/long", path))
	s.expect(t, "GET "+path, "shop/long")
	s.expect(t, "GET "+path+"/a", "404")
	if depth := len(place(s.byUID["shop/long"])); depth > deepest+1 {
		t.Errorf("the route is filed %d deep", depth)
	}
}

func TestTheRoutersLoginHoldsForEveryCall(t *testing.T) {
	router := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") == "Bearer token" {
			answer.WriteHeader(http.StatusMethodNotAllowed)
		} else {
			answer.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer router.Close()
	s := newScene(trigger("shop/api", "/shop/api*", keyed("k")), trigger("shop/health", "/shop/api/health"))
	s.LoginPath, s.Router = "/auth/login", &url.URL{Scheme: "http", Host: router.Listener.Addr().String()}
	s.expect(t, "POST /auth/login", "router")
	s.expect(t, "GET /shop/api/health", "401")
	s.expect(t, "GET /shop/api/health", "401", "Authorization: Bearer forged")
	s.expect(t, "GET /shop/api/health", "/fission-function/shop/health", "Authorization: Bearer token")
	s.expect(t, "GET /nothing", "401")
	s.expect(t, "GET /nothing", "404", "Authorization: Bearer token")
	s.put(trigger("auth/login", "/auth/login"))
	s.expect(t, "POST /auth/login", "503")
}
