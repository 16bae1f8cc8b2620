// Package batch finds and reads shader files, and works through them.
package batch

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// File is an input. Name is how reports call it: relative to the folder that it
// was found in, or as it was given.
type File struct {
	Name, Path string
	stdin      func() ([]byte, error)
}

// Named returns the file at a path, where "-" stands for stdin.
func Named(path string, stdin io.Reader) File {
	if path == "-" {
		return File{"<stdin>", "<stdin>", sync.OnceValues(func() ([]byte, error) { return readSome(stdin) })}
	}
	return File{Name: path, Path: path}
}

// Read returns the contents, or just enough of them for the compiler to refuse their size.
func (f File) Read() ([]byte, error) {
	if f.stdin != nil {
		return f.stdin()
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readSome(file)
}

func readSome(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, diag.MaxSourceBytes+1))
}

// Find returns the files that paths name, and the wanted ones below the folders among them.
func Find(paths []string, stdin io.Reader, wanted func(name string) bool) (files []File, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" || err == nil && !info.IsDir() {
			files = append(files, Named(path, stdin))
			continue
		}
		if err != nil {
			return nil, err
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && wanted(name) {
				files = append(files, File{Name: name, Path: filepath.Join(path, name)})
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, diag.Errorf(0, 0, "the folder %s holds no file for this command", path)
		}
	}
	return files, nil
}

// IsTerminal reports whether a person is likely to be reading w.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Map returns what work gives for each file, with up to workers running at once.
// If progress is a terminal, it shows a count there.
func Map[T any](files []File, workers int, progress io.Writer, work func(File) T) []T {
	if !IsTerminal(progress) {
		progress = io.Discard
	}
	const eraseLine = "\r\x1b[K"
	results := make([]T, len(files))
	var group errgroup.Group
	group.SetLimit(workers)
	for i, file := range files {
		group.Go(func() error {
			results[i] = work(file)
			return nil
		})
		fmt.Fprintf(progress, "%s%d of %d files", eraseLine, i+1, len(files))
	}
	_ = group.Wait() // work cannot fail
	fmt.Fprint(progress, eraseLine)
	return results
}
