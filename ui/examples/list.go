package examples

// First is what a new visitor sees.
const First = "lighting.frag"

// Groups lists every example, as the menu does. examples_test.go holds each to its note.
var Groups = []Group{
	{"Start here", []Example{
		{File: First, Title: "A lit ball", Target: "evergreen", Tab: "scheduled",
			Note: "The five slots of a row issue together. Point at a line to see what it became; the number beside it is its cost in instructions."},
		{File: "first.ir", Title: "Writing IR", Target: "evergreen", Tab: "optimized",
			Note: "The portable IR, written by hand. The if has become one conditional move, a CND instruction."},
		{File: "optimiser.frag", Title: "The optimiser, pass by pass", Target: "evergreen", Tab: "passes",
			Note: "Step through the bold passes: the function is inlined, the loop unrolled, and the unused line dropped. Switch off unroll, and the loop is back."},
		{File: "pressure.frag", Title: "Register pressure", Target: "evergreen", Tab: "allocated",
			Note: "Nine texture reads are alive at once. Drag the slider left: the curve meets the cap, and spills appear. Then open Spill-lowered."},
		{File: "mandelbrot.frag", Title: "A loop on eight chips", Target: "evergreen", Tab: "compare",
			Note: "Each family runs this loop in its own way. Pin one chip and choose another to see both; Run draws it."},
		{File: "prefix-sum.comp", Title: "A compute shader", Target: "a630", Tab: "run",
			Note: "Shared memory and barriers, on the simulator. The buffer ends up as 1, 3, 6, 10 and so on."},
	}},
	{"AMD TeraScale", []Example{
		{File: "bank-swizzles.frag", Title: "Bank swizzles", Target: "evergreen", Tab: "scheduled",
			Note: "BS on a multiply-add changes the cycle in which each operand is read, so that all fit the read ports. Click one to see the ports."},
		{File: "literals.ir", Title: "Four literals a group", Target: "evergreen", Tab: "scheduled",
			Note: "These four operations could share a row, but a group has room for only four literals. Click an empty slot of row 2."},
		{File: "constant-cache.frag", Title: "Constant-cache lines", Target: "r700", Tab: "scheduled",
			Note: "An ALU clause locks two windows of constants, KC0 and KC1, so six far-apart uniforms take three clauses. Evergreen has four windows: try it."},
		{File: "address-register.frag", Title: "The address register", Target: "evergreen", Tab: "scheduled",
			Note: "The array lives in registers. MOVA_INT loads an index into AR, and a later group reads or writes R[…+AR]."},
	}},
	{"Qualcomm Adreno", []Example{
		{File: "register-classes.frag", Title: "Register classes", Target: "a630", Tab: "allocated",
			Note: "mediump values get half registers (hr), two to a full one. The texture read needs its coordinates, and its results, side by side."},
		{File: "wide-vector.frag", Title: "A vector of ten", Target: "a630", Tab: "allocated",
			Note: "samgq reads its coordinates and gradients from ten registers in a row, so those are placed first."},
		{File: "delay-slots.ir", Title: "Delay slots", Target: "a630", Tab: "scheduled",
			Note: "The chip does not wait for a result, so the compiler must. With no other work at hand, it waits with nops; click one."},
		{File: "preamble.frag", Title: "A preamble for uniform work", Target: "a630", Tab: "scheduled",
			Note: "The sine and cosine run between shps and shpe, once for the whole draw, and stc stores the results as constants."},
		{File: "wide-spills.ir", Title: "Wide spills", Target: "a630", Tab: "spill-lowered",
			Note: "stp and ldp move at most four registers, so a spill or reload of ten becomes three of them."},
		{File: "far-spills.frag", Title: "Far spills", Target: "a630", Tab: "spill-lowered", Regs: 3,
			Note: "The spills lie past byte 4,095, out of an offset's reach. So the base register is moved, and the offsets count back from it."},
	}},
	{"Raspberry Pi V3D", []Example{
		{File: "thread-switches.frag", Title: "Textures and thread switches", Target: "v3d42", Tab: "scheduled",
			Note: "A lookup is a few writes to the TMU, a thrsw that lets another thread run, and ldtmu. Each row is an add, a multiply and signals."},
		{File: "threads.frag", Title: "Losing threads", Target: "v3d71", Tab: "allocated",
			Note: "With 24 taps the curve stays under 32 registers, and four threads run: see Waves below. With 40 there are two, and with 64 there are spills."},
		{File: "ldunifa.frag", Title: "Block loads with ldunifa", Target: "v3d42", Tab: "optimized",
			Note: "unifa takes an address, and each ldunifa reads the next word. One load is thrown away, as that beats setting the address again."},
		{File: "dead-code.ir", Title: "Dead loads and flag writes", Target: "v3d42", Tab: "passes",
			Note: "The last load goes; the first goes by moving the address on; and fsub loses a flag write that nothing can read."},
		{File: "masks.frag", Title: "Branches as flags", Target: "v3d71", Tab: "scheduled",
			Note: "Lanes cannot branch on their own. A comparison pushes a flag, and writes marked .ifa happen only where it is set."},
	}},
	{"NVIDIA Tesla", []Example{
		{File: "folding.vert", Title: "Folding loads and stores", Target: "nv50", Tab: "scheduled",
			Note: "Attributes (a[]), uniforms (c0[]) and outputs (o[]) are operands of the arithmetic itself, and the clamp and a minus are modifiers."},
		{File: "flattening.frag", Title: "Flattening an if", Target: "nv50", Tab: "scheduled",
			Note: "There is no branch: each arm's instructions are predicated on $c0. In Passes, switch off predicate-ifs to get it back."},
		{File: "short-pairs.ir", Title: "Short pairs", Target: "nv50", Tab: "scheduled",
			Note: "A 4-byte instruction needs a partner, so the add moves up beside the multiply. In Passes, switch off pair and watch Bytes."},
	}},
}
