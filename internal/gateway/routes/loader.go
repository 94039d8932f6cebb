package routes

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

// The router sends what is left of a path to the runtime's one port, where /specialize and /v2/specialize load code
// without asking who calls. It trims a prefix as text, and again on each retry (pkg/router/rewrite.go, transport.go).

const (
	loaderName = "specialize"
	// mostTrims and mostDecodings bound the work for one path. A path that needs more is refused.
	mostTrims, mostDecodings = 32, 4
)

var loaderRefusal = refusal.New(http.StatusForbidden, refusal.Denied,
	"this path could reach the function as /specialize or /v2/specialize, where its runtime loads code; use another path")

// GuardLoader refuses a call on the engine's path for a function that could reach the runtime's loader.
func GuardLoader(next call.Handler) call.Handler {
	return call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
		if ReachesLoader(request.URL.Path) {
			return loaderRefusal
		}
		return next.ServeCall(answer, request, c)
	})
}

// ReachesLoader judges a decoded path under /fission-function/.
func ReachesLoader(path string) bool {
	first, second := firstSegments(path)
	// The engine leaves "default" out of its paths, so the function's name is either segment.
	return trimsToLoader(path, call.FunctionPrefix+first) || trimsToLoader(path, call.FunctionPrefix+first+"/"+second)
}

func (r *route) reachesLoader(path string) bool {
	if r.subtree != "" {
		return trimsToLoader(path, r.trimmed)
	}
	// A route without a prefix sends every call to "/", unless its path starts as the function's internal one does.
	return strings.HasPrefix(path, call.FunctionPrefix) && slices.ContainsFunc(r.functions, func(name string) bool {
		return trimsToLoader(path, functionPath(r.namespace, name))
	})
}

// trim is one of the router's rewrites.
func trim(path, prefix string) string {
	if path = strings.TrimPrefix(path, prefix); strings.HasPrefix(path, "/") {
		return path
	}
	return "/" + path
}

// trimsToLoader says whether any of the router's attempts would have the loader's path.
func trimsToLoader(path, prefix string) bool {
	for range mostTrims {
		rest := trim(path, prefix)
		if isLoader(rest) {
			return true
		} else if rest == path {
			return false
		}
		path = rest
	}
	return true
}

// isLoader says whether any runtime, or a mesh before it, could read a path as its loader's. Each proxy may decode it once more.
func isLoader(path string) bool {
	for range mostDecodings {
		if walksToLoader(path) {
			return true
		}
		decoded := decode(path)
		if decoded == path {
			return false
		}
		path = decoded
	}
	return true
}

// walksToLoader follows a path's segments. Meshes merge slashes, read a backslash as one and resolve dots. Express and
// ASP.NET ignore case, Java drops what follows a semicolon, Spring an extension, and Rack all below the loader's path.
func walksToLoader(path string) bool {
	depth, underVersion := 0, false
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if end := strings.IndexAny(segment, ";?#\x00"); end >= 0 {
			segment = segment[:end]
		}
		switch segment = strings.TrimFunc(segment, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }); segment {
		case "", ".":
			continue
		case "..":
			depth = max(0, depth-1)
			continue
		}
		if depth++; depth > 2 {
			continue
		}
		// Going by the upper case also catches the letters that only some runtimes fold, such as the dotless i.
		name, _, _ := strings.Cut(strings.ToLower(strings.ToUpper(segment)), ".")
		if name == loaderName && (depth == 1 || underVersion) {
			return true
		}
		if depth == 1 {
			underVersion = name == "v2"
		}
	}
	return false
}

// decode undoes each well-formed percent escape, and leaves the others, as lenient servers do.
func decode(path string) string {
	if !strings.Contains(path, "%") {
		return path
	}
	decoded := make([]byte, 0, len(path))
	for at := 0; at < len(path); at++ {
		character := path[at]
		if character == '%' && at+2 < len(path) {
			if value, err := strconv.ParseUint(path[at+1:at+3], 16, 8); err == nil {
				character, at = byte(value), at+2
			}
		}
		decoded = append(decoded, character)
	}
	return string(decoded)
}
