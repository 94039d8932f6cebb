package live

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// steadyPause is the time between one caller's answer and its next call.
const steadyPause = 100 * time.Millisecond

// SteadyCall is one call of [Steady] callers.
type SteadyCall struct {
	Answer
	Method string
	Began  time.Time
	Took   time.Duration
	// Err is nil only if the whole of a 200 arrived.
	Err error
}

// Steady callers each keep one connection alive, make one call at a time, and never send a call again.
type Steady struct {
	done    chan struct{}
	end     func()
	running sync.WaitGroup

	mutex sync.Mutex
	calls []SteadyCall
}

// Steady starts a caller of a path for each method, by default one for GET and one for POST. The route must take them.
func (c *Cluster) Steady(path string, methods ...string) *Steady {
	if len(methods) == 0 {
		methods = []string{http.MethodGet, http.MethodPost}
	}
	s := &Steady{done: make(chan struct{})}
	s.end = sync.OnceFunc(func() { close(s.done) })
	for _, method := range methods {
		s.running.Go(func() {
			own := &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{}}
			defer own.CloseIdleConnections()
			for {
				call := SteadyCall{Method: method, Began: time.Now()}
				if call.Answer, call.Err = callOnce(own, method, c.RouterURL+path); call.Err != nil {
					call.Err = fmt.Errorf("%s %s at %s: %w", method, path, call.Began.Format("15:04:05.000"), call.Err)
				}
				call.Took = time.Since(call.Began)
				s.mutex.Lock()
				s.calls = append(s.calls, call)
				s.mutex.Unlock()
				select {
				case <-s.done:
					return
				case <-time.After(steadyPause):
				}
			}
		})
	}
	return s
}

func callOnce(own *http.Client, method, url string) (Answer, error) {
	// Go sends a request again on a broken connection only if it can read the body again, which this reader prevents.
	var body io.Reader
	if method == http.MethodPost {
		body = io.MultiReader(strings.NewReader("steady"))
	} else {
		body = io.MultiReader()
	}
	request, err := http.NewRequest(method, url, body)
	if err != nil {
		return Answer{}, err
	}
	response, err := own.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	answer := Answer{Status: response.StatusCode, Body: strings.TrimSpace(string(text)), Pod: response.Header.Get("X-Pod")}
	if err == nil && answer.Status != http.StatusOK {
		err = fmt.Errorf("answered %d %q", answer.Status, answer.Body)
	}
	return answer, err
}

// Calls returns those that have ended so far, in the order of their ends.
func (s *Steady) Calls() SteadyCalls {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.calls)
}

// Stop waits for the calls that are running, and returns all. It may be called again.
func (s *Steady) Stop() SteadyCalls {
	s.end()
	s.running.Wait()
	return s.Calls()
}

// SteadyCalls is what [Steady] callers have seen.
type SteadyCalls []SteadyCall

// Failures returns the error of each call that failed.
func (calls SteadyCalls) Failures() (failures []error) {
	for _, call := range calls {
		if call.Err != nil {
			failures = append(failures, call.Err)
		}
	}
	return failures
}

// Since returns the calls that began after a time.
func (calls SteadyCalls) Since(start time.Time) SteadyCalls {
	return slices.DeleteFunc(slices.Clone(calls), func(call SteadyCall) bool { return call.Began.Before(start) })
}

// Answering returns the calls that got a 200 with a text.
func (calls SteadyCalls) Answering(text string) SteadyCalls {
	return slices.DeleteFunc(slices.Clone(calls), func(call SteadyCall) bool { return call.Err != nil || !strings.Contains(call.Body, text) })
}

// Slowest returns the longest time that a call took.
func (calls SteadyCalls) Slowest() (slowest time.Duration) {
	for _, call := range calls {
		slowest = max(slowest, call.Took)
	}
	return slowest
}
