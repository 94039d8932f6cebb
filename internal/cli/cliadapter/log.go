package cliadapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/podlog"
)

var (
	logFlags = []flag{
		boolean("follow f"), boolean("detail d"), boolean("all-pods"), value("recordcount"), value("pod"), value("pod-namespace"),
		value("dbtype"), boolean("reverse r"), value("request-id"), value("trace-id"), value("level"),
	}
	logNeeds = []need{beside("reverse request-id trace-id level", "dbtype")}
)

// printLog reads the pods' logs itself. The CLI is left a database, another namespace, and the report of a bad flag.
func (s *session) printLog(ctx context.Context) (int, error) {
	_, _, unread := read(s.args, logFlags, false)
	if unread != nil || cmp.Or(s.given.last("dbtype"), "kubernetes") != "kubernetes" || cmp.Or(s.given.last("pod-namespace"), s.tenant.namespace) != s.tenant.namespace {
		status, _, err := s.runCLI(ctx, s.args, os.Stdout, os.Stderr)
		return status, err
	}
	delete(s.given, "dbtype")
	if err := refuseIdleFlags(logNeeds, setting{given: s.given}); err != nil {
		return 0, fmt.Errorf("%w loki", err)
	}
	if s.given.last("name") == "" {
		return 0, errors.New("name the function with --name")
	}
	// These two numbers are the CLI's.
	lines, err := strconv.ParseInt(cmp.Or(s.given.last("recordcount"), "20"), 0, 64)
	if err != nil {
		return 0, fmt.Errorf("--recordcount is %q; it must be a number", s.given.last("recordcount"))
	} else if lines <= 0 {
		lines = 1000
	}
	if err := s.tenant.check(); err != nil {
		return 0, err
	}
	return 0, podlog.Reader{
		API: s.client, Pods: s.tenant.client, Function: client.ObjectKey{Namespace: s.tenant.namespace, Name: s.given.last("name")},
		Pod: s.given.last("pod"), Lines: lines, Named: s.given.on("detail"), Follow: s.given.on("follow"), Out: os.Stdout,
	}.Print(ctx)
}
