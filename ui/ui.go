// Package ui holds the page's Vugu components. They show a state.App and call its actions.
//
// Vugu matches elements by position, and the editor, the listings, the figure and the
// picture are islands: empty elements that public/src/page fills. So an island's earlier
// siblings, and theirs up the tree, are hidden rather than left out. Handlers use input
// and click, never change or blur, which fire during a render and deadlock it.
package ui

//go:generate go tool vugugen -s -skip-go-mod -skip-main
//go:generate go run ./internal/tidy 0_components_gen.go

import "github.com/slotwise-gpu/slotwise/ui/state"

// Root is the whole page.
type Root struct{ App *state.App }

// Masthead has the examples, the drafts and sharing.
type Masthead struct{ App *state.App }

// SourcePane has the editor and the errors.
type SourcePane struct{ App *state.App }

// OutputPane has the target, the tabs and the statistics.
type OutputPane struct{ App *state.App }

// StagePanel is what a stage or pass says above its listing.
type StagePanel struct{ App *state.App }

// PassList is the pipeline.
type PassList struct{ App *state.App }

// ComparePanel has the tables of the Compare tab.
type ComparePanel struct{ App *state.App }

// RunPanel has the verdict and the inputs of the Run tab.
type RunPanel struct{ App *state.App }

// Explanation says more about the chosen cell of a listing.
type Explanation struct{ App *state.App }
