package remedy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/kube/kinds"
)

const (
	// A crash within calmTime of a replacement continues a streak, whose pauses double from firstPause to longestPause.
	calmTime, firstPause, longestPause = time.Minute, 5 * time.Second, 2 * time.Minute
	// freeCrashes earn no pause. The router sends a GET again when its connection breaks, so one call can end two pods.
	freeCrashes = 3
	// deadGraceSeconds is not zero, so that the kubelet is sure to hear of it before the pod is gone.
	deadGraceSeconds = 1
	// lastLines is how much of its log the Event of a crash has.
	lastLines = 20
)

// crashes replaces a pod whose runtime has ended, and tells of it in an Event.
//
// The engine loads code once, so the restarted container is ready and fails every call. The router and the executor
// both drop a pod as soon as its deletion begins.
func (c *cluster) crashes(ctx context.Context, namespace string) (problems error) {
	// The functions of a shared pod have no label on it, so it goes by its Environment.
	byOwner := map[string][]*workloads.Entry{}
	for _, p := range workloads.Living(c.Pods, namespace) {
		switch have := p.Value; {
		case have.TrialOf != "":
			// The crash is the trial's verdict.
		case !have.Waiting:
			owner := cmp.Or(string(have.Function), have.Environment)
			byOwner[owner] = append(byOwner[owner], p)
			if have.Crash.Count > 0 {
				problems = errors.Join(problems, c.report(ctx, p))
			}
		case have.Crash.Count > 0:
			problems = errors.Join(problems, c.Annotate(ctx, kinds.Pod, p, workloads.EarlyEndsAnnotation, fmt.Sprint(have.Crash.Count)))
		}
	}
	for owner, all := range byOwner {
		problems = errors.Join(problems, c.replaceDead(ctx, "streak "+namespace+"/"+owner, all))
	}
	return problems
}

// streak is a function's run of crashes. A restart of this process forgets it, which only shortens one pause.
type streak struct {
	length int
	// replaced is when pods were last replaced, and due when the present pause ends, or zero outside one.
	replaced, due time.Time
}

// pausing returns the streak with the pause that a crash at some time earns.
func (s streak) pausing(now time.Time) streak {
	if !s.due.IsZero() {
		return s
	}
	if now.Sub(s.replaced) > calmTime {
		s.length = 0
	}
	if s.due = now; s.length >= freeCrashes {
		s.due = now.Add(min(firstPause<<min(s.length-freeCrashes, 10), longestPause))
	}
	return s
}

// replaceDead takes the pods of one function.
func (c *cluster) replaceDead(ctx context.Context, key string, all []*workloads.Entry) (problems error) {
	dead := slices.DeleteFunc(slices.Clone(all), func(p *workloads.Entry) bool { return !p.Value.Crash.Fatal })
	if len(dead) == 0 {
		return nil
	}
	stored, _ := c.Noticed.Get(key)
	run, _ := stored.(streak)
	run = run.pausing(time.Now())
	left, replaced := time.Until(run.due), false
	othersServe := slices.ContainsFunc(all, func(p *workloads.Entry) bool { return p.Value.Ready && !p.Value.Crash.Fatal })
	for _, p := range dead {
		// A pause must not leave a dead pod to take the calls that a sound one would answer. A Deployment's pod that is
		// not ready takes none, and its successor would crash at once too.
		if left <= 0 || othersServe && (p.Value.Ready || p.Value.Specialized) {
			ended, err := c.endPod(ctx, p, deadGraceSeconds, p.Value.Crash.Cause)
			replaced, problems = replaced || ended, errors.Join(problems, err)
		}
	}
	if left > 0 {
		c.Queue.AddAfter(dead[0].Namespace, left)
	} else if replaced {
		run = streak{length: run.length + 1, replaced: time.Now()}
	}
	c.Noticed.Set(key, run, longestPause+calmTime)
	return problems
}

// report writes one Event for each crash of a container function, and one for each dead pod.
func (c *cluster) report(ctx context.Context, p *workloads.Entry) error {
	have := p.Value
	name, outcome := p.Name+".crash", "Kubernetes starts it again"
	if have.Boxed {
		name += fmt.Sprint("-", have.Crash.Count)
	}
	if have.Crash.Fatal {
		outcome = "the pod is replaced, after a pause if crashes go on"
	} else if time.Since(time.Unix(have.Crash.At, 0)) > workloads.CrashMemory {
		return nil
	}
	key := "reported " + string(p.UID) + name
	if _, done := c.Noticed.Get(key); done {
		return nil
	}
	about := corev1.ObjectReference{APIVersion: fissionv1.SchemeGroupVersion.String(), Kind: kinds.Function.Kind, Namespace: p.Namespace, Name: have.FunctionName, UID: have.Function}
	if have.Function == "" {
		about.Kind, about.Name, about.UID = kinds.Environment.Kind, have.EnvironmentName, types.UID(have.Environment)
	} else if slices.Contains(c.options.Static, p.Namespace) {
		// Only a static namespace can hold the pods of another's functions.
		about.Namespace = cmp.Or(have.FunctionNamespace, p.Namespace)
	}
	const component = "fission-remedies"
	now, message := metav1.Now(), fmt.Sprintf("%s in pod %s; %s", have.Crash.Cause, p.Name, outcome)
	if log := c.lastWords(ctx, p); log != "" {
		message += ". Its log ended:\n" + log
	}
	err := c.API.Create(ctx, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: about.Namespace, Name: name}, InvolvedObject: about,
		Type: corev1.EventTypeWarning, Reason: workloads.CrashReason, Message: message,
		Source: corev1.EventSource{Component: component}, ReportingController: component, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	})
	if client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("reporting the crash of Pod %s: %w", p.Name, err)
	}
	c.Noticed.Set(key, nil, workloads.CrashMemory)
	return nil
}

// lastWords returns the end of a crashed container's log, which goes with its pod.
func (c *cluster) lastWords(ctx context.Context, p *workloads.Entry) string {
	if c.options.Logs == nil {
		return ""
	}
	return versions.Tail(view.CrashLog(ctx, c.options.Logs, p.Namespace, p.Name, p.Value.Crash, lastLines))
}
