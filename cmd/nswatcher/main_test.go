package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestHelpListsTheCommandsForPeopleApartFromTheProcesses(t *testing.T) {
	var help strings.Builder
	command := newRootCommand()
	command.SetOut(&help)
	command.SetArgs([]string{"--help"})
	require.NoError(t, command.ExecuteContext(t.Context()))

	listed := map[string][]string{}
	for section := range strings.SplitSeq(help.String(), "\n\n") {
		title, lines, _ := strings.Cut(section, "\n")
		for _, name := range regexp.MustCompile(`(?m)^  (\S+)`).FindAllStringSubmatch(lines, -1) {
			listed[title] = append(listed[title], name[1])
		}
	}
	require.Equal(t, []string{"completion", "doctor", "fission", "help", "history", "key", "master-key", "rollback", "status", "top", "usage"}, listed["Commands for administrators and developers:"])
	require.Subset(t, listed["Processes that the chart runs in the cluster:"], []string{"run", "admission", "redeliver", "archives", "secrets"})
	require.NotContains(t, listed, "Additional Commands:")
}
