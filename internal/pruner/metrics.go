package pruner

import "github.com/prometheus/client_golang/prometheus"

var heldArchives = prometheus.NewDesc("fission_archive_pruner_held_archives",
	"Archives that no Package names and that the pruner's brake keeps from being deleted.", []string{"reason"}, nil)

// Describe implements prometheus.Collector.
func (b *Brake) Describe(descriptions chan<- *prometheus.Desc) { descriptions <- heldArchives }

// Collect implements prometheus.Collector. The endpoint is open to the cluster, so no label names a tenant.
func (b *Brake) Collect(metrics chan<- prometheus.Metric) {
	counts := map[Reason]float64{}
	for _, hold := range b.Held() {
		counts[hold.Reason]++
	}
	for reason := range explanations {
		metrics <- prometheus.MustNewConstMetric(heldArchives, prometheus.GaugeValue, counts[reason], string(reason))
	}
}
