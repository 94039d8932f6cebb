package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/engine/delegate"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway"
	"example.com/fission-multitenant/internal/gateway/directory"
	"example.com/fission-multitenant/internal/gateway/drain"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/server"
	"example.com/fission-multitenant/internal/kube/watch"
)

// quietTime is how long no call must have come before a stopping gateway closes its ports.
const quietTime = 5 * time.Second

type gatewayFlags struct {
	tenantFlags
	routes   routeFlags
	triggers triggerFlags

	publicAddress, triggerAddress, podAddress, cliAddress, questionAddress, healthAddress string
	publicURL, internalURL, executorURL, storageURL                                       string
	loginPath, functionNamespace                                                          string
	crowd                                                                                 int
	dialsPods                                                                             bool
}

// gatewayParts are what the steps are made of. Nothing runs yet when they get them.
type gatewayParts struct {
	*gateway.Gateway
	options gateway.Options
	// life ends after the last call, and stopping as soon as the pod is told to stop.
	life, stopping context.Context
	static         []string
	api            kinds.Client
	caches         *watch.Group
	functions      *directory.Functions
	log            logr.Logger
	pods           *directory.Pods
}

func newGatewayCommand() *cobra.Command {
	var f gatewayFlags
	command := &cobra.Command{
		Use:   "gateway",
		Short: "Stand before the router: find whose each call is, keep tenants to their limits, and count",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return f.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&f.publicAddress, "public-address", ":8888", "where anyone calls routes")
	flags.StringVar(&f.triggerAddress, "trigger-address", ":8889", "where the engine's triggers call")
	flags.StringVar(&f.podAddress, "pod-address", ":8887", "where a namespace's pods call its functions")
	flags.StringVar(&f.cliAddress, "cli-address", ":8443", "where the command line calls, through the API server")
	flags.StringVar(&f.questionAddress, "question-address", "127.0.0.1:8092", "where the router asks for pods; keep it on loopback")
	flags.StringVar(&f.healthAddress, "health-address", ":8081", "where probes, the router's preStop hook and /metrics are answered")
	flags.StringVar(&f.publicURL, "router-public-url", "http://127.0.0.1:8884", "the router's own public port")
	flags.StringVar(&f.internalURL, "router-internal-url", "http://127.0.0.1:8885", "the router's own internal port")
	flags.StringVar(&f.executorURL, "executor-url", "", "the executor's Service (required)")
	flags.StringVar(&f.storageURL, "storage-url", "", "the storage service (required)")
	flags.StringVar(&f.loginPath, "login-path", "", "the path of the router's login, if that is on")
	flags.StringVar(&f.functionNamespace, "function-namespace", "", "where the engine runs the functions of default, if not there")
	flags.IntVar(&f.crowd, "max-calls", 1500, "calls in flight of all namespaces from which on the busiest get no more")
	flags.BoolVar(&f.dialsPods, "router-dials-pods", false, "whether the router calls pods directly, as with its endpointLB")
	f.addFlags(flags)
	f.routes.addFlags(flags)
	f.triggers.addFlags(flags)
	return command
}

func (f *gatewayFlags) run(stopping context.Context) error {
	life, end := context.WithCancel(context.WithoutCancel(stopping))
	defer end()
	parts, err := f.connect(life, stopping)
	if err != nil {
		return err
	}
	var steps gateway.Steps
	if steps.Routes, steps.Guard, err = f.routes.steps(parts); err != nil {
		return err
	}
	var flush func()
	if steps.Triggers, flush, err = f.triggers.step(parts); err != nil {
		return err
	}
	ports := parts.Ports(steps)

	var open atomic.Bool
	calls, health := drain.New(quietTime), http.NewServeMux()
	registry := prometheus.NewRegistry()
	registry.MustRegister(parts.Metrics(), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	health.Handle("/metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	health.Handle("/drained", calls)
	health.HandleFunc("/healthz", func(http.ResponseWriter, *http.Request) {})
	health.HandleFunc("/readyz", func(answer http.ResponseWriter, _ *http.Request) {
		if !open.Load() {
			http.Error(answer, "the gateway is still reading the cluster", http.StatusServiceUnavailable)
		}
	})

	go parts.Run(life)
	go gateway.KeepHeapSmall(life)
	running, failed := errgroup.WithContext(stopping)
	running.Go(func() error { return parts.caches.Run(life) })
	running.Go(func() error { return server.Serve(life, server.Handlers{f.healthAddress: health}) })
	running.Go(func() error { return server.ServeSidecar(life, server.Handlers{f.questionAddress: ports.Questions}) })
	running.Go(func() (err error) {
		defer end()
		listeners := map[net.Listener]http.Handler{}
		if parts.await(failed) {
			listeners, err = listen(server.Handlers{f.publicAddress: ports.Public, f.triggerAddress: ports.Trigger, f.podAddress: ports.Pod, f.cliAddress: ports.Developer})
			if err != nil {
				return err
			}
			open.Store(true)
		}
		return calls.Serve(failed, listeners, flush)
	})
	return running.Wait()
}

func listen(handlers server.Handlers) (map[net.Listener]http.Handler, error) {
	listeners := map[net.Listener]http.Handler{}
	for address, handler := range handlers {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return nil, err
		}
		listeners[listener] = handler
	}
	return listeners, nil
}

func (f *gatewayFlags) connect(life, stopping context.Context) (*gatewayParts, error) {
	p := &gatewayParts{life: life, stopping: stopping, static: f.static, log: log.FromContext(life)}
	p.options = gateway.Options{
		LoginPath: f.loginPath, Crowd: f.crowd, DialsPods: f.dialsPods, Log: p.log,
		Master: []byte(os.Getenv(masterKeyVariable)), OldMaster: []byte(os.Getenv(masterKeyVariable + "_OLD")),
	}
	var problems [5]error
	p.options.Public, problems[0] = parseURL("router-public-url", f.publicURL)
	p.options.Internal, problems[1] = parseURL("router-internal-url", f.internalURL)
	p.options.Executor, problems[2] = parseURL("executor-url", f.executorURL)
	p.options.Storage, problems[3] = parseURL("storage-url", f.storageURL)
	if f.crowd < 1 {
		problems[4] = fmt.Errorf("--max-calls is %d; it must be 1 or more", f.crowd)
	}
	if err := errors.Join(problems[:]...); err != nil {
		return nil, err
	}
	cluster, err := f.cluster()
	if err != nil {
		return nil, err
	}
	kube, err := kubernetes.NewForConfig(cluster)
	if err != nil {
		return nil, err
	}
	if p.api, err = kinds.NewClient(cluster); err != nil {
		return nil, err
	}
	if p.options.Namespaces, err = f.follow(life); err != nil {
		return nil, err
	}
	if p.pods, err = directory.FollowPods(life, kube, f.functionNamespace); err != nil {
		return nil, err
	}
	p.caches = &watch.Group{API: p.api.Watcher}
	p.functions = directory.FollowFunctions(p.caches)
	p.options.Functions, p.options.Pods, p.options.Reviewer = p.functions, p.pods, delegate.NewReviewer(kube)
	p.Gateway = gateway.New(p.options)
	return p, nil
}

// await returns true once the cluster has been read. Before that, every call would be refused.
func (p *gatewayParts) await(ctx context.Context) bool {
	if served.AwaitKnown(ctx, p.options.Namespaces) != nil {
		return false
	}
	err := wait.PollUntilContextCancel(ctx, 50*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		return p.caches.Await(ctx) == nil && p.pods.Usable() == nil, nil
	})
	return err == nil
}
