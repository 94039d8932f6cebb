package capacity

import (
	"strconv"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/engine/workloads"
)

// survey is a namespace's pods and the claims on them, counted once for all the calls that are judged together.
type survey struct {
	gate *Gate
	// pools are by the name of their Environment.
	pools     map[string]*pool
	functions map[version]*demand
	// places counts, for all versions of a function together, its pods and its issued tickets.
	places map[types.UID]int
	// deployments are by their function's UID.
	deployments map[types.UID]*workloads.Entry
}

// pool is an Environment's main pool.
type pool struct {
	// spare counts its pods that no call claims, and ready those of them that can take a function.
	spare, ready int
	// ahead counts the calls that were judged earlier and still wait for one of its pods.
	ahead int
	// drawnOn is false unless a call is sure to take its pod from this pool. Such a call is left to the executor.
	drawnOn bool
	starved *workloads.Entry
}

type version struct {
	function   types.UID
	generation string
}

// demand is what one version of a function has and asks for.
type demand struct {
	// pods take its calls, and claims counts the pods that are about to. calls counts its issued tickets.
	pods, claims, calls int
}

func entryOf[K comparable, V any](entries map[K]*V, key K) *V {
	if entries[key] == nil {
		entries[key] = new(V)
	}
	return entries[key]
}

func (g *Gate) survey(l *line) *survey {
	s := &survey{gate: g, pools: map[string]*pool{}, functions: map[version]*demand{}, places: map[types.UID]int{}, deployments: map[types.UID]*workloads.Entry{}}
	for _, entry := range workloads.Living(g.view.Pods, l.namespace) {
		if pod := &entry.Value; pod.Specialized && !pod.Draining {
			entryOf(s.functions, version{pod.Function, pod.Generation}).pods++
			s.places[pod.Function]++
		} else if pod.InPoolOf(pod.EnvironmentName) {
			p := entryOf(s.pools, pod.EnvironmentName)
			if p.spare++; pod.Ready {
				p.ready++
			}
		}
	}
	var perImage []string
	for _, entry := range workloads.Living(g.view.Deployments, l.namespace) {
		switch deployment := &entry.Value; {
		case !deployment.Pooled:
			s.deployments[deployment.Function] = entry
		case deployment.PerImage:
			perImage = append(perImage, deployment.EnvironmentName)
		default:
			p := entryOf(s.pools, deployment.EnvironmentName)
			environment, exists := g.view.Environments.Get(l.namespace, deployment.EnvironmentName)
			p.drawnOn = p.drawnOn || deployment.Replicas > 0 && exists && !environment.Value.Shared && g.view.Pods.Usable() == nil
			if deployment.Starved {
				p.starved = entry
			}
		}
	}
	for _, environment := range perImage {
		entryOf(s.pools, environment).drawnOn = false
	}
	for _, t := range l.issued {
		s.issue(t)
	}
	return s
}

func (s *survey) of(function *fissionv1.Function) (*pool, *demand) {
	return entryOf(s.pools, function.Spec.Environment.Name), entryOf(s.functions, version{function.UID, strconv.FormatInt(function.Generation, 10)})
}

// issue counts a call that is let through, and its claim on a pod of the pool until that pod is seen to be the function's.
func (s *survey) issue(t *ticket) {
	p, d := s.of(t.function)
	d.calls++
	s.places[t.function.UID]++
	claimed := max(0, min(d.calls, t.target-d.pods)-d.claims)
	d.claims, p.spare, p.ready = d.claims+claimed, p.spare-claimed, p.ready-claimed
}

// weigh says what a call can have now, and names the Deployment, if any, whose pod it needs and the quota has refused.
func (s *survey) weigh(t *ticket) (_ verdict, starved *workloads.Entry) {
	if t.deployed {
		switch deployment := s.deployments[t.function.UID]; {
		case deployment == nil:
		case deployment.Value.Ready:
			return warm, nil
		case deployment.Value.Starved:
			starved = deployment
		}
		return noPod, starved
	}
	p, d := s.of(t.function)
	perPod, uid := max(1, t.function.GetRequestPerPod()), t.function.UID
	// A release that was lost ends with its pod.
	if most := s.places[uid] * perPod; s.gate.holding(uid) > most {
		s.gate.hold(uid, most)
	}
	// A release does not say for which version it is, so the calls of others count only as far as this one could hold them.
	busy, pods := min(s.gate.holding(uid), (d.pods+d.calls)*perPod)+d.calls, d.pods+d.claims
	if t.function.Spec.OnceOnly {
		// Each of its calls has a pod of its own, and the pods that have had their call do not count.
		pods, perPod = busy, 1
	}
	capped := pods >= t.function.GetConcurrency()
	switch hasRoom := busy < pods*perPod && (capped || !t.newPod); {
	case hasRoom && busy < d.pods*perPod:
		return warm, nil
	case hasRoom:
		return cold, nil
	case capped:
		return atConcurrency, nil
	case p.ready > 0 || !p.drawnOn:
		t.target = d.pods + d.claims + 1
		return cold, nil
	}
	if p.ahead++; p.spare > (p.ahead-1)/perPod {
		return podStarting, p.starved
	}
	return noPod, p.starved
}
