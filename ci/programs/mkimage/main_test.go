package main

import (
	"archive/tar"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func program(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "program")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// contents gives each path in an image with its mode, and then its bytes or the target of its link.
func contents(t *testing.T, image v1.Image) map[string]string {
	flat := mutate.Extract(image)
	defer flat.Close()
	files := map[string]string{}
	for reader := tar.NewReader(flat); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		require.NoError(t, err)
		content, err := io.ReadAll(reader)
		require.NoError(t, err)
		files[header.Name] = strings.TrimSpace(header.FileInfo().Mode().String() + " " + string(content) + header.Linkname)
	}
}

func TestSavedImageHoldsTheEntriesAndSettings(t *testing.T) {
	output := filepath.Join(t.TempDir(), "image.tar")
	_, err := publish(recipe{
		architecture: "arm64", entrypoint: "/bin/app", user: "1:2",
		entries: []string{"/bin/app=" + program(t, "code"), "/bin/sh->app"},
	}, "localhost/app:1", output)
	require.NoError(t, err)

	image, err := tarball.ImageFromPath(output, nil)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{
		"tmp": "dtrwxrwxrwx", "bin": "drwxr-xr-x", "bin/app": "-rwxr-xr-x code", "bin/sh": "Lrwxrwxrwx app",
	}, contents(t, image))
	file, err := image.ConfigFile()
	require.NoError(t, err)
	assert.Equal(t, "linux/arm64", file.Platform().String())
	assert.Equal(t, "1:2", file.Config.User)
	assert.Equal(t, []string{"/bin/app"}, file.Config.Entrypoint)
}

func TestDigestDependsOnContentAlone(t *testing.T) {
	digest := func(source string) string {
		digest, err := publish(recipe{entries: []string{"/app=" + source}}, "localhost/app:1", filepath.Join(t.TempDir(), "image.tar"))
		require.NoError(t, err)
		return digest
	}
	older := program(t, "code")
	require.NoError(t, os.Chtimes(older, time.Unix(1, 0), time.Unix(1, 0)))
	assert.Equal(t, digest(older), digest(program(t, "code")))
	assert.NotEqual(t, digest(older), digest(program(t, "other code")))
}

func TestPushedImageIsFoundByItsDigestAndServesAsABase(t *testing.T) {
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	repository := server.Listener.Addr().String() + "/team/app"

	_, err := publish(recipe{architecture: "amd64", entries: []string{"/base=" + program(t, "below")}}, repository+":base", "")
	require.NoError(t, err)
	digest, err := publish(recipe{base: repository + ":base", architecture: "amd64", entries: []string{"/app=" + program(t, "above")}}, repository+":1", "")
	require.NoError(t, err)

	reference, err := name.NewDigest(repository + "@" + digest)
	require.NoError(t, err)
	image, err := remote.Image(reference)
	require.NoError(t, err)
	assert.Subset(t, contents(t, image), map[string]string{"base": "-rwxr-xr-x below", "app": "-rwxr-xr-x above"})
}

func TestBadInputIsNamedAndWritesNothing(t *testing.T) {
	for _, test := range []struct{ tag, entry, message string }{
		{"", "/sh->app", "--tag is required"},
		{"localhost/Not Valid", "/sh->app", "is not a name of the form"},
		{"localhost/app:1", "/app", "neither PATH=FILE nor PATH->TARGET"},
		{"localhost/app:1", "/app=missing-file", "missing-file"},
	} {
		output := filepath.Join(t.TempDir(), "image.tar")
		_, err := publish(recipe{entries: []string{test.entry}}, test.tag, output)
		assert.ErrorContains(t, err, test.message)
		assert.NoFileExists(t, output)
	}
}
