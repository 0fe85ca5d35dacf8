package model

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Editors save in several steps, and only the last state is of interest.
const quietPeriod = 40 * time.Millisecond

// Watch signals whenever a local file may have changed, and closes the channel
// when ctx ends. It watches the folder, because editors save by replacing the file.
func Watch(ctx context.Context, path string) (<-chan struct{}, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(errors.New("only an ordinary file can be watched"), err)
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	target := followLinks(path)
	if err := errors.Join(watcher.Add(filepath.Dir(path)), watcher.Add(filepath.Dir(target))); err != nil {
		_ = watcher.Close()
		return nil, err
	}
	changes := make(chan struct{}, 1)
	go func() {
		defer close(changes)
		defer func() { _ = watcher.Close() }()
		var quiet <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case event := <-watcher.Events:
				if name := filepath.Base(event.Name); name == filepath.Base(path) || name == filepath.Base(target) {
					quiet = time.After(quietPeriod)
				}
			case <-watcher.Errors: // events were lost
				quiet = time.After(quietPeriod)
			case <-quiet:
				select {
				case changes <- struct{}{}:
				default:
				}
			}
		}
	}()
	return changes, nil
}
