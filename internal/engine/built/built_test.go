package built

import (
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
)

func TestStatusIsThatOfThePresentSpec(t *testing.T) {
	const pending, running, succeeded, failed, none = "pending", "running", "succeeded", "failed", "none"
	archive := func(text string) fissionv1.Archive { return fissionv1.Archive{Literal: []byte(text)} }
	note := func(source, code, output string) Note {
		facts := Of(&fissionv1.Package{Spec: fissionv1.PackageSpec{Source: archive(source), Deployment: archive(code)}})
		return Note{facts.Input, facts.Code, Sum(archive(output))}
	}
	for name, c := range map[string]struct {
		source, code string
		note         Note
		stored, want fissionv1.BuildStatus
	}{
		"a finished build":                  {"one", "ONE", note("one", "", "ONE"), succeeded, succeeded},
		"a build from before the notes":     {"one", "ONE", Note{}, succeeded, succeeded},
		"a failure from before the notes":   {"one", "OLD", Note{}, failed, failed},
		"a restored Package":                {"one", "ONE", Note{}, none, none},
		"new source":                        {"two", "ONE", note("one", "", "ONE"), succeeded, pending},
		"new source after a failure":        {"two", "", note("one", "", ""), failed, pending},
		"new source after a restore":        {"two", "ONE", note("one", "ONE", ""), none, pending},
		"new source during a build":         {"two", "", note("one", "", "ONE"), running, running},
		"an update that dropped the output": {"one", "", note("one", "", "ONE"), succeeded, pending},
		"a failure beside the earlier code": {"two", "ONE", note("two", "ONE", ""), failed, failed},
		"an output that was not stored":     {"two", "ONE", note("two", "ONE", "TWO"), failed, pending},
		"own code after a failure":          {"two", "mine", note("two", "ONE", ""), failed, none},
		"own code after a success":          {"one", "mine", note("one", "", "ONE"), succeeded, succeeded},
		"source and code that come as one":  {"two", "TWO", note("one", "ONE", ""), none, none},
		"a build asked of no source":        {"", "mine", Note{}, pending, none},
		"an empty Package":                  {"", "", Note{}, failed, failed},
		"a new Package":                     {"", "mine", Note{}, "", ""},
	} {
		p := &fissionv1.Package{Spec: fissionv1.PackageSpec{Source: archive(c.source), Deployment: archive(c.code)}}
		p.Status.BuildStatus = c.stored
		c.note.Set(p)
		assert.Equal(t, c.want, Status(p), name)
	}
}

func TestTheCommandAndTheEnvironmentArePartOfTheInput(t *testing.T) {
	input := func(command, environment string) string {
		return Of(&fissionv1.Package{Spec: fissionv1.PackageSpec{BuildCommand: command, Environment: fissionv1.EnvironmentReference{Name: environment}}}).Input
	}
	assert.NotEqual(t, input("make", "go"), input("make all", "go"))
	assert.NotEqual(t, input("make", "go"), input("make", "node"))
}
