// Package doctor checks the chain from a namespace's label to its triggers, and says how to mend each
// broken link. It changes nothing but a question to the gateway, and asks the API server itself, so it works while the
// watcher is down.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"sync"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/status/statuscli"
)

// State is the verdict on a link or a finding.
type State string

// The states of a link.
const (
	OK State = "ok"
	// Skipped is for a link that means nothing until the label is right, or that a developer may not read.
	Skipped State = "skipped"
	// Warning is for a fault that stops no function.
	Warning State = "warning"
	// Unknown is for a link that could not be checked.
	Unknown State = "unknown"
	Broken  State = "broken"
)

// Finding is one fault.
type Finding struct {
	State State  `json:"state"`
	Cause string `json:"cause"`
	// Fix is a shell command. Where only a person can choose the remedy, it opens or shows the object.
	Fix string `json:"fix,omitempty"`
	// Log is the end of a build log.
	Log []string `json:"log,omitempty"`
}

// Link is one step of the chain, in the state of its worst finding.
type Link struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// Detail says what was found to be right.
	Detail   string    `json:"detail,omitempty"`
	Findings []Finding `json:"findings,omitempty"`
}

// Report is the whole chain, in order.
type Report struct {
	// Namespace is empty in a report on the release alone.
	Namespace string `json:"namespace,omitempty"`
	// ReleaseNamespace is empty in a developer's report.
	ReleaseNamespace string `json:"releaseNamespace"`
	Links            []Link `json:"links"`
}

// Named returns the names of the links in a state.
func (r Report) Named(state State) (names []string) {
	for _, link := range r.Links {
		if link.State == state {
			names = append(names, link.Name)
		}
	}
	return names
}

// result is what a check returns. Its detail is shown only when there is no finding.
type result struct {
	detail   string
	findings []Finding
}

func (r *result) add(state State, fix, format string, values ...any) {
	r.findings = append(r.findings, Finding{State: state, Cause: fmt.Sprintf(format, values...), Fix: fix})
}

// about adds an object's fault, if it has one. The cause goes on from the object's name.
func (r *result) about(kind, name string, fault Finding) {
	if fault.State != "" {
		fault.Cause = kind + " " + name + " " + fault.Cause
		r.findings = append(r.findings, fault)
	}
}

func broken(fix, format string, values ...any) Finding {
	return Finding{State: Broken, Cause: fmt.Sprintf(format, values...), Fix: fix}
}

// worst returns the first fault of the worst state, or one without a state.
func worst(faults ...Finding) Finding {
	for _, state := range []State{Broken, Warning} {
		if index := slices.IndexFunc(faults, func(fault Finding) bool { return fault.State == state }); index >= 0 {
			return faults[index]
		}
	}
	return Finding{}
}

// exam is one run of the checks.
type exam struct {
	cluster *statuscli.Cluster
	api     client.Client
	release *release
	// name is empty when the release alone is examined, and namespace is nil when there is none of that name.
	name      string
	namespace *corev1.Namespace

	// developer says that the user sees this namespace alone, so that release is empty. Then unread holds the
	// resources that were refused even there, and outside says that the namespace is no tenant.
	developer, outside bool
	unread             []string
	brokenFunctions    map[string]Finding

	// amongAll says that api is a snapshot, which every tenant is examined in.
	amongAll bool

	// Several links need these answers, which are slow to get.
	reviews   func() ([]review, error)
	watcher   func() watcherState
	obstacle  func() Finding
	workloads func() (workloads, error)
}

// linkCheck is how one link is checked, and in which reports.
type linkCheck struct {
	name  string
	check func(context.Context) (result, error)
	// ofTenant links are left out of a report on the release, and afterLabel ones need a served namespace.
	// A developer's report has only those that are visibleInside the namespace.
	// A paused tenant has no pods, so the links ofPods mean nothing there.
	ofTenant, afterLabel, visibleInside, ofPods bool
}

const pausedLink = "paused"

