package main

import (
	"reflect"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

type switchedPodSecurityContext struct {
	corev1.PodSecurityContext `json:",inline"`
	Enabled                   bool `json:"enabled"`
}

type profile struct {
	Limits           profileLimits                          `json:"limits"`
	ResourceQuota    corev1.ResourceQuotaSpec               `json:"resourceQuota"`
	LimitRange       corev1.LimitRangeSpec                  `json:"limitRange"`
	PodSecurity      string                                 `json:"podSecurity"`
	ImagePullSecrets []secretName                           `json:"imagePullSecrets"`
	SleepAfter       duration                               `json:"sleepAfter"`
	Harden           bool                                   `json:"harden"`
	RuntimeClassName string                                 `json:"runtimeClassName"`
	Egress           []networkingv1.NetworkPolicyEgressRule `json:"egress"`
}

// profileLimits has the keys of multitenant.limits.
type profileLimits struct {
	CallsInFlight  positive `json:"callsInFlight"`
	BytesInFlight  size     `json:"bytesInFlight"`
	WaitingCalls   positive `json:"waitingCalls"`
	CallsPerSecond count    `json:"callsPerSecond"`
	StoredBytes    size     `json:"storedBytes"`
	BuildTime      duration `json:"buildTime"`
}

// count is a whole number, positive is one above zero, and size is a number of bytes such as 128Mi.
type (
	count    struct{}
	positive struct{}
	size     struct{}
)

// duration is written as in Go, such as 1h30m.
type duration struct{}

// secretName is written as a name, or as {name: NAME}.
type secretName struct{}

// structures are the types whose schema follows from a Go type, so that a misspelt key inside them is refused too.
var structures = map[string]reflect.Type{
	"DeploymentStrategy":         reflect.TypeFor[appsv1.DeploymentStrategy](),
	"LocalObjectReference":       reflect.TypeFor[corev1.LocalObjectReference](),
	"PodSpec":                    reflect.TypeFor[corev1.PodSpec](),
	"Profiles":                   reflect.TypeFor[map[string]profile](),
	"ResourceRequirements":       reflect.TypeFor[corev1.ResourceRequirements](),
	"SecurityContext":            reflect.TypeFor[corev1.SecurityContext](),
	"SwitchedPodSecurityContext": reflect.TypeFor[switchedPodSecurityContext](),
	"Toleration":                 reflect.TypeFor[corev1.Toleration](),
}

// writtenAs holds the structs that are not written as objects of their fields.
var writtenAs = map[reflect.Type]schema{
	reflect.TypeFor[resource.Quantity]():  scalars["Quantity"],
	reflect.TypeFor[intstr.IntOrString](): scalars["IntOrString"],
	reflect.TypeFor[duration]():           scalars["Duration"],
	reflect.TypeFor[count]():              scalars["integer"],
	reflect.TypeFor[positive]():           scalars["PositiveInteger"],
	reflect.TypeFor[size]():               scalars["Bytes"],
	reflect.TypeFor[metav1.ObjectMeta]():  {Type: []string{"object"}},
	reflect.TypeFor[secretName](): {
		Type:                 []string{"string", "integer", "object"},
		Properties:           map[string]*schema{"name": {Type: []string{"string", "integer"}}},
		AdditionalProperties: false,
	},
}

// narrowed holds the fields of a profile that take less than their Go type. The API server would refuse the rest
// only when the watcher writes it into a tenant, which would then be without that guardrail.
var narrowed = map[string]schema{
	"IPBlock.cidr":                      cidr,
	"IPBlock.except":                    {Type: []string{"array"}, Items: &cidr},
	"LabelSelectorRequirement.operator": {Type: []string{"string"}, Enum: []any{"In", "NotIn", "Exists", "DoesNotExist"}},
	"LimitRangeItem.type":               {Type: []string{"string"}, Pattern: `^(Container|Pod|PersistentVolumeClaim|.+/.+)$`},
	"NetworkPolicyPort.endPort":         {Type: []string{"integer"}, Minimum: new(1), Maximum: new(65535)},
	// Text is the name of a port, and so has a letter.
	"NetworkPolicyPort.port":     {Type: []string{"integer", "string"}, Pattern: `^([0-9]+-?)*[a-z](-?[a-z0-9])*$`, MaxLength: new(15), Minimum: new(1), Maximum: new(65535)},
	"NetworkPolicyPort.protocol": {Type: []string{"string"}, Enum: []any{"TCP", "UDP", "SCTP"}},
	"profile.runtimeClassName":   {Type: []string{"string"}, MaxLength: new(253)},
}

var cidr = schema{
	Type:    []string{"string"},
	Pattern: `^(((25[0-5]|(2[0-4]|1[0-9]|[1-9])?[0-9])\.){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9])?[0-9])/(3[0-2]|[12]?[0-9])|[0-9A-Fa-f]*:[0-9A-Fa-f:.]+/(12[0-8]|(1[01]|[1-9])?[0-9]))$`,
}

// requiredFields are those without which the API server refuses a profile's object.
var requiredFields = map[string][]string{"IPBlock": {"cidr"}, "LabelSelectorRequirement": {"key", "operator"}, "LimitRangeItem": {"type"}}

// definitions holds the schema of each struct once, by its name.
type definitions map[string]*schema

func (d definitions) of(goType reflect.Type) *schema {
	if special, found := writtenAs[goType]; found {
		return &special
	}
	switch goType.Kind() {
	case reflect.Pointer:
		return d.of(goType.Elem())
	case reflect.Slice:
		return &schema{Type: []string{"array"}, Items: d.of(goType.Elem())}
	case reflect.Map:
		return &schema{Type: []string{"object"}, AdditionalProperties: d.of(goType.Elem()).orNull()}
	case reflect.Struct:
		if d[goType.Name()] == nil {
			d[goType.Name()] = closedObject().orNull()
			d[goType.Name()].Required = requiredFields[goType.Name()]
			d.addFields(d[goType.Name()], goType)
		}
		return &schema{Reference: "#/definitions/" + goType.Name()}
	case reflect.Bool:
		return &schema{Type: []string{"boolean"}}
	case reflect.String:
		return &schema{Type: []string{"string"}}
	default:
		return &schema{Type: []string{"integer"}}
	}
}

func (d definitions) addFields(object *schema, goType reflect.Type) {
	for field := range goType.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" {
			d.addFields(object, field.Type)
		} else if special, found := narrowed[goType.Name()+"."+name]; found {
			object.Properties[name] = special.orNull()
		} else {
			object.Properties[name] = d.of(field.Type).orNull()
		}
	}
}
