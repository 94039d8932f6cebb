package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/spf13/cobra"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/fission-multitenant/internal/functions/forward"
	"example.com/fission-multitenant/internal/functions/pools/capacity"
	"example.com/fission-multitenant/internal/functions/pools/deployments"
	"example.com/fission-multitenant/internal/functions/pools/executorproxy"
	"example.com/fission-multitenant/internal/functions/pools/kept"
	"example.com/fission-multitenant/internal/functions/pools/remedy"
	"example.com/fission-multitenant/internal/functions/pools/sleep"
	"example.com/fission-multitenant/internal/functions/pools/versioning"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/kube/server"
)

// reapablePods names the remedy that is part of the executor's port.
const reapablePods = "reapablePods"

type poolsOptions struct {
	address, executorURL, defaultProfile, functionPods string
	remedies                                           remedy.Options
	sleepAfter                                         map[string]string
	unversioned                                        []string
	sidecar                                            sidecarFlags
}

func newPoolsCommand() *cobra.Command {
	options := &poolsOptions{}
	command := &cobra.Command{
		Use:   "pools",
		Short: "Run beside the executor: keep versions, admit cold starts, let idle pools sleep, and keep workloads true to their Fission objects",
		Args:  cobra.NoArgs,
		RunE:  options.run,
	}
	flags := command.Flags()
	flags.StringVar(&options.address, "address", ":8888", "where the router reaches the executor's API")
	flags.StringVar(&options.executorURL, "executor-url", "http://127.0.0.1:8887", "where the executor listens")
	flags.StringToStringVar(&options.sleepAfter, "sleep-after", nil, "idle time after which a profile's pools and builders lose their pods, as PROFILE=10m")
	flags.StringVar(&options.defaultProfile, "default-profile", "", "profile of the tenants that have no profile label")
	flags.StringSliceVar(&options.remedies.Static, "workload-namespaces", nil, "namespaces besides the static ones in which the engine runs their functions and builders")
	flags.StringVar(&options.functionPods, "function-pods", "{}", "what the pods of newdeploy and container functions are made from, as the chart's JSON")
	flags.StringSliceVar(&options.unversioned, "unversioned-namespaces", nil, "namespaces whose functions the engine runs in another one, and which therefore get no versions")
	options.sidecar.addFlags(flags)
	return command
}

func (o *poolsOptions) run(command *cobra.Command, _ []string) error {
	ctx := command.Context()
	executor, err := parseURL("executor-url", o.executorURL)
	if err != nil {
		return err
	}
	after := map[string]time.Duration{}
	for profile, text := range o.sleepAfter {
		if after[profile], err = time.ParseDuration(text); err != nil {
			return fmt.Errorf("--sleep-after, profile %s: %w", profile, err)
		}
	}
	var release deployments.Release
	if err := json.Unmarshal([]byte(o.functionPods), &release); err != nil {
		return fmt.Errorf("--function-pods: %w", err)
	}
	base, err := o.sidecar.connect(ctx, executor, append(remedy.Names(), reapablePods, kept.Remedy))
	if err != nil {
		return err
	}

	cluster, err := o.sidecar.cluster()
	if err != nil {
		return err
	}
	if o.remedies.Logs, err = corev1client.NewForConfig(cluster); err != nil {
		return err
	}

	caches := view.New(base)
	o.remedies.Static, o.remedies.Without = append(o.remedies.Static, o.sidecar.static...), o.sidecar.without
	remedy.Add(caches, o.remedies)
	pods := kept.New(caches, !slices.Contains(o.sidecar.without, kept.Remedy))
	var proxy *executorproxy.Proxy
	controller := versioning.New(caches, versioning.Options{
		Load:  func(ctx context.Context, function *fissionv1.Function) error { return proxy.Load(ctx, function) },
		InUse: pods.InUse, Logs: o.remedies.Logs, Unversioned: o.unversioned,
	})
	proxy = executorproxy.New(executorproxy.Options{
		Executor: executor, Namespaces: base.Namespaces, Transport: proxyTransport(), Log: base.Log,
		Sleepers: sleep.New(caches, sleep.Options{After: after, DefaultProfile: o.defaultProfile}), Gate: capacity.New(caches),
		Versions: controller, Pods: pods,
		Started:      deployments.Add(caches, deployments.Options{Release: release, Logs: o.remedies.Logs, Unversioned: o.unversioned}).Started,
		ReapablePods: !slices.Contains(o.sidecar.without, reapablePods),
		Master:       []byte(os.Getenv(masterKeyVariable)), OldMaster: []byte(os.Getenv(masterKeyVariable + "_OLD")),
	})
	return o.sidecar.run(ctx, base, server.Handlers{
		o.address: proxy.API(), o.sidecar.forwardAddress: controller.WatchLoads(forward.New(proxyTransport(), base.Log), proxy.Loaded),
	})
}
