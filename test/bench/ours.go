package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

const restartSamples = 5

// ours is the watcher as the chart runs it: with its own account, leader election and every janitor.
type ours struct {
	*bench
	watcher *controlplane.Watcher
}

func (o *ours) contender() contender {
	return contender{"ours", func(ctx context.Context) (*running, error) {
		if err := o.startWatcher(ctx); err != nil {
			return nil, err
		}
		return o.running, o.awaitActive(ctx, 0)
	}}
}

func (o *ours) measureFewest(ctx context.Context) (err error) {
	o.result.fewest, err = o.burst(ctx, o.contender(), o.size/100)
	return err
}

// measureSizes puts the smaller bursts on both sides of the largest, so that a drift in the machine's speed meets
// every size alike. The smallest last only seconds, and so are taken most often.
func (o *ours) measureSizes(ctx context.Context) error {
	few := o.size / 10
	side := []int{few, few, o.size, few, few}
	for _, size := range slices.Concat(side, []int{5 * o.size}, side) {
		if err := o.addBurst(ctx, o.contender(), size, &o.result.bySize); err != nil {
			return err
		}
	}
	return nil
}

func (o *ours) startWatcher(ctx context.Context) (err error) {
	if o.watcher, err = o.Release.StartWatcher(ctx, controlplane.WatcherOptions{NoWait: true}); err == nil {
		o.running = &running{process: o.watcher.Process, label: o.labeller(tenants.Managed)}
	}
	return err
}

// awaitActive waits until the watcher's status is complete, with the given tenants and the static namespace active.
func (o *ours) awaitActive(ctx context.Context, count int) error {
	return await.Until(ctx, func() error {
		summary, err := tenants.Settled(ctx, o.watcher)
		if err == nil && summary.Phases[nswatcher.PhaseActive] != count+1 {
			err = fmt.Errorf("want %d tenants active, have %+v", count, summary)
		}
		return err
	})
}

// verify makes sure that the time was not won by leaving something out.
func (o *ours) verify(ctx context.Context) error {
	survey, err := tenants.Take(ctx, o.Client, o.Release.Namespace, "")
	if err != nil {
		return err
	}
	return each(o.names[:o.size], survey.Complete)
}

func (o *ours) restart(ctx context.Context) (result restart, err error) {
	if err := o.watcher.Stop(); err != nil {
		return result, err
	}
	before, err := o.readServer(ctx)
	if err != nil {
		return result, err
	}
	began := time.Now()
	if err := errors.Join(o.startWatcher(ctx), o.awaitActive(ctx, o.size)); err != nil {
		return result, err
	}
	result.elapsed = time.Since(began)
	after, err := o.awaitQuiet(ctx)
	if err != nil {
		return result, err
	}
	used, err := readProcess(o.watcher.Process)
	result.writes, result.peakMiB = int(after.writes-before.writes), used.peakMiB
	return result, err
}

func (o *ours) restarts(ctx context.Context) (restarts, error) {
	return repeat(restartSamples, func() (restart, error) { return o.restart(ctx) })
}

func (o *ours) measureRestart(ctx context.Context) (err error) {
	progress("ours: restarts")
	o.result.restarts, err = o.restarts(ctx)
	return err
}

// measureAmongOthers restarts the watcher among many objects of the kinds that it watches.
func (o *ours) measureAmongOthers(ctx context.Context) (err error) {
	progress("ours: restarts among %d Secrets and as many RoleBindings of others", 10*o.size)
	err = each(o.names[:o.size], func(name string) error {
		var problems []error
		for i := range 10 {
			named := tenants.Named(name, fmt.Sprint("other-", i))
			problems = append(problems,
				o.Client.Create(ctx, &corev1.Secret{ObjectMeta: named, Data: map[string][]byte{"key": make([]byte, 1024)}}),
				o.Client.Create(ctx, &rbacv1.RoleBinding{ObjectMeta: named, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "view"}}))
		}
		return errors.Join(problems...)
	})
	if err == nil {
		o.result.amongOthers, err = o.restarts(ctx)
	}
	return err
}

// measureRollout onboards tenants one by one while an upgrade adds a binding to every other.
func (o *ours) measureRollout(ctx context.Context) error {
	progress("ours: new tenants while a blueprint change rolls out")
	const samples = 5
	err := errors.Join(
		o.watcher.Stop(), o.reserve(ctx, o.size+samples),
		o.upgrade(ctx, "canaryDeployment.enabled=true", "prometheus.serviceEndpoint=http://prometheus"),
	)
	if err != nil {
		return err
	}
	began := time.Now()
	if err := o.startWatcher(ctx); err != nil {
		return err
	}
	updated := func() int { return strings.Count(o.watcher.Logs(), `"msg":"`+nswatcher.ReasonUpdated+`"`) }
	err = await.Until(ctx, func() error {
		if updated() == 0 {
			return errors.New("the change has not begun to roll out")
		}
		return nil
	})
	for count := 0; err == nil && count < samples && (count == 0 || updated() < o.size/2); count++ {
		var elapsed time.Duration
		if updated() >= o.size {
			return errors.New("the change had rolled out before a tenant was labelled")
		}
		elapsed, err = o.onboard(ctx, o.running, o.names[o.size+count:][:1])
		o.result.duringRollout = append(o.result.duringRollout, elapsed)
	}
	if err != nil {
		return err
	}
	err = o.awaitActive(ctx, o.size+len(o.result.duringRollout))
	o.result.rollout = time.Since(began)
	return errors.Join(err, o.verify(ctx), o.upgrade(ctx))
}
