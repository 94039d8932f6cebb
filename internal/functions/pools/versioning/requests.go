package versioning

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// grant meets a request in three steps: it acts, takes the request off the Function, and forgets it. The version notes
// the request meanwhile, so that neither a restart nor a refused write goes back twice.
func (c *Controller) grant(ctx context.Context, s *subject, wanted versions.Version) error {
	live, err := c.live(ctx, s)
	if live == nil {
		return err
	}
	text := live.Annotations[versions.RequestAnnotation]
	request := versions.Request(fmt.Sprintf("%.64s", text))
	switch {
	case request == "" && wanted.Asked == "":
		return nil
	case request == "":
	case request == wanted.Asked:
		if err := c.withdraw(ctx, s, text); err != nil {
			return err
		}
	case request == versions.Latest:
		return c.tryLatest(ctx, s, wanted)
	default:
		target, err := request.Target(s.history)
		if err != nil {
			if err := c.withdraw(ctx, s, text); err != nil {
				return err
			}
			return c.Versions.Tell(ctx, wanted, corev1.EventTypeWarning, versions.RefusedEvent, err.Error())
		}
		if target.Origin == wanted.Origin && wanted.Outcome != versions.Failed {
			return c.withdraw(ctx, s, text)
		}
		return c.repeat(ctx, s, target, versions.RolledBack, request)
	}
	// A trial may have ended since the reconcile began, and the request is gone for good.
	wanted, _ = c.History(s.Namespace, s.UID).Wanted()
	wanted.Asked = ""
	_, err = c.Versions.Update(ctx, wanted)
	return err
}

func (c *Controller) tryLatest(ctx context.Context, s *subject, wanted versions.Version) error {
	wanted.Asked = versions.Latest
	switch {
	case wanted.Reason == versions.RolledBack || wanted.Outcome == versions.Failed && wanted.Number != s.history[0].Number:
		return c.noteLive(ctx, s, versions.Latest)
	case wanted.Outcome == versions.Untried:
		wanted.Outcome, wanted.Since = versions.Trying, time.Now().Unix()
	case wanted.Outcome == versions.Failed:
		wanted.Outcome, wanted.Failure = versions.Building, versions.Failure{}
	}
	_, err := c.Versions.Update(ctx, wanted)
	return err
}

// withdraw takes a request off the Function, unless another has taken its place.
func (c *Controller) withdraw(ctx context.Context, s *subject, request string) error {
	path := "/metadata/annotations/" + strings.ReplaceAll(versions.RequestAnnotation, "/", "~1")
	// Strings always encode.
	patch, _ := json.Marshal([]map[string]string{{"op": "test", "path": path, "value": request}, {"op": "remove", "path": path}})
	if err := c.API.Patch(ctx, kinds.Function.Metadata().Named(s.Namespace, s.Name), client.RawPatch(types.JSONPatchType, patch)); err != nil {
		return fmt.Errorf("taking off the annotation %s: %w", versions.RequestAnnotation, err)
	}
	return nil
}
