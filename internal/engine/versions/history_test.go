package versions

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// told reads a history, oldest first. Each word is an outcome, and "good=2" repeats version 2.
func told(text string) (history History) {
	for index, word := range strings.Fields(text) {
		outcome, repeats, _ := strings.Cut(word, "=")
		v := Version{Number: int64(index + 1), Origin: int64(index + 1), Outcome: Outcome(outcome)}
		if origin, err := strconv.ParseInt(repeats, 10, 64); err == nil {
			v.Origin = origin
		}
		history = append(history, v)
	}
	history.sort()
	return history
}

func TestTheNewestVersionThatLoadedServes(t *testing.T) {
	for text, want := range map[string]int64{
		"": 0, "building": 0, "failed": 0, "untried": 1, "trying": 1, "untried trying": 1, "untried failed": 1,
		"good building": 1, "good failed trying": 1, "good good superseded": 2, "untried good": 2, "failed trying": 2,
	} {
		serving, _ := told(text).Serving()
		assert.Equal(t, want, serving.Number, text)
	}

	moved := told("good building")
	moved[0].Executor = fissionv1.ExecutorTypeNewdeploy
	_, serves := moved.Serving()
	assert.False(t, serves, "the router would not ask for a pod of another executor")
}

func TestEachRollbackGoesOneDeployFurtherBack(t *testing.T) {
	for text, want := range map[string]int64{
		"good good": 1, "good good failed": 2, "good failed good": 1, "good good good good=2": 1, "good good good=2": 1, "untried good": 1,
	} {
		target, err := Previous.Target(told(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, target.Origin, text)
	}
	for request, cause := range map[Request]string{
		Previous: "no good version before version 1", "2": `its outcome is "failed"`, "9": "there is no version 9", "0": "not a version's number", "two": "not a version's number",
	} {
		_, err := request.Target(told("good failed good=1"))
		assert.ErrorContains(t, err, cause)
	}
}

func TestTrimmingLeavesSomethingToGoBackTo(t *testing.T) {
	for text, want := range map[string][]int64{
		strings.Repeat("good ", Kept):                  nil,
		strings.Repeat("good ", Kept+2):                {1, 2},
		"good good " + strings.Repeat("failed ", Kept): {3, 4},
		"good good " + strings.Repeat("good=2 ", Kept): {2, 3},
	} {
		var numbers []int64
		for _, v := range told(text).Surplus() {
			numbers = append(numbers, v.Number)
		}
		assert.Equal(t, want, numbers, text)
	}
}

func TestAVersionNamesNothingOutsideItsFunctionsNamespace(t *testing.T) {
	live := &fissionv1.Function{ObjectMeta: metav1.ObjectMeta{Namespace: "shop"}}
	v := Version{Namespace: "bank", Content: Content{Environment: "node", Package: "code"}}
	v.Sources.Secrets, v.Sources.ConfigMaps = "db", "settings"
	spec := v.Apply(live).Spec
	assert.Equal(t, []string{"shop", "shop", "shop", "shop"},
		[]string{spec.Environment.Namespace, spec.Package.PackageRef.Namespace, spec.Secrets[0].Namespace, spec.ConfigMaps[0].Namespace})
}

func TestTheEndOfAnyLogIsShortAndValidText(t *testing.T) {
	for _, log := range []string{strings.Repeat("é", MaxLog) + "the end", strings.Repeat("a line\n", MaxLog) + "the end", "\xff the end"} {
		tail := Tail(log)
		assert.True(t, utf8.ValidString(tail) && len(tail) <= MaxLog && strings.HasSuffix(tail, "the end"), "%.40q", tail)
	}
}

func TestACauseIsOneLineThatNamesTheError(t *testing.T) {
	const log = "Traceback (most recent call last):\nSyntaxError: '(' was never closed\n127.0.0.1 POST /v2/specialize 500\n"
	for answer, want := range map[string]string{
		"<!doctype html>\n<html lang=en>": "it did not load: SyntaxError: '(' was never closed",
		"{}":                              "it did not load: SyntaxError: '(' was never closed",
		"no\x1b[2J\r\nexport":             "it did not load: no [2J export",
	} {
		assert.Equal(t, want, Failure{DidNotLoad, "it did not load: " + answer, log}.Plain())
	}
}
