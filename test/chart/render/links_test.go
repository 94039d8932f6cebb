package render_test

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/tool"
)

var (
	fencedCode   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode   = regexp.MustCompile("`[^`\n]*`")
	markdownLink = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	pageHeading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`\]\([^)]*\)|[^\p{L}\p{N} _-]`)
	pageInCode   = regexp.MustCompile(`(?:^|[^\w/])(docs/[\w/-]+\.md(?:#[\w-]+)?)`)
)

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	seen := map[string]int{}
	for _, heading := range pageHeading.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor += fmt.Sprint("-", seen[anchor]-1)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

// targetsOf returns what a file points to, from the repository's root.
func targetsOf(file, text string) (targets []string) {
	if path.Ext(file) != ".md" {
		for _, match := range pageInCode.FindAllStringSubmatch(text, -1) {
			targets = append(targets, match[1])
		}
		return targets
	}
	for _, match := range markdownLink.FindAllStringSubmatch(inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(text, ""), ""), -1) {
		if strings.HasPrefix(match[1], "#") {
			targets = append(targets, file+match[1])
		} else if !strings.Contains(match[1], ":") {
			targets = append(targets, path.Join(path.Dir(file), match[1]))
		}
	}
	return targets
}

func TestEveryLinkLeadsToAFileAndAHeading(t *testing.T) {
	// The CRDs' descriptions point into the engine's repository, and the generator's text links from the page that it becomes.
	listed, err := exec.CommandContext(t.Context(), "git", "-C", tool.Root(), "ls-files", "-z", "--", ".", ":!*/crds/*", ":!tools/valuesgen/introduction.md").Output()
	require.NoError(t, err)
	linked := map[string]bool{}
	files := strings.FieldsFunc(string(listed), func(letter rune) bool { return letter == 0 })
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(tool.Root(), file))
		require.NoError(t, err)
		for _, target := range targetsOf(file, string(text)) {
			name, anchor, _ := strings.Cut(target, "#")
			linked[name] = linked[name] || name != file && path.Ext(file) == ".md"
			if _, err := os.Stat(filepath.Join(tool.Root(), name)); err != nil {
				t.Errorf("%s points to %s, which does not exist", file, name)
			} else if page, _ := os.ReadFile(filepath.Join(tool.Root(), name)); anchor != "" && !slices.Contains(anchorsOf(string(page)), anchor) {
				t.Errorf("%s points to %s, which has no such heading", file, target)
			}
		}
	}
	for _, file := range files {
		assert.True(t, !strings.HasPrefix(file, "docs/") || linked[file], "no page links to %s", file)
	}
}
