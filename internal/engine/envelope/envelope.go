// Package envelope carries a developer's request through the API server's proxy to the gateway, and the answer back.
//
// That proxy drops the Authorization header, obeys those of impersonation, cleans paths and rewrites links in HTML.
// So all but the body travels in one header.
package envelope

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"
)

const (
	callHeader   = "X-Fission-Call"
	answerHeader = "X-Fission-Answer"
)

// Call is a request without its body.
type Call struct {
	Method string      `json:"method"`
	URI    string      `json:"uri"`
	Header http.Header `json:"header"`
}

// Seal writes the call into the headers of the request that carries it.
func (c Call) Seal(header http.Header) { header.Set(callHeader, encode(c)) }

// Open returns the call in the headers, if there is one.
func Open(header http.Header) (call Call, found bool) {
	found = decode(header.Get(callHeader), &call) && call.Header != nil
	return call, found
}

type head struct {
	Status int         `json:"status"`
	Header http.Header `json:"header"`
}

// Wrap returns a writer whose status and headers travel inside a plain 200.
func Wrap(outer http.ResponseWriter) http.ResponseWriter {
	return &writer{outer: outer, header: http.Header{}}
}

type writer struct {
	outer   http.ResponseWriter
	header  http.Header
	started bool
}

func (w *writer) Header() http.Header { return w.header }

func (w *writer) WriteHeader(status int) {
	if w.started || status < http.StatusOK {
		return
	}
	w.started = true
	w.outer.Header().Set("Content-Type", "application/octet-stream")
	w.outer.Header().Set(answerHeader, encode(head{status, w.header}))
	w.outer.WriteHeader(http.StatusOK)
}

func (w *writer) Write(data []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.outer.Write(data)
}

// Unwrap gives an answer its own status and headers again. It reports false for one that was not wrapped.
func Unwrap(answer *http.Response) bool {
	var inner head
	if !decode(answer.Header.Get(answerHeader), &inner) {
		return false
	}
	answer.StatusCode, answer.Header = inner.Status, inner.Header
	answer.Status = strconv.Itoa(inner.Status) + " " + http.StatusText(inner.Status)
	return true
}

func encode(value any) string {
	// Strings, numbers and headers always marshal.
	data, _ := json.Marshal(value)
	return base64.StdEncoding.EncodeToString(data)
}

func decode(text string, value any) bool {
	data, err := base64.StdEncoding.DecodeString(text)
	return err == nil && json.Unmarshal(data, value) == nil
}
