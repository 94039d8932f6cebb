package routes

import (
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/routekeys"
)

// keyHeader carries a key where Authorization is taken, as by the router's login.
const keyHeader = "X-Api-Key"

var noKey = refusal.New(http.StatusUnauthorized, refusal.Denied, "this route wants a valid key, as `Authorization: Bearer KEY` or `%s: KEY`", keyHeader)

// credentials are the texts that a call shows as keys. Of a header that is repeated, only the first counts.
type credentials struct{ bearer, key string }

func credentialsOf(request *http.Request) credentials {
	return credentials{bearerOf(request.Header.Get("Authorization")), request.Header.Get(keyHeader)}
}

func bearerOf(authorization string) string {
	if scheme, token, _ := strings.Cut(authorization, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

func (r *route) hasKey(text string) bool {
	if text == "" || len(r.keys) == 0 {
		return false
	}
	hash := routekeys.HashOf(text)
	return slices.ContainsFunc(r.keys, func(key routekeys.Key) bool { return subtle.ConstantTimeCompare(key.Hash[:], hash[:]) == 1 })
}

func (c credentials) open(r *route) bool { return r.hasKey(c.key) || r.hasKey(c.bearer) }

// hide returns the request without its keys. A function's own credentials in the same headers stay, and a key of
// another route goes too if it can be told by its form.
func (c credentials) hide(request *http.Request, r *route) *http.Request {
	if c == (credentials{}) {
		return request
	}
	isKey := func(text string) bool { return strings.HasPrefix(text, routekeys.Prefix) || r.hasKey(text) }
	inKey := r.wantsKey || slices.ContainsFunc(request.Header[keyHeader], isKey)
	inBearer := slices.ContainsFunc(request.Header["Authorization"], func(value string) bool { return isKey(bearerOf(value)) })
	if inKey || inBearer {
		request = request.Clone(request.Context())
	}
	if inKey {
		request.Header.Del(keyHeader)
	}
	if inBearer {
		request.Header.Del("Authorization")
	}
	return request
}
