//go:build e2e

package kind

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/bcrypt"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
)

// neighbourPod describes a pod of one of the images of ci/neighbours, with files in /etc/NAME.
func neighbourPod(t testing.TB, namespace, name string, files map[string]string, arguments ...string) *corev1.Pod {
	pod, volume := serverPod(namespace, name, map[string]string{"app": name}), &corev1.ConfigMapVolumeSource{}
	config := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: map[string]string{}}
	for path, text := range files {
		key := strings.ReplaceAll(path, "/", "_")
		config.Data[key], volume.Items = text, append(volume.Items, corev1.KeyToPath{Key: key, Path: path})
	}
	cluster.Create(t, config)
	volume.Name = name
	pod.Spec.Volumes = []corev1.Volume{{Name: "files", VolumeSource: corev1.VolumeSource{ConfigMap: volume}}}
	pod.Spec.Containers[0] = corev1.Container{
		Name: name, Image: "localhost/" + name + ":1", Args: arguments, VolumeMounts: []corev1.VolumeMount{{Name: "files", MountPath: "/etc/" + name}},
	}
	return pod
}

// standBeforeTheRouter has RouterURL lead to a pod's port 8000 until the test ends.
func standBeforeTheRouter(t testing.TB, pod *corev1.Pod) {
	t.Cleanup(func() { require.NoError(t, cluster.ExposeRouter(context.Background(), kindcluster.ReleaseNamespace)) })
	require.NoError(t, cluster.Expose(t.Context(), pod.Namespace, pod.Labels, 8000))
}

// gatewayLimit is the calls a second that the example allows each tenant.
const gatewayLimit = 20

// gateway is Traefik with examples/traefik-tenants.yaml, before two tenants that each have a warm function.
type gateway struct {
	busy, quiet string
	passwords   map[string]string
	client      *http.Client
}

func startGateway(t testing.TB) gateway {
	g := gateway{cluster.Tenant(t, "busy"), cluster.Tenant(t, "quiet"), map[string]string{}, &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 256}}}
	example, err := os.ReadFile("../../../examples/traefik-tenants.yaml")
	require.NoError(t, err)
	require.Contains(t, string(example), fmt.Sprintln("average:", gatewayLimit))
	files := map[string]string{"tenants.yaml": strings.NewReplacer("team-a", g.busy, "team-b", g.quiet).Replace(string(example))}
	for _, tenant := range []string{g.busy, g.quiet} {
		cluster.WaitForAnswer(t, cluster.Deploy(t, tenant, "hello", kindcluster.Newdeploy, "echo "+tenant).Path(), tenant)
		g.passwords[tenant] = rand.Text()
		hash, err := bcrypt.GenerateFromPassword([]byte(g.passwords[tenant]), bcrypt.MinCost)
		require.NoError(t, err)
		files["users/"+tenant] = "user:" + string(hash)
	}
	pod := startPod(t, neighbourPod(t, cluster.Namespace(t, "gateway"), "traefik", files,
		"--entryPoints.web.address=:8000", "--providers.file.filename=/etc/traefik/tenants.yaml", "--global.checkNewVersion=false"))
	standBeforeTheRouter(t, &pod)
	kindcluster.Eventually(t, "Traefik asks for a login", func() error {
		g.client.CloseIdleConnections()
		status := g.call(t.Context(), "", "/"+g.quiet+"/hello")
		return unless(status == http.StatusUnauthorized, "it answers %d", status)
	})
	return g
}

// call returns the status of a call with a tenant's login, or 0 if there is no answer.
func (g gateway) call(ctx context.Context, login, path string) int {
	// The URL is the test's own.
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, cluster.RouterURL+path, nil)
	request.SetBasicAuth("user", g.passwords[login])
	response, err := g.client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode
}

// load calls a tenant's function at a steady rate, whether or not answers come. It returns the count of each status, and the times.
func (g gateway) load(ctx context.Context, tenant string, perSecond int, length time.Duration) (statuses map[int]int, times []time.Duration) {
	statuses = map[int]int{}
	var (
		calls sync.WaitGroup
		mutex sync.Mutex
	)
	began, pause := time.Now(), time.Second/time.Duration(perSecond)
	for due := time.Duration(0); due < length; due += pause {
		time.Sleep(due - time.Since(began))
		calls.Go(func() {
			start := time.Now()
			status := g.call(ctx, tenant, "/"+tenant+"/hello")
			mutex.Lock()
			defer mutex.Unlock()
			statuses[status]++
			times = append(times, time.Since(start))
		})
	}
	calls.Wait()
	return statuses, times
}

// besideAFlood calls the quiet tenant at half the limit while the busy one is called at ten times the limit.
func (g gateway) besideAFlood(t testing.TB, length time.Duration) []time.Duration {
	flooded := make(chan map[int]int, 1)
	go func() {
		statuses, _ := g.load(t.Context(), g.busy, 10*gatewayLimit, length)
		flooded <- statuses
	}()
	statuses, times := g.load(t.Context(), g.quiet, gatewayLimit/2, length)
	flood := <-flooded
	t.Logf("the flood got %v, and its neighbour %v", flood, statuses)
	require.Equal(t, map[int]int{http.StatusOK: len(times)}, statuses)
	require.Positive(t, flood[http.StatusOK])
	require.Greater(t, flood[http.StatusTooManyRequests], 5*flood[http.StatusOK])
	return times
}
