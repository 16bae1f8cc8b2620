package sim_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	. "github.com/slotwise-gpu/slotwise/compiler/target/terascale/internal/sketch"
	. "github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/sim"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

func start(t *testing.T, p *Program, h *Header, shader *ir.Interface) *sim.Shader {
	t.Helper()
	code, err := Encode(p)
	require.NoError(t, err)
	s, err := sim.New(p.Chip, code, h, shader)
	require.NoError(t, err)
	return s
}

// rig runs one quad. R0.x is the lane's number as a float, and R1 is the result.
type rig struct {
	stack    int
	textures []*texture.Texture
	banks    [][]uint32
	quad     device.Quad
	executed int64
}

func (r *rig) run(t *testing.T, p *Program) error {
	t.Helper()
	h := &Header{
		Stage: ir.Fragment, GPRs: 6, Stack: r.stack, Scratch: 4, Kills: true,
		Preloads: []Preload{{Kind: PreloadPosition}}, Outputs: []Output{{Type: ExportPixel}, {Slot: 1, Type: ExportPixel, Base: BaseDepth}},
	}
	shader := &ir.Interface{Stage: ir.Fragment, Outputs: []ir.Slot{{Width: 4}, {Width: 1}}}
	for i := range r.textures {
		shader.Textures = append(shader.Textures, ir.Texture{})
		h.Textures = append(h.Textures, TextureBinding{Texture: i, Resource: FirstTextureResource + i, Sampler: i})
	}
	for i := range r.banks {
		shader.Buffers = append(shader.Buffers, ir.Buffer{})
		h.Buffers = append(h.Buffers, BufferBinding{Buffer: i, Resource: i, Stride: 16})
	}
	quads := make([]device.Quad, 1)
	for lane := range 4 {
		quads[0].Pixels[lane] = device.Pixel{Covered: true, FragCoord: [4]float32{float32(lane), 0, 0, 0.25}, Outputs: make([]device.Vec, 2)}
	}
	b := &device.Bindings{Textures: r.textures, Buffers: r.banks, Budget: 1000}
	err := start(t, p, h, shader).RunQuads(b, &device.Triangle{}, quads)
	r.quad, r.executed = quads[0], b.Executed
	return err
}

func (r *rig) reds(t *testing.T, p *Program) (reds device.Vec) {
	t.Helper()
	require.NoError(t, r.run(t, p))
	for lane, pixel := range r.quad.Pixels {
		reds[lane] = pixel.Outputs[0][0]
	}
	return reds
}

var (
	poison = arith.Float(sim.Poison)
	lane   = R(0, X)
	red    = R(1, X)
	mova   = []Group{G(I(OpTrunc, PV(X), lane)), G(I(OpFloatToInt, R(5, X), PV(X))), G(I(OpMovaInt, PV(X), R(5, X)))}
)

func vec(values ...float32) (v device.Vec) {
	for i, value := range values {
		v[i] = arith.Bits(value)
	}
	return v
}

func set(dst Source, value float32) Group { return GL(arith.Bits(value), I(OpMov, dst, Literal(0))) }

func add(value float32) Group { return GL(arith.Bits(value), I(OpAdd, red, red, Literal(0))) }

func above(value float32) Group { return GL(arith.Bits(value), Above(lane, Literal(0))) }

func load(gpr Sel, values ...float32) CF {
	var groups []Group
	for c, value := range values {
		groups = append(groups, set(R(gpr, uint8(c)), value))
	}
	return Plain(groups...)
}

