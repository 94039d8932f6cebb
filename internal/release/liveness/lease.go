package liveness

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const (
	// vacancy is how long a Lease may go without renewal. A working candidate takes it after 15 seconds.
	vacancy = 25 * time.Second
	// restartPause is a gap between probes that stands for a restart of the component. The probe's initial delay is longer.
	restartPause = 10 * time.Second
	readTimeout  = 2 * time.Second
)

// Election judges a component that competes for a Lease. One that has lost it, or has failed to start, neither exits
// nor competes again, and a deposed timer goes on firing beside its successor.
type Election struct {
	// Read asks the API server for the Lease.
	Read func(context.Context) (*coordinationv1.Lease, error)
	// Pod is this pod's host name, with which the identity of its component starts.
	Pod string

	mutex sync.Mutex
	// led is true once the component has been seen to hold the Lease. A fault stands until the component is restarted.
	led             bool
	fault           string
	version         string
	renewed, probed time.Time
}

// ServeHTTP answers 503 when the component has lost the Lease, or nobody renews it.
func (e *Election) ServeHTTP(response http.ResponseWriter, probe *http.Request) {
	ctx, cancel := context.WithTimeout(probe.Context(), readTimeout)
	defer cancel()
	lease, err := e.Read(ctx)

	e.mutex.Lock()
	defer e.mutex.Unlock()
	if time.Since(e.probed) > restartPause {
		e.led, e.fault, e.renewed = e.led && e.fault == "", "", time.Now()
	}
	e.probed = time.Now()
	switch {
	case err == nil:
		e.see(lease)
	// The component has the same account, so it can get no further with the Lease.
	case apierrors.IsNotFound(err), apierrors.IsForbidden(err):
	case e.fault == "":
		// A running timer keeps firing through an outage of the API server, and a restarted one would not.
		e.renewed = time.Now()
		fmt.Fprintln(response, "the API server is out of reach")
		return
	}
	if e.fault == "" && time.Since(e.renewed) > vacancy {
		e.fault = "nobody renews the Lease, so the component has stopped working"
	}
	if e.fault != "" {
		http.Error(response, e.fault, http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(response, "ok")
}

// see goes by this process's clock, because that of the holder's node may differ.
func (e *Election) see(lease *coordinationv1.Lease) {
	if lease.ResourceVersion != e.version {
		e.version, e.renewed = lease.ResourceVersion, time.Now()
	}
	switch holder := lease.Spec.HolderIdentity; {
	case holder == nil || *holder == "":
	case strings.HasPrefix(*holder, e.Pod+"_"):
		e.led = true
	case e.led:
		e.fault = "the component has lost its Lease to " + *holder
	}
}
