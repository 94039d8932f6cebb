//go:build e2e

package kind

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/tool"
)

// manualPage is a page under docs/ whose shell blocks run in order, in one shell. A comment on the line above a block says
// <!-- not run: REASON -->, <!-- fails --> or <!-- prints: TEXT -->.
type manualPage struct {
	path string
	// tenant takes the place of the word shop, so that pages can run side by side.
	tenant string
	// fresh pages make their tenant themselves. The others find it with the tutorial's Environment, function and route.
	fresh bool
	// developer pages run with the role edit alone. Those with stages have it in shop-staging too.
	developer, stages bool
	// alone is for a page that changes the release.
	alone bool
}

var manualPages = []manualPage{
	{path: "tutorial/first-function.md", tenant: "shop-first", fresh: true},
	{path: "guides/developers/deploy.md", tenant: "shop-deploy", developer: true, stages: true},
	{path: "guides/developers/configure.md", tenant: "shop-configure", developer: true},
	{path: "guides/developers/routes.md", tenant: "shop-routes", developer: true},
	{path: "guides/administrators/add-a-team.md", tenant: "shop-team", fresh: true},
	{path: "guides/administrators/profiles.md", tenant: "shop-profiles", alone: true},
}

var (
	shellBlock    = regexp.MustCompile("(?ms)^(?:<!-- ([^\n]*) -->\n)?```sh\n(.*?)^```")
	exampleTenant = regexp.MustCompile(`\bshop\b`)
)

const (
	// manualShell is what install-clis.md sets up, and an address for the router.
	manualShell = `shopt -s expand_aliases
alias fission='nswatcher fission'
kubectl --kubeconfig "$ADMINISTRATOR" port-forward --namespace fission service/router "${ROUTER_URL##*:}:80" >/dev/null &
curl --silent --output /dev/null --retry 60 --retry-delay 1 --retry-all-errors "$ROUTER_URL"
set -x
`
	manualStart = `fission environment create -n shop --name node --image ghcr.io/fission/node-env --poolsize 1
fission function create -n shop --name hello --env node --code examples/hello.js
fission route create -n shop --name hello --function hello --url /shop/hello
`
)

// followTheManual runs the pages against the release that the README's lines have installed.
func followTheManual(t *testing.T, readme string) {
	// One deletion has all pods wait out their grace periods together.
	leaving := []string{"delete", "namespaces", "--ignore-not-found", "shop"}
	for _, page := range manualPages {
		leaving = append(leaving, page.tenant, page.tenant+"-staging")
	}
	t.Cleanup(func() { cluster.Kubectl(t, "", leaving...) })
	for _, alone := range []bool{false, true} {
		t.Run("the manual", func(t *testing.T) {
			for index, page := range manualPages {
				if page.alone != alone {
					continue
				}
				t.Run(filepath.Base(page.path), func(t *testing.T) {
					if !alone {
						t.Parallel()
					}
					page.follow(t, readme, 8900+index)
				})
			}
		})
	}
}

func (p manualPage) follow(t *testing.T, readme string, port int) {
	text, err := os.ReadFile(filepath.Join(tool.Root(), "docs", p.path))
	require.NoError(t, err)
	lines, prints := scriptOf(t, exampleTenant.ReplaceAllString(string(text), p.tenant), readme)
	if !p.fresh {
		lines = exampleTenant.ReplaceAllString(manualStart, p.tenant) + lines
	}
	w := p.prepare(t)
	require.NoError(t, os.CopyFS(filepath.Join(w.folder, "examples"), os.DirFS(filepath.Join(tool.Root(), "examples"))))
	require.NoError(t, os.Symlink(filepath.Join(tool.Root(), "charts"), filepath.Join(w.folder, "charts")))
	path := strings.Join([]string{w.path, filepath.Join(tool.Root(), "bin"), os.Getenv("PATH")}, string(os.PathListSeparator))
	output := runLines(t, w.folder, manualShell+lines,
		"PATH="+path, "KUBECONFIG="+w.kubeconfig, "ADMINISTRATOR="+cluster.Kubeconfig, fmt.Sprint("ROUTER_URL=http://localhost:", port))
	// The shell's trace repeats the commands, which may hold the very text.
	output = regexp.MustCompile(`(?m)^\++ .*$`).ReplaceAllString(output, "")
	for _, want := range prints {
		assert.Contains(t, output, want)
	}
}

// scriptOf returns a page's commands, and what they must print. It leaves out the install, if the README has the same lines.
func scriptOf(t *testing.T, page, readme string) (script string, prints []string) {
	for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
		lines := ""
		for line := range strings.Lines(block[2]) {
			if installs := strings.HasPrefix(line, "make image ") || strings.HasPrefix(line, "helm install "); !installs {
				lines += line
			} else if !strings.HasPrefix(block[1], "not run: ") {
				assert.Contains(t, readme, line)
			}
		}
		switch note, detail, _ := strings.Cut(block[1], ": "); note {
		case "not run":
		case "fails":
			script += "if {\n" + lines + "}; then echo 'this block should have failed'; exit 1; fi\n"
		case "prints":
			script, prints = script+lines, append(prints, detail)
		default:
			require.Empty(t, note, "unknown comment above a block")
			script += lines
		}
	}
	require.NotEmpty(t, script)
	return script, prints
}

// prepare makes the page's tenants, and a kubeconfig that its commands may change.
func (p manualPage) prepare(t *testing.T) *workstation {
	makeTenant := func(name string) {
		cluster.Create(t, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
		cluster.Label(t, name)
		cluster.WaitReady(t, name)
	}
	if p.stages {
		makeTenant(p.tenant + "-staging")
		cluster.Create(t, &rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: p.tenant + "-staging", Name: "edit"},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "edit"},
			Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: p.tenant, Name: "edit"}},
		})
	}
	if !p.fresh {
		makeTenant(p.tenant)
	}
	if p.developer {
		return hire(t, p.tenant, "edit")
	}
	config, err := os.ReadFile(cluster.Kubeconfig)
	require.NoError(t, err)
	w := newWorkstation(t, filepath.Join(t.TempDir(), "kubeconfig"))
	require.NoError(t, os.WriteFile(w.kubeconfig, config, 0o600))
	return w
}
