package versioning

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/functions/forward"
	"example.com/fission-multitenant/internal/functions/pools/view"
)

const (
	// maxLoadRequest is more than a request to a fetcher can have, whose largest part is the Function's metadata.
	maxLoadRequest = 3 << 20
	// logLines is how much is read of a pod's log, and logMemory how long that is held.
	logLines, logMemory = 40, time.Minute
)

// These match the engine's errors, which pass the fetcher and the executor as text.
var (
	refusedCode  = regexp.MustCompile(`(?s)error specializing function pod: (?:[A-Z][a-z ]+ - )?(.*)`)
	refusedFetch = regexp.MustCompile(`(?s)error fetching deploy package: (.*)`)
	missingInput = regexp.MustCompile(`(secret|configmap) (\S+) must be in same namespace`)
)

// classify says why a load failed, and whether another attempt would end the same way.
func classify(err error) (failure versions.Failure, final bool) {
	if err == nil {
		return failure, true
	}
	text := strings.TrimSpace(err.Error())
	if refused, is := errors.AsType[*refusal.Refusal](err); is {
		return versions.Failure{Fault: versions.NoPod, Cause: "it got no pod: " + refused.Message}, false
	} else if match := refusedCode.FindStringSubmatch(text); match != nil {
		return versions.Failure{Fault: versions.DidNotLoad, Cause: "its code did not load: " + match[1]}, true
	} else if match := missingInput.FindStringSubmatch(text); match != nil {
		return missing(map[string]string{"secret": "Secret", "configmap": "ConfigMap"}[match[1]], match[2]), true
	} else if match := refusedFetch.FindStringSubmatch(text); match != nil {
		return versions.Failure{Fault: versions.NoPod, Cause: "its code could not be fetched: " + match[1]}, !forward.StorageIsAway.MatchString(text)
	}
	return versions.Failure{Fault: versions.NoPod, Cause: "it got no pod: " + text}, false
}

// WatchLoads stands before the proxy through which the executor calls fetchers.
//
// The executor repeats for 29 seconds a load that failed with a 500, which is how runtimes answer a syntax error. For a
// version that has never loaded this makes that a 400, which ends the load. It also reads the pod's log first, because
// the executor then deletes the pod. It tells loaded of each load that succeeds, with the fetcher's host.
func (c *Controller) WatchLoads(next http.Handler, loaded func(function *metav1.ObjectMeta, host string)) http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		if call.URL.Path != "/specialize" {
			next.ServeHTTP(answer, call)
			return
		}
		// A body that breaks off fails its signature.
		body, _ := io.ReadAll(io.LimitReader(call.Body, maxLoadRequest))
		call.Body = io.NopCloser(bytes.NewReader(body))
		held := &heldAnswer{header: http.Header{}, status: http.StatusOK}
		next.ServeHTTP(held, call)
		if function := functionIn(body); held.status == http.StatusOK {
			loaded(function, call.URL.Hostname())
		} else if v, found := c.versionOf(function); found {
			failure, final := classify(errors.New(held.body.String()))
			if failure.Fault == versions.DidNotLoad {
				c.loadLog(call.Context(), v)
			}
			if final && v.Outcome != versions.Good && held.status == http.StatusInternalServerError {
				held.status = http.StatusBadRequest
			}
		}
		answer.Header().Set("Content-Type", held.header.Get("Content-Type"))
		answer.WriteHeader(held.status)
		_, _ = held.body.WriteTo(answer)
	})
}

// heldAnswer keeps the start of a fetcher's answer, which is empty or an error that may quote a tenant's runtime.
type heldAnswer struct {
	header http.Header
	status int
	body   bytes.Buffer
}

func (h *heldAnswer) Header() http.Header    { return h.header }
func (h *heldAnswer) WriteHeader(status int) { h.status = status }

func (h *heldAnswer) Write(data []byte) (int, error) {
	h.body.Write(data[:min(len(data), versions.MaxLog-h.body.Len())])
	return len(data), nil
}

// functionIn returns the Function that the executor's request to a fetcher is for, or an empty one.
func functionIn(body []byte) *metav1.ObjectMeta {
	var request struct {
		LoadReq struct{ FunctionMetadata metav1.ObjectMeta }
	}
	_ = json.Unmarshal(body, &request)
	return &request.LoadReq.FunctionMetadata
}

func (c *Controller) versionOf(function *metav1.ObjectMeta) (versions.Version, bool) {
	for _, v := range c.History(function.Namespace, function.UID) {
		if v.Generation == function.Generation {
			return v, true
		}
	}
	return versions.Version{}, false
}

// loadLog returns the end of the log of the last pod that did not load a version, or "" if that cannot be read.
func (c *Controller) loadLog(ctx context.Context, v versions.Version) string {
	key := fmt.Sprint("load log ", v.Function, " ", v.Number, " ", v.Since)
	if log, found := c.Noticed.Get(key); found {
		return log.(string)
	}
	// The cache may not show a pod that has only just been taken.
	var pods corev1.PodList
	err := c.API.List(ctx, &pods, client.InNamespace(v.Namespace),
		client.MatchingLabels{fissionv1.FUNCTION_UID: string(v.Function), fissionv1.FUNCTION_GENERATION: fmt.Sprint(v.Generation)})
	unloaded := slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return pod.Annotations[fissionv1.ANNOTATION_SVC_HOST] != "" })
	if err != nil || len(unloaded) == 0 {
		return ""
	}
	pod := slices.MaxFunc(unloaded, func(a, b corev1.Pod) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	log := versions.Tail(view.RuntimeLog(ctx, c.options.Logs, &pod, logLines))
	if log != "" {
		c.Noticed.Set(key, log, logMemory)
	}
	return log
}
