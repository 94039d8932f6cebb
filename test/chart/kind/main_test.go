//go:build e2e

// Package kind tests the chart with real pods. Run it with `make e2e`.
package kind

import (
	"fmt"
	"os"
	"testing"

	"example.com/fission-multitenant/test/harness/kindcluster"
)

// cluster has the shared release installed. A test that changes the release restores it, and never runs in parallel.
var cluster *kindcluster.Cluster

func TestMain(m *testing.M) {
	var err error
	cluster, err = kindcluster.Connect()
	if order, floods := os.LookupEnv(floodVariable); floods && err == nil {
		if err = runFlood(order); err == nil {
			return
		}
	} else if err == nil {
		fmt.Println("==> Installing the shared release (about a minute)")
		// terratest wants a test to report to, though the calls made here only return errors.
		err = cluster.EnsureShared(&testing.T{})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(m.Run())
}
