package ops

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/tenants"
	"example.com/fission-multitenant/test/harness/tool"
)

// scrape returns each served series, written as in a query, with its value.
func (r *replica) scrape(t *testing.T) map[string]float64 {
	text, err := r.Metrics(t.Context())
	assert.NoError(t, err)
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(text))
	assert.NoError(t, err)
	samples, err := expfmt.ExtractSamples(&expfmt.DecodeOptions{}, slices.Collect(maps.Values(families))...)
	assert.NoError(t, err)
	series := map[string]float64{}
	for _, sample := range samples {
		series[sample.Metric.String()] = float64(sample.Value)
	}
	return series
}

func ownSeries(series map[string]float64) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(series)), func(name string) bool { return !strings.HasPrefix(name, "fission_") })
}

func TestMetricsFollowTheTenants(t *testing.T) {
	leader := startLeader(t)
	before := leader.scrape(t)
	tenant, failed := leader.tenant(t), leader.failedTenant(t)
	rig.Delete(t, &corev1.ServiceAccount{ObjectMeta: tenants.Named(tenant, "fission-builder")})

	eventually(t, func(c *await.Attempt) {
		now := leader.scrape(t)
		grown := func(series string) float64 {
			return now["fission_nswatcher_"+series] - before["fission_nswatcher_"+series]
		}
		assert.EqualValues(c, 1, now["fission_nswatcher_leader"])
		assert.EqualValues(c, 1, grown("onboarding_duration_seconds_count"))
		assert.Positive(c, grown("onboarding_duration_seconds_sum"))
		assert.Positive(c, grown(`failures_total{part="profile"}`))
		assert.Zero(c, grown(`failures_total{part="keys"}`))
		assert.EqualValues(c, 1, grown(`repairs_total{part="builder"}`))

		body, err := leader.Status(t.Context(), "/v1/summary")
		require.NoError(c, err)
		for phase, count := range decode[nswatcher.Summary](c, body).Phases {
			assert.EqualValues(c, count, now[fmt.Sprintf("fission_nswatcher_tenants{phase=%q}", phase)], phase)
		}
	})

	after := leader.scrape(t)
	assert.Equal(t, ownSeries(before), ownSeries(after), "more tenants must not bring more series")
	for series := range after {
		assert.NotContains(t, series, tenant)
		assert.NotContains(t, series, failed)
	}
}

// These types follow promtool's format for rule tests.
type (
	ruleTests struct {
		Tests []ruleTest `json:"tests"`
	}
	ruleTest struct {
		Interval string        `json:"interval"`
		Series   []inputSeries `json:"input_series"`
		Queries  []queryTest   `json:"promql_expr_test"`
	}
	inputSeries struct {
		Series string `json:"series"`
		Values string `json:"values"`
	}
	queryTest struct {
		Expr     string   `json:"expr"`
		EvalTime string   `json:"eval_time"`
		Samples  []sample `json:"exp_samples"`
	}
	sample struct {
		Value float64 `json:"value"`
	}
)

func monitoringFile(t *testing.T, name string, into any) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(tool.Root(), "charts", "fission-all", "files", "monitoring", name))
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(text, into))
}

func promtool(t *testing.T, arguments string) {
	t.Helper()
	program, err := tool.Path("promtool")
	require.NoError(t, err)
	mustRun(t, "%q %s", program, arguments)
}

// Prometheus' own engine runs each query over the series that the watcher serves.
func TestDashboardAndAlertsQueryWhatIsServed(t *testing.T) {
	leader := startLeader(t)
	leader.tenant(t)
	test := ruleTest{Interval: "1m"}
	for series := range leader.scrape(t) {
		// Every series rises, so that rates and quantiles exist and each alert's threshold is passed.
		test.Series = append(test.Series, inputSeries{series, "1+100x10"})
	}

	var dashboard struct {
		Panels []struct {
			Targets []struct{ Expr, LegendFormat string }
		}
	}
	monitoringFile(t, "dashboard.json", &dashboard)
	expect := func(query, at string) {
		test.Queries = append(test.Queries, queryTest{fmt.Sprintf("count(%s) > bool 0", query), at, []sample{{1}}})
	}
	require.NotEmpty(t, dashboard.Panels)
	for _, panel := range dashboard.Panels {
		require.NotEmpty(t, panel.Targets)
		for _, target := range panel.Targets {
			query := strings.ReplaceAll(target.Expr, "$__rate_interval", "5m")
			// Prometheus adds the label "instance" when it scrapes.
			if label, found := strings.CutPrefix(target.LegendFormat, "{{"); found && label != "instance}}" {
				query = fmt.Sprintf(`(%s) and on (%s) {%[2]s!=""}`, query, strings.TrimSuffix(label, "}}"))
			}
			expect(query, "10m")
		}
	}

	var alerts struct {
		Groups []struct{ Rules []struct{ Expr string } }
	}
	monitoringFile(t, "alerts.yaml", &alerts)
	for _, rule := range alerts.Groups[0].Rules {
		if inner, found := strings.CutPrefix(rule.Expr, "absent"); found {
			expect(inner, "0m")
		} else {
			expect(rule.Expr, "10m")
		}
	}

	text, err := yaml.Marshal(ruleTests{[]ruleTest{test}})
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "queries.yaml")
	require.NoError(t, os.WriteFile(file, text, 0o600))
	promtool(t, fmt.Sprintf("test rules %q", file))
}

func TestAlertsFireAndStaySilent(t *testing.T) {
	promtool(t, "test rules test/chart/api/ops/testdata/alerts_test.yaml")
}
