// Package bulletin is what the gateway's replicas tell a tenant, in one Lease of its namespace: the figures of its calls,
// and how far each replica has heard of changes to routes.
//
// So Kubernetes' own RBAC says who may read it, `view` is enough, and the figures outlast a rollout of the router. Whoever
// may write the Lease can ask all replicas to bring it up to date at once. A tenant that spoils it misleads only itself.
package bulletin

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordinationv1 "k8s.io/client-go/applyconfigurations/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// Name is the Lease's.
	Name = "fission-gateway"
	// QuestionAnnotation gets a new value from whoever wants an answer from every replica.
	QuestionAnnotation = "fission.io/question"
	annotation         = "fission.io/bulletin"

	// Interval is how often a replica adds its counts unasked.
	Interval = 30 * time.Second
	// PeriodLength is how long counts are added to one period. The one before it is kept too.
	PeriodLength = 10 * time.Minute

	// These two keep a bulletin within the 256 KiB that an object's annotations may have.
	mostFunctions, longestName = 250, 70
	// Others stands for the functions of a period that came after there was no more room.
	Others = "(others)"
)

// Bulletin is the whole of what the replicas write.
type Bulletin struct {
	// Replicas are the router's pods that take calls, as the last writer saw them.
	Replicas []string          `json:"replicas,omitempty"`
	Answers  map[string]Answer `json:"answers,omitempty"`
	// Periods has the latest last.
	Periods []Period `json:"periods,omitempty"`
}

// Answer is one replica's last word.
type Answer struct {
	Question string `json:"question,omitempty"`
	// Read is the resource version that the Lease had before the replica looked at its counts and routes.
	Read uint64 `json:"read"`
	// Routes is the resource version up to which it had the cluster's routes.
	Routes uint64 `json:"routes"`
}

// Period has the calls of all replicas from a time on, by function.
type Period struct {
	Since     time.Time          `json:"since"`
	Functions map[string]Figures `json:"functions"`
}

// Version is an object's resource version, which within one kind is an increasing integer.
func Version(object metav1.Object) uint64 {
	version, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	return version
}

// Read returns a Lease's bulletin, and an empty one for what is none.
func Read(lease metav1.Object) (b Bulletin) {
	if json.Unmarshal([]byte(lease.GetAnnotations()[annotation]), &b) != nil {
		return Bulletin{}
	}
	return b
}

// Write puts the bulletin on a Lease.
func (b Bulletin) Write(lease *metav1.ObjectMeta) error {
	text, err := json.Marshal(b)
	metav1.SetMetaDataAnnotation(lease, annotation, string(text))
	return err
}

// Post makes a namespace's Lease if it is missing, sets a question unless that is empty, and returns the Lease's version.
// Unlike a plain create, an apply can be allowed for one name.
func Post(ctx context.Context, api client.Writer, namespace, question string) (uint64, error) {
	lease, manager := coordinationv1.Lease(Name, namespace), Name
	if question != "" {
		lease, manager = lease.WithAnnotations(map[string]string{QuestionAnnotation: question}), Name+"-question"
	}
	if err := api.Apply(ctx, lease, client.FieldOwner(manager), client.ForceOwnership); err != nil {
		return 0, err
	}
	return strconv.ParseUint(*lease.ResourceVersion, 10, 64)
}

// Recent returns the periods that have not grown too old.
func (b Bulletin) Recent(now time.Time) []Period {
	return slices.DeleteFunc(slices.Clone(b.Periods), func(p Period) bool { return now.Sub(p.Since) >= 2*PeriodLength })
}

// Add adds calls to the present period.
func (b *Bulletin) Add(now time.Time, calls map[string]Figures) {
	if b.Periods = b.Recent(now); len(calls) == 0 {
		return
	}
	if last := len(b.Periods) - 1; last < 0 || now.Sub(b.Periods[last].Since) >= PeriodLength || b.Periods[last].Functions == nil {
		b.Periods = append(b.Periods[max(0, last):], Period{now.UTC().Truncate(time.Second), map[string]Figures{}})
	}
	functions := b.Periods[len(b.Periods)-1].Functions
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		key := name[:min(len(name), longestName)]
		if _, known := functions[key]; !known && len(functions) >= mostFunctions {
			key = Others
		}
		functions[key] = functions[key].Plus(calls[name].addedAt(now))
	}
}
