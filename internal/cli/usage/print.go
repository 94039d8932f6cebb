package usage

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"
)

// Table lays the report out for a terminal.
func (r Report) Table(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	// The writer holds back all text, and any error, until it is flushed.
	_, _ = fmt.Fprintln(table, "NAME\tPROFILE\tFUNCTIONS\tPODS\tCPU\tMEMORY\tSTORED\tSLEEPS")
	rows := slices.Clone(r.Tenants)
	if len(rows) > 1 {
		r.Total.Name = "(total)"
		rows = append(rows, &r.Total)
	}
	for _, t := range rows {
		sleeps := "no"
		if t.Sleeps {
			sleeps = "yes"
		} else if t.Asleep > 0 {
			sleeps = fmt.Sprintf("%d of %d", t.Asleep, t.Asleep+t.Awake)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", t.Name, cmp.Or(t.Profile, "-"), t.Functions.count(), t.Pods.count(), t.CPU, t.Memory, t.Stored.size(), sleeps)
	}
	if r.OtherStored > 0 {
		_, _ = fmt.Fprintf(table, "Static and former namespaces have another %s in storage.\n", rounded(r.OtherStored))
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

// size is for a number of bytes, which may be unknown.
func (a *Amount) size() string {
	switch {
	case a == nil:
		return "-"
	case a.Quota == nil:
		return rounded(a.Used.Value())
	}
	return rounded(a.Used.Value()) + "/" + rounded(a.Quota.Value())
}

// rounded has one decimal at most. A quantity would give every digit of what is no multiple of 1024.
func rounded(bytes int64) string {
	amount, units := float64(bytes), []string{"", "Ki", "Mi", "Gi", "Ti"}
	for ; amount >= 1024 && len(units) > 1; units = units[1:] {
		amount /= 1024
	}
	return fmt.Sprint(math.Round(amount*10)/10) + units[0]
}
