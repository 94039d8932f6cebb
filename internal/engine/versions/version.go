// Package versions says how the versions of a function are stored, which one serves, and how to ask for another.
//
// The engine has one state of a function, and overwrites it. So the pools sidecar notes each state as a version, has it
// tried apart from callers, and gives the engine the last one that loaded. The user's objects stay as they were written.
//
// A version is a ControllerRevision that its Function owns. Kubernetes lets `view` read those and no tenant's role write
// them. Its code is in a copy of the Package, which all versions with that code share and whose spec never changes.
//
// A version has what a function's pods are made from. The labels, the scale, the concurrency and the time-outs are
// always those of the live Function, because the router reads them there.
package versions

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// Kept is how many versions of a function are kept. The one that serves is always among them.
	Kept = 10
	// TryTime is how long a version may take to load, the wait for its pod included.
	TryTime = 2 * time.Minute
	// MaxCause is how many bytes are kept of a failure's cause.
	MaxCause = 512
	// MaxLog is how many are kept of the end of its log.
	MaxLog = 4 << 10
)

const (
	// FunctionLabel has, on a version, the UID of its Function.
	FunctionLabel = "fission.io/version-of"
	// CopyLabel is "true" on a Package that holds the code of versions. No Function names it, yet it is no orphan.
	CopyLabel = "fission.io/version-code"

	stateAnnotation, logAnnotation = "fission.io/version", "fission.io/log"
)

// These select the versions, and the Packages that hold their code.
var (
	All    = watch.Selector(FunctionLabel)
	Copies = watch.Selector(CopyLabel)
)

// The reasons of the Events on a Function that tell of a verdict, and of a request that cannot be met.
const (
	ServesEvent  = "VersionServes"
	FailedEvent  = "VersionFailed"
	RefusedEvent = "RollbackRefused"
	// DidNotLoadEvent has the end of the log of a pool pod that did not load a good version.
	DidNotLoadEvent = "FunctionDidNotLoad"
)

// Outcome is how far a version has come.
type Outcome string

const (
	// Building waits for its Package's build.
	Building Outcome = "building"
	// Untried is a function's first version until it has loaded. It serves, since there is nothing to protect, and so
	// neither an upgrade nor a restore starts a pod. The first call judges it, or a [Request] does.
	Untried Outcome = "untried"
	// Trying has its code and its Secrets, and is being loaded apart from callers.
	Trying Outcome = "trying"
	// Good has loaded. The newest such version serves.
	Good Outcome = "good"
	// Failed has a [Failure].
	Failed Outcome = "failed"
	// Superseded was overtaken by a later version before it had a verdict.
	Superseded Outcome = "superseded"
)

// Reason is why a version was made.
type Reason string

const (
	// Deployed follows a change of the Function or its Package.
	Deployed Reason = "deploy"
	// InputsChanged repeats the wanted version, because one of its Secrets or ConfigMaps has changed.
	InputsChanged Reason = "secrets"
	// EnvironmentChanged repeats the wanted version of a pool function, because its pool has another runtime.
	EnvironmentChanged Reason = "environment"
	// RolledBack repeats an earlier version on request. It holds until the Function or its Package changes.
	RolledBack Reason = "rollback"
	// Refreshed repeats, for changed Secrets, ConfigMaps or pools, the version that serves in the place of a failed one.
	Refreshed Reason = "refresh"
)

// Fault is the kind of a failure.
type Fault string

const (
	// BuildFailed has the end of the build's log.
	BuildFailed Fault = "build"
	// Missing says that the Package, the Environment, a Secret or a ConfigMap does not exist. It ends when that appears.
	Missing Fault = "missing"
	// DidNotLoad says that the code or the image was refused, crashed or took too long.
	DidNotLoad Fault = "load"
	// NoPod says that there was no pod to try it in, or no download. Such a version is tried again each minute.
	NoPod Fault = "pod"
)

// Failure is why a version failed.
type Failure struct {
	Fault Fault `json:"fault,omitempty"`
	// Cause is a clause for people, such as "Secret db does not exist".
	Cause string `json:"cause,omitempty"`
	// Log is the end of the build's or the pod's log. [Describe] leaves it out, so that no cache holds it.
	Log string `json:"-"`
}

