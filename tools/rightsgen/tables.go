package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The columns of a row, in the order that sorts it.
const (
	accountColumn = iota
	optionColumn
	placeColumn
	verbsColumn
	namesColumn
	resourcesColumn
	columns
)

type row [columns]string

// tables returns one Markdown table for each account.
func tables(grants map[grant]string) string {
	var rows []row
	for _, g := range slices.SortedFunc(maps.Keys(grants), func(a, b grant) int {
		return cmp.Or(cmp.Compare(a.account, b.account), cmp.Compare(grants[a], grants[b]), cmp.Compare(a.place, b.place),
			cmp.Compare(a.resource, b.resource), cmp.Compare(a.verbs, b.verbs), cmp.Compare(a.name, b.name))
	}) {
		rows = append(rows, row{g.account, code(strings.TrimSuffix(grants[g], "=true")), g.place.String(), g.verbs, code(g.name), g.resource})
	}

	var text strings.Builder
	account := ""
	for _, r := range fold(fold(fold(rows, namesColumn), placeColumn), resourcesColumn) {
		if r[accountColumn] != account {
			account = r[accountColumn]
			fmt.Fprintf(&text, "\n### %s\n\n| Where | Resources | Verbs | Only those named | Only with |\n|---|---|---|---|---|\n", account)
		}
		fmt.Fprintf(&text, "| %s | %s | %s | %s | %s |\n", r[placeColumn], r[resourcesColumn], r[verbsColumn], r[namesColumn], r[optionColumn])
	}
	return text.String()
}

// fold joins the rows that differ in the one column alone. An empty cell means "any", so it joins no list.
func fold(rows []row, column int) (folded []row) {
	first := map[row]int{}
	for _, r := range rows {
		rest := r
		rest[column] = fmt.Sprint(r[column] == "")
		if index, seen := first[rest]; seen {
			folded[index][column] += ", " + r[column]
		} else {
			first[rest] = len(folded)
			folded = append(folded, r)
		}
	}
	return folded
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}
