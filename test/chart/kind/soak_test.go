//go:build e2e

package kind

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

var (
	soakTenants  = flag.Int("soak.tenants", 20, "tenants in the soak")
	soakDuration = flag.Duration("soak.duration", 20*time.Minute, "length of the soak")
)

// soakSettling is how long after an update old code may still answer.
const soakSettling = 30 * time.Second

// soak counts what happens to all tenants.
type soak struct {
	*testing.B
	namespaces                                              []string
	calls, updates, stale, failedInRestart, failedOtherwise atomic.Int64
	// restartBegan and restartEnded are in Unix nanoseconds, and zero until then.
	restartBegan, restartEnded atomic.Int64
}

// BenchmarkSoak has tenants call and update their functions across a restart of the executor. Run it with `make soak`.
func BenchmarkSoak(b *testing.B) {
	s := &soak{B: b}
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	// Each tenant is in use from its first answer, because a small node cannot start all their pods at once.
	for i := range *soakTenants {
		namespace := cluster.Tenant(b, "soak")
		functions := []*live.Function{live.NewFunction(namespace, "pooled", kindcluster.Poolmgr, "echo v0.")}
		switch i % 4 {
		case 0:
			functions[0].Environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
		case 1:
			functions = append(functions, live.NewFunction(namespace, "deployed", kindcluster.Newdeploy, "echo v0."))
			functions[1].Function.Spec.InvokeStrategy.ExecutionStrategy.MinScale = 0
		}
		for j, function := range functions {
			function.Function.Spec.IdleTimeout, function.Function.Labels = new(20), map[string]string{"chart": "0"}
			cluster.Create(b, function.Objects()...)
			cluster.WaitForAnswer(b, function.Path(), "v0.")
			running.Go(func() { s.use(ctx, function, rand.New(rand.NewPCG(uint64(i), uint64(j)))) })
		}
		s.namespaces = append(s.namespaces, namespace)
	}

	end := time.Now().Add(*soakDuration)
	time.Sleep(*soakDuration / 2)
	s.restartExecutor()
	time.Sleep(time.Until(end))
	cancel()
	running.Wait()

	for i, namespace := range s.namespaces {
		want := 1 + btoi(i%4 == 0)
		kindcluster.Eventually(b, namespace+" has only its pool and builder", func() error {
			pods, kept := cluster.Pods(b, namespace, ""), cluster.Pods(b, namespace, "!functionName")
			return unless(len(pods) == want && len(kept) == want, "%d pods are left, %d of them of pools and builders", len(pods), len(kept))
		})
	}
	for unit, count := range map[string]*atomic.Int64{
		"calls": &s.calls, "updates": &s.updates, "old-code": &s.stale, "failed-in-restart": &s.failedInRestart, "failed-otherwise": &s.failedOtherwise,
	} {
		b.ReportMetric(float64(count.Load()), unit)
		fmt.Println("soak:", unit, count.Load())
	}
	fmt.Println("soak: restart", time.Duration(s.restartEnded.Load()-s.restartBegan.Load()).Round(time.Second))
	assert.Zero(b, s.stale.Load())
	assert.Zero(b, s.failedOtherwise.Load())
}

func btoi(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// restartExecutor takes the restart to last until the pods of the former executor have been replaced.
func (s *soak) restartExecutor() {
	s.restartBegan.Store(time.Now().UnixNano())
	cluster.Kubectl(s, kindcluster.ReleaseNamespace, "rollout", "restart", "deployment/executor")
	cluster.WaitForRelease(s, kindcluster.ReleaseNamespace)
	for range 2 {
		time.Sleep(soakSettling / 2)
		for _, namespace := range s.namespaces {
			kindcluster.Eventually(s, namespace+" has started its pods", func() error {
				pending := slices.ContainsFunc(cluster.Pods(s, namespace, ""), func(pod corev1.Pod) bool { return pod.Status.Phase == corev1.PodPending })
				return unless(!pending, "some are pending")
			})
		}
	}
	s.restartEnded.Store(time.Now().UnixNano())
}

// use calls a function every three seconds for one to five minutes, and then updates it, relabels it or lets it go idle.
func (s *soak) use(ctx context.Context, function *live.Function, random *rand.Rand) {
	version, updated := 0, time.Time{}
	pause := func(length time.Duration) {
		select {
		case <-time.After(length):
		case <-ctx.Done():
		}
	}
	for ctx.Err() == nil {
		for range 20 + random.IntN(80) {
			if pause(3 * time.Second); ctx.Err() != nil {
				return
			}
			s.call(function, version, time.Since(updated) > soakSettling)
		}
		patch := fmt.Sprintf(`{"metadata":{"labels":{"chart":"%d"}}`, random.Int())
		switch act := random.IntN(4); act {
		case 0:
			pause(2 * time.Minute)
			continue
		case 1:
			if function.Environment.Spec.Builder.Image != "" {
				s.patch(function.Environment, patch+"}")
			}
		default:
			version, updated = version+1, time.Now()
			pkg := live.NewFunction(function.Function.Namespace, function.Function.Name, kindcluster.Poolmgr, fmt.Sprintf("echo v%d.", version)).Package
			pkg.Name = fmt.Sprint(pkg.Name, "-", version)
			assert.NoError(s, cluster.Client.Create(s.Context(), pkg))
			if act == 2 {
				patch = `{"metadata":{}`
			}
			patch += fmt.Sprintf(`,"spec":{"package":{"packageref":{"name":%q}}}`, pkg.Name)
			s.updates.Add(1)
		}
		s.patch(function.Function, patch+"}")
	}
}

func (s *soak) patch(object client.Object, patch string) {
	assert.NoError(s, cluster.Client.Patch(s.Context(), object.DeepCopyObject().(client.Object), client.RawPatch(types.MergePatchType, []byte(patch))))
}

func (s *soak) call(function *live.Function, version int, settled bool) {
	start := time.Now()
	answer, err := cluster.Expect(s.Context(), function.Path(), "v")
	s.calls.Add(1)
	// An update that is made while the executor is away settles only once it is back.
	began, ended := s.restartBegan.Load(), s.restartEnded.Load()
	inRestart := began != 0 && (ended == 0 || start.UnixNano() < ended)
	switch {
	case err != nil && inRestart:
		s.failedInRestart.Add(1)
	case err != nil:
		s.failedOtherwise.Add(1)
		fmt.Println(start.UTC().Format(time.TimeOnly), err)
	case settled && !inRestart && !strings.Contains(answer.Body, fmt.Sprintf("v%d.", version)):
		s.stale.Add(1)
		fmt.Println(start.UTC().Format(time.TimeOnly), function.Path(), "answered", answer.Body, "and not version", version)
	}
}
