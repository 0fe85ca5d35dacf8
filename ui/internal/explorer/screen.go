package explorer

import (
	tea "github.com/charmbracelet/bubbletea"
)

const (
	sideBySideFrom = 100 // columns
	barRows        = 3   // the header, the question and the verdict
	wheelRows      = 3
)

type rect struct{ x, y, width, height int }

func (r rect) holds(x, y int) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

// A zone is a part of the last frame that answers the mouse.
type zone struct {
	rect
	click func(x, y int) // from the zone's corner
	wheel func(rows int)
}

type screen struct {
	width, height int
	zones         []zone
}

// layout holds the insides of the two panes. A pane without room has no height.
type layout struct {
	file, side rect
	stacked    bool
}

func (a *app) layout() layout {
	width, rows := a.screen.width, a.screen.height-barRows-1
	if width >= sideBySideFrom {
		left := width * 46 / 100
		return layout{file: rect{1, barRows + 1, left - 2, max(0, rows-2)}, side: rect{left + 1, barRows + 1, width - left - 2, max(0, rows-2)}}
	}
	width, rows = max(0, width-2), max(0, rows-3)
	fileRows := rows * [areaCount]int{urlArea: 42, fileArea: 59, sideArea: 30}[a.focus] / 100
	if a.class.course != nil {
		fileRows = rows / 2
	}
	if a.opening.loaded { // a short file leaves its room to the panel
		fileRows = min(fileRows, max(3, a.shownFile().LineCount()))
	}
	if rows < 6 { // one pane of use is better than two of none
		if fileRows = 0; a.focus == fileArea {
			fileRows = rows
		}
	}
	return layout{rect{1, barRows + 1, width, fileRows}, rect{1, barRows + 2 + fileRows, width, rows - fileRows}, true}
}

func (s *screen) onClick(r rect, click func(x, y int)) {
	s.zones = append(s.zones, zone{rect: r, click: click})
}

func (a *app) mouse(msg tea.MouseMsg) {
	if msg.Action != tea.MouseActionPress {
		return
	}
	rows := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -wheelRows, tea.MouseButtonWheelDown: wheelRows}[msg.Button]
	for i := len(a.screen.zones) - 1; i >= 0; i-- { // what was drawn last is on top
		switch z := a.screen.zones[i]; {
		case !z.holds(msg.X, msg.Y):
		case rows != 0 && z.wheel != nil:
			z.wheel(rows)
			return
		case msg.Button == tea.MouseButtonLeft && z.click != nil:
			a.notice = nil
			z.click(msg.X-z.x, msg.Y-z.y)
			return
		}
	}
}

// clamp is low when the range is empty.
func clamp(n, low, high int) int { return max(low, min(n, high)) }
