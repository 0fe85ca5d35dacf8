package model

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A recovery file is the edited robots.txt, byte for byte. Until the user has
// been told of it, a marker beside it holds the name of what was being edited.
const markerEnding = ".unannounced"

// A Recovery is a file of edits that were unsaved when the program was stopped.
type Recovery struct {
	Path string
	Of   string // the name of the source
}

// recoveryFolders lists where recovery files go, the preferred place first.
func recoveryFolders() (folders []string) {
	if state := os.Getenv("XDG_STATE_HOME"); state != "" {
		folders = append(folders, filepath.Join(state, "crawlwhy"))
	} else if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".local", "state", "crawlwhy"))
	}
	return append(folders, os.TempDir())
}

// WriteRecovery keeps unsaved text in a new file that only its owner can read.
func WriteRecovery(sourceName, text string) (Recovery, error) {
	var failures error
	for _, folder := range recoveryFolders() {
		path, err := writeNew(folder, text)
		if err == nil {
			_ = os.WriteFile(path+markerEnding, []byte(sourceName), 0o600) // the edits are safe without it
			return Recovery{path, sourceName}, nil
		}
		failures = errors.Join(failures, err)
	}
	return Recovery{}, failures
}

func writeNew(folder, text string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(folder, "crawlwhy-recovery-"+time.Now().Format("20060102-150405")+"-*.txt")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return file.Name(), errors.Join(err, file.Sync(), file.Close())
}

// Recoveries returns the recovery files that have not been announced, oldest first.
func Recoveries() (found []Recovery) {
	for _, folder := range recoveryFolders() {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			name, marked := strings.CutSuffix(entry.Name(), markerEnding)
			if !marked || !strings.HasPrefix(name, "crawlwhy-recovery-") || !entry.Type().IsRegular() {
				continue
			}
			path := filepath.Join(folder, name)
			of, err := os.ReadFile(path + markerEnding)
			if _, missing := os.Stat(path); err == nil && missing == nil {
				found = append(found, Recovery{path, string(of)})
			}
		}
	}
	return found
}

// Announced stops the file from being listed again. The file itself stays.
func (r Recovery) Announced() { _ = os.Remove(r.Path + markerEnding) }