// chain lists the links in the order of a report.
func (e *exam) chain() []linkCheck {
	checkTenant := e.checkRegistration
	if e.developer {
		checkTenant = e.checkFromInside
	}
	inside := func(name string, check func(context.Context) (result, error)) linkCheck {
		return linkCheck{name: name, check: check, ofTenant: true, afterLabel: true, visibleInside: true}
	}
	running := func(name string, check func(context.Context) (result, error)) linkCheck {
		link := inside(name, check)
		link.ofPods = true
		return link
	}
	links := []linkCheck{
		{name: "label", check: e.checkLabel, ofTenant: true},
		inside(pausedLink, e.checkPause),
		inside("tenant", checkTenant),
		{name: "accounts", check: e.checkAccounts, afterLabel: true},
		{name: "keys", check: e.checkKeys, ofTenant: true, afterLabel: true},
		{name: "rights", check: e.checkRights, afterLabel: true},
		{name: "flags", check: e.checkFlags},
		inside("quota", e.checkQuota),
		inside("network", e.checkNetwork),
		running("pools", e.checkPools),
		running("packages", e.checkPackages),
		running("functions", e.checkFunctions),
		inside("routes", e.checkRoutes),
		running("triggers", e.checkTriggers),
		{name: "components", check: e.checkComponents},
		{name: "watcher", check: e.checkWatcher},
		{name: "isolation", check: e.checkIsolation},
	}
	return slices.DeleteFunc(links, func(link linkCheck) bool { return link.ofPods && e.paused() || link.name == pausedLink && !e.paused() })
}

// Examine checks a namespace and the release that serves it, or the release alone if name is empty.
func Examine(ctx context.Context, cluster *statuscli.Cluster, name string) (Report, error) {
	e, err := newExam(ctx, cluster, name)
	if err != nil {
		return Report{}, err
	}
	if e.developer {
		return e.examineAsDeveloper(ctx), ctx.Err()
	}
	report := Report{Namespace: name, ReleaseNamespace: cluster.Namespace, Links: e.follow(ctx, e.chain())}
	// Scripts count on the links of a healthy report, so these show only when they have a finding.
	report.Links = slices.DeleteFunc(report.Links, func(link Link) bool {
		return len(link.Findings) == 0 && slices.Contains([]string{"network", "packages", "functions", "triggers"}, link.Name)
	})
	return report, ctx.Err()
}

// follow checks those of some links that apply.
func (e *exam) follow(ctx context.Context, chain []linkCheck) (links []Link) {
	for _, link := range chain {
		switch {
		case e.name == "" && link.ofTenant:
		case e.name != "" && link.afterLabel && !e.wanted():
			links = append(links, Link{Name: link.name, State: Skipped})
		default:
			outcome, err := link.check(ctx)
			links = append(links, judge(link.name, outcome, err))
		}
	}
	return links
}

func newExam(ctx context.Context, cluster *statuscli.Cluster, name string) (e *exam, err error) {
	if err := fv1.AddToScheme(scheme.Scheme); err != nil {
		return nil, err
	}
	e = &exam{cluster: cluster, name: name}
	if e.api, err = client.New(cluster.Config, client.Options{Scheme: scheme.Scheme}); err != nil {
		return nil, err
	}
	if err := e.readReleaseOrDoWithout(ctx); err != nil {
		return nil, err
	}
	if name != "" {
		if e.namespace, err = find[corev1.Namespace](ctx, e.api, "", name); err != nil {
			return nil, err
		}
	}
	e.prepare(ctx)
	return e, nil
}

func (e *exam) prepare(ctx context.Context) {
	e.reviews = sync.OnceValues(func() ([]review, error) { return e.reviewRights(ctx) })
	e.watcher = sync.OnceValue(func() watcherState { return e.askWatcher(ctx) })
	e.obstacle = sync.OnceValue(func() Finding { return e.findObstacle(ctx) })
	e.workloads = sync.OnceValues(func() (workloads, error) { return e.listWorkloads(ctx) })
}

func judge(name string, outcome result, err error) Link {
	if err != nil {
		outcome.add(Unknown, "", "cannot check: %v", err)
	}
	for i, finding := range outcome.findings {
		outcome.findings[i].Cause = clip(finding.Cause, causeLength)
	}
	link := Link{Name: name, State: OK, Findings: outcome.findings}
	for _, state := range []State{Warning, Unknown, Broken} {
		if slices.ContainsFunc(link.Findings, func(finding Finding) bool { return finding.State == state }) {
			link.State = state
		}
	}
	if link.State == OK {
		link.Detail = clip(outcome.detail, causeLength)
	}
	return link
}

// find reads one object, and returns nil if there is none.
func find[T any, P interface {
	*T
	client.Object
}](ctx context.Context, api client.Reader, namespace, name string) (P, error) {
	object := P(new(T))
	if err := api.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}

// count gives a number with its noun.
func count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}
