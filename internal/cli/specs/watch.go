package specs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime is how long the files must have been quiet, since an editor or git writes several in a row.
const settleTime = 500 * time.Millisecond

// Watch does the work of --watch, since the CLI would watch its copy. It calls apply now and after each change to the
// project, until the context ends.
func Watch(ctx context.Context, project string, apply func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("watch %s: %w", project, err)
	}
	defer func() { _ = watcher.Close() }()
	for settled := time.After(0); ; {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			// Editors keep their notes in such files.
			if name := filepath.Base(event.Name); event.Op != fsnotify.Chmod && !strings.HasPrefix(name, ".#") && !strings.HasSuffix(name, "~") && !strings.HasSuffix(name, ".swp") {
				settled = time.After(settleTime)
			}
		case err := <-watcher.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return fmt.Errorf("watch %s: %w", project, err)
			}
			settled = time.After(settleTime)
		case <-settled:
			// The change may have brought new folders.
			if err := addFolders(watcher, project); err != nil {
				return fmt.Errorf("watch %s: %w", project, err)
			}
			apply()
		}
	}
}

func addFolders(watcher *fsnotify.Watcher, project string) error {
	return filepath.WalkDir(project, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			if entry.Name() == ".git" {
				return filepath.SkipDir
			}
			err = watcher.Add(path)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
}
