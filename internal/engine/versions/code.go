package versions

import (
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/built"
)

const copyPrefix = "version-"

// isKept is false if a version runs from the user's own Package, which later deploys overwrite.
func (c Content) isKept() bool { return c.Package == "" || strings.HasPrefix(c.Package, copyPrefix) }

// Code is what a Package means to the versions of its functions.
type Code struct {
	// Source sums up what the user wrote: the source and how it is built, or else the deployment archive.
	Source string
	// Build is "" while a build is awaited. Then it is the [CopyName], or sums up the failure.
	Build  string
	Failed bool
}

// CodeOf judges a Package.
func CodeOf(pkg *fissionv1.Package) Code {
	if pkg.Spec.Source.IsEmpty() {
		name := CopyName(pkg)
		return Code{Source: name, Build: name, Failed: pkg.Spec.Deployment.IsEmpty()}
	}
	facts := built.Of(pkg)
	code := Code{Source: facts.Input}
	switch facts.Status() {
	case fissionv1.BuildStatusFailed:
		code.Build, code.Failed = sum(pkg.Status.LastUpdateTimestamp), true
	case fissionv1.BuildStatusSucceeded, fissionv1.BuildStatusNone:
		code.Build = CopyName(pkg)
	}
	return code
}

// CopyName is the name of the Package that holds the same deployment archive for ever.
func CopyName(pkg *fissionv1.Package) string {
	return copyPrefix + sum(pkg.Spec.Environment.Name, built.Sum(pkg.Spec.Deployment))
}