func TestControlFlowAndClauses(t *testing.T) {
	zero, count := Plain(set(red, 0), set(R(2, X), 0)), G(I(OpAdd, R(2, X), R(2, X), One))
	predicate := With(above(1), func(g *Group) { g.Instrs[0].UpdateExec, g.Instrs[0].UpdatePred = false, true })
	thrice := GL(arith.Bits(3), Above(Literal(0), R(2, X)))
	for name, c := range map[string]struct {
		code []CF
		want device.Vec
	}{
		"the mask changes when the clause ends": {[]CF{zero, Clause(CFALUPushBefore, above(1), add(1)), Clause(CFALUPopAfter, add(10))}, vec(1, 1, 11, 11)},
		"else after": {
			[]CF{zero, Clause(CFALUPushBefore, above(0)), Clause(CFALUElseAfter, add(1)), Clause(CFALUPopAfter, add(10)), Plain(add(100))}, vec(110, 101, 101, 101),
		},
		"two pops": {
			[]CF{zero, Clause(CFALUPushBefore, above(0)), Clause(CFALUPushBefore, add(1), above(2)), Clause(CFALUPop2After, add(10)), Plain(add(100))},
			vec(100, 101, 101, 111),
		},
		"a jump pops only when taken": {
			[]CF{zero, Clause(CFALUPushBefore, above(0)), Flow(CFJump, 6, 1), Clause(CFALUPushBefore, above(5)), Flow(CFJump, 6, 2), Clause(CFALUPop2After, add(10)), Plain(add(1))},
			vec(1, 1, 1, 1),
		},
		"lanes that fail break": {[]CF{zero, Flow(CFLoopStart, 5, 0), Clause(CFALUBreak, G(Above(lane, red))), Plain(add(1)), Flow(CFLoopEnd, 2, 0)}, vec(0, 1, 2, 3)},
		"lanes that fail continue": {
			[]CF{zero, Flow(CFLoopStart, 6, 0), Clause(CFALUBreak, thrice), Clause(CFALUContinue, count, G(Above(R(2, X), lane))), Plain(add(1)), Flow(CFLoopEnd, 2, 0)},
			vec(3, 2, 1, 0),
		},
		"a continue inside a branch": {
			[]CF{
				zero, Flow(CFLoopStart, 9, 0), Clause(CFALUBreak, thrice), Clause(CFALUPushBefore, count, G(Above(R(2, X), lane))),
				Flow(CFLoopContinue, 8, 0), Flow(CFElse, 7, 1), Clause(CFALUPopAfter, add(10)), Plain(add(1)), Flow(CFLoopEnd, 2, 0),
			},
			vec(0, 11, 22, 33),
		},
		"predication":                  {[]CF{Plain(predicate, G(When(IfSet, I(OpMov, red, One))), G(When(IfClear, I(OpMov, red, Half))))}, vec(0.5, 0.5, 1, 1)},
		"a group reads before writing": {[]CF{zero, Plain(G(I(OpMov, R(2, X), One), I(OpAdd, red, R(2, X), Half)))}, vec(0.5, 0.5, 0.5, 0.5)},
		"relative writes":              {[]CF{Plain(set(R(2, X), 7)), Plain(append(slices.Clone(mova), G(I(OpMov, Rel(1, X), Half)), G(I(OpMov, red, R(2, X))))...)}, vec(7, 0.5, 7, 7)},
	} {
		t.Run(name, func(t *testing.T) {
			p := Fragment(Evergreen, c.code...)
			assert.Empty(t, Check(p, nil))
			assert.Equal(t, c.want, (&rig{stack: p.StackSize()}).reds(t, p))
		})
	}
}

func TestUndefinedValuesArePoison(t *testing.T) {
	for name, code := range map[string][]CF{
		"a register":            {},
		"an undeclared one":     {Plain(set(R(6, X), 1), G(I(OpMov, red, R(6, X))))},
		"a clause temporary":    {Plain(set(R(SelTemp, X), 1)), Plain(G(I(OpMov, red, R(SelTemp, X))))},
		"PV in a new clause":    {Plain(set(red, 1)), Plain(G(I(OpMov, red, PV(X))))},
		"PV two groups later":   {Plain(set(red, 1), set(R(2, Y), 1), G(I(OpMov, red, PV(X))))},
		"AR in a new clause":    {Plain(append(slices.Clone(mova), set(red, 1))...), Plain(G(I(OpMov, red, Rel(0, X))))},
		"scratch":               {Plain(set(red, 1)), TEX(ScratchRead(1, XYZW, 0, 4))},
		"a sine beyond a turn":  {Plain(G(I(OpSin, red, One)))},
		"an unlocked constant ": {Plain(G(I(OpMov, red, KC(0, 0, X))))},
	} {
		assert.Equal(t, vec(poison, poison, poison, poison), (&rig{}).reds(t, Fragment(Evergreen, code...)), name)
	}
}

