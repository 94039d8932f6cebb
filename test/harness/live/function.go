package live

import (
	"net/http"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The images that `ci/cluster up` loads. Both hold BusyBox and run as user 65532.
const (
	// RuntimeImage runs a function's code as a shell script, and answers with what it prints.
	RuntimeImage = "localhost/fission-test-runtime:1"
	// BuilderImage has a command, build, that copies the source and turns @BUILT@ into "built".
	BuilderImage = "localhost/fission-test-builder:1"
)

// BrokerImage holds ci/broker, and nothing else.
const BrokerImage = "localhost/fission-test-broker:1"

// Function is a shell function with all that it needs. Every object has the function's name, and may be edited
// before it is created.
type Function struct {
	// Environment and Package are nil for a container function.
	Environment *fissionv1.Environment
	Package     *fissionv1.Package
	Function    *fissionv1.Function
	Trigger     *fissionv1.HTTPTrigger
}

// NewFunction describes a function that runs a script and answers at /namespace/name.
func NewFunction(namespace, name string, executor fissionv1.ExecutorType, script string) *Function {
	meta := metav1.ObjectMeta{Namespace: namespace, Name: name}
	f := &Function{
		Function: &fissionv1.Function{ObjectMeta: meta, Spec: fissionv1.FunctionSpec{
			FunctionTimeout: 60,
			InvokeStrategy: fissionv1.InvokeStrategy{
				StrategyType:      fissionv1.StrategyTypeExecution,
				ExecutionStrategy: fissionv1.ExecutionStrategy{ExecutorType: executor, SpecializationTimeout: 120},
			},
		}},
		Trigger: &fissionv1.HTTPTrigger{ObjectMeta: meta, Spec: fissionv1.HTTPTriggerSpec{
			RelativeURL:       "/" + namespace + "/" + name,
			Methods:           []string{http.MethodGet},
			FunctionReference: fissionv1.FunctionReference{Type: fissionv1.FunctionReferenceTypeFunctionName, Name: name},
		}},
	}
	spec := &f.Function.Spec
	if executor != fissionv1.ExecutorTypePoolmgr {
		spec.InvokeStrategy.ExecutionStrategy.MinScale = 1
		spec.InvokeStrategy.ExecutionStrategy.MaxScale = 1
	}
	if executor == fissionv1.ExecutorTypeContainer {
		spec.PodSpec = &corev1.PodSpec{
			TerminationGracePeriodSeconds: new(int64(1)),
			Containers: []corev1.Container{{
				Name:  name,
				Image: RuntimeImage,
				Args:  []string{"--script", script},
				Ports: []corev1.ContainerPort{{Name: "http-env", ContainerPort: 8888}},
			}},
		}
		return f
	}

	spec.Environment = fissionv1.EnvironmentReference{Namespace: namespace, Name: name}
	spec.Package.PackageRef = fissionv1.PackageRef{Namespace: namespace, Name: name}
	f.Environment = &fissionv1.Environment{ObjectMeta: meta, Spec: fissionv1.EnvironmentSpec{
		Version:                3,
		Runtime:                fissionv1.Runtime{Image: RuntimeImage},
		TerminationGracePeriod: 1,
	}}
	if executor == fissionv1.ExecutorTypePoolmgr {
		f.Environment.Spec.Poolsize = 1
	}
	f.Package = &fissionv1.Package{ObjectMeta: meta, Spec: fissionv1.PackageSpec{
		Environment: spec.Environment,
		Deployment:  fissionv1.Archive{Type: fissionv1.ArchiveTypeLiteral, Literal: []byte(script)},
	}}
	return f
}

// Path is where the router serves the function.
func (f *Function) Path() string { return f.Trigger.Spec.RelativeURL }

// Objects returns the objects that are not nil, in the order to create them.
func (f *Function) Objects() []client.Object {
	var objects []client.Object
	if f.Environment != nil {
		objects = append(objects, f.Environment)
	}
	if f.Package != nil {
		objects = append(objects, f.Package)
	}
	objects = append(objects, f.Function)
	if f.Trigger != nil {
		objects = append(objects, f.Trigger)
	}
	return objects
}
