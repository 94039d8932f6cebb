package faults

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/proxy"
	"example.com/fission-multitenant/test/harness/tenants"
)

// stallAfter lets some writes through. It performs the last of them without answering, closes the channel, and
// holds all later ones until the client is gone.
func stallAfter(writes int) (proxy.Fault, <-chan struct{}) {
	var seen atomic.Int32
	stalled := make(chan struct{})
	return func(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
		if !proxy.IsWrite(request) {
			forward.ServeHTTP(writer, request)
			return
		}
		switch count := int(seen.Add(1)); {
		case count < writes:
			forward.ServeHTTP(writer, request)
			return
		case count == writes:
			forward.ServeHTTP(httptest.NewRecorder(), request)
			close(stalled)
		}
		<-request.Context().Done()
	}, stalled
}

func awaitStall(t *testing.T, stalled <-chan struct{}) {
	t.Helper()
	select {
	case <-stalled:
	case <-time.After(await.Patience):
		t.Fatal("the watcher made fewer writes than its work needs")
	}
}

func TestWatcherKilledAtRandomPoints(t *testing.T) {
	w := newWorld(t, 8)
	through := proxy.Start(t, rig.ControlPlane)
	for round := range 12 {
		// Each round has a new tenant, which alone takes more writes than are let through.
		w.flip(3)
		w.names = append(w.names, fmt.Sprint(w.names[0], "-", round))
		w.create(w.names[len(w.names)-1])
		w.want(w.names[len(w.names)-1], true)

		fault, stalled := stallAfter(1 + w.random.IntN(14))
		through.SetFault(fault)
		watcher := rig.Watch(t, controlplane.WatcherOptions{Server: through.URL, NoWait: true})
		awaitStall(t, stalled)
		watcher.Kill()
		if round%4 == 3 {
			watcher = rig.Watch(t, controlplane.WatcherOptions{})
			w.verify(watcher)
			watcher.Kill()
		}
	}
}

func TestLeaderKilledWithAReplicaWaiting(t *testing.T) {
	w := newWorld(t, 10)
	flags := []string{"--leader-elect=true", "--lease-duration=10s"}
	toLeader, toStandby := proxy.Start(t, rig.ControlPlane), proxy.Start(t, rig.ControlPlane)
	leader := rig.Watch(t, controlplane.WatcherOptions{Server: toLeader.URL, Flags: flags})
	tenants.AwaitSettled(t, leader)
	standby := rig.Watch(t, controlplane.WatcherOptions{Server: toStandby.URL, Flags: flags})
	w.flip(5)
	w.verify(leader)

	fault, stalled := stallAfter(10 + w.random.IntN(20))
	toLeader.SetFault(fault)
	w.flip(10)
	awaitStall(t, stalled)
	assert.Empty(t, toStandby.Writes(), "only the leader may write")
	leader.Kill()
	w.verify(standby)
}

func TestAPIServerRestarted(t *testing.T) {
	w := newWorld(t, 20)
	watcher := rig.Watch(t, controlplane.WatcherOptions{})
	w.flip(10)
	w.verify(watcher)

	w.flip(20)
	require.NoError(t, rig.StopAPIServer())
	require.NoError(t, rig.StartAPIServer())
	require.NoError(t, rig.AwaitPolicies(t.Context()))
	w.flip(5)
	w.verify(watcher)
}
