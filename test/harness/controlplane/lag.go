package controlplane

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// addLag does nothing unless the variable LAG holds a duration. Then the API server hears each change late by up to that
// much, and so does every cache in or behind it, as on a busy machine. A test that trusts a cache to be current fails.
func (c *ControlPlane) addLag(etcd *envtest.Etcd) error {
	if os.Getenv("LAG") == "" {
		return nil
	}
	most, err := time.ParseDuration(os.Getenv("LAG"))
	if err != nil || most <= 0 {
		return fmt.Errorf("LAG is %q; give a positive duration such as 300ms", os.Getenv("LAG"))
	}
	addresses, err := FreeAddresses(1)
	if err != nil {
		return err
	}
	etcd.URL = &url.URL{Scheme: "http", Host: addresses[0]}

	var grpc http.Protocols
	grpc.SetUnencryptedHTTP2(true)
	forward := httputil.NewSingleHostReverseProxy(etcd.URL)
	forward.Transport, forward.ErrorLog = &http.Transport{Protocols: &grpc}, log.New(io.Discard, "", 0)
	forward.ModifyResponse = func(response *http.Response) error {
		if strings.HasSuffix(response.Request.URL.Path, "/Watch") {
			response.Body = delayed(response.Request.Context(), response.Body, most)
		}
		return nil
	}
	c.lag = httptest.NewUnstartedServer(forward)
	c.lag.Config.Protocols = &grpc
	c.lag.Start()
	c.plane.GetAPIServer().Configure().Set("etcd-servers", c.lag.URL)
	return nil
}

// delayed holds back each piece of a stream for a random time. The pieces keep their order, and their delays do not add up.
func delayed(ctx context.Context, stream io.ReadCloser, most time.Duration) io.ReadCloser {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 4096)
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { _ = reader.Close() })
	go func() {
		defer close(pieces)
		defer stream.Close()
		buffer := make([]byte, 32<<10)
		for err := error(nil); err == nil; {
			var size int
			size, err = stream.Read(buffer)
			pieces <- piece{bytes.Clone(buffer[:size]), time.Now().Add(rand.N(most))}
		}
	}()
	go func() {
		defer writer.Close()
		for next := range pieces {
			time.Sleep(time.Until(next.due))
			// A write fails only once the API server has left.
			_, _ = writer.Write(next.data)
		}
	}()
	return reader
}
