package examples

// First is what a new visitor sees.
const First = "lighting.frag"

// Groups lists every example, as the menu does.
var Groups = []Group{
	{"Start here", []Example{
		{File: First, Title: "A lit ball", Target: "evergreen", Tab: "scheduled",
			Note: "The five slots of a row issue together. Point at a line to see what it became; the number beside it is its cost in instructions."},
		{File: "pressure.frag", Title: "Register pressure", Target: "evergreen", Tab: "allocated",
			Note: "Nine texture reads are alive at once. Drag the slider left: the curve meets the cap, and spills appear. Then open Spill-lowered."},
	}},
}
