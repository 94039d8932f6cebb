package main

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tool"
)

// engineComponents are those that talk to the API server. The webhook and the storage service do not.
var engineComponents = []string{"executor", "router", "buildermgr", "timer", "kubewatcher", "mqtrigger-keda"}

// footprint is what one process of the install has used.
type footprint struct {
	name string
	processUsage
}

// measureRest runs the engine beside the watcher, and counts every request for one interval of the idle reaper.
func (b *bench) measureRest(ctx context.Context) error {
	progress("whole install: starting the engine")
	var processes []*controlplane.Process
	defer func() {
		for _, process := range processes {
			process.Kill()
		}
	}()
	var window time.Duration
	for _, name := range engineComponents {
		started, err := b.startComponent(ctx, name)
		if err != nil {
			return err
		}
		processes, window = append(processes, started.Process), max(window, started.reaperInterval)
	}
	if window == 0 {
		return fmt.Errorf("the executor has no OBJECT_REAPER_INTERVAL")
	}
	// The engine lists each tenant's objects when it starts, which is not rest.
	for rate := 1000.0; rate > 10; {
		var err error
		if rate, err = b.requestRate(ctx, 10*time.Second); err != nil {
			return err
		}
	}
	progress("whole install: counting requests for %s", window)
	rate, err := b.requestRate(ctx, window)
	if err == nil && rate*window.Seconds() < float64(b.size) {
		err = fmt.Errorf("the idle reaper made no pass over the tenants, so the executor is not working:\n%s", processes[0].Logs())
	}
	if err != nil {
		return err
	}
	b.result.restRate = rate
	names := append(slices.Clone(engineComponents), "nswatcher")
	for i, process := range append(slices.Clone(processes), b.running.process) {
		used, err := readProcess(process)
		if err != nil {
			return fmt.Errorf("%s: %w", names[i], err)
		}
		b.result.restMemory = append(b.result.restMemory, footprint{names[i], used})
	}
	return nil
}

// component is one of the engine's processes.
type component struct {
	*controlplane.Process
	// address is that of its last port.
	address, kubeconfig string
	reaperInterval      time.Duration
}

// startComponent runs a Deployment's container as a process, with free ports in place of its own.
func (b *bench) startComponent(ctx context.Context, name string) (c component, err error) {
	program, err := tool.Path("fission-bundle")
	if err != nil {
		return c, err
	}
	args, env, kubeconfig, err := b.Release.Component(ctx, name)
	if err != nil {
		return c, err
	}
	addresses, err := controlplane.FreeAddresses(len(args) + 2)
	if err != nil {
		return c, err
	}
	for i, arg := range slices.Clone(args) {
		if strings.HasSuffix(arg, "Port") {
			c.address = addresses[i+2]
			_, args[i+1], _ = net.SplitHostPort(c.address)
		} else if strings.HasSuffix(arg, "Url") {
			args[i+1] = "http://" + addresses[i+2]
		}
	}
	env = append(env, "KUBECONFIG="+kubeconfig, "METRICS_ADDR="+addresses[0], "HEALTH_PROBE_ADDR="+addresses[1], "FISSION_INTERNAL_AUTH_SECRET="+masterKey)
	for _, variable := range env {
		if text, found := strings.CutPrefix(variable, "OBJECT_REAPER_INTERVAL="); found {
			interval, _ := strconv.Atoi(text)
			c.reaperInterval = time.Duration(interval) * time.Second
		}
	}
	c.kubeconfig = kubeconfig
	c.Process, err = b.StartProcess(program, args, env)
	return c, err
}

func (s *stage) requestRate(ctx context.Context, window time.Duration) (float64, error) {
	before, err := s.readServer(ctx)
	if err != nil {
		return 0, err
	}
	select {
	case <-time.After(window):
	case <-ctx.Done():
	}
	after, err := s.readServer(ctx)
	return (after.requests - before.requests) / window.Seconds(), err
}
