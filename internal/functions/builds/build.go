package builds

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/built"
	"example.com/fission-multitenant/internal/kube/task"
)

const (
	// lookInterval is how often a build checks that it is still wanted.
	lookInterval = 250 * time.Millisecond
	// stopTime is what build.sh gets beyond the time limit, to end the command and hand over its log.
	stopTime = 15 * time.Second
)

const (
	errDone      = withdrawal("the builder manager has given it up")
	errOvertaken = withdrawal("the Package has changed")
	errUnknown   = withdrawal("the builds sidecar has restarted")
)

// build is one run of the engine's four calls. It holds no object, because tenants decide the size of those.
type build struct {
	*Builds
	namespace, name string
	uid             types.UID
	// version is that of the Package which the engine builds, and facts describe it.
	version uint64
	facts   built.Facts
	// host is the builder's Service. Source and output are names in its shared folder.
	host, source, output string
	// reached is true once the builder may have files of this build. KeyNamespace is empty if it has the common keys.
	reached      bool
	keyNamespace string
	limit        time.Duration
	deadline     time.Time

	ctx    context.Context
	cancel context.CancelCauseFunc
	// working is held during each of the engine's calls, and guards the fields that those set.
	working  sync.Mutex
	lastCall time.Time
}

// follow ends a build that is no longer wanted, and tidies up after any.
func (b *build) follow(leave func()) {
	seen := false
	_ = wait.PollUntilContextCancel(b.ctx, lookInterval, false, func(context.Context) (bool, error) {
		if state, _ := b.Namespaces.Lookup(b.namespace); state.Paused || state.Known && !state.Served {
			b.cancel(withdrawal("the tenant is paused or not served"))
		}
		// The cache may be behind the engine's.
		now, found := b.packages.Get(b.namespace, b.name)
		if seen && !found || found && now.Version > b.version && (now.UID != b.uid || b.isOvertakenBy(now.Value.Facts)) {
			b.cancel(errOvertaken)
		}
		seen = seen || found
		if b.working.TryLock() {
			if time.Since(b.lastCall) > strayTime {
				b.cancel(errDone)
			}
			b.working.Unlock()
		}
		return false, nil
	})
	b.working.Lock()
	defer b.working.Unlock()
	b.tidy()
	leave()
	b.Wake(b.namespace)
}

// isOvertakenBy says whether the user has since given other source, or ready code.
func (b *build) isOvertakenBy(now built.Facts) bool {
	return now.Input != b.facts.Input || now.Code != "" && now.Code != b.facts.Code && now.Code != now.Note.Output
}

// step does the work of one of the engine's calls. A failure is noted on the Package before the engine hears of it.
func (b *build) step(call context.Context, work func(context.Context) error) error {
	b.working.Lock()
	defer b.working.Unlock()
	defer context.AfterFunc(call, func() { b.cancel(errDone) })()
	err := context.Cause(b.ctx)
	if err == nil {
		err = causeOr(b.ctx, work(b.ctx))
	}
	if b.lastCall = time.Now(); err == nil {
		return nil
	}
	if lost, is := errors.AsType[lostBuilder](err); is && b.mayTryAgain(b.uid, b.facts.Input) {
		err = withdrawal(lost.Error())
	}
	reason, isWithdrawn := errors.AsType[withdrawal](err)
	if !isWithdrawn || reason == errOvertaken {
		if problem := b.conclude(""); problem != nil {
			err = problem
			reason, isWithdrawn = errors.AsType[withdrawal](err)
		}
	}
	if isWithdrawn {
		b.withdraw(b.namespace, b.name, b.uid, reason)
	}
	b.cancel(errDone)
	return err
}

func (b *Builds) withdraw(namespace, name string, uid types.UID, reason withdrawal) {
	b.Log.V(1).Info("withdrew a build", "namespace", namespace, "package", name, "reason", string(reason))
	// The pause keeps a build that is withdrawn again and again from spinning.
	time.AfterFunc(cliTime, func() {
		b.Noticed.Set(withdrawn(uid), nil, time.Hour)
		b.Wake(namespace)
	})
}

// inTime bounds some work by the time limit, which has run since the build got its turn.
func (b *build) inTime(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	if b.limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, b.deadline.Add(grace), b.late())
}

func (b *build) late() error {
	return fmt.Errorf("the build took longer than its limit of %s; an administrator can raise buildTime in the limits of this namespace's profile", b.limit)
}

// conclude notes which input the build's result belongs to, with the sum of its output if it has one. Its errors are
// withdrawals, because a result without that note could pass for that of other source.
func (b *build) conclude(output string) (result error) {
	ctx, cancel := context.WithTimeout(context.Background(), task.Timeout)
	defer cancel()
	_ = wait.PollUntilContextCancel(ctx, lookInterval, true, func(ctx context.Context) (bool, error) {
		whole, err := b.read(ctx)
		if err == nil {
			now := built.Of(whole)
			if result = nil; now.Input != b.facts.Input {
				result = errOvertaken
				return true, nil
			} else if b.isOvertakenBy(now) {
				result, output = errOvertaken, ""
				setStatus(whole, fissionv1.BuildStatusNone)
			}
			built.Note{Input: now.Input, Code: now.Code, Output: output}.Set(whole)
			err = b.API.Status().Update(ctx, whole)
		}
		if err != nil {
			result = withdrawal("its result could not be noted: " + err.Error())
		}
		return err == nil || errors.Is(err, errOvertaken), nil
	})
	// An earlier withdrawal must not have the Package asked for again while the engine stores this result.
	b.Noticed.Delete(withdrawn(b.uid))
	return result
}

func (b *build) read(ctx context.Context) (*fissionv1.Package, error) {
	var whole fissionv1.Package
	err := b.API.Get(ctx, client.ObjectKey{Namespace: b.namespace, Name: b.name}, &whole)
	if apierrors.IsNotFound(err) || err == nil && whole.UID != b.uid {
		return nil, errOvertaken
	}
	return &whole, err
}
