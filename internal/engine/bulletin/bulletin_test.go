package bulletin

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func calls(ok uint64) Figures { return Figures{Outcomes: map[string]uint64{"ok": ok}} }

func TestOldCallsAreForgotten(t *testing.T) {
	var board Bulletin
	start := time.Unix(1000, 0)
	for _, step := range []struct {
		after       time.Duration
		added, want uint64
	}{{0, 1, 1}, {9 * time.Minute, 2, 3}, {10 * time.Minute, 4, 7}, {20 * time.Minute, 8, 12}, {time.Hour, 16, 16}} {
		board.Add(start.Add(step.after), map[string]Figures{"hello": calls(step.added)})
		var all Figures
		for _, period := range board.Recent(start.Add(step.after)) {
			all = all.Plus(period.Functions["hello"])
		}
		assert.Equal(t, step.want, all.Calls(), step.after)
	}
	assert.Empty(t, board.Recent(start.Add(2*time.Hour)))
}

func TestACounterThatStartsAgainLosesNoCall(t *testing.T) {
	assert.EqualValues(t, 3, calls(8).Since(calls(5)).Calls())
	assert.EqualValues(t, 2, calls(2).Since(calls(5)).Calls())
}

func TestFailuresAreCountedSinceTheLastSuccess(t *testing.T) {
	var board Bulletin
	now := time.Now()
	for _, step := range []struct {
		outcome string
		want    uint64
	}{{"ok", 0}, {"error", 2}, {"refused", 2}, {"timeout", 4}, {"ok", 0}} {
		board.Add(now, map[string]Figures{"hello": {Outcomes: map[string]uint64{step.outcome: 2}}})
		assert.Equal(t, step.want, board.Periods[0].Functions["hello"].Failing, step.outcome)
	}
	assert.Equal(t, now.Unix(), board.Periods[0].Functions["hello"].FailedAt)
}

func TestTheLargestBulletinFitsItsLease(t *testing.T) {
	busy, functions := Figures{Outcomes: map[string]uint64{}, ColdStarts: 99999, Failing: 99999, Latency: map[int64]uint64{}}, map[string]Figures{}
	for _, outcome := range []string{"ok", "error", "timeout", "out_of_memory", "did_not_load", "refused"} {
		busy.Outcomes[outcome] = 9999999
	}
	for bucket := range int64(14) {
		busy.Latency[10000+bucket] = 9999999
	}
	for number := range 1000 {
		functions[fmt.Sprint(number, strings.Repeat("x", 250))] = busy
	}
	var (
		board Bulletin
		lease metav1.ObjectMeta
		all   Figures
	)
	board.Add(time.Now().Add(-PeriodLength), functions)
	board.Add(time.Now(), functions)
	require.NoError(t, board.Write(&lease))
	assert.NoError(t, validation.ValidateAnnotationsSize(lease.Annotations))
	for _, figures := range Read(&lease).Periods[1].Functions {
		all = all.Plus(figures)
	}
	assert.Equal(t, 1000*busy.Calls(), all.Calls())
}

func TestASpoiledBulletinIsWrittenAgain(t *testing.T) {
	now := time.Now()
	for _, text := range []string{"", "[", `{"periods":7}`, `{"periods":[{"since":"` + now.Format(time.RFC3339) + `"}]}`} {
		board := Read(&metav1.ObjectMeta{Annotations: map[string]string{annotation: text}})
		board.Add(now, map[string]Figures{"hello": calls(1)})
		assert.EqualValues(t, 1, board.Periods[len(board.Periods)-1].Functions["hello"].Calls(), text)
	}
}
