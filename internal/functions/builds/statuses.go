package builds

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/built"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// cliTime is what the CLI gets to ask for a build itself, right after it has changed the spec.
	cliTime = 500 * time.Millisecond
	// strayTime is how long the builder manager may take before its first call of a build, and after its last.
	strayTime = 30 * time.Second
	// writesPerPass lets other namespaces have the workers between two batches of one's Packages.
	writesPerPass = 20
	// maxTries is how often a build is begun when the builder or the engine keeps failing it.
	maxTries = 3
)

// pkg is all that is kept of a Package.
type pkg struct {
	built.Facts
	environment string
	// cutShort is true of a failure that the policy fission-withdrawn-builds should have refused.
	cutShort bool
}

func describePackage(object client.Object) (string, pkg) {
	whole := object.(*fissionv1.Package)
	cutShort := whole.Status.BuildStatus == fissionv1.BuildStatusFailed && strings.Contains(whole.Status.BuildLog, withdrawnMark)
	return whole.Namespace, pkg{built.Of(whole), whole.Spec.Environment.Name, cutShort}
}

// These are keys in [sidecar.Sidecar.Noticed].
type (
	// withdrawn is a Package whose build has been withdrawn.
	withdrawn types.UID
	// asked is one for which a build has just been asked.
	asked types.UID
	// tries counts the builds of one input that were lost.
	tries struct {
		uid   types.UID
		input string
	}
)

// mayTryAgain counts a build that was lost through no fault of its source.
func (b *Builds) mayTryAgain(uid types.UID, input string) bool {
	earlier, _ := b.Noticed.Get(tries{uid, input})
	count, _ := earlier.(int)
	if count+1 >= maxTries {
		b.Noticed.Delete(tries{uid, input})
		return false
	}
	b.Noticed.Set(tries{uid, input}, count+1, time.Hour)
	return true
}

// keepStatuses gives each Package the status that its spec calls for, and takes up the builds that nobody works on.
func (b *Builds) keepStatuses(ctx context.Context, namespace string) (problems error) {
	state, _ := b.Namespaces.Lookup(namespace)
	if !state.Served {
		return nil
	}
	all, room, writes := b.packages.In(namespace), b.turns.room(namespace), 0
	for _, p := range all {
		if _, onItsWay := b.Noticed.Get(asked(p.UID)); onItsWay && p.Value.Stored == fissionv1.BuildStatusPending {
			room--
		}
	}
	for _, p := range all {
		f := p.Value
		status, patience := f.Status(), cliTime
		switch {
		case b.isBuilding(p.UID):
			continue
		case status == fissionv1.BuildStatusRunning || f.cutShort:
			if state.Paused {
				continue
			} else if room <= 0 {
				b.Queue.AddAfter(namespace, time.Second)
				continue
			}
			status, patience = fissionv1.BuildStatusPending, strayTime
			if _, known := b.Noticed.Get(withdrawn(p.UID)); known || f.cutShort {
				patience, room = 0, room-1
			}
		case status == f.Stored && !needsNote(f.Facts):
			continue
		}
		if !b.HasLasted(patience, namespace, p.UID, p.Version) {
			continue
		}
		if writes++; writes > writesPerPass {
			b.Queue.Add(namespace)
			break
		}
		problems = errors.Join(problems, b.correct(ctx, p, status))
	}
	return problems
}

// needsNote takes a Package that has no note as it is, so an upgrade or a restore builds nothing. Ready code alone
// needs none.
func needsNote(f built.Facts) bool {
	switch {
	case f.Stored == "" || f.Stored == fissionv1.BuildStatusPending:
		return false
	case f.Note.Input == "":
		return f.HasSource || f.Stored == fissionv1.BuildStatusFailed
	}
	return f.Note.Input != f.Input || f.HasOwnCode()
}

func (b *Builds) correct(ctx context.Context, judged *watch.Entry[pkg], status fissionv1.BuildStatus) error {
	var whole fissionv1.Package
	if err := b.API.Get(ctx, client.ObjectKey{Namespace: judged.Namespace, Name: judged.Name}, &whole); err != nil {
		return client.IgnoreNotFound(err)
	}
	if b.packages.Entry(&whole).Version != judged.Version {
		b.Queue.AddAfter(judged.Namespace, sidecar.ConflictPause)
		return nil
	}
	f := judged.Value
	unstored := f.Stored == fissionv1.BuildStatusFailed && status == fissionv1.BuildStatusPending && !f.cutShort && f.Note.Input == f.Input
	if unstored && !b.mayTryAgain(judged.UID, f.Input) {
		status = f.Stored
	}
	// The engine may still be about to store the result of a running build, whose note must stay with it.
	if f.Stored != fissionv1.BuildStatusRunning {
		built.Note{Input: f.Input, Code: f.Code}.Set(&whole)
	}
	setStatus(&whole, status)
	switch err := b.API.Status().Update(ctx, &whole); {
	case apierrors.IsConflict(err):
		b.Queue.AddAfter(judged.Namespace, sidecar.ConflictPause)
	case err != nil:
		return client.IgnoreNotFound(fmt.Errorf("setting the build status of Package %s: %w", judged.Name, err))
	default:
		b.packages.Remember(&whole)
		b.Noticed.Delete(withdrawn(judged.UID))
		b.Noticed.Set(asked(judged.UID), nil, sidecar.SettleTime)
	}
	return nil
}

// setStatus changes a status to pending or none, with the conditions that the engine derives from it.
func setStatus(whole *fissionv1.Package, status fissionv1.BuildStatus) {
	if whole.Status.BuildStatus == status {
		return
	}
	whole.Status.BuildStatus, whole.Status.BuildLog, whole.Status.LastUpdateTimestamp = status, "", metav1.Now()
	condition := metav1.Condition{Reason: fissionv1.PackageReasonBuildPending, Message: "the source awaits its build", ObservedGeneration: whole.Generation}
	succeeded, ready := metav1.ConditionUnknown, metav1.ConditionFalse
	if status == fissionv1.BuildStatusNone {
		condition.Reason, condition.Message = fissionv1.PackageReasonNoBuildRequired, "the code was given ready"
		succeeded, ready = metav1.ConditionTrue, metav1.ConditionTrue
	}
	condition.Type, condition.Status = fissionv1.PackageConditionBuildSucceeded, succeeded
	meta.SetStatusCondition(&whole.Status.Conditions, condition)
	condition.Type, condition.Status = fissionv1.PackageConditionReady, ready
	meta.SetStatusCondition(&whole.Status.Conditions, condition)
}
