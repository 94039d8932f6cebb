package liveness_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/fission-multitenant/internal/release/liveness"
)

func TestTheLeaseSaysWhetherAComponentWorks(t *testing.T) {
	const own, other = "timer-1_a", "timer-10_b"
	// A phase lasts a minute, in which the kubelet probes every two seconds.
	type phase struct {
		holder  string
		stale   bool
		err     error
		restart bool
		// want is in the phase's last answer, and with atOnce in its first too.
		want   string
		atOnce bool
	}
	for name, phases := range map[string][]phase{
		"a standby takes over": {{holder: other, want: "ok"}, {holder: own, want: "ok"}},
		"a deposed leader": {
			{holder: own, want: "ok"}, {holder: other, want: "lost its Lease", atOnce: true}, {holder: other, restart: true, want: "ok", atOnce: true},
		},
		"a leader whose node stood still": {{holder: own, want: "ok"}, {holder: other, restart: true, want: "lost its Lease", atOnce: true}},
		"a failed start":                  {{err: apierrors.NewNotFound(schema.GroupResource{}, ""), want: "nobody renews"}},
		"an outage that ends the election": {
			{holder: own, want: "ok"}, {err: errors.New("refused"), want: "out of reach"},
			{holder: own, stale: true, want: "nobody renews"}, {holder: own, restart: true, want: "ok", atOnce: true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var (
					now      phase
					renewals int
				)
				election := &liveness.Election{Pod: "timer-1", Read: func(context.Context) (*coordinationv1.Lease, error) {
					if !now.stale && now.err == nil {
						renewals++
					}
					lease := &coordinationv1.Lease{Spec: coordinationv1.LeaseSpec{HolderIdentity: &now.holder}}
					lease.ResourceVersion = fmt.Sprint(renewals)
					return lease, now.err
				}}
				for _, now = range phases {
					if now.restart {
						time.Sleep(15 * time.Second)
					}
					for probe := range 30 {
						answer := httptest.NewRecorder()
						election.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/healthz", nil))
						if probe == 29 || probe == 0 && now.atOnce {
							assert.Contains(t, answer.Body.String(), now.want)
							assert.Equal(t, now.want == "ok" || now.want == "out of reach", answer.Code == http.StatusOK)
						}
						time.Sleep(2 * time.Second)
					}
				}
			})
		})
	}
}
