package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/controlplane"
)

const (
	singleSamples = 31
	// pause lets the work that follows Ready, such as an Event, end before the next measurement.
	pause = 200 * time.Millisecond
	// longest bounds one onboarding of any size.
	longest = 30 * time.Minute
)

// contender is one way to turn namespaces into tenants.
type contender struct {
	name string
	// start returns once the contender is idle and would notice a label.
	start func(ctx context.Context) (*running, error)
}

type running struct {
	// label asks for one namespace to be onboarded.
	label func(ctx context.Context, name string) error
	// afterwards is the floor's write that, like the watcher's Event, waits until all are Ready.
	afterwards func(ctx context.Context, name string) error
	// process is nil for the floor.
	process *controlplane.Process
}

// burst is the result of labelling many namespaces at once.
type burst struct {
	size    int
	elapsed time.Duration
	// pace is the time of a fixed job meanwhile.
	pace    time.Duration
	peakMiB float64
	// objects and writes are per tenant. The writes leave out the label.
	objects int
	writes  float64
	// serverCPU and ownCPU are the processor time of the API server and of the contender, per tenant.
	serverCPU, ownCPU time.Duration
}

// fresh starts a contender on an empty cluster with at least the given number of namespaces.
func (s *stage) fresh(ctx context.Context, who contender, size int) (_ *running, err error) {
	if err := s.clear(ctx); err != nil {
		return nil, err
	}
	if err := s.reserve(ctx, size); err != nil {
		return nil, err
	}
	s.running, err = who.start(ctx)
	return s.running, err
}

// onboard returns the time from the first label until a watch has shown every FissionTenant as Ready.
func (s *stage) onboard(ctx context.Context, who *running, names []string) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	var now fissionv1.FissionTenantList
	if err := s.Client.List(ctx, &now, client.Limit(1)); err != nil {
		return 0, err
	}
	watch, err := s.Client.Watch(ctx, &now, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: now.ResourceVersion}})
	if err != nil {
		return 0, err
	}
	defer watch.Stop()
	waiting := map[string]bool{}
	for _, name := range names {
		waiting[name] = true
	}

	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	var elapsed time.Duration
	group.Go(func() error { return each(names, func(name string) error { return who.label(ctx, name) }) })
	group.Go(func() error {
		for len(waiting) > 0 {
			select {
			case <-ctx.Done():
				return fmt.Errorf("%d tenants are not Ready: %w", len(waiting), ctx.Err())
			case event := <-watch.ResultChan():
				tenant, ok := event.Object.(*fissionv1.FissionTenant)
				if !ok {
					return fmt.Errorf("the watch of FissionTenants ended: %v", event.Object)
				}
				if meta.IsStatusConditionTrue(tenant.Status.Conditions, "Ready") {
					delete(waiting, tenant.Spec.Namespace)
				}
			}
		}
		elapsed = time.Since(began)
		return nil
	})
	err = group.Wait()
	return elapsed, err
}

func (s *stage) oneByOne(ctx context.Context, who *running, names []string) (times []time.Duration, err error) {
	for _, name := range names {
		elapsed, err := s.onboard(ctx, who, []string{name})
		if err != nil {
			return nil, err
		}
		times = append(times, elapsed)
		time.Sleep(pause)
	}
	return times, nil
}

func (s *stage) burst(ctx context.Context, who contender, size int) (result burst, err error) {
	progress("%s: %d tenants at once", who.name, size)
	result.size = size
	running, err := s.fresh(ctx, who, size)
	if err != nil {
		return result, err
	}
	before, err := s.readServer(ctx)
	if err != nil {
		return result, err
	}
	awaitProfile, stopPace := s.profileServer(ctx, who.name, size), watchPace()
	result.elapsed, err = s.onboard(ctx, running, s.names[:size])
	if result.pace = stopPace(); err == nil && running.afterwards != nil {
		err = each(s.names[:size], func(name string) error { return running.afterwards(ctx, name) })
	}
	if err := errors.Join(err, awaitProfile()); err != nil {
		return result, err
	}
	after, err := s.awaitQuiet(ctx)
	if err != nil {
		return result, err
	}
	result.writes = (after.writes-before.writes)/float64(size) - 1
	result.serverCPU = (after.cpu - before.cpu) / time.Duration(size)
	if running.process != nil {
		used, err := readProcess(running.process)
		if err != nil {
			return result, err
		}
		result.peakMiB, result.ownCPU = used.peakMiB, used.cpu/time.Duration(size)
	}
	result.objects, err = s.countObjects(ctx, s.names[size-1])
	progress("%s: %s, fixed job %s", who.name, result.elapsed.Round(time.Millisecond), result.pace.Round(time.Microsecond))
	return result, err
}
