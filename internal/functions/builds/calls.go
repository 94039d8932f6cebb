package builds

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/digest"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/forward"
)

// The ports of a builder's two containers.
const (
	fetcherPort = "8000"
	builderPort = "8001"
)

const (
	// maxAnswer holds the longest log of build.sh, with every byte escaped.
	maxAnswer = 2 << 20
	// builderPatience is how long a build waits for a builder's next pod, before it gives up its turn.
	builderPatience = 20 * time.Second
	// tidyTime is how long a builder gets to remove a build's files.
	tidyTime = 10 * time.Second
	// longestPause is that between two tries of a call that needs storage.
	longestPause = 15 * time.Second
)

// uploadMayPass matches a fetcher's error for an upload that storage did not answer, or has asked to be sent again.
var uploadMayPass = regexp.MustCompile(`^error uploading zip file: (Post "http://storagesvc\.|Upload error (429|502|503) )`)

// othersMayPass matches its errors for a registry or the API server, which get half a minute as they do from the engine.
var othersMayPass = regexp.MustCompile(`^(error publishing deployment package as OCI image|Get "https://)`)

// outputIsGone matches its errors for an output that build.sh has seen, and that another pod lacks.
var outputIsGone = regexp.MustCompile(`^error (archiving zip file|renaming the archive): .*no such file`)

// lostBuilder is the error of a call that the builder's pod did not answer.
type lostBuilder struct{ cause error }

func (l lostBuilder) Error() string {
	return fmt.Sprintf("the builder's pod was lost, perhaps for lack of memory: %v", l.cause)
}

// awaitBuilder waits until the builder has a ready pod with the present scripts, and learns which key that has. The
// engine takes any pod whose containers are ready, also one that is being deleted.
func (b *build) awaitBuilder(ctx context.Context) error {
	service, namespace, _ := strings.Cut(b.host, ".")
	at := max(0, strings.LastIndex(service, "-"))
	selection := client.MatchingLabels{"envName": service[:at], workloads.BuilderVersionLabel: strings.TrimPrefix(service[at:], "-")}
	err := wait.PollUntilContextTimeout(ctx, time.Second, builderPatience, true, func(ctx context.Context) (bool, error) {
		var pods corev1.PodList
		if err := b.API.List(ctx, &pods, client.InNamespace(namespace), selection); err != nil {
			return false, err
		}
		for _, pod := range pods.Items {
			if _, described := workloads.DescribeFully(&pod); described.Builder && described.Ready && described.Deadline == 0 && described.Notes.Script == scriptsSum {
				if b.reached = true; fissionv1.HasNamespaceKeyScheme(pod.Annotations) {
					b.keyNamespace = namespace
				}
				return true, nil
			}
		}
		return false, nil
	})
	if err != nil {
		return withdrawal("the builder has no ready pod: " + err.Error())
	}
	return nil
}

// ask signs anew, because the engine's signature covers another body and lasts a minute. It follows no redirect.
func (b *build) ask(ctx context.Context, method, port, path string, message any) (status int, answer []byte, _ error) {
	var body []byte
	if message != nil {
		// The engine's requests always encode.
		body, _ = json.Marshal(message)
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+b.host+":"+port+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	service := hmac.ServiceFetcher
	if port == builderPort {
		service = hmac.ServiceBuilder
	}
	key := hmac.DeriveServiceKey(b.options.Master, service)
	if b.keyNamespace != "" {
		key = hmac.DeriveServiceKeyNS(b.options.Master, service, b.keyNamespace)
	}
	request.Header.Set("Content-Type", "application/json")
	// An idle connection could lead to a pod that has gone since.
	request.Close = true
	digest.Sign(request, key, fmt.Sprintf("%x", sha256.Sum256(body)))
	response, err := b.options.Transport.RoundTrip(request)
	if err != nil {
		return 0, nil, lostBuilder{err}
	}
	defer response.Body.Close()
	if answer, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer)); err != nil {
		return 0, nil, lostBuilder{err}
	}
	return response.StatusCode, answer, nil
}

// askFetcher repeats a call for as long as storage is away or busy, within the time limit. Request gives each try's body.
func (b *build) askFetcher(ctx context.Context, path string, request func() any) ([]byte, error) {
	ctx, cancel := b.inTime(ctx, stopTime)
	defer cancel()
	for pause := lookInterval; ; pause = min(2*pause, longestPause) {
		status, answer, err := b.ask(ctx, http.MethodPost, fetcherPort, path, request())
		if err != nil || status == http.StatusOK {
			return answer, causeOr(ctx, err)
		}
		complaint := fmt.Errorf("the builder's fetcher answered %d: %.2000s", status, bytes.TrimSpace(answer))
		if outputIsGone.Match(answer) {
			return nil, lostBuilder{complaint}
		}
		if !forward.StorageIsAway.Match(answer) && !uploadMayPass.Match(answer) && (pause > 8*time.Second || !othersMayPass.Match(answer)) {
			return nil, complaint
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, errors.Join(context.Cause(ctx), complaint)
		}
	}
}

// tidy removes a build's files, of which the engine removes only the source. Without its folder, build.sh ends the command.
func (b *build) tidy() {
	if !b.reached {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), tidyTime)
	defer cancel()
	names := []string{b.source + ".run", b.source}
	if strings.HasPrefix(b.output, b.source+"-") {
		names = append(names, b.output, b.output+".zip")
	}
	for _, name := range names {
		if _, _, err := b.ask(ctx, http.MethodDelete, builderPort, "/clean?name="+url.QueryEscape(name), nil); err != nil {
			b.Log.V(1).Info("a builder did not remove a build's files", "namespace", b.namespace, "package", b.name, "cause", err.Error())
			return
		}
	}
}
