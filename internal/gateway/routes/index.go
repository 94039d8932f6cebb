package routes

import (
	"slices"
	"strings"

	"example.com/fission-multitenant/internal/engine/ownership"
)

// anySegment is the key of the child for a segment with a variable. No real segment has a slash.
const anySegment = "/"

// deepest bounds the nodes that one route adds, and that one lookup descends.
const deepest = 16

// node is a tree of hosts and then of path segments. A route is filed as deep as its path is certain, so the work of a
// lookup goes with the routes that resemble the request, and not with their total.
type node struct {
	routes   []*route
	children map[string]*node
}

// place returns the keys that lead to a route's node.
func place(r *route) []string {
	// This character stands for a variable until the path is split. A path that has it is only filed less exactly.
	const variable = "\x00"
	var path strings.Builder
	open := r.exact == ""
	for piece, isVariable := range ownership.Pieces(r.claim.Path) {
		if !isVariable {
			path.WriteString(piece)
		} else if open = strings.Contains(piece, ":"); open {
			// A variable's own pattern may match slashes.
			break
		} else {
			path.WriteString(variable)
			open = r.exact == ""
		}
	}
	keys := strings.SplitN(path.String(), "/", deepest+1)
	if open || r.claim.Path == "" || len(keys) > deepest {
		keys = keys[:len(keys)-1]
	}
	for i, key := range keys {
		if strings.Contains(key, variable) {
			keys[i] = anySegment
		}
	}
	return slices.Insert(keys, 0, r.host)
}

func (n *node) add(r *route) {
	for _, key := range place(r) {
		if n.children[key] == nil {
			if n.children == nil {
				n.children = map[string]*node{}
			}
			n.children[key] = &node{}
		}
		n = n.children[key]
	}
	n.routes = append(n.routes, r)
}

// remove takes out a route that was added, and the nodes that only it needed.
func (n *node) remove(r *route, keys []string) {
	if len(keys) == 0 {
		n.routes = slices.DeleteFunc(n.routes, func(other *route) bool { return other == r })
	} else if child := n.children[keys[0]]; child != nil {
		if child.remove(r, keys[1:]); len(child.routes)+len(child.children) == 0 {
			delete(n.children, keys[0])
		}
	}
}

// near returns every route that can match a request, and perhaps others.
func (n *node) near(host, path string) []*route {
	found := n.children[""].collect(path, nil)
	if host != "" {
		found = n.children[host].collect(path, found)
	}
	return found
}

func (n *node) collect(path string, found []*route) []*route {
	if n == nil {
		return found
	}
	found = append(found, n.routes...)
	segment, rest, more := strings.Cut(path, "/")
	for _, child := range [...]*node{n.children[segment], n.children[anySegment]} {
		if more {
			found = child.collect(rest, found)
		} else if child != nil {
			found = append(found, child.routes...)
		}
	}
	return found
}
