// Package rbac_test asks a real API server what each of the chart's accounts may do.
package rbac_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/fission-multitenant/test/harness/access"
)

const (
	standard = `multitenant: {enabled: true}`
	// features turns on every account, and no value that is documented to widen one to the whole cluster.
	features = `
multitenant: {enabled: true, purge: true, profiles: {private: {imagePullSecrets: [registry]}}}
executor: {leaderElection: {enabled: true}}
canaryDeployment: {enabled: true}
gatewayAPI: {enabled: true}
influxdb: {enabled: true}
kafka: {enabled: true}
mcp: {enabled: true, allowInsecure: true}
`
)

var cluster access.Cluster

func TestMain(m *testing.M) {
	os.Exit(cluster.Main(m, standard))
}

// holds waits until the user has each right in the first namespace, and checks that it has none in the others.
// An empty namespace is the whole cluster.
func holds(t *testing.T, user string, rights []string, namespace string, others ...string) {
	t.Helper()
	for _, right := range rights {
		cluster.AwaitRight(t, user, right, namespace)
	}
	lacks(t, user, rights, others...)
}

func lacks(t *testing.T, user string, rights []string, namespaces ...string) {
	t.Helper()
	for _, right := range rights {
		for _, namespace := range namespaces {
			assert.False(t, cluster.Can(t, user, right, namespace), "%s may %s in %q", user, right, namespace)
		}
	}
}
