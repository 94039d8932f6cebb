// Package podlog prints what all of a function's pods have logged.
//
// The CLI reads only the newest pod, follows no pod that starts later, and has nothing once a pod has gone
// (pkg/fission-cli/logdb/kubernetes_log.go).
package podlog

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
)

const (
	// lookInterval is how often new pods are looked for.
	lookInterval = time.Second
	// lastEnds is how many pods' ends are shown, since a function that keeps crashing says the same each time.
	lastEnds = 3
)

// Reader reads the logs of one function.
type Reader struct {
	API      client.Reader
	Pods     kubernetes.Interface
	Function client.ObjectKey
	// Pod is the only pod to read, or "".
	Pod string
	// Lines is how many are read from the end of each container's log.
	Lines int64
	// Named has each line start with its pod's name even if there is only one.
	Named, Follow bool
	Out           io.Writer
}

// run is one start of a container.
type run struct {
	pod, container string
	number         int32
}

// source is a run as it is read now. The kubelet keeps the log of the last run and of the one before.
type source struct {
	run
	previous bool
}

type line struct {
	at        time.Time
	pod, text string
}

// Print prints the stored ends of logs, and then the pods' lines in the order of their times.
func (r Reader) Print(ctx context.Context) error {
	var function fissionv1.Function
	if err := r.API.Get(ctx, r.Function, &function); err != nil {
		return err
	}
	stored, err := r.stored(ctx, &function)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(r.Out, stored); err != nil {
		return err
	}
	if r.Follow {
		return r.follow(ctx, &function)
	}
	sources, err := r.sources(ctx, &function)
	switch {
	case err != nil:
		return err
	case len(sources) == 0 && r.Pod != "":
		return fmt.Errorf("%s is no running pod of the function %s", r.Pod, function.Name)
	case len(sources) == 0 && stored == "":
		return fmt.Errorf("the function %s has no pod now, and none has failed; --follow waits for one", function.Name)
	}
	var lines []line
	var faults []error
	for _, s := range sources {
		r.Named = r.Named || s.pod != sources[0].pod || stored != ""
		faults = append(faults, r.read(ctx, s, &r.Lines, func(l line) { lines = append(lines, l) }))
	}
	slices.SortStableFunc(lines, func(a, b line) int { return a.at.Compare(b.at) })
	for _, l := range lines {
		if err := r.print(l); err != nil {
			return err
		}
	}
	return errors.Join(faults...)
}

// stored returns what is kept of pods that have gone: the logs of failed versions since the one that serves, and the
// last Events of a crash or of code that did not load.
func (r Reader) stored(ctx context.Context, function *fissionv1.Function) (text string, _ error) {
	if r.Pod != "" {
		return "", nil
	}
	add := func(about, log string) {
		for entry := range strings.Lines(log) {
			text += "[" + about + ", pod gone] " + strings.TrimSuffix(entry, "\n") + "\n"
		}
	}
	history, err := versions.Read(ctx, r.API, function.Namespace, function.UID)
	if err != nil {
		return "", err
	}
	serving, _ := history.Serving()
	for _, v := range slices.Backward(history) {
		if v.Number >= serving.Number && v.Fault != versions.BuildFailed {
			add(fmt.Sprint("version ", v.Number), v.Log)
		}
	}
	var events corev1.EventList
	if err := r.API.List(ctx, &events, client.InNamespace(function.Namespace), client.MatchingFields{"involvedObject.uid": string(function.UID)}); err != nil {
		return "", err
	}
	ends := slices.DeleteFunc(events.Items, func(event corev1.Event) bool {
		return event.Reason != workloads.CrashReason && event.Reason != versions.DidNotLoadEvent
	})
	slices.SortFunc(ends, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
	for _, event := range ends[max(0, len(ends)-lastEnds):] {
		add(event.LastTimestamp.UTC().Format(time.RFC3339), event.Message)
	}
	return text, nil
}

func (r Reader) sources(ctx context.Context, function *fissionv1.Function) (sources []source, _ error) {
	var pods corev1.PodList
	if err := r.API.List(ctx, &pods, client.InNamespace(function.Namespace), client.MatchingLabels{fissionv1.FUNCTION_UID: string(function.UID)}); err != nil {
		return nil, err
	}
	for _, pod := range pods.Items {
		for _, status := range pod.Status.ContainerStatuses {
			if status.Name == workloads.Fetcher || r.Pod != "" && r.Pod != pod.Name {
				continue
			}
			last, waits := run{pod.Name, status.Name, status.RestartCount}, status.State.Waiting != nil
			if status.LastTerminationState.Terminated != nil && waits {
				sources = append(sources, source{last, true})
			} else if status.LastTerminationState.Terminated != nil {
				sources = append(sources, source{run{pod.Name, status.Name, last.number - 1}, true})
			}
			if !waits {
				sources = append(sources, source{last, false})
			}
		}
	}
	return sources, nil
}

func (r Reader) read(ctx context.Context, s source, tail *int64, take func(line)) error {
	stream, err := r.Pods.CoreV1().Pods(r.Function.Namespace).GetLogs(s.pod, &corev1.PodLogOptions{
		Container: s.container, Previous: s.previous, Follow: r.Follow && !s.previous, TailLines: tail, Timestamps: true,
	}).Stream(ctx)
	// The pod or its container has gone since it was listed.
	if apierrors.IsNotFound(err) || apierrors.IsBadRequest(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("read the log of pod %s: %w", s.pod, err)
	}
	defer func() { _ = stream.Close() }()
	for lines := bufio.NewReader(stream); ; {
		text, err := lines.ReadString('\n')
		stamp, rest, _ := strings.Cut(text, " ")
		if at, unstamped := time.Parse(time.RFC3339Nano, stamp); unstamped == nil {
			take(line{at, s.pod, strings.TrimSuffix(rest, "\n")})
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read the log of pod %s: %w", s.pod, err)
		}
	}
}

func (r Reader) print(l line) error {
	if r.Named {
		l.text = "[" + l.pod + "] " + l.text
	}
	_, err := fmt.Fprintln(r.Out, l.text)
	return err
}

// follow reads a container that starts later from its first line.
func (r Reader) follow(parent context.Context, function *fissionv1.Function) error {
	var readers sync.WaitGroup
	defer readers.Wait()
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	var printing sync.Mutex
	r.Named = r.Named || r.Pod == ""
	followed := map[run]bool{}
	for tail := &r.Lines; ; tail = nil {
		sources, err := r.sources(ctx, function)
		if err != nil {
			stop(err)
		}
		present := map[run]bool{}
		for _, s := range sources {
			if present[s.run] = true; followed[s.run] {
				continue
			}
			readers.Go(func() {
				if err := r.read(ctx, s, tail, func(l line) {
					printing.Lock()
					defer printing.Unlock()
					if err := r.print(l); err != nil {
						stop(err)
					}
				}); err != nil {
					stop(err)
				}
			})
		}
		followed = present
		select {
		case <-ctx.Done():
			if parent.Err() != nil {
				return nil
			}
			return context.Cause(ctx)
		case <-time.After(lookInterval):
		}
	}
}
