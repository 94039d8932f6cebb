// Package deploy waits for the verdict on a change to functions, shows their versions, and goes back to an earlier one.
package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

const (
	// DefaultTimeout outlasts a build and a trial that each take all the time they have by default.
	DefaultTimeout = 20 * time.Minute
	// waiters is how many objects are asked about at once, and so how many first versions start a pod at once.
	waiters  = 8
	pageSize = 500
	logLines = 20
)

// Intent says what becomes of an earlier verdict, where a command has changed nothing that a version is made of.
type Intent int

const (
	// Adjust leaves it. Someone who scales a function up after a rollback must not get the bad code back.
	Adjust Intent = iota
	// Converge has a failed version tried again, and leaves a rollback, as GitOps would.
	Converge
	// Ship also ends a rollback, because the user has named the code.
	Ship
)

// Tenant is where changes are made, and where their verdicts are told.
type Tenant struct {
	API  client.Client
	Name string
	// Out gets the verdicts and routes. Progress gets a line that changes while they are awaited, if it is a terminal.
	Out, Progress io.Writer
}

// Change is what one command writes.
type Change struct {
	Tenant
	Functions, Packages []string
	Intent              Intent
	// earlier has the resource version of each version that was there before. The user's clock could not tell those.
	earlier map[string]string
}

// Begin is called before the command writes.
func (t Tenant) Begin(ctx context.Context, intent Intent) *Change {
	c := &Change{Tenant: t, Intent: intent, earlier: map[string]string{}}
	// The command itself meets whatever is wrong here, and says it better.
	_ = kinds.Each(ctx, t.API, kinds.Revision.Metadata().NewList(), pageSize, func(revision client.Object) {
		c.earlier[revision.GetName()] = revision.GetResourceVersion()
	}, client.InNamespace(t.Name), client.HasLabels{versions.FunctionLabel})
	return c
}

// Finish waits until each of the change's Functions and Packages has a verdict, and tells of it and of the routes. With a
// timeout of zero it tells of the routes alone.
func (c *Change) Finish(ctx context.Context, timeout time.Duration) error {
	functions, unused, err := c.subjects(ctx)
	if err != nil || len(functions)+len(unused) == 0 {
		return err
	}
	verdicts, faults := make([]string, len(functions)+len(unused)), make([]error, len(functions)+len(unused))
	if timeout > 0 {
		if err := c.checkRunning(ctx); err != nil {
			return fmt.Errorf("the change is stored, but %w", err)
		}
		c.awaitAll(ctx, timeout, slices.Concat(functions, unused), func(ctx context.Context, index int, name string, show func(string)) error {
			if index < len(functions) {
				verdicts[index], faults[index] = c.awaitFunction(ctx, name, show)
			} else {
				verdicts[index], faults[index] = c.awaitBuild(ctx, name, show)
			}
			return faults[index]
		})
	}
	if ctx.Err() != nil {
		return fmt.Errorf("the wait was interrupted; the change is stored, and `nswatcher history NAME -n %s` shows its verdict", c.Name)
	}
	var routes fissionv1.HTTPTriggerList
	if err := c.API.List(ctx, &routes, client.InNamespace(c.Name)); err != nil {
		return errors.Join(append(faults, fmt.Errorf("list the routes: %w", err))...)
	}
	var text strings.Builder
	for index, verdict := range verdicts {
		if index < len(functions) && timeout == 0 {
			verdict = functions[index] + ": stored; its verdict was not awaited"
		}
		if verdict != "" {
			text.WriteString(verdict + "\n")
		}
		if index < len(functions) && faults[index] == nil {
			text.WriteString(describeRoutes(routes.Items, functions[index]))
		}
	}
	_, err = io.WriteString(c.Out, text.String())
	return errors.Join(append(faults, err)...)
}

// subjects returns the Functions that the change touches, and those of its Packages that no Function runs.
func (c *Change) subjects(ctx context.Context) (functions, unused []string, _ error) {
	touched, written, used := sets.New(c.Functions...), sets.New(c.Packages...), sets.New[string]()
	if len(written) > 0 {
		if err := kinds.Each(ctx, c.API, kinds.Function.NewList(), pageSize, func(object client.Object) {
			if name := versions.PackageOf(object.(*fissionv1.Function)); written.Has(name) {
				touched.Insert(object.GetName())
				used.Insert(name)
			}
		}, client.InNamespace(c.Name)); err != nil {
			return nil, nil, fmt.Errorf("list the functions: %w", err)
		}
	}
	return slices.Sorted(maps.Keys(touched)), sets.List(written.Difference(used)), nil
}

