package cliadapter

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"example.com/fission-multitenant/internal/cli/deploy"
)

// codeFlags are those by which an update names the code that is to run.
var codeFlags = []string{"code", "deployarchive", "sourcearchive", "oci", "pkgname", "entrypoint", "buildcmd", "env", "image"}

// runEdit runs a command that writes one object. If that is a Function or a Package, it waits for the verdict.
func (s *session) runEdit(ctx context.Context) (int, error) {
	timeout, err := s.timeout()
	if err != nil {
		return 0, err
	}
	args, err := s.edit.arguments(ctx, s.tenant, s.args)
	if err != nil {
		return 0, err
	}
	var change *deploy.Change
	if ships := s.edit.resource == "functions" || s.edit.resource == "packages"; ships && !s.given.on("spec") && !s.given.on("dry") {
		intent := deploy.Adjust
		if !s.edit.updates || slices.ContainsFunc(codeFlags, s.given.has) {
			intent = deploy.Ship
		}
		change = s.begin(ctx, intent)
	}
	status, writes, err := s.runCLI(ctx, args, os.Stdout, os.Stderr)
	switch {
	case status != 0 || err != nil:
		return status, err
	case s.given.on("spec") && setsVariables(s.given):
		return 0, addVariablesToSpec(s.given)
	case change == nil:
		return 0, nil
	}
	for _, w := range writes {
		if w.resource == "functions" {
			change.Functions = append(change.Functions, w.Name)
		} else if w.resource == "packages" && s.edit.resource == "packages" {
			change.Packages = append(change.Packages, w.Name)
		}
	}
	return 0, change.Finish(ctx, timeout)
}

func (s *session) begin(ctx context.Context, intent deploy.Intent) *deploy.Change {
	return deploy.Tenant{API: s.client, Name: s.tenant.namespace, Out: os.Stdout, Progress: os.Stderr}.Begin(ctx, intent)
}

// timeout returns how long the verdict is waited for, which is zero if it is not.
func (s *session) timeout() (time.Duration, error) {
	skips := s.given.on("no-wait") || s.given.has("wait") && !s.given.on("wait")
	switch {
	case skips && s.given.has("wait-timeout"):
		return 0, errors.New("--wait-timeout has no effect beside --no-wait; give one of them")
	case skips:
		return 0, nil
	case !s.given.has("wait-timeout"):
		return deploy.DefaultTimeout, nil
	}
	timeout, err := time.ParseDuration(s.given.last("wait-timeout"))
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("--wait-timeout is %q; it must be a time above zero, such as 90s or 5m", s.given.last("wait-timeout"))
	}
	return timeout, nil
}
