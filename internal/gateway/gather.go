package gateway

import (
	"bytes"
	"errors"
	"io"
	"time"

	"example.com/fission-multitenant/internal/gateway/limiter"
)

const (
	// gatherTime is how long a small body may take to follow its headers. A slower one is passed on as a stream.
	gatherTime = 100 * time.Millisecond
	// pieceSize is how much of a body of unknown length is read at a time.
	pieceSize = 4 << 10
)

// gather returns a small body from memory, with its length, so that it reaches the router together with its headers.
// Any other body comes back whole too, with the length that it announced, which may be -1.
//
// The router closes a request's body as soon as the function's answer begins. If it was still reading that, it drops the
// connection to the function and cuts the answer (pkg/router/transport.go). A function that answers without reading its
// body, as Python's do, would then fail a few calls in a hundred.
func gather(body io.Reader, length int64) (io.ReadCloser, int64) {
	size := length
	if size < 0 {
		size = pieceSize
	}
	late := time.NewTimer(gatherTime)
	defer late.Stop()
	var head []byte
	for len(head) <= limiter.SmallRequest {
		next := &piece{data: make([]byte, max(size, 1)), read: make(chan struct{})}
		go next.take(body)
		select {
		case <-next.read:
		case <-late.C:
			return io.NopCloser(io.MultiReader(bytes.NewReader(head), next, body)), length
		}
		if next.err != nil && !errors.Is(next.err, io.EOF) {
			return io.NopCloser(io.MultiReader(bytes.NewReader(head), next)), length
		}
		if head = append(head, next.data...); next.err != nil {
			return io.NopCloser(bytes.NewReader(head)), int64(len(head))
		}
		if length >= 0 {
			size = length - int64(len(head))
		}
	}
	return io.NopCloser(io.MultiReader(bytes.NewReader(head), body)), length
}

// piece is one read of a body, which may still be under way.
type piece struct {
	data []byte
	err  error
	read chan struct{}
}

func (p *piece) take(body io.Reader) {
	defer close(p.read)
	var size int
	size, p.err = body.Read(p.data)
	p.data = p.data[:size]
}

func (p *piece) Read(buffer []byte) (int, error) {
	<-p.read
	if len(p.data) > 0 {
		size := copy(buffer, p.data)
		p.data = p.data[size:]
		return size, nil
	} else if p.err != nil {
		return 0, p.err
	}
	return 0, io.EOF
}
