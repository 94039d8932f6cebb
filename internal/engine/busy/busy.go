// Package busy is how each gateway tells the pools sidecar of the calls that are still running.
//
// The router reports a pod's use only when an answer begins, so the engine reaps the pod of a long call, a stream or a
// WebSocket as idle. The gateway knows such a call's function, but not its pod.
package busy

import "time"

const (
	// Path takes a POST of a JSON list of [Function] on the executor's port, signed as the router's questions are.
	Path = "/nswatcher/busy"
	// Interval is the time between a gateway's reports. It sends none while it has no call that old.
	Interval = 2 * time.Second
)

// Function has at least one call that has been running for an [Interval] or more.
type Function struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Seconds is the age of its oldest call.
	Seconds int `json:"seconds"`
}
