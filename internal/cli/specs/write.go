package specs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	spectypes "github.com/fission/fission/pkg/fission-cli/cmd/spec/types"
)

// Write makes the copy that the CLI reads. Each document is one line of JSON, placed so that the CLI's messages give the
// line at which it starts in the user's file.
func (f *Folder) Write(target string) error {
	files := map[string][]byte{}
	for _, d := range f.documents {
		if archive, is := d.value.(*spectypes.ArchiveUploadSpec); is {
			// The CLI would look for the archive's files beside the copy.
			archive.RootDir = cmp.Or(archive.RootDir, f.Project())
		}
		line, err := json.Marshal(d.value)
		if err != nil {
			return f.fault(d, err)
		}
		text := files[d.file]
		if padding := d.line - 2 - bytes.Count(text, []byte("\n")); padding >= 0 || len(text) > 0 {
			text = append(append(text, bytes.Repeat([]byte("\n"), max(padding, 0))...), "\n--- "...)
		}
		files[d.file] = append(text, line...)
	}
	if err := os.MkdirAll(target, 0o700); err != nil {
		return err
	}
	for file, text := range files {
		path := filepath.Join(target, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, text, 0o600); err != nil {
			return err
		}
	}
	return nil
}
