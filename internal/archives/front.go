package archives

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	"k8s.io/apimachinery/pkg/util/validation"

	"example.com/fission-multitenant/internal/engine/digest"
	"example.com/fission-multitenant/internal/engine/refusal"
)

// uploadTime is how long an upload may take to arrive, and then to be stored.
const uploadTime = 10 * time.Minute

func busy(format string, arguments ...any) *refusal.Refusal {
	return refusal.New(http.StatusTooManyRequests, refusal.Limit, format, arguments...)
}

func unavailable(format string, arguments ...any) *refusal.Refusal {
	return refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, format, arguments...)
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.2f MiB", float64(bytes)/(1<<20)) }

// call is a request whose signature has been checked. Its namespace is empty if the master key made that.
type call struct {
	*http.Request
	namespace string
	body      *digest.Body
}

func (s *Sidecar) ServeHTTP(answer http.ResponseWriter, request *http.Request) {
	refused := s.serve(answer, request)
	if refused == nil {
		return
	} else if refused.Cause != refusal.Quota || !writeInStatusLine(answer, refused) {
		refused.Write(answer)
	}
}

// writeInStatusLine gets a refusal's text past the engine's client, which drops the body (pkg/storagesvc/client/client.go).
func writeInStatusLine(answer http.ResponseWriter, refused *refusal.Refusal) bool {
	connection, _, err := http.NewResponseController(answer).Hijack()
	if err != nil {
		return false
	}
	defer connection.Close()
	_ = (&http.Response{
		ProtoMajor: 1, ProtoMinor: 1, StatusCode: refused.Status, Status: refused.Message, Close: true,
		Header: http.Header{"Content-Type": {"text/plain; charset=utf-8"}},
		Body:   io.NopCloser(strings.NewReader(refused.Message + "\n")), ContentLength: int64(len(refused.Message) + 1),
	}).Write(connection)
	return true
}

func (s *Sidecar) serve(answer http.ResponseWriter, request *http.Request) *refusal.Refusal {
	ctx := request.Context()
	select {
	case <-s.ready:
	default:
		return unavailable("storage is starting")
	}
	if request.URL.Path == "/healthz" {
		return nil
	} else if request.URL.Path != "/v1/archive" {
		return refusal.New(http.StatusNotFound, refusal.NotFound, "storage has only the path /v1/archive")
	}
	unsigned := refusal.New(http.StatusUnauthorized, refusal.Denied, "the request has no valid signature of the last minute")
	claimed, peer := "", peerOf(request)
	signedAt, recent := digest.SignedAt(request)
	if len(s.Master) > 0 {
		if claimed = request.Header.Get(hmac.HeaderNamespace); !recent || claimed != "" && len(validation.IsDNS1123Label(claimed)) > 0 {
			return unsigned
		}
	}
	caller := claimed
	if claimed != "" {
		if refused := s.checkPeer(ctx, peer, claimed); refused != nil {
			return refused
		}
	} else if peer.IsLoopback() {
		caller = "an administrator"
	}

	room, counted := int64(0), int64(0)
	tooLarge := refusal.New(http.StatusRequestEntityTooLarge, refusal.Invalid, "an upload may have %s at most, and no other request a body", mebibytes(maxUpload))
	if request.Method == http.MethodPost {
		if room = request.ContentLength; room < 0 {
			room = maxUpload
		}
		counted = max(room, leastUpload)
	}
	if request.ContentLength > min(room, maxUpload) {
		return tooLarge
	}
	state, _ := s.Tenants.Lookup(claimed)
	own, end := s.flight.begin(caller, counted, state.Limits.BytesInFlight)
	if own == nil {
		return busy("too much is in flight to storage: a namespace may have %d requests there, and one upload or several of %s together", maxRequests, mebibytes(state.Limits.BytesInFlight))
	}
	defer end()

	// The server sets a new deadline for the next request.
	_ = http.NewResponseController(answer).SetReadDeadline(time.Now().Add(uploadTime))
	body, err := digest.Read(http.MaxBytesReader(answer, request.Body, room))
	if _, is := errors.AsType[*http.MaxBytesError](err); is {
		return tooLarge
	} else if err != nil {
		return unavailable("taking in the upload: %v", err)
	}
	defer body.Close()
	_ = http.NewResponseController(answer).SetReadDeadline(time.Time{})
	namespace, valid := s.signer(request, claimed, body.Sum, signedAt)
	switch c := (call{request, namespace, body}); {
	case !valid:
		return unsigned
	case request.Method == http.MethodPost:
		return s.upload(answer, c, own)
	case request.Method == http.MethodGet && !request.URL.Query().Has("id"):
		return s.list(answer, c)
	default:
		return s.pass(answer, c)
	}
}

