// Package ask has every replica of the gateway bring a tenant's bulletin up to date.
package ask

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/bulletin"
)

const (
	pollInterval = 50 * time.Millisecond
	// repeatInterval is when a question is put again, for a replica that was behind, or has come or gone since.
	repeatInterval = time.Second
)

// ErrSilent means that no replica has answered.
var ErrSilent = errors.New("no gateway answers; the release must have multitenant.enabled=true and a router that is ready, and `nswatcher doctor` finds other causes")

// Behind names the replicas that have not answered as they should.
type Behind []string

func (b Behind) Error() string { return "no word from the router's pods " + strings.Join(b, ", ") }

// Gateway returns the bulletin once each replica has added its counts, and has heard of routes up to a resource version.
// When patience runs out, it returns the last one that it read, with [ErrSilent] or [Behind].
func Gateway(ctx context.Context, api client.Client, namespace string, routes uint64, patience time.Duration) (board bulletin.Bulletin, _ error) {
	var (
		first   uint64
		asked   time.Time
		verdict = ErrSilent
	)
	// The deadline is not the requests', so that it cannot be taken for their failure.
	err := wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(context.Context) (bool, error) {
		if time.Since(asked) > repeatInterval {
			version, err := bulletin.Post(ctx, api, namespace, rand.Text())
			if err != nil {
				return false, fmt.Errorf("ask the gateway through the Lease %s: %w", bulletin.Name, err)
			}
			if asked = time.Now(); first == 0 {
				first = version
			}
		}
		var lease coordinationv1.Lease
		if err := api.Get(ctx, client.ObjectKey{Namespace: namespace, Name: bulletin.Name}, &lease); err != nil {
			return false, client.IgnoreNotFound(err)
		}
		board = bulletin.Read(&lease)
		// Only a writer that has seen the question knows which replicas there are now.
		if !slices.ContainsFunc(board.Replicas, func(pod string) bool { return board.Answers[pod].Read >= first }) {
			return false, nil
		}
		behind := slices.DeleteFunc(slices.Clone(board.Replicas), func(pod string) bool {
			return board.Answers[pod].Read >= first && board.Answers[pod].Routes >= routes
		})
		verdict = Behind(behind)
		return len(behind) == 0, nil
	})
	if wait.Interrupted(err) && ctx.Err() == nil {
		return board, verdict
	}
	return board, err
}