// checkRunning refuses to wait in a tenant where no pod may start.
func (t Tenant) checkRunning(ctx context.Context) error {
	namespace := kinds.Namespace.Metadata().Named("", t.Name)
	if t.API.Get(ctx, client.ObjectKeyFromObject(namespace), namespace) == nil && namespace.GetLabels()[names.ProfileLabel] == names.PausedProfile {
		return fmt.Errorf("an administrator has paused %s, so nothing is built or tried until that ends", t.Name)
	}
	return nil
}

// awaitAll runs one wait for each name. If nothing notes versions, the others end with the first that finds out.
func (t Tenant) awaitAll(ctx context.Context, timeout time.Duration, subjects []string, await func(ctx context.Context, index int, name string, show func(string)) error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("--wait-timeout is %s", timeout))
	defer cancel()
	line := startProgress(t.Progress)
	defer line.end()
	var group errgroup.Group
	group.SetLimit(waiters)
	for index, name := range subjects {
		group.Go(func() error {
			defer line.show(index, "")
			if err := await(ctx, index, name, func(state string) { line.show(index, name+": "+state) }); errors.Is(err, versions.ErrNotNoted) {
				stop(versions.ErrNotNoted)
			}
			return nil
		})
	}
	_ = group.Wait()
}

func (c *Change) awaitFunction(ctx context.Context, name string, show func(string)) (string, error) {
	verdict, history, err := c.awaitVersion(ctx, name, show)
	if err != nil {
		return "", err
	}
	if c.earlier[verdict.Name] == verdict.ResourceVersion {
		failed, rolledBack := verdict.Outcome == versions.Failed, verdict.Reason == versions.RolledBack
		switch {
		case rolledBack && c.Intent < Ship:
			return fmt.Sprintf("%s: %s; to end the rollback, run: nswatcher rollback %[1]s latest -n %[3]s", name, describeServing(history), c.Name), nil
		case failed && c.Intent < Converge:
			return fmt.Sprintf("%s: %s; version %d failed earlier: %s", name, describeServing(history), verdict.Number, statuscli.OneLine(verdict.Cause)), nil
		case failed || rolledBack:
			if err := versions.Ask(ctx, c.API, c.key(name), versions.Latest); err != nil {
				return "", err
			}
			if verdict, history, err = c.awaitVersion(ctx, name, show); err != nil {
				return "", err
			}
		}
	}
	return judge(verdict, history)
}

func (t Tenant) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: t.Name, Name: name}
}

func (t Tenant) awaitVersion(ctx context.Context, name string, show func(string)) (versions.Version, versions.History, error) {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	show("waiting for its version")
	verdict, history, err := versions.Await(ctx, t.API, t.key(name), func(v versions.Version) {
		show(fmt.Sprintf("version %d, %s", v.Number, v.Outcome))
		if v.Outcome == versions.Building {
			if err := t.checkBuilder(ctx, v.Environment); err != nil {
				giveUp(err)
			}
		}
	})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil && verdict.Number > 0 {
		err = fmt.Errorf("%s: version %d is still %s, and has no verdict: %w; `nswatcher history %[1]s -n %[5]s` will show it", name, verdict.Number, verdict.Outcome, err, t.Name)
	} else if err != nil {
		err = fmt.Errorf("%s: the change is stored, but has no verdict: %w; to see why, run: nswatcher doctor %s", name, err, t.Name)
	}
	return verdict, history, err
}

// judge returns the line about a good version, or the error about one that failed.
func judge(verdict versions.Version, history versions.History) (string, error) {
	if verdict.Outcome == versions.Failed {
		return "", fmt.Errorf("%s: version %d failed: %s; %s%s",
			verdict.FunctionName, verdict.Number, statuscli.OneLine(verdict.Cause), describeServing(history), quote(verdict.Log))
	}
	return verdict.FunctionName + ": " + describeServing(history), nil
}

func describeServing(history versions.History) string {
	switch serving, found := history.Serving(); {
	case !found:
		return "no version serves"
	case serving.Reason == versions.RolledBack:
		return fmt.Sprintf("version %d serves, which is a rollback to version %d", serving.Number, serving.Origin)
	default:
		return fmt.Sprintf("version %d serves", serving.Number)
	}
}

// quote returns the end of a log as lines that go on from a message, and that are safe for a terminal.
func quote(log string) string {
	if log = strings.TrimSpace(versions.Tail(log)); log == "" {
		return ""
	}
	lines, text := strings.Split(log, "\n"), ""
	for _, line := range lines[max(0, len(lines)-logLines):] {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		text += "\n  | " + line[:indent] + statuscli.OneLine(line)
	}
	return text
}
