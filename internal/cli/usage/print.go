package usage

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"
)

// Table lays the report out for a terminal.
func (r Report) Table(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	// The writer holds back all text, and any error, until it is flushed.
	_, _ = fmt.Fprintln(table, "NAME\tPROFILE\tFUNCTIONS\tPODS\tCPU\tMEMORY\tSLEEPS")
	for _, t := range r.Tenants {
		sleeps := "no"
		if t.Sleeps {
			sleeps = "yes"
		} else if t.Asleep > 0 {
			sleeps = fmt.Sprintf("%d of %d", t.Asleep, t.Asleep+t.Awake)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", t.Name, cmp.Or(t.Profile, "-"), t.Functions.count(), t.Pods.count(), t.CPU, t.Memory, sleeps)
	}
	return table.Flush()
}

func (a Amount) String() string {
	if a.Quota == nil {
		return a.Used.String()
	}
	return a.Used.String() + "/" + a.Quota.String()
}

// count is for a number of objects, which a quantity would write as 1k.
func (a Amount) count() string {
	if a.Quota == nil {
		return fmt.Sprint(a.Used.Value())
	}
	return fmt.Sprintf("%d/%d", a.Used.Value(), a.Quota.Value())
}
