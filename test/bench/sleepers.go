package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
)

// measureSleepers gives each tenant an Environment, and runs the executor with its sidecar until all pools sleep.
func (b *bench) measureSleepers(ctx context.Context) (err error) {
	progress("sleepers: one Environment in each of %d tenants", b.size)
	if err := each(b.names[:b.size], func(name string) error {
		return b.Client.Create(ctx, live.NewFunction(name, "node", fissionv1.ExecutorTypePoolmgr, "").Environment)
	}); err != nil {
		return err
	}
	executor, err := b.startComponent(ctx, "executor")
	if err != nil {
		return err
	}
	defer executor.Kill()
	program, err := controlplane.Binary()
	if err != nil {
		return err
	}
	addresses, err := controlplane.FreeAddresses(2)
	if err != nil {
		return err
	}
	sidecar, err := b.StartProcess(program, []string{
		"pools", "--address=" + addresses[0], "--forward-address=" + addresses[1],
		"--executor-url=http://" + executor.address, "--sleep-after=all=1s", "--default-profile=all", "--kubeconfig=" + executor.kubeconfig,
	}, nil)
	if err != nil {
		return err
	}
	defer sidecar.Kill()
	processes := map[string]*controlplane.Process{"executor": executor.Process, "pools": sidecar}
	// The executor makes the pools one by one, which can outlast a single wait.
	began := time.Now()
	for tenths := 1; tenths <= 10; tenths++ {
		if err := await.Every(ctx, 3*time.Second, func() error { return b.asleep(ctx, b.size*tenths/10) }); err != nil {
			return err
		}
	}
	progress("sleepers: all sleep after %s; counting requests for %s", time.Since(began).Round(time.Second), executor.reaperInterval)
	if b.result.sleepersRate, err = b.requestRate(ctx, executor.reaperInterval); err != nil {
		return err
	}
	for _, name := range []string{"executor", "pools"} {
		used, problem := readProcess(processes[name])
		b.result.sleepersMemory, err = append(b.result.sleepersMemory, footprint{name, used}), errors.Join(err, problem)
	}
	return errors.Join(err, b.asleep(ctx, b.size))
}

func (b *bench) asleep(ctx context.Context, least int) error {
	var pools appsv1.DeploymentList
	if err := b.Client.List(ctx, &pools, client.HasLabels{fissionv1.EXECUTOR_TYPE}); err != nil {
		return err
	}
	asleep := 0
	for _, pool := range pools.Items {
		if *pool.Spec.Replicas == 0 {
			asleep++
		}
	}
	if asleep < least {
		return fmt.Errorf("%d of %d pools sleep", asleep, len(pools.Items))
	}
	return nil
}
