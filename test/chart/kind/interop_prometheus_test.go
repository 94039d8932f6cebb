//go:build e2e && interop

package kind

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
)

// scrapeConfig finds pods by their annotations, as docs/guides/administrators/monitor.md says.
const scrapeConfig = `
global: {scrape_interval: 3s, evaluation_interval: 3s}
rule_files: [alerts.yaml, usage.yaml]
scrape_configs:
  - {job_name: state, static_configs: [{targets: ["STATE:8080"]}]}
  - job_name: pods
    kubernetes_sd_configs: [{role: pod}]
    relabel_configs:
      - {source_labels: [__meta_kubernetes_pod_annotation_prometheus_io_scrape], regex: "true", action: keep}
      - {source_labels: [__meta_kubernetes_pod_ip, __meta_kubernetes_pod_annotation_prometheus_io_port], separator: ":", target_label: __address__}
`

type prometheus struct{ corev1.Pod }

// startPrometheus loads the chart's rules without their waits of minutes, which promtool's tests cover.
func startPrometheus(t *testing.T) prometheus {
	namespace := cluster.Namespace(t, "prometheus")
	state := startAsAdministrator(t, neighbourPod(t, namespace, "kube-state-metrics", nil, "--resources=pods"))
	files := map[string]string{"prometheus.yaml": strings.Replace(scrapeConfig, "STATE", state.Status.PodIP, 1)}
	for _, name := range []string{"alerts.yaml", "usage.yaml"} {
		text, err := os.ReadFile(filepath.Join(kindcluster.Chart(), "files", "monitoring", name))
		require.NoError(t, err)
		files[name] = strings.Replace(regexp.MustCompile(`(?m)^ +(for|interval): .*\n`).ReplaceAllString(string(text), ""), "> 300", "> 10", 1)
	}
	return prometheus{startPod(t, neighbourPod(t, namespace, "prometheus", files, "--config.file=/etc/prometheus/prometheus.yaml", "--storage.tsdb.path=/tmp/data"))}
}

func (p prometheus) await(t *testing.T, query string, hasData bool) {
	t.Helper()
	kindcluster.Eventually(t, map[bool]string{true: "data: ", false: "no data: "}[hasData]+query, func() error {
		text, err := cluster.Kube.CoreV1().Pods(p.Namespace).ProxyGet("http", p.Name, "9090", "/api/v1/query", map[string]string{"query": query}).DoRaw(t.Context())
		var answer struct{ Data struct{ Result []struct{} } }
		if err := errors.Join(err, json.Unmarshal(text, &answer)); err != nil {
			return err
		}
		return unless((len(answer.Data.Result) > 0) == hasData, "Prometheus answers %s", text)
	})
}

func alertsAndDashboards(t *testing.T, kafka broker) {
	p := startPrometheus(t)
	const release = kindcluster.ReleaseNamespace
	cycle := func(alert string, cause, cure func()) {
		firing := `ALERTS{alertstate="firing", alertname="` + alert + `"}`
		p.await(t, firing, false)
		cause()
		p.await(t, firing, true)
		cure()
		p.await(t, firing, false)
	}
	kubectl := func(namespace, line string) func() {
		return func() { cluster.Kubectl(t, namespace, strings.Fields(line)...) }
	}
	p.await(t, "fission_nswatcher_leader == 1", true)
	cycle("FissionWatcherNoLeader", kubectl(release, "scale deployment/nswatcher --replicas=0"), kubectl(release, "scale deployment/nswatcher --replicas=1"))

	consumer := kafka.subscribe(t, "staying", kindcluster.Poolmgr, "")
	tenant := consumer.Function.Namespace
	cycle("FissionTenantFailed", func() {
		require.NoError(t, label.SetUnknownProfile(t.Context(), cluster.Client, tenant, "fission.io/profile=unknown"))
	}, kubectl("", "label namespace "+tenant+" fission.io/profile-"))

	leaving := cluster.Deploy(t, cluster.Tenant(t, "stuck"), "held", kindcluster.Poolmgr, "").Function.Namespace
	kubectl(leaving, `patch function held --type=merge --patch={"metadata":{"finalizers":["example.com/held"]}}`)()
	cycle("FissionTenantStuck", kubectl("", "delete namespace --wait=false "+leaving), kubectl(leaving, `patch function held --type=merge --patch={"metadata":{"finalizers":null}}`))

	built := fromSource(t, tenant, "built")
	cluster.Create(t, built.Objects()...)
	awaitBuild(t, built)
	p.await(t, "sum(fission_archives) > 0", true)
	require.NoError(t, cluster.Client.Delete(t.Context(), built.Package))

	// Each graph needs its event: an error, a failed cold start, a message.
	failing := cluster.Deploy(t, tenant, "failing", kindcluster.Poolmgr, "exit 1")
	kafka.deliver(t, "staying", tenant, "counted")
	kindcluster.Eventually(t, "a call fails", func() error {
		answer, err := cluster.Call(t.Context(), failing.Path())
		return errors.Join(err, unless(answer.Status >= 500, "it answers %d", answer.Status))
	})
	// The engine seeks the missing Package for as long as the caller waits.
	impatient, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	_, err := cluster.Expect(impatient, built.Path(), "built")
	require.Error(t, err)
	var dashboards corev1.ConfigMapList
	require.NoError(t, cluster.Client.List(t.Context(), &dashboards, client.HasLabels{"grafana_dashboard"}))
	require.Len(t, dashboards.Items, 3)
	variables := strings.NewReplacer("$__rate_interval", "10m", "$__range", "1h", "$namespace", ".+", "$function", ".+")
	for _, dashboard := range dashboards.Items {
		for _, text := range dashboard.Data {
			var parsed struct {
				Panels []struct{ Targets []struct{ Expr string } }
			}
			require.NoError(t, json.Unmarshal([]byte(text), &parsed))
			require.NotEmpty(t, parsed.Panels)
			for _, panel := range parsed.Panels {
				for _, target := range panel.Targets {
					p.await(t, variables.Replace(target.Expr), true)
				}
			}
		}
	}
}
