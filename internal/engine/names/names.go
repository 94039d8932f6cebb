// Package names has the labels and names by which the watcher's jobs know their objects. Users and the chart rely on them.
package names

import "example.com/fission-multitenant/internal/kube/kinds"

// The labels of a namespace.
const (
	ManagedLabel = "fission.io/managed"
	EnabledLabel = "fission.io/enabled"
	ProfileLabel = "fission.io/profile"
	ServedLabel  = "fission.io/served"
	// DefaultProfileLabel notes the default profile that a tenant follows, so that it does not lapse by leaving the values.
	DefaultProfileLabel = "fission.io/default-profile"
	// PausedFromLabel notes the profile that a paused tenant had, and gets back.
	PausedFromLabel = "fission.io/paused-from"
)

// PausedProfile is the built-in value of [ProfileLabel] that stops a tenant without offboarding it.
const PausedProfile = "paused"

const (
	// DefaultQuota is the ResourceQuota that every tenant has. Its annotation [ProfileLabel] has the tenant's last profile.
	DefaultQuota = "fission-default"
	// RoomAnnotation holds, on that quota, the numbers that are this tenant's own, as in "pods=2000,count/secrets=9000".
	RoomAnnotation = "fission.io/room"
)

const (
	// OwnerLabel has the value [Owner] on every object that the watcher makes.
	OwnerLabel = "app.kubernetes.io/managed-by"
	// Owner is also the watcher's field manager, and the name of its RoleBinding in each tenant.
	Owner = kinds.FieldManager
	// OffboardingLabel is on a FissionTenant that is there only so that the engine hears of an offboarding.
	OffboardingLabel = "fission.io/offboarding"
	// SuspendedAnnotation holds, on a namespace, the ledger of its stopped workloads when no ConfigMap there could.
	SuspendedAnnotation = "fission.io/suspended"
	// AsleepAnnotation holds, on a pool's or a builder's Deployment, the number of pods that it wakes to.
	AsleepAnnotation = "fission.io/asleep"
	// StayAnnotation is "true" on every object that the watcher makes in a namespace, so that the Hierarchical Namespace
	// Controller does not copy one tenant's rights and keys into its children.
	StayAnnotation = "propagate.hnc.x-k8s.io/none"
	// KeyIDAnnotation identifies the keys that the watcher wrote, which tells a new master key from an edit.
	KeyIDAnnotation = "fission.io/key-id"
	// KeysChangedAnnotation holds the time of the last rotation.
	KeysChangedAnnotation = "fission.io/keys-changed-at"
	// PullSecretsAnnotation lists, on a tenant's accounts, the pull secrets that the watcher copied there. Once a name
	// has left every profile the watcher may no longer read Secrets of that name, so only this list finds the copy.
	PullSecretsAnnotation = "fission.io/copied-pull-secrets"
)
