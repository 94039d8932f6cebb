// Command test-runtime is a Fission environment whose functions are shell scripts. What a script prints is the answer,
// and the request's body is its input. One that prints "Location: URL" redirects.
// With --script it serves that script at once, as a container function does.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
)

// server holds the arguments that make the shell run the function, or nil before specialization.
type server struct {
	function atomic.Pointer[[]string]
}

func main() {
	address := flag.String("address", ":8888", "where to listen")
	script := flag.String("script", "", "serve this script without waiting for specialization")
	flag.Parse()

	var runtime server
	if *script != "" {
		runtime.function.Store(&[]string{"-c", *script})
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("POST /specialize", func(w http.ResponseWriter, _ *http.Request) { runtime.load(w, "/userfunc/user", "") })
	mux.HandleFunc("POST /v2/specialize", runtime.specialize)
	mux.HandleFunc("/", runtime.call)
	listener := &http.Server{Addr: *address, Handler: mux}
	go func() {
		if err := listener.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
			log.Fatal(err)
		}
	}()

	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM, os.Interrupt)
	<-stop
	// Calls that have begun get their answers.
	_ = listener.Shutdown(context.Background())
}

func (s *server) specialize(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Path       string `json:"filepath"`
		Entrypoint string `json:"functionName"`
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.load(w, request.Path, request.Entrypoint)
}

// load takes a script, or a folder in which the entry point (main.sh by default) names one.
func (s *server) load(w http.ResponseWriter, path, entrypoint string) {
	if entrypoint == "" {
		entrypoint = "main.sh"
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		path = filepath.Join(path, entrypoint)
		_, err = os.Stat(path)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	s.function.Store(&[]string{path})
}

func (s *server) call(w http.ResponseWriter, r *http.Request) {
	arguments := s.function.Load()
	if arguments == nil {
		http.Error(w, "no function is loaded", http.StatusInternalServerError)
		return
	}
	command := exec.CommandContext(r.Context(), "/bin/sh", *arguments...)
	command.Stdin, command.Stderr = r.Body, os.Stderr
	command.Env = append(os.Environ(), "REQUEST_METHOD="+r.Method)
	for header := range r.Header {
		command.Env = append(command.Env, "HTTP_"+strings.ToUpper(strings.ReplaceAll(header, "-", "_"))+"="+r.Header.Get(header))
	}
	output, err := command.Output()
	w.Header().Set("X-Pod", os.Getenv("HOSTNAME"))
	if err != nil {
		http.Error(w, fmt.Sprintf("the function failed: %v\n%s", err, output), http.StatusInternalServerError)
		return
	}
	if target, redirects := strings.CutPrefix(string(output), "Location: "); redirects {
		http.Redirect(w, r, strings.TrimSpace(target), http.StatusFound)
		return
	}
	_, _ = w.Write(output)
}
