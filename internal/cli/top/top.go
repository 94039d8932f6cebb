// Package top reads the figures of tenants' calls, which the gateway's replicas keep in each tenant's bulletin.
package top

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/ask"
	"example.com/fission-multitenant/internal/engine/bulletin"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// patience is how long the replicas may take to add their latest counts.
const patience = 5 * time.Second

// Report has the calls of the last ten to twenty minutes.
type Report struct {
	// Since is the earliest time from which calls are counted here, and zero if there were none.
	Since     time.Time  `json:"since,omitzero"`
	Functions []Function `json:"functions"`
	// Note says why the latest calls may be missing.
	Note string `json:"note,omitempty"`

	all bool
}

// Function has the figures of one function, or of a route that chooses among several, named route/NAME.
type Function struct {
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
	Calls      uint64 `json:"calls"`
	Errors     Errors `json:"errors"`
	ColdStarts uint64 `json:"coldStarts"`
	// P50 and P99 are upper bounds, in milliseconds, and zero if no call ran.
	P50 int64 `json:"p50Milliseconds"`
	P99 int64 `json:"p99Milliseconds"`
}

// Errors has the calls that failed, by cause.
type Errors struct {
	Own         uint64 `json:"own"`
	Timeout     uint64 `json:"timeout"`
	OutOfMemory uint64 `json:"outOfMemory"`
	DidNotLoad  uint64 `json:"didNotLoad"`
	Refused     uint64 `json:"refused"`
}

// Read reports on one tenant, or on all that have had calls if the name is empty.
func Read(ctx context.Context, api client.Client, tenant string) (Report, error) {
	report := Report{Functions: []Function{}, all: tenant == ""}
	late := fmt.Sprintf("Calls of the last %d seconds or so may be missing", int(bulletin.Interval.Seconds()))
	if report.all {
		report.Note = late + "."
		err := kinds.Each(ctx, api, &coordinationv1.LeaseList{}, 100, func(lease *coordinationv1.Lease) {
			report.add(lease.Namespace, bulletin.Read(lease), nil)
		}, client.MatchingFields{"metadata.name": bulletin.Name})
		if apierrors.IsForbidden(err) {
			err = errors.New("you may not read every tenant; name one, as in `nswatcher top NAMESPACE`")
		}
		return report, err
	}

	// Static namespaces have this account too, and no label.
	switch err := api.Get(ctx, client.ObjectKey{Namespace: tenant, Name: fissionv1.FissionFetcherSA}, kinds.Account.Metadata().Named("", "")); {
	case apierrors.IsForbidden(err):
		return report, fmt.Errorf("you may not read the namespace %s; name another, or ask an administrator for the role view in it", tenant)
	case apierrors.IsNotFound(err):
		return report, fmt.Errorf("the namespace %s is no tenant; `nswatcher doctor %[1]s` says why", tenant)
	case err != nil:
		return report, err
	}
	var functions []string
	if err := kinds.Each(ctx, api, kinds.Function.Metadata().NewList(), 500, func(function *metav1.PartialObjectMetadata) {
		functions = append(functions, function.Name)
	}, client.InNamespace(tenant)); err != nil {
		return report, err
	}
	board, err := ask.Gateway(ctx, api, tenant, 0, patience)
	_, isBehind := errors.AsType[ask.Behind](err)
	switch {
	case apierrors.IsForbidden(err):
		// With `view` alone one cannot ask, and gets what the replicas write by themselves.
		lease := &coordinationv1.Lease{}
		if err := api.Get(ctx, client.ObjectKey{Namespace: tenant, Name: bulletin.Name}, lease); client.IgnoreNotFound(err) != nil {
			return report, err
		}
		board, report.Note = bulletin.Read(lease), late+"."
	case isBehind, errors.Is(err, ask.ErrSilent) && len(board.Periods) > 0:
		report.Note = fmt.Sprintf("%s: %s.", late, err)
	case err != nil:
		return report, err
	}
	report.add(tenant, board, functions)
	return report, nil
}

// add has a row for each function that was called, and for each that is named.
func (r *Report) add(namespace string, board bulletin.Bulletin, names []string) {
	sums := map[string]bulletin.Figures{}
	for _, name := range names {
		sums[name] = bulletin.Figures{}
	}
	for _, period := range board.Recent(time.Now()) {
		if r.Since.IsZero() || period.Since.Before(r.Since) {
			r.Since = period.Since
		}
		for name, figures := range period.Functions {
			sums[name] = sums[name].Plus(figures)
		}
	}
	var rows []Function
	for name, f := range sums {
		rows = append(rows, Function{
			Namespace: namespace, Name: name, Calls: f.Calls(), ColdStarts: f.ColdStarts, P50: f.Within(50).Milliseconds(), P99: f.Within(99).Milliseconds(),
			Errors: Errors{f.Outcomes["error"], f.Outcomes["timeout"], f.Outcomes["out_of_memory"], f.Outcomes["did_not_load"], f.Outcomes["refused"]},
		})
	}
	slices.SortFunc(rows, func(a, b Function) int { return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Name, b.Name)) })
	r.Functions = append(r.Functions, rows...)
}

// Table lays the report out for a terminal.
func (r Report) Table(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	// The writer holds back all text, and any error, until it is flushed.
	row := func(namespace, format string, cells ...any) {
		if r.all {
			_, _ = fmt.Fprint(table, namespace, "\t")
		}
		_, _ = fmt.Fprintf(table, format+"\n", cells...)
	}
	row("NAMESPACE", "FUNCTION\tCALLS\tOWN-ERRORS\tTIMEOUTS\tOUT-OF-MEMORY\tDID-NOT-LOAD\tREFUSED\tCOLD-STARTS\tP50\tP99")
	for _, f := range r.Functions {
		row(f.Namespace, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%s\t%s", printable(f.Name), f.Calls,
			f.Errors.Own, f.Errors.Timeout, f.Errors.OutOfMemory, f.Errors.DidNotLoad, f.Errors.Refused, f.ColdStarts, bound(f.P50), bound(f.P99))
	}
	summary := "No calls lately."
	if !r.Since.IsZero() {
		summary = fmt.Sprintf("Calls since %s.", r.Since.Local().Format("15:04:05 MST"))
	}
	_, _ = fmt.Fprintf(table, "\n%s\n", strings.TrimSpace(summary+" "+printable(r.Note)))
	return table.Flush()
}

func bound(milliseconds int64) string {
	switch end := time.Duration(milliseconds) * time.Millisecond; {
	case end == 0:
		return "-"
	case end >= bulletin.Slower:
		return ">1m"
	case end == time.Minute:
		return "<1m"
	default:
		return "<" + end.String()
	}
}

// printable keeps a tenant, which can write its own bulletin, from steering an administrator's terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
