package counts

import (
	"maps"

	"github.com/prometheus/client_golang/prometheus"
)

// The labels are those of the engine's own metrics. Prometheus would rename one called "namespace".
const namespaceLabel, functionLabel = "function_namespace", "function_name"

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("fission_gateway_"+name, help, labels, nil)
}

var (
	callsMetric    = describe("calls_total", "Calls of a function, by how they ended.", namespaceLabel, functionLabel, "outcome")
	coldMetric     = describe("cold_starts_total", "New pods of a function for which a call has waited.", namespaceLabel, functionLabel)
	latencyMetric  = describe("call_seconds", "Time until the answer to a call began.", namespaceLabel, functionLabel)
	refusalsMetric = describe("refusals_total", "Calls that did not run, by cause.", namespaceLabel, "cause")
	inFlightMetric = describe("calls_in_flight", "Calls that have begun and not ended.", namespaceLabel)
)

// Collector returns the table as metrics, with the calls that each namespace has in flight.
func (t *Table) Collector(inFlight func() map[string]int) prometheus.Collector {
	return prometheus.CollectorFunc(func(metrics chan<- prometheus.Metric) {
		calls := inFlight()
		for _, namespace := range t.Namespaces() {
			metrics <- prometheus.MustNewConstMetric(inFlightMetric, prometheus.GaugeValue, float64(calls[namespace]), namespace)
			delete(calls, namespace)
			t.collectRefusals(metrics, namespace)
			for _, figures := range t.In(namespace) {
				figures.collect(metrics, namespace)
			}
		}
		// These namespaces have had no answer yet.
		for namespace, number := range calls {
			if namespace != "" {
				metrics <- prometheus.MustNewConstMetric(inFlightMetric, prometheus.GaugeValue, float64(number), namespace)
			}
		}
	})
}

func (t *Table) collectRefusals(metrics chan<- prometheus.Metric, namespace string) {
	t.mutex.Lock()
	owner := tenant{}
	if found := t.tenants[namespace]; found != nil {
		owner.refusals = maps.Clone(found.refusals)
	}
	t.mutex.Unlock()
	for cause, number := range owner.refusals {
		metrics <- prometheus.MustNewConstMetric(refusalsMetric, prometheus.CounterValue, float64(number), namespace, string(cause))
	}
}

// collect gives every outcome, because a rate misses the first step of a series that has just appeared.
func (f Figures) collect(metrics chan<- prometheus.Metric, namespace string) {
	for outcome, number := range f.Calls {
		metrics <- prometheus.MustNewConstMetric(callsMetric, prometheus.CounterValue, float64(number), namespace, f.Function, Outcome(outcome).String())
	}
	metrics <- prometheus.MustNewConstMetric(coldMetric, prometheus.CounterValue, float64(f.ColdStarts), namespace, f.Function)
	buckets, total := make(map[float64]uint64, len(Buckets)), uint64(0)
	for index, bound := range Buckets {
		total += f.Latency[index]
		buckets[bound] = total
	}
	metrics <- prometheus.MustNewConstHistogram(latencyMetric, total+f.Latency[len(Buckets)], f.Seconds, buckets, namespace, f.Function)
}
