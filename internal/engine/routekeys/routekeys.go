// Package routekeys is the form in which a route's keys are stored, as one annotation of its HTTPTrigger.
//
// A route and its keys are then one object: no reader sees the one without the other, GitOps declares both in one file,
// and the gateway needs no right to read Secrets.
package routekeys

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
	"time"
	"unicode"
)

const (
	// Annotation lists keys as NAME=sha256:HEX or NAME=sha256:HEX@TIME, apart by commas or white space. A route that has it
	// wants one of them, even if it lists none or cannot be read.
	Annotation = "fission.io/api-keys"
	// Open is the one value of [Annotation] with which a route wants no key. An update that merely lacks the annotation
	// gets it back from the admission sidecar.
	Open = "open"
	// Prefix starts each key that [New] makes, so that the gateway and scanners for secrets can tell one.
	Prefix = "fnkey_"
	// Most is the number of keys that one route may have.
	Most = 32
	// NamePattern is what a key's name must match. The chart's policy on the annotation has it too.
	NamePattern = `[A-Za-z0-9][-._A-Za-z0-9]{0,62}`
)

var entry = regexp.MustCompile(`^(` + NamePattern + `)=sha256:([0-9a-fA-F]{64})(?:@([-+:.0-9TZ]{1,40}))?$`)

// Hash is all that is stored of a key's text. A key is random and long, so a slow hash would add nothing.
type Hash [sha256.Size]byte

// HashOf hashes a key's text.
func HashOf(text string) Hash { return sha256.Sum256([]byte(text)) }

// Key is one entry of the annotation.
type Key struct {
	Name string
	Hash Hash
	// Created is zero if the entry does not say.
	Created time.Time
}

// New returns a key and its text, which has 130 random bits.
func New(name string, now time.Time) (Key, string) {
	text := Prefix + strings.ToLower(rand.Text())
	return Key{name, HashOf(text), now.UTC().Truncate(time.Second)}, text
}

// Read returns a route's keys, and whether it wants one. An entry that is malformed opens nothing.
func Read(annotations map[string]string) (keys []Key, wanted bool) {
	value, wanted := annotations[Annotation]
	if !wanted || strings.TrimSpace(value) == Open {
		return nil, false
	}
	for field := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if parts := entry.FindStringSubmatch(field); parts != nil {
			key := Key{Name: parts[1]}
			// The pattern has checked the digits, and a time is only shown.
			_, _ = hex.Decode(key.Hash[:], []byte(parts[2]))
			key.Created, _ = time.Parse(time.RFC3339, parts[3])
			keys = append(keys, key)
		}
	}
	return keys, true
}

// Write returns the annotation's value for these keys. With none, the route refuses every call.
func Write(keys []Key) string {
	fields := make([]string, len(keys))
	for i, key := range keys {
		fields[i] = key.Name + "=sha256:" + hex.EncodeToString(key.Hash[:])
		if !key.Created.IsZero() {
			fields[i] += "@" + key.Created.Format(time.RFC3339)
		}
	}
	return strings.Join(fields, ",")
}
