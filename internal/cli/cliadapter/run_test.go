package cliadapter

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheNamespaceIsTheOneThatTheCLIWillUse(t *testing.T) {
	t.Setenv("FISSION_DEFAULT_NAMESPACE", "")
	for line, want := range map[string]invocation{
		"function list":                               {},
		"-n shop -v 2 fn create --name a --spec":      {namespace: "shop", createsFunction: true},
		"spec apply --delete -nshop":                  {namespace: "shop"},
		"route create --namespace=shop --fns bank":    {namespace: "shop"},
		"function list --fns bank --kube-context far": {namespace: "bank", context: "far"},
		"--context far fn list":                       {context: "far"},
		"function test --body -n --name a":            {},
		"fn update --tool-description -n --name a":    {},
		"fn update --yolo -f --name a -n shop":        {namespace: "shop"},
	} {
		got := parse(strings.Fields(line))
		assert.Equal(t, want, invocation{namespace: got.namespace, context: got.context, createsFunction: got.createsFunction}, line)
	}
	t.Setenv("FISSION_DEFAULT_NAMESPACE", "usual")
	assert.Equal(t, "usual", parse(nil).namespace)
}

func TestAMissingCLIIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Run(t.Context(), nil)
	assert.ErrorContains(t, err, "not on the PATH; install")
}

func TestInputOutputAndStatusPassThrough(t *testing.T) {
	folder, temporary := t.TempDir(), t.TempDir()
	create := func(name, content string) string {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o700))
		return filepath.Join(folder, name)
	}
	create("fission", "#!/bin/sh\nread -r line; echo \"$line|$1|$2\"; exit 7")
	t.Setenv("PATH", folder)
	t.Setenv("TMPDIR", temporary)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	stdin, stdout := os.Stdin, os.Stdout
	defer func() { os.Stdin, os.Stdout = stdin, stdout }()

	// The server is never asked, as the command needs no cluster.
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) { t.Error(request.URL) }))
	defer server.Close()
	for _, kubeconfig := range []string{"", fmt.Sprintf(
		"{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: %q}}]}", server.URL)} {
		t.Setenv("KUBECONFIG", create("kubeconfig", kubeconfig))
		input, err := os.Open(create("input", "typed\n"))
		require.NoError(t, err)
		output, err := os.Create(create("output", ""))
		require.NoError(t, err)
		os.Stdin, os.Stdout = input, output
		status, err := Run(t.Context(), []string{"two words", "--help"})
		os.Stdin, os.Stdout = stdin, stdout
		require.NoError(t, err)
		assert.Equal(t, 7, status)
		printed, err := os.ReadFile(output.Name())
		require.NoError(t, err)
		assert.Equal(t, "typed|two words|--help\n", string(printed))
	}
	left, err := os.ReadDir(temporary)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestThePortServesNobodyWithoutTheSecret(t *testing.T) {
	handler := guard("SECRET", http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		_, _ = io.WriteString(answer, request.URL.Path)
	}))
	assert.Equal(t, "/kubernetes", assert.HTTPBody(handler.ServeHTTP, http.MethodGet, "/SECRET/kubernetes", nil))
	for _, path := range []string{"/kubernetes", "/SECRE/kubernetes", "/SECRETS/kubernetes", "/"} {
		assert.HTTPStatusCode(t, handler.ServeHTTP, http.MethodGet, path, nil, http.StatusNotFound)
	}
}

func TestAnUploadAboveTheLimitSaysWhatToDo(t *testing.T) {
	var reason error
	upload := httptest.NewRequest(http.MethodPost, "/v1/archive", strings.NewReader(""))
	upload.ContentLength = hmac.DefaultMaxBodyBytes + 1
	newEngine(&tenant{}, func(err error) { reason = err }).ServeHTTP(httptest.NewRecorder(), upload)
	assert.ErrorContains(t, reason, "at most 256 MiB; ship")
}
