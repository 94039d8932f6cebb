package main

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/prometheus/procfs"

	"example.com/fission-multitenant/test/harness/controlplane"
)

// serverUsage is what the API server has done since it started, for anyone.
type serverUsage struct {
	requests float64
	// writes leaves out Leases, and the tokens that the benchmark itself asks for.
	writes float64
	cpu    time.Duration
}

func (s *stage) readServer(ctx context.Context) (usage serverUsage, err error) {
	text, err := s.Clientset.Discovery().RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	if err != nil {
		return usage, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(text))
	if err != nil {
		return usage, err
	}
	for _, metric := range families["process_cpu_seconds_total"].GetMetric() {
		usage.cpu = seconds(metric.GetCounter().GetValue())
	}
	for _, metric := range families["apiserver_request_total"].GetMetric() {
		labels := map[string]string{}
		for _, label := range metric.GetLabel() {
			labels[label.GetName()] = label.GetValue()
		}
		usage.requests += metric.GetCounter().GetValue()
		if !slices.Contains([]string{"GET", "LIST", "WATCH"}, labels["verb"]) && labels["resource"] != "leases" && labels["subresource"] != "token" {
			usage.writes += metric.GetCounter().GetValue()
		}
	}
	if usage.writes == 0 {
		return usage, fmt.Errorf("the API server's metrics count no writes")
	}
	return usage, nil
}

// awaitQuiet returns the API server's usage once nobody has written for two seconds.
func (s *stage) awaitQuiet(ctx context.Context) (last serverUsage, err error) {
	for {
		now, err := s.readServer(ctx)
		if err != nil || now.writes == last.writes {
			return last, err
		}
		last = now
		time.Sleep(2 * time.Second)
	}
}

type processUsage struct {
	// peakMiB is the most that was ever resident, the program's own pages included.
	peakMiB float64
	// privateMiB is what is resident now, without those pages.
	privateMiB float64
	cpu        time.Duration
}

func readProcess(process *controlplane.Process) (processUsage, error) {
	proc, err := procfs.NewProc(process.PID())
	if err != nil {
		return processUsage{}, fmt.Errorf("the benchmark needs Linux's /proc and a running contender: %w", err)
	}
	status, err := proc.NewStatus()
	if err != nil {
		return processUsage{}, err
	}
	stat, err := proc.Stat()
	return processUsage{peakMiB: float64(status.VmHWM) / (1 << 20), privateMiB: float64(status.RssAnon) / (1 << 20), cpu: seconds(stat.CPUTime())}, err
}

func seconds(value float64) time.Duration { return time.Duration(value * float64(time.Second)) }

// describe names the hardware and the API server.
func (s *stage) describe() string {
	text := fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if proc, err := procfs.NewDefaultFS(); err == nil {
		if processors, err := proc.CPUInfo(); err == nil && len(processors) > 0 {
			text += " of " + processors[0].ModelName
		}
		if memory, err := proc.Meminfo(); err == nil && memory.MemTotalBytes != nil {
			text += fmt.Sprintf(", %d GiB", *memory.MemTotalBytes>>30)
		}
	}
	if version, err := s.Clientset.Discovery().ServerVersion(); err == nil {
		text += ", Kubernetes " + version.GitVersion
	}
	return text
}
