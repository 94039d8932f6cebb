package ops

import (
	"fmt"
	"regexp"
	"testing"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/internal/cli/doctor"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

var requestLine = regexp.MustCompile(`(?m)^apiserver_request_total\{.*resource="(packages|functions|resourcequotas|fissiontenants|secrets)".*verb="(GET|LIST)".*\} (\d+)$`)

// readsOfTenants counts the API server's reads of some kinds that every tenant has.
func readsOfTenants(t *testing.T) (total int) {
	for _, match := range requestLine.FindAllStringSubmatch(mustRun(t, "kubectl get --raw /metrics"), -1) {
		var count int
		_, err := fmt.Sscan(match[3], &count)
		require.NoError(t, err)
		total += count
	}
	return total
}

func TestDoctorGivesALineForEachTenant(t *testing.T) {
	leader := startLeader(t, withoutJanitors)
	healthy, codeless, keyless, failed := leader.tenant(t, smallProfile), leader.tenant(t), leader.tenant(t), leader.failedTenant(t)
	paused, plain := leader.tenant(t, nswatcher.ProfileLabel+"=paused"), rig.Namespace(t)
	rig.Create(t, live.NewFunction(codeless, "hello", fv1.ExecutorTypePoolmgr, "").Function, live.NewFunction(paused, "hello", fv1.ExecutorTypePoolmgr, "").Function)
	for range 20 {
		leader.tenant(t)
	}
	assert.Regexp(t, `BROKEN +paused +an administrator has paused.*\n +fix: +kubectl label namespace `+paused+` fission.io/profile-\n`, run(t, "nswatcher doctor %s", paused).stdout)
	assert.Regexp(t, `(?m)^\(release\) +(ok|warning) `, run(t, "nswatcher doctor --all").stdout)
	leader.stop(t)
	rig.Delete(t, &corev1.Secret{ObjectMeta: tenants.Named(keyless, "fission-internal-auth-keys")})

	before := readsOfTenants(t)
	result := run(t, "nswatcher doctor --all")
	assert.Less(t, readsOfTenants(t)-before, 20, "fewer reads than tenants")
	assert.Equal(t, 1, result.code)
	assert.Contains(t, result.stderr, "in trouble; for the fixes, run: nswatcher doctor ")
	for _, line := range []string{
		`NAME +STATE +LINK +CAUSE$`, `\(release\) +broken +watcher `, `default +ok `, healthy + ` +ok +- +-$`, paused + ` +paused +paused +an administrator has paused`,
		codeless + ` +broken +functions +Function hello needs the Environment "hello"`, keyless + ` +broken +keys +there is no Secret fission-internal-auth-keys`,
		failed + ` +broken +label +the label fission.io/profile names the profile "huge".* \(and \d+ more\)$`,
	} {
		assert.Regexp(t, "(?m)^"+line, result.stdout)
	}
	assert.NotContains(t, result.stdout, plain)

	overview := decode[doctor.Overview](t, []byte(run(t, "nswatcher doctor -A -o json").stdout))
	assert.Contains(t, overview.Tenants, doctor.Verdict{Namespace: healthy, State: doctor.OK})
	assert.Contains(t, run(t, "nswatcher doctor --all %s", healthy).stderr, "leave out either")
}
