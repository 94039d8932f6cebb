//go:build e2e

package kind

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/tool"
)

var floodShare = flag.Int("flood.percent", 100, "the share of each flood's callers and rate to use")

const (
	// largeBody is just under the most that the engine takes in one signed call.
	largeBody = 60 << 20
	// floodVariable makes this program a flood's callers, and holds their [floodTarget].
	floodVariable = "FLOOD"
)

// floodTarget is the tenant that is flooded. Warm and Never are paths, and Sender is a pod with a large file.
type floodTarget struct {
	Router, Namespace, Warm, Never, Sender, Archive, Kubectl string
	Environment                                              []string
	// Flood is an index into [floodTarget.floods].
	Share, Flood int
}

type namedFlood struct {
	name string
	flood
}

func (f floodTarget) floods() []namedFlood {
	scaled := func(number int) int { return max(1, number*f.Share/100) }
	return []namedFlood{
		{"warm calls", atRate(scaled(200), posting(f.Warm, 0, 0))},
		{"cold starts that cannot succeed", byCallers(scaled(2000), 2*time.Second, posting(f.Never, 0, 0))},
		{"slow bodies", byCallers(scaled(2000), 2*time.Second, posting(f.Warm, 1<<10, time.Second))},
		{"large bodies", byCallers(scaled(16), time.Second, posting(f.Warm, largeBody, 0))},
		{"large private calls", byCallers(scaled(16), time.Second, executing(f.Environment, f.Kubectl, "-n", f.Namespace, "exec", f.Sender, "--",
			"wget", "-qO-", "--post-file=/dev/shm/large", "http://router-private."+kindcluster.ReleaseNamespace+"/fission-function"+f.Warm))},
		{"uploads", byCallers(scaled(8), time.Second, executing(f.Environment, filepath.Join(tool.Root(), "bin", "nswatcher"),
			"fission", "archive", "upload", "-n", f.Namespace, "--name", f.Archive))},
	}
}

// start begins a flood, and returns the way to end it and to learn how its attempts ended. Its callers stand for other
// machines. So they are a process of their own, which holds up no quiet call before that is sent, and has a low priority.
func (f floodTarget) start(b *testing.B, flood int) (end func() map[string]int) {
	f.Flood = flood
	order, err := json.Marshal(f)
	require.NoError(b, err)
	callers := exec.CommandContext(b.Context(), "nice", "-n", "19", os.Args[0])
	callers.Env, callers.Stderr = append(os.Environ(), floodVariable+"="+string(order)), os.Stderr
	input, err := callers.StdinPipe()
	require.NoError(b, err)
	output, err := callers.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, callers.Start())
	lines := bufio.NewReader(output)
	_, err = lines.ReadString('\n')
	require.NoError(b, err, "the callers have started")
	return func() (outcomes map[string]int) {
		require.NoError(b, input.Close())
		require.NoError(b, json.NewDecoder(lines).Decode(&outcomes))
		require.NoError(b, callers.Wait())
		return outcomes
	}
}

// runFlood is that process. It floods until its input ends.
func runFlood(order string) error {
	var target floodTarget
	if err := json.Unmarshal([]byte(order), &target); err != nil {
		return err
	}
	cluster.RouterURL = target.Router
	ctx, end := context.WithCancel(context.Background())
	go func() {
		defer end()
		_, _ = io.Copy(io.Discard, os.Stdin)
	}()
	var outcomes floodOutcomes
	one := target.floods()[target.Flood]
	fmt.Println(one.name)
	one.flood(ctx, &outcomes)
	return json.NewEncoder(os.Stdout).Encode(outcomes.counts)
}

// floodOutcomes counts how attempts ended.
type floodOutcomes struct {
	mutex  sync.Mutex
	counts map[string]int
}

func (t *floodOutcomes) add(outcome string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	t.counts[outcome]++
}

// floodAttempt makes one call or upload, and says how it ended.
type floodAttempt func(context.Context) string

// flood makes attempts until the context ends.
type flood func(context.Context, *floodOutcomes)

// atRate begins attempts at a steady rate, whether or not answers come.
func atRate(perSecond int, try floodAttempt) flood {
	return func(ctx context.Context, outcomes *floodOutcomes) {
		var running sync.WaitGroup
		defer running.Wait()
		for due := time.Now(); ctx.Err() == nil; due = due.Add(time.Second / time.Duration(perSecond)) {
			running.Go(func() { outcomes.add(try(ctx)) })
			time.Sleep(time.Until(due))
		}
	}
}

// byCallers has each caller try again a moment after its answer. They start within a second, and not in one instant.
func byCallers(callers int, pause time.Duration, try floodAttempt) flood {
	return func(ctx context.Context, outcomes *floodOutcomes) {
		var running sync.WaitGroup
		defer running.Wait()
		for caller := range callers {
			running.Go(func() {
				for time.Sleep(time.Second * time.Duration(caller) / time.Duration(callers)); ctx.Err() == nil; time.Sleep(pause) {
					outcomes.add(try(ctx))
				}
			})
		}
	}
}

// posting sends a body of a size, each read of which takes a pause, on connections of its own.
func posting(path string, size int64, pause time.Duration) floodAttempt {
	transport := &http.Transport{MaxIdleConnsPerHost: 4096}
	return func(ctx context.Context) string {
		// The URL is the test's own.
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, cluster.RouterURL+path, nil)
		if request.ContentLength = size; size > 0 {
			request.Body = io.NopCloser(io.LimitReader(dripping(pause), size))
		}
		response, err := transport.RoundTrip(request)
		if err == nil {
			defer response.Body.Close()
			_, err = io.Copy(io.Discard, response.Body)
		}
		switch {
		case err == nil:
			return fmt.Sprint(response.StatusCode)
		case ctx.Err() != nil:
			return "unfinished"
		}
		return "broken"
	}
}

// dripping gives all that is asked of it at once or, with a pause, a byte at a time.
type dripping time.Duration

func (pause dripping) Read(into []byte) (int, error) {
	if time.Sleep(time.Duration(pause)); pause > 0 {
		return min(1, len(into)), nil
	}
	return len(into), nil
}

// executing runs a program for each attempt.
func executing(environment []string, program string, arguments ...string) floodAttempt {
	return func(ctx context.Context) string {
		command := exec.CommandContext(ctx, program, arguments...)
		command.Env, command.WaitDelay = append(os.Environ(), environment...), time.Second
		switch output, err := command.CombinedOutput(); {
		case err == nil:
			return "done"
		case ctx.Err() != nil:
			return "unfinished"
		case strings.Contains(string(output), "429") || strings.Contains(string(output), "limit"):
			return "429"
		default:
			return fmt.Sprintf("failed: %.200s", output)
		}
	}
}
