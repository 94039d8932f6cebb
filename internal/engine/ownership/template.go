package ownership

import (
	"iter"
	"regexp/syntax"
	"strings"
)

// Pieces yields a route's path in order: its fixed text with false, and the inside of each variable, such as "id:[0-9]{3}",
// with true. After a brace that is never closed, for which the router refuses the route, all is fixed text.
func Pieces(path string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		depth, from := 0, 0
		for at := range len(path) {
			switch {
			case path[at] == '{':
				if depth++; depth == 1 {
					if !yield(path[from:at], false) {
						return
					}
					from = at + 1
				}
			case path[at] == '}' && depth > 0:
				if depth--; depth == 0 {
					if !yield(path[from:at], true) {
						return
					}
					from = at + 1
				}
			}
		}
		yield(path[from:], false)
	}
}

// escapes says whether a variable might close its own group. The router pastes names and patterns into one regular
// expression (pkg/utils/httpmux/template.go), so "/shop/{x:a)|(.*}" matches every path.
func escapes(path string) bool {
	for piece, isVariable := range Pieces(path) {
		if !isVariable {
			continue
		}
		name, pattern, _ := strings.Cut(piece, ":")
		// After \Q the parser reads the next variable's start as text.
		if _, err := syntax.Parse(pattern, syntax.Perl); err != nil || strings.Contains(name, ">") || strings.Contains(pattern, `\Q`) {
			return true
		}
	}
	return false
}
