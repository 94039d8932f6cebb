package routes

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/router/routetable"
	"github.com/fission/fission/pkg/utils/httpmux"
	"k8s.io/utils/ptr"

	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/engine/routekeys"
)

// engine puts triggers into the router's own table and matcher, and returns which of them takes a request.
func engine(triggers []*fissionv1.HTTPTrigger, encodedPath bool) func(*http.Request) *fissionv1.HTTPTrigger {
	var taken *fissionv1.HTTPTrigger
	table := routetable.New()
	for _, trigger := range triggers {
		spec := &routetable.RouteSpec{
			TriggerUID: trigger.UID, Namespace: trigger.Namespace, Name: trigger.Name, Created: trigger.CreationTimestamp,
			Host: trigger.Spec.Host, Methods: trigger.Spec.Methods, ExactPath: trigger.Spec.RelativeURL,
		}
		if prefix := ptr.Deref(trigger.Spec.Prefix, ""); strings.HasSuffix(prefix, "/") {
			spec.PrefixPath = prefix
		} else if prefix != "" {
			spec.ExactPath, spec.PrefixPath = prefix, prefix+"/"
		}
		if trigger.Spec.CorsConfig != nil {
			spec.Methods = append(slices.Clone(spec.Methods), http.MethodOptions)
		}
		table.ApplyTrigger(spec, func() http.Handler {
			return http.HandlerFunc(func(http.ResponseWriter, *http.Request) { taken = trigger })
		})
	}
	mux := httpmux.New()
	if encodedPath {
		mux = httpmux.New(httpmux.WithEncodedPath())
	}
	for _, entry := range table.Materialization().Routes {
		if entry.Exact {
			mux.Handle(entry.Path, entry.Handler).Methods(entry.Methods...).Host(entry.Host)
		} else {
			mux.HandlePrefix(entry.Path, entry.Handler).Methods(entry.Methods...).Host(entry.Host)
		}
	}
	handler := mux.Handler()
	return func(request *http.Request) *fissionv1.HTTPTrigger {
		taken = nil
		handler.ServeHTTP(httptest.NewRecorder(), request)
		return taken
	}
}

// overTheWire returns a request as the router reads it, once the gateway has sent it.
func overTheWire(t *testing.T, sent *http.Request) *http.Request {
	t.Helper()
	sent = sent.Clone(t.Context())
	sent.URL.Scheme, sent.URL.Host, sent.Body, sent.ContentLength, sent.TransferEncoding = "http", "127.0.0.1:8887", nil, 0, nil
	var wire bytes.Buffer
	if err := sent.Write(&wire); err != nil {
		t.Fatal(err)
	}
	arrived, err := http.ReadRequest(bufio.NewReader(&wire))
	if err != nil {
		t.Fatal(err)
	}
	return arrived
}

// loads says whether a runtime that cleans paths and ignores case sees its loader's in any of the router's ten attempts.
func loads(requested, trimmed string) bool {
	for range 10 {
		requested = "/" + strings.TrimPrefix(strings.TrimPrefix(requested, trimmed), "/")
		if cleaned := strings.ToLower(path.Clean(requested)); cleaned == "/specialize" || cleaned == "/v2/specialize" {
			return true
		}
	}
	return false
}

func loadsThrough(trigger *fissionv1.HTTPTrigger, requested string) bool {
	if trigger.Spec.KeepPrefix {
		return trigger.Spec.Prefix != nil && loads(requested, "")
	}
	return trigger.Spec.Prefix != nil && loads(requested, *trigger.Spec.Prefix)
}

func pickOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomTrigger(random *rand.Rand, name string) *fissionv1.HTTPTrigger {
	namespace := pickOf(random, "a", "a", "b", "default")
	written := "/" + pickOf(random, namespace, namespace, "a", "b", "v2", "{first}")
	for i := range random.IntN(3) {
		written += "/" + strings.ReplaceAll(pickOf(random, "a", "x", "x y", "", "v2", "specialize", "{N}", "x{N}", "{N:.*}", "{N:[a-z]+}x", "{N:x)|(.*e}"), "N", fmt.Sprint("v", i))
	}
	unchanged := func(*fissionv1.HTTPTrigger) {}
	return trigger(namespace+"/"+name, written+pickOf(random, "", "*", "/*"), on(pickOf(random, "", "", "", "a.example", "127.0.0.1:8887")),
		pickOf(random, unchanged, unchanged, only("GET"), only("POST", "OPTIONS")), pickOf(random, unchanged, unchanged, unchanged, keepPrefix, allowing("*")),
		pickOf(random, unchanged, unchanged, unchanged, keyed("k1"), keyed("k2"), keyed()))
}

func randomRequest(random *rand.Rand) (*http.Request, string) {
	target := "/" + pickOf(random, "a", "a", "b", "default", "v2")
	for range random.IntN(5) {
		target += "/" + pickOf(random, "a", "a", "x", "x", "xx", "x%20y", "", "..", "v2", "specialize", "Specialize", "x%2Fx", "v2%2fspecialize", "aspecialize", "%61")
	}
	request := httptest.NewRequest(pickOf(random, "GET", "POST", "post", "OPTIONS"), target, nil)
	request.Host = pickOf(random, "other.example", "other.example", "a.example", "")
	key := pickOf(random, "", "k1", "k2")
	request.Header.Set(keyHeader, key)
	return request, key
}

