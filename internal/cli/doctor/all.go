package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/fission-multitenant/internal/status/statuscli"
	"example.com/fission-multitenant/pkg/nswatcher"
)

// Paused is the state, in an [Overview], of a tenant that an administrator has stopped. That is no fault.
const Paused State = "paused"

// lineLength bounds the cause in a line of an overview.
const lineLength = 200

// Overview has a verdict on the release, and on each namespace that it should serve.
type Overview struct {
	Release Verdict   `json:"release"`
	Tenants []Verdict `json:"tenants"`
}

// Verdict is a report in short: the state of its worst link, and the links that have findings.
type Verdict struct {
	Namespace string `json:"namespace"`
	State     State  `json:"state"`
	Links     []Link `json:"links,omitempty"`
}

// ExamineAll checks what all tenants share once, and reads each kind once for all of them. So a tenant's rights are judged
// by its bindings and not by access reviews, and its routes by the router's word on rivals in other namespaces.
func ExamineAll(ctx context.Context, cluster *statuscli.Cluster) (Overview, error) {
	shared, err := newExam(ctx, cluster, "")
	if apierrors.IsForbidden(err) {
		return Overview{}, fmt.Errorf("--all is for administrators; name your namespace instead: %w", err)
	} else if err != nil {
		return Overview{}, err
	}
	api := &snapshot{shared.api, map[question]*shelf{}}
	var namespaces corev1.NamespaceList
	if err := api.List(ctx, &namespaces); err != nil {
		return Overview{}, err
	}
	overview := Overview{Release: verdictOn(cluster.Namespace, shared.follow(ctx, shared.chain())), Tenants: []Verdict{}}
	records := shared.allRecords(ctx)
	for _, namespace := range namespaces.Items {
		e := &exam{cluster: cluster, api: api, release: shared.release, name: namespace.Name, namespace: &namespace, amongAll: true}
		if namespace.DeletionTimestamp != nil || e.askedBy() == "" && !e.wanted() || e.reserved() && e.askedBy() == everyNamespace {
			continue
		}
		e.prepare(ctx)
		e.reviews, e.watcher = shared.reviews, sync.OnceValue(func() watcherState {
			state := shared.watcher()
			state.record = records[e.name]
			return state
		})
		overview.Tenants = append(overview.Tenants, verdictOn(e.name, e.follow(ctx, e.ownChain())))
	}
	return overview, ctx.Err()
}

// allRecords ignores errors, because the release's link watcher reports them.
func (e *exam) allRecords(ctx context.Context) map[string]nswatcher.Record {
	records := map[string]nswatcher.Record{}
	if state := e.watcher(); state.leader == "" || state.statusErr != nil {
		return records
	}
	ctx, cancel := context.WithTimeout(ctx, recordWait)
	defer cancel()
	client := &statuscli.Client{Cluster: e.cluster}
	defer client.Close()
	list, _ := client.List(ctx, nil)
	for _, record := range list.Namespaces {
		records[record.Name] = record
	}
	return records
}

// ownChain has a tenant's share of each link.
func (e *exam) ownChain() (links []linkCheck) {
	shares := map[string]func(context.Context) (result, error){
		"accounts": func(ctx context.Context) (r result, err error) {
			_, err = e.checkObjects(ctx, &r, "ServiceAccount")
			return r, err
		},
		"rights": func(ctx context.Context) (r result, err error) {
			_, err = e.checkObjects(ctx, &r, "RoleBinding")
			return r, err
		},
		"watcher": func(context.Context) (r result, _ error) {
			e.checkParts(&r)
			return r, nil
		},
		"isolation": func(context.Context) (r result, _ error) {
			e.checkPodSecurity(&r)
			return r, nil
		},
	}
	for _, link := range e.chain() {
		if share := shares[link.name]; share != nil {
			link.check = share
		} else if !link.ofTenant {
			continue
		}
		links = append(links, link)
	}
	return links
}

func verdictOn(namespace string, links []Link) Verdict {
	verdict := Verdict{Namespace: namespace, State: OK, Links: slices.DeleteFunc(links, func(link Link) bool { return len(link.Findings) == 0 })}
	for i, link := range verdict.Links {
		if link.Name == pausedLink {
			verdict.Links[i].State, link.Findings[0].State = Paused, Paused
		}
	}
	for _, state := range []State{Warning, Paused, Unknown, Broken} {
		if slices.ContainsFunc(verdict.Links, func(link Link) bool { return link.State == state }) {
			verdict.State = state
		}
	}
	return verdict
}

// line gives the first finding of the worst state, which is the cause of those after it.
func (v Verdict) line() string {
	var first string
	others := -1
	for _, link := range v.Links {
		others += len(link.Findings)
		if index := slices.IndexFunc(link.Findings, func(finding Finding) bool { return finding.State == v.State }); index >= 0 {
			first = cmp.Or(first, link.Name+"\t"+clip(link.Findings[index].Cause, lineLength))
		}
	}
	if others > 0 {
		first += fmt.Sprintf(" (and %d more)", others)
	}
	return fmt.Sprintf("%s\t%s\t%s", v.Namespace, v.State, cmp.Or(first, "-\t-"))
}

// Table has a line for each tenant, after one for the release.
func (o Overview) Table(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	release := o.Release
	release.Namespace = "(release)"
	lines := []string{"NAME\tSTATE\tLINK\tCAUSE", release.line()}
	for _, tenant := range o.Tenants {
		lines = append(lines, tenant.line())
	}
	// The writer holds back all text, and any error, until it is flushed.
	_, _ = fmt.Fprintln(table, strings.Join(lines, "\n"))
	return table.Flush()
}

// Err counts what is broken or could not be checked. Neither a warning nor a pause is an error.
func (o Overview) Err() error {
	failed := func(v Verdict) bool { return v.State == Broken || v.State == Unknown }
	var problems []string
	if failed(o.Release) {
		problems = append(problems, "the release is in trouble; for the fixes, run: nswatcher doctor --release")
	}
	if troubled := slices.DeleteFunc(slices.Clone(o.Tenants), func(v Verdict) bool { return !failed(v) }); len(troubled) > 0 {
		problems = append(problems, fmt.Sprintf("%d of %s in trouble; for the fixes, run: nswatcher doctor %s", len(troubled), count(len(o.Tenants), "tenant"), troubled[0].Namespace))
	}
	if problems == nil {
		return nil
	}
	return errors.New(strings.Join(problems, "; "))
}
