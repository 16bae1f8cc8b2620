//go:build js && wasm

package page

import (
	"encoding/json"

	"github.com/slotwise-gpu/slotwise/ui/state"
	"github.com/slotwise-gpu/slotwise/wasm/internal/bridge"
)

// islands remembers what the elements outside Vugu's care show, to pass on only changes.
type islands struct {
	opened, bands int
	shown         map[string][2]string
}

func (s *islands) show(host bridge.Value, app *state.App) {
	changed := func(method, content, identity string) {
		if s.shown[method] != [2]string{content, identity} {
			s.shown[method] = [2]string{content, identity}
			must(host.Call(method, content, identity).Err)
		}
	}
	if s.opened != app.Opened || s.shown == nil {
		if s.opened = app.Opened; s.shown == nil {
			s.shown = map[string][2]string{}
		}
		delete(s.shown, "showMarks")
		must(host.Call("showSource", app.Doc.Source, app.ReadOnly).Err)
	}
	if marks, known := app.Marks(); known {
		text, err := json.Marshal(marks)
		must(err)
		// An edit can wipe out a mark that the new text earns again.
		changed("showMarks", string(text), app.Doc.Source)
	}
	rows, identity := app.Listing()
	changed("showListing", rows, identity)
	changed("showPinned", app.Comparison.PinnedRows, "")
	changed("showFigure", app.Output.Figure, "")
	changed("showTheme", app.Theme, "")
	if s.bands != app.Run.Bands {
		s.bands = app.Run.Bands
		must(host.Call("showPicture", app.Run.Pixels, app.Run.Size).Err)
	}
	if app.Embedded {
		must(host.Call("showLink", app.Link()).Err)
	}
}
