package versions

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// pods is a ControllerRevision's data: the part of a version that is too large for a cache.
type pods struct {
	Resources corev1.ResourceRequirements `json:"resources"`
	PodSpec   *corev1.PodSpec             `json:"podspec,omitempty"`
}

// Read asks the API server for a function's history, with the logs.
func Read(ctx context.Context, api client.Reader, namespace string, function types.UID) (history History, _ error) {
	list := kinds.Revision.Metadata().NewList().(*metav1.PartialObjectMetadataList)
	if err := api.List(ctx, list, client.InNamespace(namespace), client.MatchingLabels{FunctionLabel: string(function)}); err != nil {
		return nil, fmt.Errorf("listing the function's versions: %w", err)
	}
	for i := range list.Items {
		if _, v := Describe(&list.Items[i]); v.Function == function {
			v.Log = list.Items[i].Annotations[logAnnotation]
			history = append(history, v)
		}
	}
	history.sort()
	return history, nil
}

// Load is [Version.Apply] with the version's resources and podspec, which it asks the API server for.
func Load(ctx context.Context, api client.Reader, v Version, live *fissionv1.Function) (*fissionv1.Function, error) {
	var revision appsv1.ControllerRevision
	if err := api.Get(ctx, client.ObjectKey{Namespace: live.Namespace, Name: v.Name}, &revision); err != nil {
		return nil, fmt.Errorf("reading %s: %w", v, err)
	}
	var stored pods
	if err := json.Unmarshal(revision.Data.Raw, &stored); err != nil {
		return nil, fmt.Errorf("reading %s: %w", v, err)
	}
	function := v.Apply(live)
	function.Spec.Resources, function.Spec.PodSpec = stored.Resources, stored.PodSpec
	return function, nil
}

// Store writes versions, and tells a cache of them at once. Only the pools sidecar has the rights. A write that rests
// on an outdated version fails with a conflict.
type Store struct {
	API   client.Client
	Cache *watch.Cache[Version]
}

// Create stores a new version, with the resources and the podspec of a Function.
func (s Store) Create(ctx context.Context, v Version, from *fissionv1.Function) (Version, error) {
	v.Namespace, v.Function, v.FunctionName = from.Namespace, from.UID, from.Name
	v.Created, v.Since = time.Now().Unix(), time.Now().Unix()
	// API types always encode.
	data, _ := json.Marshal(pods{from.Spec.Resources, from.Spec.PodSpec})
	// The API server compares the data as bytes at each patch, after which its keys are in order.
	var ordered any
	_ = json.Unmarshal(data, &ordered)
	data, _ = json.Marshal(ordered)
	revision := &appsv1.ControllerRevision{Revision: v.Number, Data: runtime.RawExtension{Raw: data}, ObjectMeta: metav1.ObjectMeta{
		Namespace: v.Namespace, Name: fmt.Sprintf("%s-%.8s-v%d", strings.TrimRight(fmt.Sprintf("%.200s", from.Name), ".-"), from.UID, v.Number),
		Labels: map[string]string{FunctionLabel: string(from.UID)}, Annotations: annotationsOf(v), OwnerReferences: []metav1.OwnerReference{v.Owner()},
	}}
	if err := s.API.Create(ctx, revision); err != nil {
		return v, fmt.Errorf("noting %s: %w", v, err)
	}
	return s.remember(revision), nil
}

// Update stores a changed version. The stored log stays, unless the version brings another or has no failure.
func (s Store) Update(ctx context.Context, v Version) (Version, error) {
	// Strings always encode.
	patch, _ := json.Marshal(map[string]any{"metadata": map[string]any{"resourceVersion": v.ResourceVersion, "annotations": annotationsOf(v)}})
	revision := kinds.Revision.Metadata().Named(v.Namespace, v.Name)
	if err := s.API.Patch(ctx, revision, client.RawPatch(types.MergePatchType, patch)); err != nil {
		return v, fmt.Errorf("changing %s: %w", v, err)
	}
	return s.remember(revision), nil
}

func (s Store) remember(revision client.Object) Version {
	s.Cache.Remember(revision)
	_, v := Describe(revision)
	return v
}

func annotationsOf(v Version) map[string]string {
	v.Cause = v.Plain()
	// Strings and numbers always encode.
	state, _ := json.Marshal(v)
	annotations := map[string]string{stateAnnotation: string(state)}
	if v.Log != "" || v.Fault == "" {
		annotations[logAnnotation] = Tail(v.Log)
	}
	return annotations
}

// Tail returns the end of a log, from the start of a line if it has several.
func Tail(log string) string {
	if len(log) > MaxLog {
		log = log[len(log)-MaxLog:]
		if _, rest, _ := strings.Cut(log, "\n"); strings.TrimSpace(rest) != "" {
			log = rest
		}
	}
	return strings.ToValidUTF8(log, "")
}

// Conclude stores the verdict on a version that is being tried or is untried, and tells of it in an Event. With a zero
// failure the version is good, and serves from then on.
func (s Store) Conclude(ctx context.Context, v Version, failure Failure) error {
	before := v
	if v.Outcome, v.Failure, v.Since = Good, failure, time.Now().Unix(); failure.Fault != "" {
		v.Outcome = Failed
	}
	v, err := s.Update(ctx, v)
	if err != nil {
		return err
	}
	if v.Outcome == Good {
		return s.Tell(ctx, v, corev1.EventTypeNormal, ServesEvent, fmt.Sprintf("version %d has loaded, and serves", v.Number))
	} else if before.Fault == v.Fault && before.Cause == v.Cause {
		return nil
	}
	meanwhile := "no version serves"
	if serving, found := HistoryOf(s.Cache, v.Namespace, v.Function).Serving(); found {
		meanwhile = fmt.Sprintf("version %d goes on serving", serving.Number)
	}
	return s.Tell(ctx, v, corev1.EventTypeWarning, FailedEvent, fmt.Sprintf("version %d failed: %s; %s", v.Number, v.Cause, meanwhile))
}

// Tell writes an Event about a version's Function.
func (s Store) Tell(ctx context.Context, v Version, kind, reason, message string) error {
	const component = "fission-versions"
	now, owner := metav1.Now(), v.Owner()
	err := s.API.Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: v.Namespace, GenerateName: v.Name + "-"},
		InvolvedObject: corev1.ObjectReference{APIVersion: owner.APIVersion, Kind: owner.Kind, Namespace: v.Namespace, Name: owner.Name, UID: owner.UID},
		Type:           kind, Reason: reason, Message: message,
		Source: corev1.EventSource{Component: component}, ReportingController: component, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	})
	if err != nil {
		return fmt.Errorf("telling of %s: %w", v, err)
	}
	return nil
}
