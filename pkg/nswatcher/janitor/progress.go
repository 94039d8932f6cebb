package janitor

import (
	"context"
	"errors"
	"sync"
	"time"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// tenantPatience is how long an offboarding tries something that the tenant can undo or refuse, before it goes on.
const tenantPatience = 20 * time.Second

// stage is one piece of a janitor's work on a departing tenant. It is told how long it has been tried.
type stage func(ctx context.Context, tenant nswatcher.Tenant, tried time.Duration) error

// progress knows how far each departing tenant has come through a janitor's stages, so that a wait holds no worker.
// A restart loses that, so every stage must bear being repeated after any later one.
type progress struct{ byNamespace sync.Map }

type position struct {
	stage int
	// begins is when the stage was first tried, or may be.
	begins time.Time
	// terminating tells a deletion, which has other stages, from the offboarding that it overtook.
	terminating bool
}

// run goes on with the first stage that has not succeeded.
func (p *progress) run(ctx context.Context, tenant nswatcher.Tenant, stages ...stage) error {
	stored, _ := p.byNamespace.Load(tenant.Name)
	at, known := stored.(position)
	if !known || at.terminating != tenant.Terminating {
		at = position{begins: time.Now(), terminating: tenant.Terminating}
	}
	defer func() { p.byNamespace.Store(tenant.Name, at) }()
	for {
		if left := time.Until(at.begins); left > 0 {
			return nswatcher.Pending("giving the engine time to hear a change", left)
		}
		if at.stage == len(stages) {
			return nil
		}
		err := stages[at.stage](ctx, tenant, time.Since(at.begins))
		delay, done := errors.AsType[pause](err)
		if err != nil && !done {
			return err
		}
		at.stage, at.begins = at.stage+1, time.Now().Add(time.Duration(delay))
	}
}

func (p *progress) forget(namespace string) { p.byNamespace.Delete(namespace) }

// pause is the result of a stage that has succeeded, and after which the engine needs time.
type pause time.Duration

func (pause) Error() string { return "a pause" }

func thenWait(delay time.Duration, err error) error {
	if err != nil {
		return err
	}
	return pause(delay)
}

// within gives up on a stage that has not succeeded in the given time.
func (c *crew) within(patience time.Duration, try stage) stage {
	return func(ctx context.Context, tenant nswatcher.Tenant, tried time.Duration) error {
		err := try(ctx, tenant, tried)
		if err != nil && tried >= patience {
			c.Log.Error(err, "going on without", "namespace", tenant.Name, "after", patience.String())
			return nil
		}
		return err
	}
}
