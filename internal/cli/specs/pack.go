package specs

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	spectypes "github.com/fission/fission/pkg/fission-cli/cmd/spec/types"
)

// packedAt is the time of every file in an archive.
var packedAt = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Pack makes each archive of several files in a folder, and has its spec name that one file.
//
// The same files give the same bytes. The CLI packs them in a random order and with their times (pkg/utils/zip.go), so
// a project that has not changed would be built and deployed again, which also ends a rollback.
func (f *Folder) Pack(target string) error {
	for index, d := range f.documents {
		archive, is := d.value.(*spectypes.ArchiveUploadSpec)
		if !is {
			continue
		}
		paths, err := match(cmp.Or(archive.RootDir, f.Project()), archive.IncludeGlobs)
		if err != nil {
			return f.fault(d, err)
		}
		// The CLI refuses an empty archive, and sends a single file as it is.
		if len(paths) == 0 || len(paths) == 1 && !isFolder(paths[0]) {
			continue
		}
		name := fmt.Sprint("packed-", index, ".zip")
		if err := pack(filepath.Join(target, name), paths); err != nil {
			return f.fault(d, err)
		}
		// The CLI takes a single zip file by its path as that stands.
		archive.IncludeGlobs = []string{filepath.Join(target, name)}
	}
	return nil
}

func match(root string, globs []string) (paths []string, _ error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	for _, glob := range globs {
		found, err := filepath.Glob(filepath.Join(root, glob))
		if err != nil {
			return nil, fmt.Errorf("the include %q: %w", glob, err)
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// pack puts each file or folder at the top of an archive, as the CLI does.
func pack(target string, paths []string) error {
	file, err := os.Create(target)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	for _, top := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		err = errors.Join(err, filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			// The path is below that folder.
			name, _ := filepath.Rel(filepath.Dir(top), path)
			return add(archive, filepath.ToSlash(name), path, entry)
		}))
	}
	return errors.Join(err, archive.Close(), file.Close())
}

// add keeps of a file's mode what Git does, so that no umask changes the archive.
func add(archive *zip.Writer, name, path string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Modified: packedAt}
	if header.SetMode(info.Mode().Type() | 0o755); info.IsDir() {
		header.Name += "/"
	} else if info.Mode()&0o100 == 0 {
		header.SetMode(info.Mode().Type() | 0o644)
	}
	content, err := archive.CreateHeader(header)
	switch {
	case err != nil || info.IsDir():
		return err
	case info.Mode().Type() == fs.ModeSymlink:
		link, err := os.Readlink(path)
		if err == nil {
			_, err = io.WriteString(content, link)
		}
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is no ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(content, file)
	return errors.Join(err, file.Close())
}
