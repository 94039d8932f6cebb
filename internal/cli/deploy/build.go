package deploy

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fission-multitenant/internal/engine/built"
)

const (
	buildInterval = 500 * time.Millisecond
	// statusTime outlasts a restart of the builder manager, which gives each Package its first status.
	statusTime = 90 * time.Second
)

// awaitBuild waits for the build of a Package that no Function runs. One without source has no verdict to wait for.
func (t Tenant) awaitBuild(ctx context.Context, name string, show func(string)) (string, error) {
	var pkg fissionv1.Package
	var status fissionv1.BuildStatus
	began := time.Now()
	err := wait.PollUntilContextCancel(ctx, buildInterval, true, func(ctx context.Context) (bool, error) {
		pkg = fissionv1.Package{}
		if err := t.API.Get(ctx, t.key(name), &pkg); err != nil || pkg.Spec.Source.IsEmpty() {
			return true, err
		}
		switch status = built.Status(&pkg); {
		case status == fissionv1.BuildStatusSucceeded || status == fissionv1.BuildStatusNone || status == fissionv1.BuildStatusFailed:
			return true, nil
		case status == "" && time.Since(began) > statusTime:
			return false, errors.New("the builder manager has not seen it")
		case status == "" && !pkg.Spec.Deployment.IsEmpty():
			return false, nil
		}
		show("building")
		return false, t.checkBuilder(ctx, pkg.Spec.Environment.Name)
	})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: the Package is stored, but has not been built: %w; for more, run: nswatcher doctor %s", name, err, t.Name)
	case status == fissionv1.BuildStatusFailed:
		// The engine writes the log's line breaks as a backslash and an n.
		return "", fmt.Errorf("%s: the build failed%s", name, quote(strings.ReplaceAll(pkg.Status.BuildLog, `\n`, "\n")))
	case status == fissionv1.BuildStatusSucceeded:
		return name + ": built", nil
	}
	return "", nil
}

func (t Tenant) checkBuilder(ctx context.Context, name string) error {
	var environment fissionv1.Environment
	switch err := t.API.Get(ctx, t.key(name), &environment); {
	case apierrors.IsNotFound(err):
		return fmt.Errorf("its Environment %s does not exist", name)
	case err != nil:
		return err
	case environment.Spec.Builder.Image == "" || environment.Spec.Version < 2:
		return fmt.Errorf("its Environment %s has no builder", name)
	}
	return nil
}
