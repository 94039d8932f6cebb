// Package builds is the job of the sidecar beside the builder manager. It keeps a builder for each Environment, carries
// out the builder manager's calls to builders, and has each Package built whose source has changed.
package builds

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// withdrawnMark is in the log of a build that has no verdict and will be begun again.
//
// The engine can only hear that a build has failed. The chart's policy fission-withdrawn-builds refuses to store a
// failure with this text, so the Package stays running until [Builds.keepStatuses] makes it pending.
const withdrawnMark = "[build withdrawn]"

// withdrawal is the error of such a build, and says why.
type withdrawal string

func (w withdrawal) Error() string { return string(w) }

// maxRequest is more than the engine ever sends, which includes a Package's annotations.
const maxRequest = 2 << 20

// Options are the settings of [Builds].
type Options struct {
	// Master is the key from which the builders' keys are derived. It is empty if calls are not signed.
	Master []byte
	// Workers is the builder manager's BUILDERMGR_PACKAGE_CONCURRENCY.
	Workers int
	// Transport reaches the builders.
	Transport http.RoundTripper
	// WithoutCopies leaves out the remedy [Remedy].
	WithoutCopies bool
}

// Builds has the builds that are under way.
type Builds struct {
	*sidecar.Sidecar
	options  Options
	packages *watch.Cache[pkg]
	turns    turns

	mutex sync.Mutex
	// bySource has the builds under way by the name of their source in the builder, which the engine makes unique.
	bySource  map[string]*build
	byPackage map[types.UID]int
}

// Add gives a sidecar that does not run yet its caches and jobs.
func Add(base *sidecar.Sidecar, options Options) *Builds {
	b := &Builds{
		Sidecar: base, options: options, turns: turns{workers: options.Workers, lines: map[string]*line{}},
		packages: watch.Follow(&base.Caches, kinds.Package, describePackage, base.Wake),
		bySource: map[string]*build{}, byPackage: map[types.UID]int{},
	}
	keepBuilders(b)
	base.Queue.Handle("statuses", b.keepStatuses)
	return b
}

// Before returns the proxy that takes the calls to builders, and leaves any other to the next.
func (b *Builds) Before(next http.Handler) http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		if port := call.URL.Port(); port == fetcherPort || port == builderPort {
			b.serve(answer, call)
		} else {
			next.ServeHTTP(answer, call)
		}
	})
}

// serve takes the engine's four calls of a build. It answers every failure with a status that the engine does not
// repeat, which would send a failed build four more times (pkg/builder/client/client.go).
func (b *Builds) serve(answer http.ResponseWriter, call *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(answer, call.Body, maxRequest))
	if err != nil {
		http.Error(answer, err.Error(), http.StatusBadRequest)
		return
	}
	var result any
	switch ctx := call.Context(); call.URL.Path {
	case "/fetch":
		err = b.fetch(ctx, call.URL.Hostname(), body)
	case "/upload":
		result, err = b.upload(ctx, body)
	case "/clean":
		if known := b.find(call.URL.Query().Get("name")); known != nil {
			known.cancel(errDone)
		}
	case "", "/":
		var response buildResponse
		response, err = b.compile(ctx, body)
		if response.Log = fitLog(response.Log); err != nil {
			response.Log += logOf(err) + "\n"
			answer.WriteHeader(http.StatusUnprocessableEntity)
		}
		result, err = response, nil
	default:
		err = fmt.Errorf("a builder has no path %s", call.URL.Path)
	}
	if err != nil {
		http.Error(answer, logOf(err), http.StatusUnprocessableEntity)
		return
	}
	// If the engine has hung up, the build ends by itself.
	_ = json.NewEncoder(answer).Encode(result)
}

func (b *Builds) find(source string) *build {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.bySource[source]
}

func (b *Builds) isBuilding(uid types.UID) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.byPackage[uid] > 0
}

// register lists a build until the returned function is called.
func (b *Builds) register(one *build) (forget func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.bySource[one.source] = one
	b.byPackage[one.uid]++
	return func() {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		delete(b.bySource, one.source)
		if b.byPackage[one.uid]--; b.byPackage[one.uid] == 0 {
			delete(b.byPackage, one.uid)
		}
	}
}

// maxLog is the room for a build's log as JSON, in a Package that may also hold two archives and be 1.5 MiB in all.
const maxLog = 300 << 10

// fitLog makes what a tenant's pod has said safe to store.
func fitLog(log string) string {
	log = strings.ReplaceAll(log, withdrawnMark, "[withdrawn]")
	fitted := log
	for keep := min(len(log), maxLog); ; keep = keep * 3 / 4 {
		// A text always encodes.
		if encoded, _ := json.Marshal(fitted); len(encoded) <= maxLog {
			return fitted
		}
		fitted = fmt.Sprintf("%s\n[%d bytes of this log are left out]\n%s", log[:keep/4], len(log)-keep, log[len(log)-keep+keep/4:])
	}
}

func logOf(err error) string {
	if reason, is := errors.AsType[withdrawal](err); is {
		return withdrawnMark + " " + string(reason)
	}
	return fitLog(err.Error())
}

// causeOr prefers the reason for which a context has ended to the error that this has led to.
func causeOr(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	return cmp.Or(context.Cause(ctx), err)
}
