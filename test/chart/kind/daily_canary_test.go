//go:build e2e

package kind

import (
	"fmt"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// This shows a defect of the engine that has no remedy. Once it fails, that row of docs/limits.md can go.
func TestDailyACanaryAtWeightZeroIsCalledUntilItIsLeftOut(parent *testing.T) {
	t := newTeam(parent, "weightless")
	for _, name := range []string{"stable", "canary"} {
		t.create(live.NewFunction(t.namespace, name, kindcluster.Container, "echo "+name).Function)
	}
	weigh := func(name string, weights map[string]int) string {
		trigger := live.NewFunction(t.namespace, name, kindcluster.Container, "").Trigger
		trigger.Spec.FunctionReference = fissionv1.FunctionReference{Type: fissionv1.FunctionReferenceTypeFunctionWeights, FunctionWeights: weights}
		t.create(trigger)
		cluster.WaitForAnswer(t, trigger.Spec.RelativeURL, "stable")
		return trigger.Spec.RelativeURL
	}
	// The router orders a trigger's functions by chance, and the last gets one more share than its weight.
	attempt := 0
	kindcluster.Eventually(t, "the canary is called", func() (err error) {
		attempt++
		path := weigh(fmt.Sprint("zero-", attempt), map[string]int{"stable": 1, "canary": 0})
		for range 8 {
			if _, err = cluster.Expect(t.Context(), path, "canary"); err == nil {
				break
			}
		}
		return err
	})
	path := weigh("without", map[string]int{"stable": 1})
	for range 20 {
		_, err := cluster.Expect(t.Context(), path, "stable")
		assert.NoError(t, err)
	}
}
