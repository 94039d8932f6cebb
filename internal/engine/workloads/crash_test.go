package workloads

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestOnlyTheEndOfARuntimeWithCodeIsFatal(t *testing.T) {
	const (
		specialized = `labels: {executorType: poolmgr, managed: "false", environmentName: node}`
		waiting     = `labels: {executorType: poolmgr, managed: "true", environmentName: node}`
		restarted   = `restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 3}}`
		exited      = "container node exited with status 3"
	)
	for name, c := range map[string]struct {
		metadata, status string
		want             Crash
	}{
		"sound":                   {specialized, `name: node, state: {running: {}}`, Crash{}},
		"restarted":               {specialized, "name: node, " + restarted, Crash{Count: 1, Cause: exited, Fatal: true}},
		"not yet restarted":       {specialized, `name: node, state: {terminated: {reason: OOMKilled}}`, Crash{Count: 1, Cause: "container node ran out of memory (OOMKilled) at its limit of 64Mi", Fatal: true}},
		"killed with no reason":   {specialized, `name: node, state: {terminated: {reason: Error, exitCode: 137}}`, Crash{Count: 1, Cause: "container node ran out of memory (OOMKilled) at its limit of 64Mi", Fatal: true}},
		"killed for its deletion": {specialized + `, deletionTimestamp: "2027-01-01T00:00:00Z"`, `name: node, state: {terminated: {reason: Error, exitCode: 137}}`, Crash{Count: 1, Cause: "container node exited with status 137", Fatal: true}},
		"in back-off":             {specialized, `name: node, restartCount: 1, state: {waiting: {}}, lastState: {terminated: {exitCode: 3}}`, Crash{Count: 2, Cause: exited, Fatal: true}},
		"with no last state":      {specialized, `name: node, restartCount: 1, state: {running: {}}`, Crash{Count: 1, Cause: "container node was restarted", Fatal: true}},
		"while it waited":         {specialized + `, annotations: {fission.io/ends-in-pool: "1"}`, "name: node, " + restarted, Crash{}},
		"waiting":                 {waiting, "name: node, " + restarted, Crash{Count: 1, Cause: exited}},
		"shared":                  {waiting + ", annotations: {svcHost: a}", "name: node, " + restarted, Crash{Count: 1, Cause: exited, Fatal: true}},
		"a user's sidecar":        {specialized, "name: proxy, " + restarted, Crash{}},
		"a pool's fetcher":        {specialized, "name: fetcher, " + restarted, Crash{}},
		"a loading fetcher":       {`labels: {executorType: newdeploy}`, "name: fetcher, " + restarted, Crash{Count: 1, Cause: "container fetcher exited with status 3", Fatal: true}},
		"a container in back-off": {`labels: {executorType: container}`, `name: node, restartCount: 1, state: {terminated: {exitCode: 3}}`, Crash{Count: 2, Cause: exited, Fatal: true}},
		"a container":             {`labels: {executorType: container}`, "name: node, " + restarted, Crash{Count: 1, Cause: exited}},
	} {
		var pod corev1.Pod
		require.NoError(t, yaml.UnmarshalStrict(fmt.Appendf(nil, `{metadata: {%s}, status: {containerStatuses: [{%s}]},
			spec: {containers: [{name: node, resources: {limits: {memory: 64Mi}}}, {name: fetcher}, {name: proxy}]}}`, c.metadata, c.status), &pod))
		if status := pod.Status.ContainerStatuses[0]; c.want.Count > 0 && name != "with no last state" {
			c.want.Container, c.want.Restarted = status.Name, strings.Contains(c.status, restarted)
		}
		assert.Equal(t, c.want, CrashOf(&pod), name)
	}
}
