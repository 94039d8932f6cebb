// Package built says which source a Package's build status and code belong to.
//
// The engine cannot tell. It builds only when the status becomes pending, and gives a build's result to whatever spec
// the Package has by then (pkg/buildermgr/package_reconciler.go). So the builds sidecar keeps a note in a condition,
// which is no drift from Git, and writes it before the engine hears how a build ended.
package built

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Condition is the type of the condition that holds the [Note].
const Condition = "SourceNoted"

// Note is what a Package's status was last true of. Each field is a sum, or empty.
type Note struct {
	// Input is that of the source, the build command and the Environment's name.
	Input string `json:"input"`
	// Code is that of the deployment archive which the Package had then.
	Code string `json:"code,omitempty"`
	// Output is that of the archive which a build made of Input.
	Output string `json:"output,omitempty"`
}

// Facts is all that decides about a Package's build. It is small enough for a cache.
type Facts struct {
	// Stored is the status that the Package has.
	Stored    fissionv1.BuildStatus
	HasSource bool
	// Input and Code are as in a [Note], but of the present spec.
	Input, Code string
	Note        Note
}

// Of describes a Package.
func Of(p *fissionv1.Package) Facts {
	f := Facts{
		Stored: p.Status.BuildStatus, HasSource: !p.Spec.Source.IsEmpty(), Code: Sum(p.Spec.Deployment),
		Input: sum(Sum(p.Spec.Source), p.Spec.BuildCommand, p.Spec.Environment.Name),
	}
	if noted := meta.FindStatusCondition(p.Status.Conditions, Condition); noted != nil && json.Unmarshal([]byte(noted.Message), &f.Note) != nil {
		f.Note = Note{}
	}
	return f
}

// Status is the build status of a Package's present spec, which the stored one follows within seconds.
//
// If it is succeeded or none, spec.deployment was built from this very source or was given by the user. If it is
// failed, this very source has failed. Anything else means that the verdict is still to come.
func Status(p *fissionv1.Package) fissionv1.BuildStatus { return Of(p).Status() }

// Status is as the function [Status].
func (f Facts) Status() fissionv1.BuildStatus {
	changed := f.Note.Input != "" && f.Note.Input != f.Input
	switch {
	case f.Stored == "":
	case !f.HasSource:
		// The fetcher refuses ready code beside any other status, and the CLI asks for builds of no source.
		if f.Code != "" && f.Stored != fissionv1.BuildStatusSucceeded {
			return fissionv1.BuildStatusNone
		}
	case f.Stored == fissionv1.BuildStatusFailed:
		// Beside an output, the build went well and the engine failed to store that.
		if changed || f.Note.Output != "" && !f.HasOwnCode() {
			return fissionv1.BuildStatusPending
		} else if f.HasOwnCode() {
			return fissionv1.BuildStatusNone
		}
	case f.Stored == fissionv1.BuildStatusSucceeded && (changed || f.Code == ""):
		return fissionv1.BuildStatusPending
	// Whoever gives source and code together, and never had them built, keeps that code.
	case f.Stored == fissionv1.BuildStatusNone && (changed && !f.HasOwnCode() || f.Code == ""):
		return fissionv1.BuildStatusPending
	}
	return f.Stored
}

// HasOwnCode says whether the user has put in a deployment archive since the note was made.
func (f Facts) HasOwnCode() bool {
	return f.Note.Input != "" && f.Code != "" && f.Code != f.Note.Code && f.Code != f.Note.Output
}

// Set puts the note into a Package's status.
func (n Note) Set(p *fissionv1.Package) {
	// Texts always encode.
	text, _ := json.Marshal(n)
	meta.SetStatusCondition(&p.Status.Conditions, metav1.Condition{
		Type: Condition, Status: metav1.ConditionTrue, Reason: "Noted", Message: string(text), ObservedGeneration: p.Generation,
	})
}

// Sum identifies what an archive holds or names, and is empty for an empty one.
func Sum(archive fissionv1.Archive) string {
	switch {
	case archive.IsEmpty():
		return ""
	case archive.OCI != nil:
		return sum(archive.OCI.Image, archive.OCI.Digest, archive.OCI.SubPath)
	}
	return sum(string(archive.Literal), archive.URL, archive.Checksum.Sum)
}

// sum takes no API type, so that a new field of the engine's does not rebuild every Package.
func sum(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
