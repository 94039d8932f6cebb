package gateway

import (
	"errors"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"example.com/fission-multitenant/internal/engine/digest"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

const (
	// MaxSpooled is the most that the bodies of all calls under way may take on disk. The chart's volume must be larger.
	MaxSpooled = 2 << 30
	// maxSpooledOfTenant is one namespace's part of that.
	maxSpooledOfTenant = 256 << 20
	// block is the unit in which room is taken, so the number of files has a bound too.
	block = 1 << 20
	// maxArrivingOfTenant bounds the bodies that are still being read, which no limit on calls has counted yet.
	maxArrivingOfTenant = 512
	// stallTime is how long a body may pause.
	stallTime = time.Minute
)

var spoolFull = refusal.New(http.StatusTooManyRequests, refusal.Limit, "too many calls with large or slow bodies are under way; try again")

// spool reads the bodies that must be signed, and keeps count of the room that they take.
type spool struct {
	mutex    sync.Mutex
	total    int64
	byTenant map[string]usage
}

type usage struct {
	arriving int
	bytes    int64
}

// add takes room for a namespace, or gives it back if the numbers are negative.
func (s *spool) add(namespace string, more usage) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	sum := s.byTenant[namespace]
	sum.arriving, sum.bytes = sum.arriving+more.arriving, sum.bytes+more.bytes
	if s.total+more.bytes > MaxSpooled || sum.bytes > maxSpooledOfTenant || sum.arriving > maxArrivingOfTenant {
		return false
	}
	s.total += more.bytes
	if s.byTenant[namespace] = sum; sum == (usage{}) {
		delete(s.byTenant, namespace)
	}
	return true
}

// whole returns a handler that reads a body of at most some bytes, and hands on the call with its sum and a GetBody.
func (s *spool) whole(most int64, next call.Handler) call.Handler {
	return call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
		source := &metered{
			Reader: http.MaxBytesReader(answer, request.Body, most), spool: s, namespace: c.Namespace,
			request: request, connection: http.NewResponseController(answer), patient: c.Way == call.Trigger,
		}
		defer func() { s.add(c.Namespace, usage{bytes: -source.room}) }()
		body, err := source.take(most)
		if _, large := errors.AsType[*http.MaxBytesError](err); large {
			return refusal.New(http.StatusRequestEntityTooLarge, refusal.Invalid, "this request's body may have at most %d MiB", most>>20)
		} else if errors.Is(err, spoolFull) {
			return spoolFull
		} else if _, ours := errors.AsType[*os.PathError](err); ours {
			return refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "the gateway cannot store the request's body: %v", err)
		} else if err != nil {
			return refusal.New(http.StatusBadRequest, refusal.Invalid, "the request's body broke off: %v", err)
		}
		defer func() { _ = body.Close() }()
		request = request.WithContext(request.Context())
		request.Body, request.ContentLength, request.TransferEncoding = body.Open(), body.Size, nil
		request.GetBody = func() (io.ReadCloser, error) { return body.Open(), nil }
		c.Sum = body.Sum
		return next.ServeCall(answer, request, c)
	})
}

// metered is a body that takes room as it is read, and fails when there is none.
type metered struct {
	io.Reader
	spool      *spool
	namespace  string
	request    *http.Request
	connection *http.ResponseController
	// patient makes it wait for room instead, because a trigger would lose its message.
	patient    bool
	read, room int64
}

// take reads the whole body. One that announces its length is refused before any of it is read.
func (m *metered) take(most int64) (*digest.Body, error) {
	length := m.request.ContentLength
	if length == 0 {
		return digest.Read(http.NoBody)
	} else if length > most {
		return nil, &http.MaxBytesError{Limit: most}
	}
	if err := m.claim(usage{arriving: 1}); err != nil {
		return nil, err
	}
	defer m.spool.add(m.namespace, usage{arriving: -1})
	if err := m.reserve(length); err != nil {
		return nil, err
	}
	body, err := digest.Read(m)
	if err == nil {
		// The server takes a deadline that passes later for the caller's leaving.
		_ = m.connection.SetReadDeadline(time.Time{})
	}
	return body, err
}

func (m *metered) claim(more usage) error {
	for !m.spool.add(m.namespace, more) {
		// Bodies that hold some room and wait for more could wait for each other.
		if !m.patient || m.room > 0 || m.request.Context().Err() != nil {
			return spoolFull
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}

// reserve makes sure that there is room for a body of the size.
func (m *metered) reserve(size int64) error {
	if size < digest.InMemory || size <= m.room {
		return nil
	}
	room := (size + block - 1) / block * block
	if err := m.claim(usage{bytes: room - m.room}); err != nil {
		return err
	}
	m.room = room
	return nil
}

func (m *metered) Read(buffer []byte) (int, error) {
	_ = m.connection.SetReadDeadline(time.Now().Add(stallTime))
	size, err := m.Reader.Read(buffer)
	m.read += int64(size)
	if err := m.reserve(m.read); err != nil {
		return 0, err
	}
	return size, err
}