func TestFloatToIntRoundsOnlyOnEvergreen(t *testing.T) {
	for chip, want := range []uint32{2, 2, 3, 2} {
		p := Fragment(Chip(chip), Plain(GL(arith.Bits(2.75), I(OpFloatToInt, red, Literal(0)))))
		assert.Equal(t, want, (&rig{}).reds(t, p)[0], Chip(chip))
	}
}

func TestFaults(t *testing.T) {
	push := Clause(CFALUPushBefore, above(-1))
	pushes := func(n int) *Program {
		return Fragment(R700, append(slices.Repeat([]CF{push}, n), Flow(CFPop, n+1, uint8(n)))...)
	}
	require.NoError(t, (&rig{stack: 1}).run(t, pushes(2)))
	for says, p := range map[string]*Program{
		"stack overflows":   pushes(3),
		"no push is open":   Fragment(R700, Flow(CFPop, 1, 1)),
		"no loop is open":   Fragment(R700, Flow(CFLoopBreak, 1, 0)),
		"scratch element 4": Fragment(R700, ScratchWrite(R700, 0, 1, 4, 5)),
		"nothing is bound":  Fragment(R700, TEX(F(FetchSample, 1, 0))),
		"set the predicate": Fragment(R700, Plain(G(When(IfSet, I(OpMov, red, One))))),
		"rule 43":           Fragment(R700, Plain(append(slices.Clone(mova), G(I(OpMov, Rel(1, X), One)), G(I(OpMov, red, R(3, X))))...)),
	} {
		assert.ErrorContains(t, (&rig{stack: 1}).run(t, p), says)
	}
	var input diag.List
	assert.ErrorAs(t, (&rig{stack: 1}).run(t, Fragment(R700, Flow(CFLoopStart, 2, 0), Flow(CFLoopEnd, 1, 0))), &input)
}

func TestKilledLanesRunOnAndDepthIsExported(t *testing.T) {
	r := &rig{}
	square := G(I(OpMulIEEE, R(2, X), lane, lane))
	fine := With(F(FetchGradientsH, 1, 2), func(f *Fetch) { f.Mod = 1 })
	code := []CF{Plain(G(I(OpKillGT, PV(X), lane, One))), Plain(square), TEX(fine), Export(ExportPixel, BaseDepth, 0, [4]uint8{W, 7, 7, 7})}
	assert.Equal(t, vec(1, 1, 5, 5), r.reds(t, Fragment(Evergreen, code...)))
	assert.Equal(t, []bool{false, true}, []bool{r.quad.Pixels[1].Discarded, r.quad.Pixels[2].Discarded})
	assert.Equal(t, vec(4), r.quad.Pixels[0].Outputs[1], "the position holds clip w")
	assert.EqualValues(t, 9, r.executed)
	assert.Equal(t, vec(1, 1, 1, 1), r.reds(t, Fragment(R700, Plain(square), TEX(F(FetchGradientsH, 1, 2)))))
}

// numbered returns a 4x4 texture whose red is 1000 * level + 100 * slice + 10 * row + column.
func numbered(dim ir.Dim, slices int, array bool) *texture.Texture {
	t := &texture.Texture{Dim: dim, Array: array}
	for level, side := range []int{4, 2, 1} {
		l := texture.Level{Width: side, Height: side, Depth: slices}
		for i := range side * side * slices {
			l.Texels = append(l.Texels, vec(float32(1000*level+100*(i/side/side)+10*(i/side%side)+i%side)))
		}
		t.Levels = append(t.Levels, l)
	}
	return t
}

