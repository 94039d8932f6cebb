package ops

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/cli/usage"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/live"
)

func TestUsageSumsUpATenantAgainstItsQuota(t *testing.T) {
	leader := startLeader(t)
	busy, idle, plain := leader.tenant(t), leader.tenant(t), rig.Namespace(t)
	rig.Create(t, live.NewFunction(busy, "hello", "poolmgr", "echo").Function)
	for _, name := range []string{"a", "b"} {
		rig.Create(t, access.Object(t, `{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s}, spec: {serviceAccountName: fission-fetcher,
			containers: [{name: a, image: a, resources: {requests: {cpu: 100m, memory: 64Mi}}}, {name: b, image: a, resources: {requests: {cpu: 25m}}}]}}`, busy, name))
	}
	for name, spec := range map[string]string{
		"wide": `hard: {pods: 50, requests.cpu: 2, count/functions.fission.io: 10}`, "narrow": `hard: {pods: 20}`, "scoped": `hard: {pods: 1}, scopes: [BestEffort]`,
	} {
		rig.Create(t, access.Object(t, `{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: %s, name: %s}, spec: {%s}}`, busy, name, spec))
	}
	rig.Create(t, access.Object(t, `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: %s, name: pool, labels: {executorType: poolmgr}, annotations: {fission.io/asleep: "3"}},
		spec: {replicas: 0, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}`, idle))

	rig.Create(t, access.Object(t, `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: fission, name: fission-archives-a},
		data: {a1: "%s a.b 1048576 1", a2: "%[1]s a.b 524289 1", a3: "%[1]s left 2048 1", a4: "default a.c 1024 1"}}`, busy))

	table := mustRun(t, "nswatcher usage")
	assert.Regexp(t, `^NAME +PROFILE +FUNCTIONS +PODS +CPU +MEMORY +STORED +SLEEPS\n`, table)
	assert.Regexp(t, busy+` +- +1/10 +2/20 +250m/2 +128Mi +1.5Mi/2Gi +no\n`, table)
	assert.Regexp(t, idle+` +- +0 +0 +0 +0 +0/2Gi +yes\n`, table)
	assert.Regexp(t, `\n\(total\) +- +[1-9]\d* +[1-9]\d* .* 1.5Mi .*\nStatic and former namespaces have another 3Ki in storage.\n$`, table)
	assert.NotContains(t, table, plain)

	report := decode[usage.Report](t, []byte(mustRun(t, "nswatcher usage %s -o json", busy)))
	require.Len(t, report.Tenants, 1)
	assert.Equal(t, "250m/2", report.Tenants[0].CPU.String())
	assert.Contains(t, run(t, "nswatcher usage %s", plain).stderr, "is not a tenant")
	assert.Contains(t, run(t, "nswatcher usage -o csv").stderr, "the formats are table, json, yaml")
}

func TestTheUsageRulesCountCallsErrorsAndPodSecondsByTenant(t *testing.T) {
	promtool(t, "test rules test/chart/api/ops/testdata/usage_test.yaml")

	var rules struct {
		Groups []struct{ Rules []struct{ Record string } }
	}
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	monitoringFile(t, "usage.yaml", &rules)
	monitoringFile(t, "usage-dashboard.json", &dashboard)
	var records []string
	for _, rule := range rules.Groups[0].Rules {
		records = append(records, rule.Record)
	}
	require.NotEmpty(t, dashboard.Panels)
	for _, panel := range dashboard.Panels {
		assert.Regexp(t, fmt.Sprintf(`(^|\()(%s)($|\[)`, strings.Join(records, "|")), panel.Targets[0].Expr)
	}
}
