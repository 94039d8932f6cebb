package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/sidecar"
)

// Function is what is kept of a Function.
type Function struct {
	// Labels has the user's own.
	Labels, Environment, Package string
	workloads.Sources
	// Deploy is its [versions.SpecOf], and Request what a user has asked of its versions.
	Deploy  string
	Request versions.Request
	// IdleTime is how long a pod may be unused, and Timeout how long a call may take.
	IdleTime, Timeout time.Duration
	// RetainPods is how many of its pool pods stay however idle they are.
	RetainPods int
	// These come from its strategy. LoadTime is how long the executor waits for a pod to load it.
	Executor           fissionv1.ExecutorType
	MinScale, MaxScale int32
	LoadTime           time.Duration
}

// These are the engine's defaults.
const defaultIdleTime, defaultTimeout = 2 * time.Minute, time.Minute

func describeFunction(object client.Object) (string, Function) {
	whole := object.(*fissionv1.Function)
	spec, content := whole.Spec, versions.ContentOf(whole)
	described := Function{
		Labels: workloads.UsersLabels(whole.Labels), Environment: content.Environment, Package: versions.PackageOf(whole), Sources: content.Sources,
		Deploy: versions.SpecOf(whole), Request: versions.Request(fmt.Sprintf("%.64s", whole.Annotations[versions.RequestAnnotation])),
		IdleTime: defaultIdleTime, Timeout: cmp.Or(time.Duration(spec.FunctionTimeout)*time.Second, defaultTimeout), RetainPods: spec.RetainPods,
	}
	strategy := spec.InvokeStrategy.ExecutionStrategy
	described.Executor, described.MinScale, described.MaxScale = strategy.ExecutorType, int32(strategy.MinScale), int32(strategy.MaxScale)
	described.LoadTime = time.Duration(max(strategy.SpecializationTimeout, fissionv1.DefaultSpecializationTimeOut)) * time.Second
	if spec.IdleTimeout != nil {
		described.IdleTime = time.Duration(*spec.IdleTimeout) * time.Second
	}
	return whole.Namespace, described
}

// Package is what is kept of a Package.
type Package struct {
	// AwaitedBuilder is the Environment that has yet to build it, or "".
	AwaitedBuilder string
	Code           versions.Code
	// Copy is true if it holds the code of versions, and Fetchable if its status lets the fetcher take its code.
	Copy, Fetchable bool
}

// Unbuilt has the statuses of a Package that needs its builder.
var Unbuilt = []fissionv1.BuildStatus{fissionv1.BuildStatusPending, fissionv1.BuildStatusRunning}

func describePackage(object client.Object) (string, Package) {
	pkg := object.(*fissionv1.Package)
	status := pkg.Status.BuildStatus
	described := Package{
		Code: versions.CodeOf(pkg), Copy: pkg.Labels[versions.CopyLabel] != "",
		Fetchable: status == fissionv1.BuildStatusNone || status == fissionv1.BuildStatusSucceeded,
	}
	if slices.Contains(Unbuilt, status) {
		described.AwaitedBuilder = pkg.Spec.Environment.Name
	}
	return pkg.Namespace, described
}

// Environment is what is kept of an Environment.
type Environment struct {
	// Runtime sums up what its functions' pods are made from, and Pool what its pools are.
	Runtime, Pool, Labels, Image string
	// Created is in Unix seconds.
	Created int64
	// Shared is true if all its functions run in its pool's one pod, which never leaves the pool.
	Shared bool
}

// DescribeEnvironment returns an Environment's namespace, and what is kept of it.
func DescribeEnvironment(object client.Object) (string, Environment) {
	whole := object.(*fissionv1.Environment)
	spec := whole.Spec
	runtime := sidecar.Digest(object.GetUID(), spec.Version, spec.Runtime, spec.Resources, spec.TerminationGracePeriod, spec.ImagePullSecret, spec.KeepArchive)
	return object.GetNamespace(), Environment{
		Runtime: runtime, Pool: sidecar.Digest(runtime, spec.Poolsize), Labels: workloads.UsersLabels(object.GetLabels()), Image: RuntimeOf(whole).Image,
		Created: object.GetCreationTimestamp().Unix(), Shared: spec.AllowedFunctionsPerContainer == fissionv1.AllowedFunctionsPerContainerInfinite,
	}
}

// RuntimeOf lays runtime.container, and then its namesake in runtime.podspec, over an Environment's image and resources.
func RuntimeOf(from *fissionv1.Environment) corev1.Container {
	runtime := corev1.Container{Name: from.Name, Image: from.Spec.Runtime.Image}
	layers := []corev1.Container{{Resources: from.Spec.Resources}}
	if own := from.Spec.Runtime.Container; own != nil {
		runtime.Name, layers = cmp.Or(own.Name, from.Name), append(layers, *own)
	}
	if own := from.Spec.Runtime.PodSpec; own != nil {
		layers = append(layers, slices.DeleteFunc(slices.Clone(own.Containers), func(other corev1.Container) bool { return other.Name != runtime.Name })...)
	}
	runtime.Resources = corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	for _, layer := range layers {
		runtime.Image = cmp.Or(layer.Image, runtime.Image)
		runtime.Env, runtime.EnvFrom = append(runtime.Env, layer.Env...), append(runtime.EnvFrom, layer.EnvFrom...)
		runtime.Command, runtime.Args = append(runtime.Command, layer.Command...), append(runtime.Args, layer.Args...)
		maps.Copy(runtime.Resources.Requests, layer.Resources.Requests)
		maps.Copy(runtime.Resources.Limits, layer.Resources.Limits)
	}
	return runtime
}
