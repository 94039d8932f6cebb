package deploy

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	redrawInterval = 250 * time.Millisecond
	clearLine      = "\r\x1b[K"
)

// progress is one line of a terminal that says what is being waited for. A log of CI gets none of it.
type progress struct {
	mutex  sync.Mutex
	states map[int]string
	end    func()
}

func startProgress(out io.Writer) *progress {
	p := &progress{states: map[int]string{}, end: func() {}}
	file, isFile := out.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return p
	}
	began, done := time.Now(), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for {
			select {
			case <-done:
				_, _ = io.WriteString(file, clearLine)
				return
			case <-time.After(redrawInterval):
				line := fmt.Sprintf("[%s] %s", time.Since(began).Round(time.Second), p.text())
				// A line that wraps could not be drawn over.
				if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
					line = line[:min(len(line), width-1)]
				}
				_, _ = io.WriteString(file, clearLine+line)
			}
		}
	})
	p.end = func() {
		close(done)
		drawing.Wait()
	}
	return p
}

// show sets the state of one wait. An empty one ends it.
func (p *progress) show(index int, state string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.states[index] = state; state == "" {
		delete(p.states, index)
	}
}

func (p *progress) text() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return strings.Join(slices.Sorted(maps.Values(p.states)), "; ")
}
