package versions

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// mute matches a runtime's answer that says nothing of the error: Python's is a page, and Node's may be an empty object.
	mute      = regexp.MustCompile(`(?is)(<!doctype html|<html|\{\}$).*`)
	errorLine = regexp.MustCompile(`(Error|Exception)\b`)
)

// Plain returns the cause as one line. Where the runtime's answer says nothing, the log's last error takes its place.
func (f Failure) Plain() string {
	cause := f.Cause
	if found := mute.FindStringIndex(cause); found != nil && f.Fault == DidNotLoad {
		cause = strings.TrimRight(cause[:found[0]], ":- ")
		for _, line := range slices.Backward(strings.Split(f.Log, "\n")) {
			if errorLine.MatchString(line) {
				cause += ": " + line
				break
			}
		}
	}
	// Control characters would let a function's error steer the terminal that shows it.
	cause = strings.Join(strings.FieldsFunc(cause, func(r rune) bool { return r <= ' ' || r >= 0x7f && r < 0xa0 }), " ")
	return strings.ToValidUTF8(cause[:min(len(cause), MaxCause)], "")
}
