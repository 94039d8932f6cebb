package versions

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
)

// Deploy sums up a Function and its Package. A command and the sidecar work it out alike, which is how the command
// finds the version of its own change.
type Deploy struct {
	// Spec sums up what the user wrote.
	Spec string `json:"spec"`
	// Build is the [Code.Build], and "" until there is one.
	Build string `json:"build,omitempty"`
}

// DeployOf takes the [SpecOf] a Function, and the [CodeOf] its Package, which is zero if there is none.
func DeployOf(spec string, code Code) Deploy { return Deploy{sum(spec, code.Source), code.Build} }

// Covers says whether a version with this deploy stands for the live objects.
func (d Deploy) Covers(live Deploy) bool {
	return d.Spec == live.Spec && (d.Build == "" || d.Build == live.Build)
}

// SpecOf sums up what a Function's pods are made from. It leaves out the Package's resource version, which the builder
// manager writes.
func SpecOf(function *fissionv1.Function) string {
	content, spec := ContentOf(function), function.Spec
	if content.Executor == fissionv1.ExecutorTypePoolmgr {
		// A pod that has run a once-only function must take no other call.
		return sum(content, PackageOf(function), spec.OnceOnly)
	}
	return sum(content, PackageOf(function), spec.Resources, spec.PodSpec)
}

// PackageOf returns the name of a Function's Package, or "" for a container function.
func PackageOf(function *fissionv1.Function) string {
	if function.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType == fissionv1.ExecutorTypeContainer {
		return ""
	}
	return function.Spec.Package.PackageRef.Name
}

func sum(values ...any) string {
	hash := sha256.New()
	// API types always encode.
	_ = json.NewEncoder(hash).Encode(values)
	return hex.EncodeToString(hash.Sum(nil)[:10])
}
