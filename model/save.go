package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// Reasons to ask before saving.
var (
	ErrExists        = errors.New("a file of that name exists")
	ErrChangedOnDisk = errors.New("the file has changed on disk")
)

// Save writes the text to a local path, which becomes the session's source.
// Unless overwrite is set, it refuses to replace bytes that the session has
// not seen. After an error the edits are still there, and the target is as it was.
func (s *Session) Save(path string, overwrite bool) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !overwrite {
		own, err := os.Stat(s.source.Name)
		if s.source.Kind != Local || err != nil || !os.SameFile(info, own) {
			return ErrExists
		}
		if onDisk, err := readRobots(path); err != nil || onDisk != s.source.Text {
			return ErrChangedOnDisk
		}
	}
	if err := WriteFile(path, s.history.text); err != nil {
		return err
	}
	s.source = Source{Location: Location{Kind: Local, Name: path, Origin: s.source.Origin}, Text: s.history.text}
	s.history.open, s.unsaved = false, false
	return nil
}

// SyncWithDisk takes up a change that another program made to a local file, as
// a step that can be undone. With unsaved edits it returns ErrChangedOnDisk
// and changes nothing.
func (s *Session) SyncWithDisk() (reloaded bool, err error) {
	onDisk, err := readRobots(s.source.Name)
	switch {
	case err != nil:
		return false, fileError(s.source.Name, err)
	case onDisk == s.source.Text:
		return false, nil
	case s.Unsaved() && onDisk != s.history.text:
		return false, ErrChangedOnDisk
	}
	s.Replace(onDisk)
	s.source.Text, s.unsaved = onDisk, false
	return true, nil
}

// WriteFile replaces a file all at once or not at all. It keeps the file's
// mode and owner, writes through a symbolic link, and respects read-only files.
func WriteFile(path, text string) error {
	if err := replace(followLinks(path), text); err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return nil
}

func replace(target, text string) (err error) {
	before, err := os.Stat(target)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case isNew:
	case err != nil:
		return err
	case !before.Mode().IsRegular():
		return errors.New("it is not an ordinary file")
	case before.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	// Opening proves the right to write, which a rename does not need. It also
	// gives a new file the usual mode, where a temporary one is private.
	probe, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_ = probe.Close()
	err = atomic.WriteFile(target, strings.NewReader(text))
	if err != nil && isNew {
		_ = os.Remove(target)
	} else if err == nil && !isNew {
		keepOwner(target, before)
	}
	return err
}

// followLinks also follows a link whose target does not exist yet.
func followLinks(path string) string {
	for range 40 {
		folder, name := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folder, path = actual, filepath.Join(actual, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
	return path
}
