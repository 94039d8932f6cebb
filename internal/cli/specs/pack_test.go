package specs

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	spectypes "github.com/fission/fission/pkg/fission-cli/cmd/spec/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func projectOf(t *testing.T, include string) string {
	project := folderOf(t, map[string]string{
		"specs/a.yaml": "kind: ArchiveUploadSpec\nname: code\ninclude: " + include, "src/main.js": "main", "src/build.sh": "build", "src/lib/one.js": "one", "other": "other",
	})
	require.NoError(t, os.Chmod(filepath.Join(project, "src/build.sh"), 0o700))
	require.NoError(t, os.Symlink("main.js", filepath.Join(project, "src/index.js")))
	return project
}

// includeOf returns the one include that the CLI is given.
func includeOf(t *testing.T, project string) string {
	folder, err := Read(Options{Folder: filepath.Join(project, "specs")})
	require.NoError(t, err)
	require.NoError(t, folder.Pack(t.TempDir()))
	include := folder.documents[0].value.(*spectypes.ArchiveUploadSpec).IncludeGlobs
	require.Len(t, include, 1)
	return include[0]
}

func TestTheSameFilesGiveTheSameArchive(t *testing.T) {
	first, err := os.ReadFile(includeOf(t, projectOf(t, `["src/*", other, src/main.js]`)))
	require.NoError(t, err)
	archive, err := zip.NewReader(bytes.NewReader(first), int64(len(first)))
	require.NoError(t, err)
	var listing []string
	for _, file := range archive.File {
		content, err := file.Open()
		require.NoError(t, err)
		text, err := io.ReadAll(content)
		require.NoError(t, err)
		listing = append(listing, fmt.Sprint(file.Mode(), " ", file.Name, " ", string(text)))
	}
	assert.Equal(t, []string{
		"-rw-r--r-- other other", "-rwxr-xr-x build.sh build", "Lrwxr-xr-x index.js main.js", "drwxr-xr-x lib/ ", "-rw-r--r-- lib/one.js one", "-rw-r--r-- main.js main",
	}, listing)

	clone := projectOf(t, `[other, "src/*"]`)
	require.NoError(t, os.Chtimes(filepath.Join(clone, "other"), time.Time{}, time.Now().Add(-time.Hour)))
	require.NoError(t, os.Chmod(filepath.Join(clone, "other"), 0o664))
	second, err := os.ReadFile(includeOf(t, clone))
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func TestOneFileOrNoneIsLeftToTheCLI(t *testing.T) {
	for _, include := range []string{"other", "absent"} {
		assert.Equal(t, include, includeOf(t, projectOf(t, "["+include+"]")))
	}
}
