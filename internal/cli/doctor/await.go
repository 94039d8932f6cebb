package doctor

import (
	"context"
	"errors"
	"net/url"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/fission-multitenant/internal/status/statuscli"
)

const retryPause = 2 * time.Second

// Await examines until no link is broken or the wait is over, and returns the last report. It gives notice of each new
// error after which it tries again. The subject is asked for the namespace to examine, once the release has been found.
func Await(ctx context.Context, connection *statuscli.Flags, subject func(*statuscli.Cluster) (string, error), wait time.Duration, notice func(error)) (Report, error) {
	var told string
	for deadline := time.Now().Add(wait); ; {
		report, lasting, err := connectAndExamine(ctx, connection, subject)
		if lasting || err == nil && report.Err() == nil || !time.Now().Before(deadline) {
			return report, err
		}
		if err != nil && err.Error() != told && ctx.Err() == nil {
			told = err.Error()
			notice(err)
		}
		select {
		case <-ctx.Done():
			return report, err
		case <-time.After(retryPause):
		}
	}
}

// connectAndExamine looks for the release anew each time, since it may be in the middle of its installation. An error
// is lasting if it is the kubeconfig's or the command line's.
func connectAndExamine(ctx context.Context, connection *statuscli.Flags, subject func(*statuscli.Cluster) (string, error)) (report Report, lasting bool, err error) {
	cluster, err := connection.Connect(ctx)
	if err != nil {
		_, unanswered := errors.AsType[*url.Error](err)
		_, refused := errors.AsType[*apierrors.StatusError](err)
		return report, !unanswered && !refused, err
	}
	name, err := subject(cluster)
	if err != nil {
		return report, true, err
	}
	report, err = Examine(ctx, cluster, name)
	return report, false, err
}
