package versions

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
)

// RequestAnnotation holds a [Request] on a Function. The sidecar removes it as it acts, so the Function shows no drift.
const RequestAnnotation = "fission.io/serve-version"

// Request is [Previous], [Latest] or the [Numbered] version to roll back to.
type Request string

const (
	// Previous rolls back to the [History.RollbackTarget] of 0.
	Previous Request = "previous"
	// Latest has the Function and its Package tried as they are: it ends a rollback, and repeats a failed trial.
	Latest Request = "latest"
)

// Numbered asks for a rollback to one version.
func Numbered(number int64) Request { return Request(strconv.FormatInt(number, 10)) }

// Target returns the version that a request other than [Latest] rolls back to, or why there is none.
func (r Request) Target(history History) (Version, error) {
	if r == Previous {
		return history.RollbackTarget(0)
	}
	number, err := strconv.ParseInt(string(r), 10, 64)
	if err != nil || number < 1 {
		return Version{}, fmt.Errorf("%.40q is not a version's number, %q or %q", r, Previous, Latest)
	}
	return history.RollbackTarget(number)
}

// Ask makes a request, for which `edit` is enough. [Await] then gives the verdict.
func Ask(ctx context.Context, api client.Writer, function client.ObjectKey, request Request) error {
	// Strings always encode.
	patch, _ := json.Marshal(map[string]any{"metadata": map[string]any{"annotations": map[string]Request{RequestAnnotation: request}}})
	if err := api.Patch(ctx, kinds.Function.Named(function.Namespace, function.Name), client.RawPatch(types.MergePatchType, patch)); err != nil {
		return fmt.Errorf("asking for a version of function %s: %w", function.Name, err)
	}
	return nil
}

// ErrNotNoted says that nothing notes the function's versions: the executor is away, or its namespace is not served.
var ErrNotNoted = errors.New("no version was noted for this change")

const (
	awaitInterval = 200 * time.Millisecond
	// noteTime outlasts a restart of the executor.
	noteTime = 90 * time.Second
)

// Await waits for the verdict on a Function and its Package as they now are, or on a request that has been made. It
// returns a version that is good or has failed, with its history, and tells progress of each outcome on the way. It asks
// for an untried version to be tried.
//
// A deploy that changed nothing finds the earlier verdict, or a rollback. To have neither, [Ask] for [Latest] first.
func Await(ctx context.Context, api client.Client, key client.ObjectKey, progress func(Version)) (verdict Version, history History, err error) {
	noted := time.Now()
	err = wait.PollUntilContextCancel(ctx, awaitInterval, true, func(ctx context.Context) (bool, error) {
		var function fissionv1.Function
		if err := api.Get(ctx, key, &function); err != nil {
			return false, fmt.Errorf("reading function %s: %w", key.Name, err)
		}
		live, err := liveDeploy(ctx, api, &function)
		if err != nil {
			return false, err
		}
		if history, err = Read(ctx, api, key.Namespace, function.UID); err != nil {
			return false, err
		}
		wanted, found := history.Wanted()
		if !found || !wanted.Deploy.Covers(live) || function.Annotations[RequestAnnotation] != "" {
			if time.Since(noted) > noteTime {
				return false, ErrNotNoted
			}
			return false, nil
		}
		if wanted.Number != verdict.Number || wanted.Outcome != verdict.Outcome {
			progress(wanted)
		}
		if verdict, noted = wanted, time.Now(); wanted.Outcome == Untried {
			return false, Ask(ctx, api, key, Latest)
		}
		return wanted.Outcome == Good || wanted.Outcome == Failed, nil
	})
	return verdict, history, err
}

func liveDeploy(ctx context.Context, api client.Reader, function *fissionv1.Function) (Deploy, error) {
	var code Code
	if name := PackageOf(function); name != "" {
		var pkg fissionv1.Package
		if err := api.Get(ctx, client.ObjectKey{Namespace: function.Namespace, Name: name}, &pkg); err == nil {
			code = CodeOf(&pkg)
		} else if client.IgnoreNotFound(err) != nil {
			return Deploy{}, fmt.Errorf("reading package %s: %w", name, err)
		}
	}
	return DeployOf(SpecOf(function), code), nil
}
