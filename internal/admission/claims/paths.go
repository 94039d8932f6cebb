package claims

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"example.com/fission-multitenant/internal/engine/ownership"
)

// longestPattern bounds the work that one path can cause. A longer one stands for all that starts as it does.
const longestPattern = 1024

// paths is a set of request paths. The zero value is all of them.
type paths struct {
	// start is the text with which each of them begins.
	start string
	// pattern is a regular expression that matches from a path's first character, and need not reach its last.
	pattern string
}

func literal(text, tail string) paths {
	if len(text) > longestPattern {
		text, tail = strings.ToValidUTF8(text[:longestPattern], ""), ""
	}
	return paths{start: text, pattern: regexp.QuoteMeta(text) + tail}
}

// subtree is a path and all below it.
func subtree(path string) paths {
	if path = strings.TrimRight(path, "/"); path == "" {
		return paths{}
	}
	return literal(path, "(/|$)")
}

// expression is what a regular expression matches from the start of a path. Where that cannot be told, it is more.
func expression(pattern string) paths {
	if len(pattern) > longestPattern {
		return paths{}
	}
	// The proxies and the router anchor a pattern without grouping it, so a second alternative matches anywhere.
	parsed, err := syntax.Parse("^"+pattern, syntax.Perl)
	if err != nil || parsed.Op != syntax.OpConcat || parsed.Sub[0].Op != syntax.OpBeginText {
		return paths{}
	}
	found := paths{pattern: pattern}
	if first := parsed.Sub[1]; first.Op == syntax.OpLiteral && first.Flags&syntax.FoldCase == 0 {
		found.start = string(first.Rune)
	}
	return found
}

// template is what the router matches for a path with variables such as {name} or {id:[0-9]+}. Tail is the pattern of
// what may follow.
func template(path, tail string) paths {
	fixed, _, hasVariable := strings.Cut(path, "{")
	if !hasVariable {
		return literal(path, tail)
	}
	var pattern strings.Builder
	for piece, isVariable := range ownership.Pieces(path) {
		if _, own, hasOwn := strings.Cut(piece, ":"); !isVariable {
			pattern.WriteString(regexp.QuoteMeta(piece))
		} else if hasOwn {
			pattern.WriteString("(" + own + ")")
		} else {
			pattern.WriteString("([^/]+)")
		}
	}
	found := expression(pattern.String() + tail)
	// Only a parenthesis lets a variable's pattern leave the fixed start behind.
	if found == (paths{}) && !strings.Contains(path, ")") {
		return literal(fixed, "")
	}
	return found
}

func (p paths) all() bool { return p == paths{} }

// under says whether every path of the set lies in a subtree.
func (p paths) under(tree paths) bool {
	// An Ingress that rewrites its path is commonly written /tree(/|$)(.*).
	rest, extends := strings.CutPrefix(p.pattern, tree.pattern)
	extends = extends && strings.IndexAny(rest, "?*{") != 0
	return tree.all() || extends || strings.HasPrefix(p.start, tree.start+"/") || p == literal(tree.start, "$")
}

// firstSegment is the one that all of the paths have, or empty if they may differ in it.
func (p paths) firstSegment() string {
	segment, _, ended := strings.Cut(strings.TrimPrefix(p.start, "/"), "/")
	if ended || p == subtree(p.start) || p == literal(p.start, "$") {
		return segment
	}
	return ""
}

// effort is the number of steps that are left for comparing patterns.
type effort int

// meets says whether some path is in both sets, by running their two automata side by side. It says yes once the
// effort is spent.
func (p paths) meets(other paths, left *effort) bool {
	if !strings.HasPrefix(p.start, other.start) && !strings.HasPrefix(other.start, p.start) {
		return false
	}
	if p.all() || other.all() {
		return true
	}
	programs := [2]*syntax.Prog{p.compile(), other.compile()}
	if programs[0] == nil || programs[1] == nil {
		return true
	}
	*left -= effort(len(programs[0].Inst) + len(programs[1].Inst))

	first := position{at: [2]uint32{uint32(programs[0].Start), uint32(programs[1].Start)}}
	seen, open := map[position]bool{first: true}, []position{first}
	for ; len(open) > 0; open = open[1:] {
		next, matched := open[0].successors(programs)
		if *left--; matched || *left < 0 {
			return true
		}
		for _, successor := range next {
			if !seen[successor] {
				seen[successor], open = true, append(open, successor)
			}
		}
	}
	return false
}

func (p paths) compile() *syntax.Prog {
	parsed, err := syntax.Parse("(?:"+p.pattern+")(?s:.*)", syntax.Perl)
	if err != nil {
		return nil
	}
	// Every simplified expression compiles.
	program, _ := syntax.Compile(parsed.Simplify())
	return program
}

// position is where two automata stand after reading the same text.
type position struct {
	at [2]uint32
	// ended is set once either has asked for the end of the text.
	ended bool
}

func (p position) successors(programs [2]*syntax.Prog) (next []position, matched bool) {
	steps := [2]*syntax.Inst{&programs[0].Inst[p.at[0]], &programs[1].Inst[p.at[1]]}
	for side, step := range steps {
		moved := p
		moved.at[side] = step.Out
		switch step.Op {
		case syntax.InstFail:
			return nil, false
		case syntax.InstAlt, syntax.InstAltMatch:
			p.at[side] = step.Arg
			return []position{moved, p}, false
		case syntax.InstEmptyWidth:
			// Any other assertion is taken to hold, which can only find more overlaps.
			moved.ended = moved.ended || syntax.EmptyOp(step.Arg)&syntax.EmptyEndText != 0
			return []position{moved}, false
		case syntax.InstCapture, syntax.InstNop:
			return []position{moved}, false
		}
	}
	if steps[0].Op == syntax.InstMatch || steps[1].Op == syntax.InstMatch {
		return nil, steps[0].Op == steps[1].Op
	}
	// Two sets of ranges that share a character also share the end of one range.
	shared := slices.ContainsFunc(slices.Concat(steps[0].Rune, steps[1].Rune), func(character rune) bool {
		folded := unicode.SimpleFold(character)
		return steps[0].MatchRune(character) && steps[1].MatchRune(character) || steps[0].MatchRune(folded) && steps[1].MatchRune(folded)
	})
	if p.ended || !shared {
		return nil, false
	}
	return []position{{at: [2]uint32{steps[0].Out, steps[1].Out}}}, false
}
