package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// ExpandHome replaces a leading ~/, as a shell would have.
func ExpandHome(path string) string {
	if rest, found := strings.CutPrefix(path, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

func fileError(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// CompletePath extends a typed path as far as the files that fit it agree, or returns "".
func CompletePath(typed string) (completed string) {
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(ExpandHome(folder + "."))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += string(filepath.Separator)
		}
		if !strings.HasPrefix(name, start) {
			continue
		}
		if completed == "" {
			completed = folder + name
		}
		for !strings.HasPrefix(folder+name, completed) || !utf8.ValidString(completed) {
			completed = completed[:len(completed)-1]
		}
		if completed == "" {
			break
		}
	}
	return completed
}