// Version is one state of a function. It can be compared, and so be kept in a cache.
type Version struct {
	// Namespace, Name and ResourceVersion are those of its ControllerRevision.
	Namespace       string `json:"-"`
	Name            string `json:"-"`
	ResourceVersion string `json:"-"`
	// Function is the Function's UID.
	Function     types.UID `json:"-"`
	FunctionName string    `json:"function"`

	// Number counts from 1. Origin is the number of the version whose content this one repeats, or else its own.
	Number int64  `json:"number"`
	Origin int64  `json:"origin"`
	Reason Reason `json:"reason"`
	// Created is when it was noted, and Since when it got its outcome, in Unix seconds.
	Created int64   `json:"created"`
	Since   int64   `json:"since"`
	Outcome Outcome `json:"outcome"`
	// Failure stays while a failed version is tried again.
	Failure `json:"failure,omitzero"`

	// Deploy is the state of the user's objects that it answers. For a rollback that is the state which it overrides.
	Deploy Deploy `json:"deploy"`
	// Inputs sums up the data of its Secrets and ConfigMaps, and Runtime the Environment that it was judged in.
	Inputs  string `json:"inputs,omitempty"`
	Runtime string `json:"runtime,omitempty"`
	// Asked is the request that it answers, until that has been taken off the Function.
	Asked Request `json:"asked,omitempty"`
	// Generation is what the executor is told, and so what the version's pool pods are labelled with.
	Generation int64 `json:"generation"`

	Content `json:"content"`
}

// Content is what a version's pods are made from, but for the resources and the podspec, which [Load] reads.
type Content struct {
	Executor    fissionv1.ExecutorType `json:"executor"`
	Environment string                 `json:"environment,omitempty"`
	// Package names the copy. It is "" for a container function, and for a version that never got its code.
	// A first version whose copy was refused names the Function's own Package.
	Package    string            `json:"package,omitempty"`
	EntryPoint string            `json:"entryPoint,omitempty"`
	Sources    workloads.Sources `json:"sources,omitzero"`
}

// ContentOf returns a Function's content, without its code.
func ContentOf(function *fissionv1.Function) Content {
	spec := function.Spec
	var secrets, configMaps []string
	for _, secret := range spec.Secrets {
		secrets = append(secrets, secret.Name)
	}
	for _, configMap := range spec.ConfigMaps {
		configMaps = append(configMaps, configMap.Name)
	}
	content := Content{
		Executor: spec.InvokeStrategy.ExecutionStrategy.ExecutorType,
		Sources:  workloads.Sources{Secrets: strings.Join(secrets, " "), ConfigMaps: strings.Join(configMaps, " ")},
	}
	if content.Executor != fissionv1.ExecutorTypeContainer {
		content.Environment, content.EntryPoint = spec.Environment.Name, spec.Package.FunctionName
	}
	return content
}

// HasCode says whether pods can be made from the content.
func (c Content) HasCode() bool {
	return c.Package != "" || c.Executor == fissionv1.ExecutorTypeContainer
}

// Apply returns a copy of the live Function with the version's content, which is all that a pool pod needs. Every
// reference is to the Function's own namespace, whatever is stored.
func (v Version) Apply(live *fissionv1.Function) *fissionv1.Function {
	function := live.DeepCopy()
	function.Generation = v.Generation
	spec, namespace := &function.Spec, live.Namespace
	spec.InvokeStrategy.ExecutionStrategy.ExecutorType = v.Executor
	spec.Secrets, spec.ConfigMaps = nil, nil
	for name := range strings.FieldsSeq(v.Sources.Secrets) {
		spec.Secrets = append(spec.Secrets, fissionv1.SecretReference{Namespace: namespace, Name: name})
	}
	for name := range strings.FieldsSeq(v.Sources.ConfigMaps) {
		spec.ConfigMaps = append(spec.ConfigMaps, fissionv1.ConfigMapReference{Namespace: namespace, Name: name})
	}
	if v.Executor != fissionv1.ExecutorTypeContainer {
		spec.Environment = fissionv1.EnvironmentReference{Namespace: namespace, Name: v.Environment}
		spec.Package = fissionv1.FunctionPackageRef{PackageRef: fissionv1.PackageRef{Namespace: namespace, Name: v.Package}, FunctionName: v.EntryPoint}
	}
	return function
}

// Describe returns the namespace of a ControllerRevision, whole or as metadata, and its version. One that cannot be
// read belongs to no function.
func Describe(object client.Object) (string, Version) {
	var v Version
	if json.Unmarshal([]byte(object.GetAnnotations()[stateAnnotation]), &v) == nil {
		v.Function = types.UID(object.GetLabels()[FunctionLabel])
	}
	v.Namespace, v.Name, v.ResourceVersion = object.GetNamespace(), object.GetName(), object.GetResourceVersion()
	return v.Namespace, v
}

// Owner refers to the version's Function as the controller of an object.
func (v Version) Owner() metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: fissionv1.SchemeGroupVersion.String(), Kind: "Function", Name: v.FunctionName, UID: v.Function, Controller: new(true)}
}

func (v Version) String() string { return fmt.Sprintf("version %d of %s", v.Number, v.FunctionName) }
