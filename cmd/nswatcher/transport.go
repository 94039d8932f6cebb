package main

import "net/http"

// proxyTransport leaves bodies as they are, and keeps enough connections for calls that come at once.
func proxyTransport() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DisableCompression, transport.MaxIdleConnsPerHost = true, transport.MaxIdleConns
	return transport
}