func TestTextureForms(t *testing.T) {
	flat, array, cubes := numbered(ir.Dim2D, 1, false), numbered(ir.Dim2D, 3, true), numbered(ir.DimCube, 12, true)
	integers := With(*flat, func(t *texture.Texture) { t.Integer = true })
	fetch := func(op FetchOp, change func(*Fetch)) CF { return TEX(With(F(op, 1, 2), change)) }
	plain := func(op FetchOp) CF { return TEX(F(op, 1, 2)) }
	layered := func(f *Fetch) { f.Unnormalized[2] = true }
	n := arith.Float
	direction := []CF{
		load(3, 0.25, -1, 0.75),
		Plain(
			G(I(OpCube, R(4, X), R(3, Z), R(3, Y)), I(OpCube, R(4, Y), R(3, Z), R(3, X)), I(OpCube, R(4, Z), R(3, X), R(3, Z)), I(OpCube, R(4, W), R(3, Y), R(3, Z))),
			G(I(OpRecip, R(5, X), Source{Sel: 4, Chan: Z, Abs: true})),
			GL(arith.Bits(1.5), I(OpMulAdd, R(2, X), R(4, Y), PS, Literal(0)), I(OpMulAdd, R(2, Y), R(4, X), PS, Literal(0))),
			GL(arith.Bits(8), I(OpAdd, R(2, Z), R(4, W), Literal(0)))),
	}
	gradient := func(op FetchOp) CF {
		return TEX(Prepare(FetchSetGradientsH, 3), Prepare(FetchSetGradientsV, 3), With(F(op, 1, 2), layered))
	}
	for name, c := range map[string]struct {
		chip    Chip
		texture *texture.Texture
		code    []CF
		want    device.Vec
	}{
		"offset":         {R600, flat, []CF{load(2, 0.4, 0.4), fetch(FetchSample, func(f *Fetch) { f.Offset = [3]int8{4, -2} })}, vec(3)},
		"rectangle":      {R600, flat, []CF{load(2, 2.5, 1.5), fetch(FetchSampleLZ, func(f *Fetch) { f.Unnormalized = [4]bool{true, true} })}, vec(12)},
		"layer, level":   {R600, array, []CF{load(2, 0.9, 0.1, 2, 1), fetch(FetchSampleL, layered)}, vec(1201)},
		"load":           {R600, array, []CF{load(2, n(1), n(0), n(2), n(1)), plain(FetchLoad)}, vec(1201)},
		"size":           {R600, array, []CF{load(2, n(1)), plain(FetchSize)}, device.Vec{2, 2, 3, 3}},
		"shadow in w":    {R600, flat, []CF{load(2, 0.4, 0.4, 99, 10), plain(FetchSampleC)}, vec(1, 1, 1, 1)},
		"shadow in z":    {R600, flat, []CF{load(2, 0.4, 0.4, 99, 0), plain(FetchSampleCL)}, vec(0, 0, 0, 1)},
		"cube array":     {Evergreen, cubes, append(direction, fetch(FetchSampleLZ, layered)), vec(902)},
		"cube gradients": {Evergreen, cubes, append(direction, load(3, 0.5, 0, 0), gradient(FetchSampleG)), vec(1901)},
		"gather":         {Cayman, flat, []CF{load(2, 0.5, 0.5), plain(FetchGather)}, vec(21, 22, 12, 11)},
		"gather's order": {Evergreen, flat, []CF{load(2, 0.5, 0.5), plain(FetchGather)}, vec(12, 21, 22, 11)},
		"integer gather": {Cayman, &integers, []CF{load(2, 0.5, 0.5), plain(FetchGather)}, vec(32, 33, 23, 22)},
		"gather offsets": {Cayman, flat, []CF{load(2, 0.5, 0.5), load(3, n(1), n(0)), TEX(Prepare(FetchSetOffsets, 3), F(FetchGatherO, 1, 2))}, vec(22, 23, 13, 12)},
	} {
		r := &rig{textures: []*texture.Texture{c.texture}}
		require.NoError(t, r.run(t, Fragment(c.chip, c.code...)), name)
		assert.Equal(t, c.want, r.quad.Pixels[0].Outputs[0], name)
	}
}

