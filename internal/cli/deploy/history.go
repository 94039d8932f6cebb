package deploy

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/status/statuscli"
)

// History is the JSON form of a function's versions, newest first.
type History struct {
	Namespace string `json:"namespace"`
	Function  string `json:"function"`
	// Kept is how many versions are kept at most.
	Kept     int     `json:"kept"`
	Versions []Entry `json:"versions"`
}

// Entry is one version.
type Entry struct {
	Number  int64           `json:"number"`
	Serves  bool            `json:"serves"`
	Created time.Time       `json:"created"`
	Reason  versions.Reason `json:"reason"`
	// Repeats is the version whose content this one has, after a rollback or a change of a Secret.
	Repeats int64            `json:"repeats,omitempty"`
	Outcome versions.Outcome `json:"outcome"`
	// Since is when it got its outcome.
	Since time.Time `json:"since"`
	Cause string    `json:"cause,omitempty"`
	Log   string    `json:"log,omitempty"`
}

func (t Tenant) readHistory(ctx context.Context, name string) (versions.History, error) {
	var function fissionv1.Function
	if err := t.API.Get(ctx, t.key(name), &function); apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("there is no function %s in %s; name its tenant with --namespace", name, t.Name)
	} else if err != nil {
		return nil, err
	}
	return versions.Read(ctx, t.API, t.Name, function.UID)
}

// History needs only the role view.
func (t Tenant) History(ctx context.Context, name string) (History, error) {
	stored, err := t.readHistory(ctx, name)
	history := History{Namespace: t.Name, Function: name, Kept: versions.Kept, Versions: []Entry{}}
	serving, _ := stored.Serving()
	for _, v := range stored {
		entry := Entry{
			Number: v.Number, Serves: v.Number == serving.Number, Created: time.Unix(v.Created, 0).UTC(), Reason: v.Reason,
			Outcome: v.Outcome, Since: time.Unix(v.Since, 0).UTC(), Cause: v.Cause, Log: v.Log,
		}
		if v.Origin != v.Number {
			entry.Repeats = v.Origin
		}
		history.Versions = append(history.Versions, entry)
	}
	return history, err
}

// Table lays the history out for a terminal, with the end of the log if the newest version has failed.
func (h History) Table(out io.Writer) error {
	if len(h.Versions) == 0 {
		_, err := fmt.Fprintf(out, "No version of %s has been noted yet. If that lasts, run: nswatcher doctor %s\n", h.Function, h.Namespace)
		return err
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	// Writing to memory cannot fail.
	_, _ = fmt.Fprintln(table, "VERSION\tSERVES\tCREATED\tREASON\tOUTCOME\tCAUSE")
	for _, v := range h.Versions {
		serves, reason := "-", string(v.Reason)
		if v.Serves {
			serves = "yes"
		}
		if v.Repeats > 0 && v.Reason == versions.RolledBack {
			reason += fmt.Sprint(" to ", v.Repeats)
		} else if v.Repeats > 0 {
			reason += fmt.Sprint(" for ", v.Repeats)
		}
		_, _ = fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\n", v.Number, serves, v.Created.Format(time.RFC3339), reason, v.Outcome, cmp.Or(statuscli.OneLine(v.Cause), "-"))
	}
	_ = table.Flush()
	if newest := h.Versions[0]; newest.Outcome == versions.Failed && quote(newest.Log) != "" {
		fmt.Fprintf(&text, "\nThe end of the log of version %d:%s\n", newest.Number, quote(newest.Log))
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// Rollback has an earlier version serve, or with [versions.Latest] the Function as it is stored. It returns the line that
// says which version then serves. With a timeout of zero it only asks.
func (t Tenant) Rollback(ctx context.Context, name string, request versions.Request, timeout time.Duration) (verdict string, err error) {
	history, err := t.readHistory(ctx, name)
	if err != nil {
		return "", err
	}
	if request != versions.Latest {
		target, err := request.Target(history)
		if err != nil {
			return "", fmt.Errorf("%s: %w; to see its versions, run: nswatcher history %[1]s -n %[3]s", name, err, t.Name)
		}
		// A deploy that comes between would change what the previous version is.
		request = versions.Numbered(target.Number)
	}
	if err := t.checkRunning(ctx); err != nil {
		return "", err
	}
	if err := versions.Ask(ctx, t.API, t.key(name), request); err != nil || timeout == 0 {
		return name + ": asked for; its verdict was not awaited", err
	}
	t.awaitAll(ctx, timeout, []string{name}, func(ctx context.Context, _ int, _ string, show func(string)) error {
		var wanted versions.Version
		if wanted, history, err = t.awaitVersion(ctx, name, show); err != nil {
			return err
		}
		if verdict, err = judge(wanted, history); err == nil && request != versions.Latest {
			if target, gone := request.Target(history); wanted.Reason == versions.Deployed && (gone != nil || target.Origin != wanted.Origin) {
				err = fmt.Errorf("%s, because a deploy has overtaken the rollback", verdict)
			}
		}
		return err
	})
	return verdict, err
}
