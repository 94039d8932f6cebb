package nswatcher

import "example.com/fission-multitenant/internal/blueprint"

// MaxBlueprintBytes is the largest blueprint accepted: what a ConfigMap can hold.
const MaxBlueprintBytes = blueprint.MaxBytes

type (
	// Blueprint is everything that each tenant gets. The chart renders it.
	Blueprint = blueprint.Blueprint
	// BlueprintPart is the objects that serve one component.
	BlueprintPart = blueprint.Part
	// Profile is what the tenants with one value of the profile label get besides.
	Profile = blueprint.Profile
	// Object is a manifest of the blueprint. It has no namespace.
	Object = blueprint.Object
)

// ParseBlueprint reads and checks a blueprint. Unknown fields are errors.
func ParseBlueprint(data []byte) (*Blueprint, error) { return blueprint.Parse(data) }