func TestIndexRegistersPickSamplersAndBanks(t *testing.T) {
	one := Source{Sel: SelIntOne}
	for chip, loadIndex := range map[Chip]CF{
		Evergreen: Plain(G(I(OpMovaInt, PV(X), one)), G(I(OpSetCFIndex1, PV(X)))),
		Cayman:    Plain(G(With(I(OpMovaInt, PV(X), one), func(in *ALU) { in.Dst = MovaToIndex1 }))),
	} {
		second := numbered(ir.Dim2D, 1, false)
		second.Levels = second.Levels[2:]
		r := &rig{textures: []*texture.Texture{numbered(ir.Dim2D, 1, false), second}, banks: [][]uint32{{0}, {arith.Bits(5)}}}
		p := Fragment(chip, load(2, 0, 0), loadIndex,
			TEX(With(F(FetchSample, 1, 2), func(f *Fetch) { f.ResourceIndex, f.SamplerIndex = Index1, Index1 })),
			CF{Op: CFALUExt}, With(Plain(G(I(OpAdd, red, red, KC(0, 0, X)))), func(cf *CF) { cf.Cache[0] = CacheSet{Lines: 1, Index: Index1} }))
		assert.Empty(t, Check(p, nil))
		assert.Equal(t, vec(2005, 2005, 2005, 2005), r.reds(t, p))
	}
}

func TestVertexExports(t *testing.T) {
	shader := &ir.Interface{Stage: ir.Vertex, Inputs: []ir.Slot{{Width: 4}, {Width: 4}}, Outputs: []ir.Slot{{Width: 1}, {Width: 4}, {Width: 2}, {Width: 4}}}
	h := &Header{Stage: ir.Vertex, GPRs: 3, Stack: 1, Inputs: []Input{{At: 1}, {Slot: 1, At: 2}}, Outputs: []Output{
		{Type: ExportPosition, Base: BasePointSize}, {Slot: 1, Type: ExportPosition, Base: BaseClipDistance},
		{Slot: 2, Type: ExportPosition, Base: BaseClipDistance + 1}, {Slot: 3, Type: ExportParam},
	}}
	p := Ended(R700, CF{Op: CFCallFetchShader}, Export(ExportPosition, BasePointSize, 2, [4]uint8{W, 7, 7, 7}),
		With(Done(ExportPosition, BaseClipDistance, 1), func(cf *CF) { cf.Burst = 1 }), Done(ExportParam, 0, 0))
	vertices := []device.Vertex{{ID: 3, Instance: 9, Inputs: []device.Vec{{1, 2, 3, 4}, {5, 6, 7, 8}}, Outputs: make([]device.Vec, 4)}}
	require.NoError(t, start(t, p, h, shader).RunVertices(&device.Bindings{}, vertices))
	assert.Equal(t, []device.Vec{{8}, {1, 2, 3, 4}, {5, 6}, {3, sim.Poison, sim.Poison, 9}}, vertices[0].Outputs)
}

func TestBarrierJoinsWaves(t *testing.T) {
	const size = 150
	reverse := func(between Op) []uint32 {
		p := Ended(Cayman, Plain(
			GL(2, I(OpLshl, R(2, X), R(0, X), Literal(0))),
			G(I(OpLDSWrite, PV(X), R(2, X), R(0, X))),
			G(I(between, PV(X))),
			GL(4*(size-1), I(OpSubInt, PV(X), Literal(0), R(2, X))),
			G(I(OpLDSReadReturn, PV(X), PV(X))),
			G(I(OpMov, red, R(SelQueuePop, X)))),
			RATAccess(RATStore, 0, 1, 0))
		h := &Header{Stage: ir.Compute, GPRs: 3, LocalSize: [3]int{size, 1, 1}, SharedBytes: 4 * size, Buffers: []BufferBinding{{Resource: FirstStorageResource, Writable: true}}}
		b := &device.Bindings{Buffers: [][]uint32{make([]uint32, size)}}
		s := start(t, p, h, &ir.Interface{Stage: ir.Compute, Buffers: make([]ir.Buffer, 1)})
		require.NoError(t, s.RunWorkgroup(b, [3]uint32{}, [3]uint32{1, 1, 1}))
		return b.Buffers[0]
	}
	for i, word := range reverse(OpGroupBarrier) {
		require.EqualValues(t, size-1-i, word)
	}
	assert.Equal(t, sim.Poison, reverse(OpNop)[0])
}
