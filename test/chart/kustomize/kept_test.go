package kustomize

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/fission-multitenant/test/harness/render"
)

// The overlays' other objects equal the chart's, which has a test of its own.
func TestTheReleaseNamespaceIsKeptWithTheClaimAndKeysInIt(t *testing.T) {
	for path, name := range map[string]string{"overlays/default": "fission", "example": "faas"} {
		assert.Subset(t, build(t, folder(path)).Find(t, "Namespace", name).Annotations, render.Kept(), path)
	}
}
