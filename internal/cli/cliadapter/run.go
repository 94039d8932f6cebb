// Package cliadapter runs the official fission CLI for someone whose rights end at one namespace.
//
// The CLI lists in all namespaces, forwards ports into the release namespace and reads the master key. Here it is given
// loopback stand-ins for the API server, the router and storage, which do the same work with the user's own rights.
package cliadapter

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

// stopTime is how long the CLI gets to end after an interrupt.
const stopTime = 10 * time.Second

// session is one command line of the user's. It may take several runs of the CLI, or none.
type session struct {
	invocation
	program string
	// args are the user's, without the adapter's own flags.
	args   []string
	tenant *tenant
	config *rest.Config
	// client has the user's rights.
	client client.Client
}

// Run runs the CLI with this process's input and output, and returns its exit status.
func Run(ctx context.Context, args []string) (int, error) {
	program, err := exec.LookPath("fission")
	if err != nil {
		return 0, errors.New("the fission CLI is not on the PATH; install v1.27.0 from https://github.com/fission/fission/releases")
	}
	s := &session{invocation: parse(args), program: program}
	s.args = without(args, flagsOf(s.ownFlags()), s.knownFlags())
	switch err := s.connect(ctx); {
	case clientcmd.IsEmptyConfig(err) || s.given.on("help"):
		// Help and some commands need no cluster, and the others say that they do.
		command := s.process(ctx, s.args, os.Stdout, os.Stderr)
		status, err := statusOf(command, command.Run())
		if s.given.on("help") && s.command != nil && status == 0 && err == nil {
			err = printOwnHelp(os.Stdout, s.ownFlags())
		}
		return status, err
	case err != nil:
		return 0, err
	case s.command == nil:
		status, _, err := s.runCLI(ctx, s.args, os.Stdout, os.Stderr)
		return status, err
	case s.command.run != nil:
		return s.command.run(s, ctx)
	}
	return s.runEdit(ctx)
}

// connect reads the kubeconfig, and sends no request.
func (s *session) connect(ctx context.Context) (err error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = s.given.last("kubeconfig")
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules,
		&clientcmd.ConfigOverrides{CurrentContext: s.context, Context: clientcmdapi.Context{Namespace: s.namespace}})
	if s.config, err = loader.ClientConfig(); clientcmd.IsEmptyConfig(err) {
		return err
	} else if err != nil {
		return fmt.Errorf("read the kubeconfig: %w", err)
	}
	namespace, _, err := loader.Namespace()
	if err != nil {
		return fmt.Errorf("read the kubeconfig: %w", err)
	}
	if err := statuscli.CheckNamespace(namespace); err != nil {
		return err
	}
	// The CLI prints the server's warnings about what it writes.
	s.config.QPS, s.config.WarningHandler = -1, rest.NoWarnings{}
	s.config.Wrap(kinds.OutlastQuotaRaces)
	if s.client, err = kinds.NewClient(s.config); err != nil {
		return err
	}
	s.tenant, err = newTenant(ctx, s.config, namespace)
	return err
}

func (s *session) process(ctx context.Context, args []string, stdout, stderr io.Writer) *exec.Cmd {
	command := exec.CommandContext(ctx, s.program, args...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, stdout, stderr
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, stopTime
	return command
}

// runCLI runs the CLI once against the stand-ins, and returns its status and what it wrote.
func (s *session) runCLI(ctx context.Context, args []string, stdout, stderr io.Writer) (int, []write, error) {
	command, namespace := s.process(ctx, args, stdout, stderr), s.tenant.namespace
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = listener.Close() }()
	secret := rand.Text()
	base := fmt.Sprintf("http://%s/%s", listener.Addr(), secret)
	folder, err := os.MkdirTemp("", "nswatcher-")
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	kubeconfig, name := filepath.Join(folder, "kubeconfig"), cmp.Or(s.context, "nswatcher")
	if err := clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, Namespace: namespace}},
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: base + "/kubernetes"}},
	}, kubeconfig); err != nil {
		return 0, nil, err
	}
	command.Env = append(os.Environ(), "KUBECONFIG="+kubeconfig, "FISSION_ROUTER_URL="+base+"/engine", "FISSION_STORAGESVC_URL="+base+"/engine",
		// Without this the CLI cannot even ask for the master key, and gives up.
		"FISSION_NAMESPACE="+cmp.Or(os.Getenv("FISSION_NAMESPACE"), namespace))
	if err := command.Start(); err != nil {
		return 0, nil, err
	}

	// The CLI would bury the reason, or drop it. So it is stopped before it hears of the failure.
	failure := make(chan error, 1)
	fail := func(err error) {
		if ctx.Err() != nil || errors.Is(err, context.Canceled) {
			return
		}
		select {
		case failure <- err:
			_ = command.Process.Kill()
		default:
		}
	}
	api := newAPI(s.tenant, s.invocation, fail)
	mux := http.NewServeMux()
	mux.Handle("/kubernetes/", http.StripPrefix("/kubernetes", api))
	mux.Handle("/engine/", http.StripPrefix("/engine", newEngine(s.tenant, fail)))
	server := &http.Server{Handler: guard(secret, mux), ReadHeaderTimeout: stopTime}
	go func() { _ = server.Serve(listener) }()

	status, err := statusOf(command, command.Wait())
	// A request that is still under way has a file to remove.
	ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	_ = server.Shutdown(ending)
	if status != 0 && s.createsFunction {
		err = errors.Join(err, api.undo(ending, os.Stderr))
	}
	select {
	case reason := <-failure:
		err = errors.Join(reason, err)
	default:
	}
	return status, api.writes(), err
}

// guard admits only paths that start with the secret. The port acts as the user, and others on the machine can reach it.
func guard(secret string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+secret, next)
	return http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		given, _, _ := strings.Cut(strings.TrimPrefix(request.URL.Path, "/"), "/")
		if subtle.ConstantTimeCompare([]byte(given), []byte(secret)) != 1 {
			http.NotFound(answer, request)
			return
		}
		next.ServeHTTP(answer, request)
	})
}

// statusOf returns the status that a shell would report for a command that has been waited for.
func statusOf(command *exec.Cmd, err error) (int, error) {
	if command.ProcessState == nil {
		return 0, err
	}
	if status, ok := command.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return command.ProcessState.ExitCode(), nil
}
