package builds

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/built"
	"example.com/fission-multitenant/internal/engine/served"
)

// outputSuffix stands for the name that the builder gives its output, so that no pod names another tenant's build.
const outputSuffix = ".output"

// fetch begins a build: it waits for the namespace's turn, and has the source put into the builder.
func (b *Builds) fetch(call context.Context, host string, body []byte) error {
	var request fetchRequest
	if err := json.Unmarshal(body, &request); err != nil {
		return err
	}
	meta := request.Package
	one := &build{Builds: b, namespace: meta.Namespace, name: meta.Name, uid: meta.UID, host: host, source: request.Filename, lastCall: time.Now()}
	await, leave, joined := b.turns.join(one.namespace)
	if !joined {
		const reason = withdrawal("the namespace's other builds come first")
		b.withdraw(one.namespace, one.name, one.uid, reason)
		return reason
	}
	if err := one.identify(call, meta.Generation); err != nil {
		leave()
		reason := withdrawal(err.Error())
		b.withdraw(one.namespace, one.name, one.uid, reason)
		return reason
	}
	one.ctx, one.cancel = context.WithCancelCause(context.Background())
	one.lastCall = time.Now()
	forget := b.register(one)
	go one.follow(func() { leave(); forget() })
	return one.step(call, func(ctx context.Context) error {
		if err := cmp.Or(served.AwaitKnown(ctx, b.Namespaces), await(ctx)); err != nil {
			return err
		}
		if err := one.awaitBuilder(ctx); err != nil {
			return err
		}
		state, _ := b.Namespaces.Lookup(one.namespace)
		one.limit, one.deadline = state.Limits.BuildTime, time.Now().Add(state.Limits.BuildTime)
		_, err := one.askFetcher(ctx, "/fetch", func() any { return request })
		return err
	})
}

// identify learns what is built. The engine has read the build command from one generation, and the fetcher will read
// the source from the latest.
func (b *build) identify(ctx context.Context, generation int64) error {
	whole, err := b.read(ctx)
	if err != nil {
		return err
	}
	entry := b.packages.Entry(whole)
	if b.version, b.facts = entry.Version, entry.Value.Facts; whole.Generation != generation || b.facts.Status() == fissionv1.BuildStatusNone {
		return errOvertaken
	}
	return nil
}

// compile runs the build command under build.sh.
func (b *Builds) compile(call context.Context, body []byte) (response buildResponse, _ error) {
	var request buildRequest
	if err := json.Unmarshal(body, &request); err != nil {
		return response, err
	}
	one := b.find(request.Source)
	if one == nil {
		return response, errUnknown
	}
	err := one.step(call, func(ctx context.Context) error {
		ctx, cancel := one.inTime(ctx, stopTime)
		defer cancel()
		seconds := 0
		if one.limit > 0 {
			seconds = max(1, int(math.Ceil(time.Until(one.deadline).Seconds())))
		}
		command := cmp.Or(strings.TrimSpace(request.Command), "/build")
		request.Command = fmt.Sprintf("%s %s %d %s %s", shell, buildScriptPath, seconds, one.uid, command)
		status, text, err := one.ask(ctx, http.MethodPost, builderPort, "/", request)
		if err != nil {
			return causeOr(ctx, err)
		} else if json.Unmarshal(text, &response) != nil {
			return fmt.Errorf("the builder answered %d: %.1000s", status, text)
		}
		one.output, response.Output = response.Output, one.source+outputSuffix
		switch {
		case status == http.StatusOK:
			return nil
		case strings.HasPrefix(response.Log, "error building source package: could not find srcPkgPath"):
			return lostBuilder{errors.New("its successor lacks the source")}
		// While the builder manager is replaced, the new one begins again what the old one still builds.
		case strings.Contains(response.Log, "The build was called off.\n"):
			return withdrawal("another builder manager has begun it again")
		case one.limit > 0 && time.Now().After(one.deadline):
			return one.late()
		}
		return fmt.Errorf("the build command %q has failed", command)
	})
	return response, err
}

// upload has the output stored, and notes which source it came from.
func (b *Builds) upload(call context.Context, body []byte) (response uploadResponse, _ error) {
	var request uploadRequest
	if err := json.Unmarshal(body, &request); err != nil {
		return response, err
	}
	one := b.find(strings.TrimSuffix(request.Filename, outputSuffix))
	if one == nil {
		return response, errUnknown
	}
	err := one.step(call, func(ctx context.Context) error {
		tried := false
		text, err := one.askFetcher(ctx, "/upload", func() any {
			// The fetcher renames an output that it need not pack, and then misses it at the next try.
			if tried && !request.Pack {
				one.output += ".zip"
			}
			tried, request.Filename = true, one.output
			return request
		})
		if err != nil {
			return err
		} else if err := json.Unmarshal(text, &response); err != nil {
			return fmt.Errorf("reading the fetcher's answer: %w", err)
		}
		response.PushError = fitLog(fmt.Sprintf("%.1000s", response.PushError))
		output := built.Sum(fissionv1.Archive{URL: response.URL, Checksum: response.Checksum, OCI: response.OCI})
		if output == "" {
			return errors.New("the fetcher has named no archive")
		}
		return one.conclude(output)
	})
	return response, err
}
