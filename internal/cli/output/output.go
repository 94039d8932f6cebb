// Package output gives every command the same flag --output, with the same formats.
package output

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/internal/status/statuscli"
)

// Format is the value of --output.
type Format string

// Add defines --output on a command, with its completion.
func (f *Format) Add(command *cobra.Command) {
	*f = "table"
	command.Flags().VarP(f, "output", "o", "One of "+strings.Join(statuscli.Formats, ", "))
	// This fails only for a flag that is not defined.
	_ = command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(statuscli.Formats, cobra.ShellCompDirectiveNoFileComp))
}

func (f *Format) String() string { return string(*f) }

// Type names the flag's value in the help.
func (*Format) Type() string { return "format" }

// Set refuses an unknown format, so that no command does its work first.
func (f *Format) Set(text string) error {
	if !slices.Contains(statuscli.Formats, text) {
		return fmt.Errorf("the formats are %s", strings.Join(statuscli.Formats, ", "))
	}
	*f = Format(text)
	return nil
}

// Print writes a value as JSON or YAML, or has table write it for a person.
func (f *Format) Print(out io.Writer, value any, table func(io.Writer) error) error {
	switch *f {
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	case "yaml":
		text, err := yaml.Marshal(value)
		if err == nil {
			_, err = out.Write(text)
		}
		return err
	}
	return table(out)
}
