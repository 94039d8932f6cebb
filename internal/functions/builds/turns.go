package builds

import (
	"context"
	"sync"
)

const (
	// atOnce is how many builds of one namespace run at a time, which is what the engine gives all together.
	atOnce = 5
	// lineLength is how many of the builder manager's workers one namespace may hold, with running and waiting builds.
	lineLength = 25
)

// turns shares out the builder manager's workers. Each waits for its build's end, and the same workers give every new
// Package its first status, without which not even ready code runs.
type turns struct {
	workers int

	mutex sync.Mutex
	held  int
	lines map[string]*line
}

type line struct {
	held    int
	running chan struct{}
}

// room is how many more builds a namespace may bring now.
func (t *turns) room(namespace string) int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.roomLocked(namespace)
}

// roomLocked keeps half of the workers for namespaces that hold none, and a tenth for Packages that need no build.
func (t *turns) roomLocked(namespace string) int {
	if own, busy := t.lines[namespace]; busy {
		return min(lineLength-own.held, t.workers/2-t.held)
	}
	return min(lineLength, max(1, t.workers/2-t.held), t.workers*9/10-t.held)
}

// join takes a place in a namespace's line, if it has one. Await then waits for the turn, and leave gives back both.
func (t *turns) join(namespace string) (await func(context.Context) error, leave func(), joined bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.roomLocked(namespace) <= 0 {
		return nil, nil, false
	}
	own := t.lines[namespace]
	if own == nil {
		own = &line{running: make(chan struct{}, atOnce)}
		t.lines[namespace] = own
	}
	own.held, t.held = own.held+1, t.held+1
	runs := false
	await = func(ctx context.Context) error {
		select {
		case own.running <- struct{}{}:
			runs = true
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	leave = func() {
		if runs {
			<-own.running
		}
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if own.held, t.held = own.held-1, t.held-1; own.held == 0 {
			delete(t.lines, namespace)
		}
	}
	return await, leave, true
}