func peerOf(request *http.Request) netip.Addr {
	// The server's own text always parses.
	peer, _ := netip.ParseAddrPort(request.RemoteAddr)
	return peer.Addr().Unmap()
}

func (s *Sidecar) upload(answer http.ResponseWriter, c call, own *share) *refusal.Refusal {
	select {
	case own.storing <- struct{}{}:
		defer func() { <-own.storing }()
	case <-c.Context().Done():
		return unavailable("the caller has gone")
	}
	// The engine believes the header. It is right if only the form's few lines are left over.
	size, _ := strconv.ParseInt(c.Header.Get("X-File-Size"), 10, 64)
	if size <= 0 || size > c.body.Size || size < c.body.Size-4096 {
		size = c.body.Size
	}
	if c.namespace != "" {
		if refused := s.makeRoom(c.Context(), c.namespace, size); refused != nil {
			return refused
		}
	}
	if err := s.memory.Acquire(c.Context(), c.body.Size); err != nil {
		return unavailable("the caller has gone")
	}
	defer s.memory.Release(c.body.Size)
	// An archive must be counted even if its caller hangs up now.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.Context()), uploadTime)
	defer cancel()
	response, err := s.ask(ctx, c)
	if err != nil {
		return unavailable("storage does not answer: %v", err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return unavailable("storage does not answer: %v", err)
	}
	var uploaded struct{ ID string }
	if response.StatusCode == http.StatusOK && c.namespace != "" && json.Unmarshal(text, &uploaded) == nil && uploaded.ID != "" {
		s.record.add(c.namespace, path.Base(uploaded.ID), size)
	}
	maps.Copy(answer.Header(), response.Header)
	answer.WriteHeader(response.StatusCode)
	// This fits the connection's buffer, so no caller keeps the engine's memory by not reading.
	_, _ = answer.Write(text)
	return nil
}

// list leaves out what an earlier namespace of the caller's name has left.
func (s *Sidecar) list(answer http.ResponseWriter, c call) *refusal.Refusal {
	if c.namespace == "" {
		return s.pass(answer, c)
	} else if err := s.listings.Acquire(c.Context(), 1); err != nil {
		return unavailable("the caller has gone")
	}
	all, _, err := s.Storage.List(c.Context())
	if s.listings.Release(1); err != nil {
		return unavailable("listing the archives: %v", err)
	}
	ids := []string{}
	for _, archive := range all {
		if archive.Namespace == c.namespace && !s.record.isClosed(c.namespace, archive.UUID) {
			ids = append(ids, archive.ID)
		}
	}
	_ = json.NewEncoder(answer).Encode(ids)
	return nil
}

// pass carries a download, a deletion or a question about one archive.
func (s *Sidecar) pass(answer http.ResponseWriter, c call) *refusal.Refusal {
	// The engine takes many spellings of an id, all of which end in the UUID once they are clean.
	folder, uuid := path.Split(path.Clean(c.URL.Query().Get("id")))
	if c.namespace != "" && s.record.isClosed(c.namespace, uuid) {
		return refusal.New(http.StatusNotFound, refusal.NotFound, "this namespace has no such archive")
	}
	response, err := s.ask(c.Context(), c)
	if err != nil {
		return unavailable("storage does not answer: %v", err)
	}
	defer response.Body.Close()
	if c.Method == http.MethodDelete && response.StatusCode == http.StatusOK {
		s.record.forget(path.Base(folder), uuid)
	}
	maps.Copy(answer.Header(), response.Header)
	answer.WriteHeader(response.StatusCode)
	if _, err := io.Copy(answer, response.Body); err != nil {
		// A download that breaks off must not look whole.
		panic(http.ErrAbortHandler)
	}
	return nil
}

// ask passes a call on to the engine. It signs anew, because the caller's signature may have run out meanwhile.
func (s *Sidecar) ask(ctx context.Context, c call) (*http.Response, error) {
	request := c.Clone(ctx)
	request.RequestURI, request.Host, request.URL.Scheme, request.URL.Host = "", "", s.Engine.Scheme, s.Engine.Host
	request.Body, request.ContentLength, request.TransferEncoding = http.NoBody, c.body.Size, nil
	if c.body.Size > 0 {
		request.Body = c.body.Open()
	}
	request.Header.Del("Expect")
	request.Header.Del("Upgrade")
	digest.Sign(request, storageKey(s.Master, c.namespace), c.body.Sum)
	return s.transport.RoundTrip(request)
}

func (s *Sidecar) engineAnswers(ctx context.Context) bool {
	// The URL has been checked.
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.Engine.JoinPath("healthz").String(), nil)
	response, err := s.transport.RoundTrip(request)
	return err == nil && response.Body.Close() == nil
}