// owned is the documented rule, for the triggers above.
func owned(trigger *fissionv1.HTTPTrigger) bool {
	written := trigger.Spec.RelativeURL + ptr.Deref(trigger.Spec.Prefix, "")
	if trigger.Namespace == "default" || trigger.Spec.Host != "" {
		return trigger.Namespace == "default" || trigger.Namespace == "a" && trigger.Spec.Host == "a.example"
	}
	return strings.HasPrefix(written+"/", "/"+trigger.Namespace+"/") && !strings.Contains(written, ")")
}

func opens(trigger *fissionv1.HTTPTrigger, key string) bool {
	stored, wanted := trigger.Annotations[routekeys.Annotation]
	return !wanted || strings.Contains(stored, fmt.Sprintf("%x", routekeys.HashOf(key)))
}

// The router may lack any of the routes, and still have those that were just deleted.
func TestTheRouterNeverServesARouteThatWouldRefuseTheCall(t *testing.T) {
	tally := map[string]int{}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 22))
		s := newScene()
		s.EncodedPath, s.annotations["a"] = seed%5 == 0, map[string]string{ownership.HostGrant: "a.example"}
		var rightful, some, all []*fissionv1.HTTPTrigger
		for i := range 2 + random.IntN(12) {
			made := randomTrigger(random, fmt.Sprint("r", i))
			s.put(made)
			if all = append(all, made); random.IntN(2) == 0 {
				some = append(some, made)
			}
			if random.IntN(6) == 0 {
				s.delete(made)
			} else if owned(made) {
				rightful = append(rightful, made)
			}
		}
		ideal := engine(rightful, s.EncodedPath)
		routers := []func(*http.Request) *fissionv1.HTTPTrigger{engine(all, s.EncodedPath), engine(some, s.EncodedPath)}
		for range 100 {
			request, key := randomRequest(random)
			got := s.serve(request)
			about := fmt.Sprintf("seed %d: %s %s%s with the key %q: %s", seed, request.Method, request.Host, request.URL, key, got)
			if !strings.Contains(strings.ToLower(request.URL.RawPath), "%2f") || s.EncodedPath {
				want := ideal(request)
				passes := want != nil && opens(want, key) && !loadsThrough(want, request.URL.Path)
				if got.sent != nil && (!passes || want.Name != got.call.Route) || got.sent == nil && passes && got.Code != http.StatusForbidden {
					t.Fatalf("%s, but among the routes that are owned the router picks %v", about, want)
				}
			}
			if got.sent == nil {
				tally[got.String()]++
				continue
			}
			arrived := overTheWire(t, got.sent)
			if got.call.Direct {
				if tally["direct"]++; loads(arrived.URL.Path, functionPath(got.call.Namespace, got.call.Function)) {
					t.Fatalf("%s reaches the loader", about)
				}
				continue
			}
			tally["passed"]++
			for _, router := range routers {
				if taken := router(arrived); taken != nil && (!owned(taken) || !opens(taken, key) || loadsThrough(taken, arrived.URL.Path)) {
					t.Fatalf("%s, but the router may serve %v", about, taken)
				}
			}
		}
	}
	for _, kind := range []string{"passed", "direct", "401", "403", "404", "405"} {
		if tally[kind] < 100 {
			t.Errorf("too few calls ended as %s to show anything: %v", kind, tally)
		}
	}
}

// FuzzPaths sends any target at a route of any path, beside a keyed one and an open prefix.
func FuzzPaths(f *testing.F) {
	for _, seed := range [][2]string{
		{"/shop/files/{key}/meta", "/shop/files/a%2Fb/meta"}, {"/shop/api*", "/shop/api/shop/api/v2/specialize"}, {"/shop/{x:a)|(.*}", "/shop/secret"},
		{"/shop/{a}/{b:.*}/*", "/shop/secret%2F/%2e%2e/x/"}, {"/shop/\x00/{a}x*", "/shop/%00/%zz"}, {"/shop/{a:x{2}}}", "http://shop/shop/xx%7D?"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, written, target string) {
		request, err := http.ReadRequest(bufio.NewReader(strings.NewReader("POST " + target + " HTTP/1.1\r\nHost: shop\r\n\r\n")))
		if err != nil || !strings.HasPrefix(written, "/") {
			return
		}
		triggers := []*fissionv1.HTTPTrigger{trigger("shop/secret", "/shop/secret*", keyed()), trigger("shop/rest", "/shop*"), trigger("shop/any", written)}
		s := newScene(triggers...)
		fuzzed := s.byUID["shop/any"]
		if !fuzzed.valid {
			triggers = triggers[:2]
		} else if _, matches := fuzzed.match(request.URL.Path); matches && !slices.Contains(s.index.near("", request.URL.Path), fuzzed) {
			t.Fatalf("the index hides %q from %q", written, request.URL.Path)
		}
		got := s.serve(request)
		if got.sent == nil {
			return
		}
		arrived := overTheWire(t, got.sent)
		if got.call.Direct {
			if loads(arrived.URL.Path, functionPath("shop", got.call.Function)) {
				t.Fatalf("%q reaches the loader as %s", target, got)
			}
			return
		}
		for _, candidate := range triggers {
			if taken := engine([]*fissionv1.HTTPTrigger{candidate}, false)(arrived); taken != nil &&
				(!opens(taken, "") || loadsThrough(taken, arrived.URL.Path) || !strings.HasPrefix(arrived.URL.Path+"/", "/shop/")) {
				t.Fatalf("%q passes as %s, and %s could take it", target, got, taken.Name)
			}
		}
	})
}
