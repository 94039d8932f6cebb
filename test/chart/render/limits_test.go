package render_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/test/harness/render"
)

// limitsOf returns the table that a release hands to its sidecars, which must all get the same.
func limitsOf(t *testing.T, options render.Options) limits.Table {
	t.Helper()
	var flags []string
	for _, workload := range render.Chart(t, options).Workloads(t) {
		for _, container := range workload.Containers() {
			for _, argument := range container.Args {
				if flag, found := strings.CutPrefix(argument, "--limits="); found {
					flags = append(flags, flag)
					require.Equal(t, flags[0], flag, workload.Name)
				}
			}
		}
	}
	require.NotEmpty(t, flags)
	table, err := limits.Parse(flags[0])
	require.NoError(t, err)
	return table
}

func TestEveryNamespaceHasLimitsByDefault(t *testing.T) {
	t.Parallel()
	table := limitsOf(t, tenants)
	want := limits.Limits{CallsInFlight: 1000, BytesInFlight: 128 << 20, WaitingCalls: 250, StoredBytes: 2 << 30, BuildTime: 15 * time.Minute}
	assert.Equal(t, want, table.OfTenant(""))
	want.StoredBytes = 0
	assert.Equal(t, want, table.OfStatic())
}

func TestAProfileChangesOnlyTheLimitsThatItNames(t *testing.T) {
	t.Parallel()
	table := limitsOf(t, render.Options{Set: withTenants + ",multitenant.profiles.big.limits.waitingCalls=900", Values: `
multitenant:
  limits: {callsInFlight: "40", bytesInFlight: 3000000, waitingCalls: null, callsPerSecond: 5, storedBytes: "", buildTime: 1h30m}
  defaultProfile: "007"
  profiles:
    "007": {limits: {storedBytes: 0.5Gi}}
    big: {limits: {callsPerSecond: 0, callsInFlight: 2000000}}
    plain: {}
`})
	common := limits.Limits{CallsInFlight: 40, BytesInFlight: 3000000, WaitingCalls: 250, CallsPerSecond: 5, StoredBytes: 2 << 30, BuildTime: 90 * time.Minute}
	small, big, static := common, common, common
	small.StoredBytes = 512 << 20
	big.CallsPerSecond, big.CallsInFlight, big.WaitingCalls = 0, 2000000, 900
	static.CallsPerSecond, static.StoredBytes = 0, 0
	for label, want := range map[string]limits.Limits{"": small, "007": small, "big": big, "plain": common, "unknown": common} {
		assert.Equal(t, want, table.OfTenant(label), label)
	}
	assert.Equal(t, static, table.OfStatic())
}

func TestALimitThatAllowsNothingIsRefusedByName(t *testing.T) {
	t.Parallel()
	for values, want := range map[string]string{
		`limits: {callsInFlight: 0, storedBytes: 500m, waitingCall: 3}`:   `(?s)^(.*(callsInFlight|storedBytes|waitingCall)){3}`,
		`profiles: {a: {limits: {bytesInFlight: 0, callsPerSecond: -1}}}`: `(?s)^(.*(bytesInFlight|callsPerSecond)){2}`,
		`profiles: {a: {limits: {buildTime: 0s}}}`:                        `multitenant.profiles.a.limits.buildTime is "0s"`,
		`profiles: {paused: {}}`:                                          `has the name of the built-in profile`,
	} {
		assert.Regexp(t, want, render.Refusal(t, render.Options{Set: withTenants, Values: `multitenant: {` + values + `}`}))
	}
}
