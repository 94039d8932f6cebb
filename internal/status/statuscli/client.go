package statuscli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/status/statusapi"
	"example.com/fission-multitenant/pkg/nswatcher"
)

const (
	watcherSelector = "svc=nswatcher"
	// electionTimeout outlasts the Lease of a leader that died.
	electionTimeout = 30 * time.Second
)

// ErrNoRecord says that the watcher answered, and does not know the namespace.
var ErrNoRecord = errors.New("the watcher has no record of that namespace")

// errStandby marks the answer of a replica that cannot speak for the watcher yet.
var errStandby = errors.New("not ready")

// Client reads the status API of whichever replica leads. It is not safe for concurrent use.
type Client struct {
	Cluster *Cluster
	leader  *tunnel
}

// Close ends the port-forward.
func (c *Client) Close() {
	if c.leader != nil {
		c.leader.close()
		c.leader = nil
	}
}

// List returns the summary and the records that pass the filter.
func (c *Client) List(ctx context.Context, filter url.Values) (list statusapi.List, err error) {
	err = c.get(ctx, "/v1/namespaces?"+filter.Encode(), &list)
	return list, err
}

// Summary returns the summary alone.
func (c *Client) Summary(ctx context.Context) (summary nswatcher.Summary, err error) {
	err = c.get(ctx, "/v1/summary", &summary)
	return summary, err
}

// Record returns one namespace's record, or [ErrNoRecord].
func (c *Client) Record(ctx context.Context, namespace string) (record nswatcher.Record, err error) {
	err = c.get(ctx, "/v1/namespaces/"+url.PathEscape(namespace), &record)
	return record, err
}

// One returns the summary and one namespace's record. With [ErrNoRecord] the summary is still valid.
func (c *Client) One(ctx context.Context, namespace string) (statusapi.List, error) {
	list := statusapi.List{Namespaces: []nswatcher.Record{}}
	if err := c.get(ctx, "/v1/summary", &list.Summary); err != nil {
		return list, err
	}
	record, err := c.Record(ctx, namespace)
	if err == nil {
		list.Namespaces = append(list.Namespaces, record)
	}
	return list, err
}

func (c *Client) get(ctx context.Context, target string, into any) error {
	status, body, err := c.await(ctx, target)
	var problem statusapi.Problem
	switch {
	case refused(err):
		return fmt.Errorf("%w\nreading the status takes the ClusterRole fission-status-reader, bound in Fission's namespace", err)
	case err != nil:
		return err
	case status == http.StatusOK:
		return json.Unmarshal(body, into)
	case json.Unmarshal(body, &problem) != nil:
		return fmt.Errorf("status %d: %q", status, body)
	case status == http.StatusNotFound:
		return ErrNoRecord
	}
	return errors.New(problem.Error)
}

// await waits out an election, and fails at once for any other cause.
func (c *Client) await(ctx context.Context, target string) (status int, body []byte, err error) {
	for deadline := time.Now().Add(electionTimeout); ; {
		status, body, err = c.Ask(ctx, target)
		if !errors.Is(err, errStandby) || time.Now().After(deadline) {
			return status, body, err
		}
		select {
		case <-ctx.Done():
			return 0, nil, errors.Join(ctx.Err(), err)
		case <-time.After(time.Second):
		}
	}
}

// Ask returns the leader's answer to a path with its query. It tries each pod once.
func (c *Client) Ask(ctx context.Context, target string) (status int, body []byte, err error) {
	if c.leader != nil {
		if status, body, err := c.askPod(ctx, "", target); err == nil {
			return status, body, nil
		}
	}
	namespace := c.Cluster.Namespace
	pods, err := c.Cluster.Clientset.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{LabelSelector: watcherSelector})
	if err != nil {
		return 0, nil, err
	}
	var problems []error
	for _, pod := range pods.Items {
		if pod.Status.Phase != corev1.PodRunning {
			problems = append(problems, fmt.Errorf("pod %s is %s", pod.Name, pod.Status.Phase))
			continue
		}
		status, body, err := c.askPod(ctx, pod.Name, target)
		if err == nil || refused(err) {
			return status, body, err
		}
		problems = append(problems, fmt.Errorf("pod %s: %w", pod.Name, err))
	}
	if len(problems) == 0 {
		return 0, nil, fmt.Errorf("there is no watcher pod in namespace %s; to see why, run: nswatcher doctor --release", namespace)
	}
	return 0, nil, fmt.Errorf("no watcher in namespace %s can answer; run: nswatcher doctor --release\n%w", namespace, errors.Join(problems...))
}

// refused also goes by the text, because client-go's port-forward drops the type of the server's error.
func refused(err error) bool {
	return apierrors.IsForbidden(err) || (err != nil && strings.Contains(err.Error(), " is forbidden: "))
}

// askPod asks the pod, or the known leader if there is one. It keeps the tunnel only to a pod that answers.
func (c *Client) askPod(ctx context.Context, pod, target string) (status int, body []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.Cluster.Config.Timeout, requestTimeout))
	defer cancel()
	if c.leader == nil {
		opened, err := c.Cluster.openTunnel(ctx, pod)
		if err != nil {
			return 0, nil, err
		}
		c.leader = opened
	}
	status, body, err = c.leader.get(ctx, target)
	if err == nil && status == http.StatusServiceUnavailable {
		var problem statusapi.Problem
		// The status says enough if the body is not a Problem.
		_ = json.Unmarshal(body, &problem)
		err = fmt.Errorf("%w: %s", errStandby, problem.Error)
	}
	if err != nil {
		c.Close()
	}
	return status, body, err
}
