package draft

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model/internal/statedir"
)

// A Draft is edits that were put on a shelf, with what the user was looking at.
type Draft struct {
	// Edits are the edits that were kept.
	Edits
	view View
	kept time.Time
	path string
}

// A View is what the user was looking at. Every part is optional.
type View struct {
	// Agent is the name of the chosen crawler.
	Agent string
	// URL is the URL that was asked about.
	URL string
	// Pins are the pinned URLs.
	Pins []string
	// Panel names the panel that was shown.
	Panel string
	// Line is the cursor's line.
	Line int
	// Baseline is nil if the edits were compared with their base.
	Baseline *Baseline
}

// A Baseline is a copy of the text that the edits were compared with.
type Baseline struct {
	// Name says where the text came from.
	Name string
	// Status is its HTTP status, or 0.
	Status int
	// Text is the whole text.
	Text string
	// Origin is where it was fetched from, if anywhere.
	Origin fetch.Origin
}

// View returns what the user was looking at.
func (d Draft) View() View { return d.view }

// KeptAt returns when the draft was put on the shelf.
func (d Draft) KeptAt() time.Time { return d.kept }

// A Shelf is a folder of drafts. Each draft is a file of its own that never changes, so programs that share
// a shelf cannot overwrite each other's drafts. The zero value holds none and takes none.
type Shelf struct{ folder string }

const draftEnding = ".draft"

// ShelfIn returns the shelf in a state folder, or the zero shelf for "". It touches no file.
func ShelfIn(stateFolder string) Shelf {
	if stateFolder == "" {
		return Shelf{}
	}
	return Shelf{filepath.Join(stateFolder, "drafts")}
}

// Keep stores a new draft, whole or not at all.
func (s Shelf) Keep(edits Edits, view View) (Draft, error) {
	if s.folder == "" {
		return Draft{}, errors.New("there is no folder for drafts")
	}
	d := Draft{Edits: edits, view: view, kept: time.Now().UTC()}
	content, err := d.encode()
	if err != nil {
		return Draft{}, err
	}
	d.path = filepath.Join(s.folder, d.kept.Format("20060102-150405")+"-"+rand.Text()+draftEnding)
	if err := statedir.Replace(d.path, strings.NewReader(content)); err != nil {
		return Draft{}, err
	}
	return d, nil
}

// Drafts returns the drafts, the latest first. The error names each file that could not be read.
// Such a file is left as it is.
func (s Shelf) Drafts() (drafts []Draft, trouble error) {
	entries, _ := os.ReadDir(s.folder) // no folder, no drafts
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), draftEnding) {
			continue
		}
		d, err := read(filepath.Join(s.folder, entry.Name()))
		switch {
		case err == nil:
			drafts = append(drafts, d)
		case !errors.Is(err, fs.ErrNotExist): // another program may just have removed it
			trouble = errors.Join(trouble, err)
		}
	}
	slices.SortStableFunc(drafts, func(a, b Draft) int { return b.kept.Compare(a.kept) })
	return drafts, trouble
}

func read(path string) (Draft, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return Draft{}, err
	}
	d, err := decode(string(content))
	if err != nil {
		return Draft{}, fmt.Errorf("the draft %s %w, and is left as it is", path, err)
	}
	d.path = path
	return d, nil
}

// Discard takes the draft off its shelf, after keeping a copy of its text. If no copy can be kept, it stays.
func (d Draft) Discard() (copyPath string, err error) {
	copyPath, err = KeepCopy(d.text)
	if err != nil {
		return "", err
	}
	return copyPath, d.remove()
}

// MarkReplacedBy takes the draft off its shelf, now that a text which carries on from it is safe elsewhere. If that
// text is not the draft's own, it keeps a copy as Discard does.
func (d Draft) MarkReplacedBy(text string) error {
	if text == d.text {
		return d.remove()
	}
	_, err := d.Discard()
	return err
}

func (d Draft) remove() error {
	if err := os.Remove(d.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
