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

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/test/harness/await"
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
	namespaces                                       []string
	calls, updates, broken, rollbacks, stale, failed atomic.Int64
	// restartBegan and restartEnded are in Unix nanoseconds, and zero until then.
	restartBegan, restartEnded atomic.Int64
}

// BenchmarkSoak has tenants call, update, break and roll back their functions across a restart of the executor. No call
// may fail. Run it with `make soak`.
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
		"calls": &s.calls, "updates": &s.updates, "broken": &s.broken, "rollbacks": &s.rollbacks, "wrong-code": &s.stale, "failed": &s.failed,
	} {
		b.ReportMetric(float64(count.Load()), unit)
		fmt.Println("soak:", unit, count.Load())
	}
	fmt.Println("soak: restart", time.Duration(s.restartEnded.Load()-s.restartBegan.Load()).Round(time.Second))
	assert.Zero(b, s.stale.Load())
	assert.Zero(b, s.failed.Load())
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

// use calls a function every three seconds for one to five minutes. Then it updates it, ships a broken version, rolls it
// back, relabels it or lets it go idle.
func (s *soak) use(ctx context.Context, function *live.Function, random *rand.Rand) {
	serving, shipped, changed, outcome := 0, 0, time.Time{}, versions.Good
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
			s.call(function, serving, time.Since(changed) > soakSettling)
		}
		history := s.awaitVerdict(function, outcome)
		relabel := fmt.Sprintf(`{"metadata":{"labels":{"chart":"%d"}}}`, random.Int())
		switch act := random.IntN(8); act {
		case 0:
			pause(2 * time.Minute)
		case 1:
			if function.Environment.Spec.Builder.Image != "" {
				s.patch(function.Environment, relabel)
			}
			s.patch(function.Function, relabel)
		case 2, 3:
			if earlier, rolled := s.rollBack(function, history); rolled {
				serving, changed, outcome = earlier, time.Now(), versions.Good
			}
		default:
			shipped++
			pkg := live.NewFunction(function.Function.Namespace, function.Function.Name, kindcluster.Poolmgr, fmt.Sprintf("echo v%d.", shipped)).Package
			pkg.Name = fmt.Sprint(pkg.Name, "-", shipped)
			secrets, labels := "null", "{}"
			if act < 6 {
				secrets, outcome = s.spoil(function, pkg, random), versions.Failed
				s.broken.Add(1)
			} else {
				serving, changed, outcome = shipped, time.Now(), versions.Good
				s.updates.Add(1)
			}
			if act%2 == 0 {
				labels = fmt.Sprintf(`{"chart":"%d"}`, random.Int())
			}
			assert.NoError(s, cluster.Client.Create(s.Context(), pkg))
			s.patch(function.Function, fmt.Sprintf(`{"metadata":{"labels":%s},"spec":{"secrets":%s,"package":{"packageref":{"name":%q}}}}`, labels, secrets, pkg.Name))
		}
	}
}

// spoil makes a version fail in one of three ways, and returns the Secrets that its Function is to name.
func (s *soak) spoil(function *live.Function, pkg *fissionv1.Package, random *rand.Rand) (secrets string) {
	switch way := random.IntN(3); {
	case way == 0:
		return fmt.Sprintf(`[{"namespace":%q,"name":"absent"}]`, pkg.Namespace)
	case way == 1 && function.Environment.Spec.Builder.Image != "":
		pkg.Spec.Source, pkg.Spec.Deployment, pkg.Spec.BuildCommand = pkg.Spec.Deployment, fissionv1.Archive{}, "/bin/false"
	default:
		pkg.Spec.Deployment.Literal = zipped(s, map[string][]byte{"other.sh": pkg.Spec.Deployment.Literal})
	}
	return "null"
}

// awaitVerdict checks how the last change has ended.
func (s *soak) awaitVerdict(function *live.Function, want versions.Outcome) versions.History {
	ctx, cancel := context.WithTimeout(s.Context(), await.Patience)
	defer cancel()
	verdict, history, err := versions.Await(ctx, cluster.Client, client.ObjectKeyFromObject(function.Function), func(versions.Version) {})
	if assert.NoError(s, err, function.Path()) {
		assert.Equal(s, want, verdict.Outcome, "%s: %s %s", function.Path(), verdict, verdict.Cause)
	}
	return history
}

// rollBack returns the number that the earlier version's code answers with, if there is such a version.
func (s *soak) rollBack(function *live.Function, history versions.History) (earlier int, rolled bool) {
	target, err := versions.Previous.Target(history)
	if err != nil {
		return 0, false
	}
	var code fissionv1.Package
	if err = cluster.Client.Get(s.Context(), client.ObjectKey{Namespace: target.Namespace, Name: target.Package}, &code); err == nil {
		_, err = fmt.Sscanf(string(code.Spec.Deployment.Literal), "echo v%d.", &earlier)
	}
	if err == nil {
		err = versions.Ask(s.Context(), cluster.Client, client.ObjectKeyFromObject(function.Function), versions.Previous)
	}
	s.rollbacks.Add(1)
	return earlier, assert.NoError(s, err, function.Path())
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
	case err != nil:
		s.failed.Add(1)
		fmt.Println(start.UTC().Format(time.TimeOnly), err)
	case settled && !inRestart && !strings.Contains(answer.Body, fmt.Sprintf("v%d.", version)):
		s.stale.Add(1)
		fmt.Println(start.UTC().Format(time.TimeOnly), function.Path(), "answered", answer.Body, "and not version", version)
	}
}
