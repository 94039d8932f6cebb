package routes

import (
	"net/url"
	"strings"
)

// keepSlashes decodes a path but for the segments that have an encoded slash, which stay as they were sent.
//
// The router decodes a path before it splits it, so /files/a%2Fb/meta misses /files/{key}/meta. Its setting
// useEncodedPath would make routes with a space or a non-ASCII letter miss instead (pkg/utils/httpmux/mux.go).
func keepSlashes(target *url.URL) (path string, differs bool) {
	if target.RawPath == "" {
		return target.Path, false
	}
	segments := strings.Split(target.RawPath, "/")
	for i, segment := range segments {
		decoded, err := url.PathUnescape(segment)
		if err != nil {
			return target.Path, false
		}
		if strings.Contains(decoded, "/") {
			differs = true
		} else {
			segments[i] = decoded
		}
	}
	return strings.Join(segments, "/"), differs
}
