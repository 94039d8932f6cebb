package live

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
)

const (
	routerService = "kind-router"
	// RouterNodePort is the port that ci/kind.yaml publishes.
	RouterNodePort = 30080
)

// Each call has its own connection, so that none is tied to a router pod that an earlier upgrade replaced.
var caller = &http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true}}

// Answer is the router's reply to one call.
type Answer struct {
	Status int
	// Body has no leading or trailing white space.
	Body string
	// Pod is the name of the function pod that answered.
	Pod string
}

// ExposeRouter points RouterURL at the router of the release in a namespace, and waits until that router answers.
func (c *Cluster) ExposeRouter(ctx context.Context, namespace string) error {
	if err := c.Expose(ctx, namespace, map[string]string{"svc": "router"}, 8888); err != nil {
		return err
	}
	return await.Every(ctx, 250*time.Millisecond, func() error {
		attempt, cancel := context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
		_, err := c.Expect(attempt, "/router-healthz", "")
		return err
	})
}

// Expose points RouterURL at a port of some pods, unless it leads into their namespace already.
func (c *Cluster) Expose(ctx context.Context, namespace string, selector map[string]string, port int32) error {
	var existing corev1.ServiceList
	if err := c.Client.List(ctx, &existing, client.MatchingFields{"metadata.name": routerService}); err != nil {
		return err
	}
	for _, service := range existing.Items {
		if service.Namespace == namespace {
			continue
		}
		if err := c.Client.Delete(ctx, &service); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	err := c.Client.Create(ctx, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: routerService},
		Spec: corev1.ServiceSpec{
			Type:     corev1.ServiceTypeNodePort,
			Selector: selector,
			Ports:    []corev1.ServicePort{{Port: 80, TargetPort: intstr.FromInt32(port), NodePort: RouterNodePort}},
		},
	})
	// A second create is refused for its port, which is taken, before its name is looked at.
	if err != nil && c.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: routerService}, &corev1.Service{}) != nil {
		return err
	}
	return nil
}

// Call sends one GET request through the router.
func (c *Cluster) Call(ctx context.Context, path string) (Answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.RouterURL+path, nil)
	if err != nil {
		return Answer{}, err
	}
	response, err := caller.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return Answer{Status: response.StatusCode, Body: strings.TrimSpace(string(body)), Pod: response.Header.Get("X-Pod")}, err
}

// Expect calls a path once, and returns an error unless the answer is 200 and holds the text.
func (c *Cluster) Expect(ctx context.Context, path, text string) (Answer, error) {
	answer, err := c.Call(ctx, path)
	if err == nil && (answer.Status != http.StatusOK || !strings.Contains(answer.Body, text)) {
		err = fmt.Errorf("GET %s answered %d %q, not 200 with %q", path, answer.Status, answer.Body, text)
	}
	return answer, err
}
