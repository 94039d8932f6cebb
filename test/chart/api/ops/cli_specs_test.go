package ops

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/routekeys"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/tenants"
	"example.com/fission-multitenant/test/harness/tool"
)

func (d desk) refuses(t *testing.T, line string, reasons ...string) {
	t.Helper()
	result := d.run(t, line)
	assert.Equal(t, 1, result.code, "%s\n%s%s", line, result.stdout, result.stderr)
	for _, reason := range reasons {
		assert.Contains(t, result.stderr, reason, line)
	}
}

// objects lists the tenant's objects with their resource versions.
func (d desk) objects(t *testing.T) string {
	return mustRun(t, "kubectl -n %s get environments,packages,functions,httptriggers --no-headers -o custom-columns=:.kind,:.metadata.name,:.metadata.resourceVersion", d.tenant)
}

func (d desk) write(t *testing.T, name, text string) {
	require.NoError(t, os.WriteFile(filepath.Join(d.folder, name), []byte(text), 0o600))
}

func TestOneSpecFolderServesEveryStage(t *testing.T) {
	d := newDesk(t)
	require.NoError(t, os.CopyFS(d.folder, os.DirFS(filepath.Join(tool.Root(), "examples", "orders"))))
	original, err := os.ReadFile(filepath.Join(d.folder, "specs", "orders.yaml"))
	require.NoError(t, err)
	change := func(t *testing.T, replacements ...string) {
		d.write(t, "specs/orders.yaml", strings.NewReplacer(replacements...).Replace(string(original)))
		t.Cleanup(func() { d.write(t, "specs/orders.yaml", string(original)) })
	}
	route := func(name, path string) string {
		return "\n---\n{apiVersion: fission.io/v1, kind: HTTPTrigger, metadata: {name: " + name + "}, spec: {relativeurl: " + path + ", methods: [POST, GET], functionref: {type: name, name: orders}}}"
	}
	unchanged := func(t *testing.T, reasons ...string) {
		before := d.objects(t)
		d.refuses(t, "spec apply --dry-run", reasons...)
		d.refuses(t, "spec apply --no-wait", append(reasons, "nothing was applied")...)
		assert.Equal(t, before, d.objects(t))
	}

	t.Run("a refused route stops the first apply", func(t *testing.T) {
		change(t, "  methods:", "  createingress: true\n  methods:")
		unchanged(t, "specs/orders.yaml:53: HTTPTrigger orders: ", "must be named "+d.tenant+"--orders")
	})
	t.Run("each stage gets its own namespace", func(t *testing.T) {
		production := d
		production.tenant, production.kubeconfig = rig.Namespace(t, tenants.Managed), rig.Kubeconfig
		mustRun(t, "kubectl wait --for=create fissiontenant/%s --timeout=%s", production.tenant, patience)
		for stage, at := range map[string]desk{"staging": d, "production": production} {
			mustRun(t, "kubectl -n %s apply -f examples/orders/stages/%s.yaml", at.tenant, stage)
			result := at.run(t, "spec apply --no-wait -n "+at.tenant)
			assert.Zero(t, result.code, result.stderr)
			assert.Contains(t, result.stdout, "\n  GET,POST /"+at.tenant+"/orders\n")
			assert.NotContains(t, result.stdout, "Git Tree")
		}
	})
	t.Run("a route's key is no drift", func(t *testing.T) {
		mustRun(t, "kubectl -n %s annotate httptrigger orders %s=%s", d.tenant, routekeys.Annotation, "ci=sha256:"+strings.Repeat("a", 64))
		assert.NotContains(t, d.run(t, "spec apply --dry-run").stdout, "HTTPTrigger would be updated")
	})
	t.Run("an unknown field", func(t *testing.T) {
		change(t, "  functionTimeout: 60", "  secret: [{name: db}]")
		const fault = `specs/orders.yaml:28: Function orders: unknown field "spec.secret"`
		d.refuses(t, "spec validate", fault)
		unchanged(t, fault)
	})
	t.Run("the CLI's own messages name the user's file", func(t *testing.T) {
		change(t, "archive://orders", "archive://other")
		d.refuses(t, "spec validate", " specs/orders.yaml:17: package 'orders' references unknown")
	})
	t.Run("two routes for the same calls", func(t *testing.T) {
		change(t, "MaxScale: 3", "MaxScale: 4")
		d.write(t, "specs/more.yaml", route("again", "/${NAMESPACE}/orders"))
		unchanged(t, "specs/more.yaml:3: HTTPTrigger again: the route orders has the same host, path and methods")
	})
	t.Run("more objects than the quota has room for", func(t *testing.T) {
		quota := access.Object(t, `{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: %s, name: few}, spec: {hard: {count/httptriggers.fission.io: 2}}}`, d.tenant)
		rig.Create(t, quota)
		defer rig.Delete(t, quota)
		mustRun(t, `kubectl -n %s patch quota few --subresource=status --type=merge -p '{"status": {"hard": {"%[2]s": 2}, "used": {"%[2]s": 1}}}'`, d.tenant, "count/httptriggers.fission.io")
		d.write(t, "specs/more.yaml", route("a", "/${NAMESPACE}/a")+route("b", "/${NAMESPACE}/b"))
		unchanged(t, "2 new httptriggers, but the quota few allows 2, and 1 exist")
	})
	t.Run("an object that the folder did not make", func(t *testing.T) {
		d.mustRun(t, "env create --name theirs --image one")
		d.write(t, "specs/more.yaml", "{apiVersion: fission.io/v1, kind: Environment, metadata: {name: theirs}, spec: {version: 3, runtime: {image: two}}}")
		unchanged(t, "--allowconflicts takes it over")
		d.mustRun(t, "spec apply --no-wait --allowconflicts")
	})
	t.Run("the code of versions is no orphan", func(t *testing.T) {
		rig.Create(t, access.Object(t, `{apiVersion: fission.io/v1, kind: Package, metadata: {namespace: %[1]s, name: version-a, labels: {%[2]s: "true"}},
			spec: {environment: {namespace: %[1]s, name: node}, deployment: {type: literal, literal: Y29kZQ==}}}`, d.tenant, versions.CopyLabel))
		d.mustRun(t, "package delete --orphan")
		d.mustRun(t, "spec apply --no-wait --allowconflicts --delete")
		assert.NotContains(t, d.run(t, "package list").stdout, "version-a")
		rig.Delete(t, &fv1.Package{ObjectMeta: tenants.Named(d.tenant, "version-a")})
	})
	t.Run("destroy after --force-namespace", func(t *testing.T) {
		change(t, "metadata:\n", "metadata:\n  namespace: elsewhere\n")
		unchanged(t, "give --force-namespace")
		d.mustRun(t, "spec apply --no-wait --force-namespace")
		d.refuses(t, "spec destroy", "give --force-namespace")
		d.mustRun(t, "spec destroy --force-namespace")
		assert.Empty(t, d.objects(t))
	})
}

