package admission

import (
	"context"
	"net/http"
	"time"
)

// lingerTime is how long the sidecar goes on answering after its signal.
const lingerTime = 3 * time.Second

// Linger returns a context that ends a little after another, and routes that close each connection in between.
//
// The API server keeps its connections to a pod that has left the Service, and does not repeat a call on one that
// closes under it. The write that the call was about would be refused.
func Linger(ending context.Context, routes http.Handler) (context.Context, *http.ServeMux) {
	lingering, end := context.WithCancel(context.WithoutCancel(ending))
	context.AfterFunc(ending, func() { time.AfterFunc(lingerTime, end) })
	closing := http.NewServeMux()
	closing.HandleFunc("/", func(answer http.ResponseWriter, request *http.Request) {
		if ending.Err() != nil {
			answer.Header().Set("Connection", "close")
		}
		routes.ServeHTTP(answer, request)
	})
	return lingering, closing
}