func TestAFlagTakesEffectOrIsRefused(t *testing.T) {
	d := newDesk(t)
	d.write(t, "code.txt", "code")
	d.mustRun(t, "env create --name node --image one")
	before := d.objects(t)
	const function = "function create --name f --env node --code code.txt "
	for line, reason := range map[string]string{
		function + "--env-var A=b":                                       "--env-var cannot reach a pool function",
		function + "--maxmemory 512":                                     "--maxmemory has no effect on a pool function",
		function + "--executortype newdeploy --rpp 5":                    "--requestsperpod has an effect only on a pool function",
		function + "--executortype newdeploy --env-from-secret a:B":      "write NAME, NAME/KEY or NAME/KEY:VARIABLE",
		function + "--streamingprotocol sse":                             "has no effect without --streaming",
		function + "--method POST":                                       "has no effect without --url or --prefix",
		function + "--pkg other":                                         "--code has no effect beside --pkgname",
		function + "--spec --url /a":                                     "makes no route in a spec",
		function + "--wait-timeout 5":                                    "such as 90s or 5m",
		"package create --env node --code a --deploy b":                  "--deployarchive has no effect beside --code",
		"env create --name e --image one --version 2 --poolsize 5":       "whose pool always has 3 pods",
		"env create --name e --image one --buildcmd make":                "has no effect without --builder",
		"env create --name e --image one --runtime-env A":                "takes KEY=VALUE",
		"route create --function f --url /a --route-host a.test":         "has no effect without --route-provider",
		"route create --function f --url /a --ingresstls a":              "has no effect without --createingress",
		"mqt create --function f --topic a --mqtkind fission --secret a": "only with --mqtkind keda",
		"function log --name f --level error":                            "has no effect without --dbtype loki",
	} {
		d.refuses(t, line, reason)
	}
	assert.Equal(t, before, d.objects(t))

	const own = "--executortype newdeploy --env-var A=b --env-from-configmap settings"
	d.mustRun(t, function+"--no-wait "+own)
	d.mustRun(t, "spec init")
	d.mustRun(t, "function create --spec --name declared --env node --code code.txt "+own)
	d.mustRun(t, "spec apply --no-wait")
	for _, name := range []string{"f", "declared"} {
		var stored fv1.Function
		require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKey{Namespace: d.tenant, Name: name}, &stored))
		container := stored.Spec.PodSpec.Containers[0]
		assert.Equal(t, []string{name, "b", "settings"}, []string{container.Name, container.Env[0].Value, container.EnvFrom[0].ConfigMapRef.Name})
	}

	t.Run("the wait ends where no verdict can come", func(t *testing.T) {
		d.refuses(t, "function update --name f --entrypoint other --wait-timeout 1s", "f: the change is stored, but has no verdict: --wait-timeout is 1s")
		d.refuses(t, "package create --name source --env node --src code.txt", "its Environment node has no builder")
		d.mustRun(t, "package create --name ready --env node --code code.txt")
		mustRun(t, "kubectl label namespace %s fission.io/profile=paused", d.tenant)
		d.refuses(t, "function update --name f --entrypoint third", "the change is stored, but an administrator has paused "+d.tenant)
	})
	t.Run("help and completion know the added flags", func(t *testing.T) {
		assert.Regexp(t, `(?s)--executortype.*--env-var KEY=VALUE`, d.run(t, "function create --help").stdout)
		shell := "PATH=" + filepath.Dir(d.program) + ":$PATH KUBECONFIG=" + d.kubeconfig
		assert.Subset(t, offered(t, shell, "fission ''"), []string{"function", "spec"})
		assert.Equal(t, []string{"update", "update-container"}, offered(t, shell, "fission -n "+d.tenant+" function upd"))
		assert.Subset(t, offered(t, shell, "fission function update --en"), []string{"--entrypoint", "--env-var"})
		assert.Equal(t, []string{"declared", "f"}, offered(t, shell, "fission fn update --name ''"))
		assert.Equal(t, []string{"node"}, offered(t, shell, "fission fn create --env=n"))
		assert.Equal(t, []string{"declared", "f"}, offered(t, shell, "history ''"))
	})
}

func TestTheTenantCommandsSayWhichLabelToSet(t *testing.T) {
	d, plain := newDesk(t), rig.Namespace(t)
	set, remove := "kubectl label namespace "+plain+" --overwrite fission.io/managed=true", "kubectl label namespace "+d.tenant+" fission.io/managed-"
	d.refuses(t, "tenant enable -n "+plain, set)
	d.refuses(t, "tenant disable -n "+d.tenant, remove)
	assert.Contains(t, run(t, "%s tenant enable -n %s", d.program, plain).stderr, set)
	assert.Contains(t, run(t, "%s tenant disable -n %s", d.program, d.tenant).stderr, remove)
	rig.Delete(t, &fv1.FissionTenant{ObjectMeta: tenants.Named("", plain)})
}
