package sim

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// mask has a bit for each lane.
type mask uint64

func (m mask) lanes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; m != 0 && yield(m.first()); m &= m - 1 {
		}
	}
}

func (m mask) first() int { return bits.TrailingZeros64(uint64(m)) }

// vector has a value for each lane.
type vector [device.MaxLanes]uint32

type register [4]vector

func (v *vector) fill(value uint32) {
	for lane := range v {
		v[lane] = value
	}
}

var poisoned = func() (v vector) {
	v.fill(Poison)
	return v
}()

func poison(registers []register) {
	for r := range registers {
		for c := range registers[r] {
			registers[r][c] = poisoned
		}
	}
}

// frame is an entry of the divergence stack.
type frame struct {
	saved mask
	loop  bool
	// The lanes that have left the loop, or this turn of it.
	broken, continued mask
}

type wave struct {
	*Shader
	id        int
	registers []register
	scratch   []register
	index     [4]uint32 // the CF index registers, by isa.Index

	active mask
	valid  mask // the lanes that valid-pixel mode keeps: no helpers, and none that was killed
	stack  []frame
	// wait stops at a barrier. It returns false if the wave should give up.
	wait func() bool

	clause
	// failure is the first rule that an instruction broke.
	failure error
}

func (w *wave) reset(count int) {
	poison(w.registers)
	poison(w.scratch)
	w.index = [4]uint32{isa.Index0: Poison, isa.Index1: Poison}
	w.active = mask(1)<<count - 1
	w.valid, w.stack, w.wait, w.failure = w.active, w.stack[:0], nil, nil
}

func (w *wave) fail(format string, args ...any) {
	if w.failure == nil {
		w.failure = fmt.Errorf(format, args...)
	}
}

// step counts one issue slot, and reports whether the wave may go on.
func (w *wave) step() bool {
	if w.failure == nil {
		w.failure = w.bindings.Step(1)
	}
	return w.failure == nil
}

// preload sets channels of a register. Writes beyond the declared count are dropped.
func (w *wave) preload(gpr, channel, lane int, values ...uint32) {
	for i := 0; gpr < len(w.registers) && i < len(values) && channel+i < 4; i++ {
		w.registers[gpr][channel+i][lane] = values[i]
	}
}

// gather reads a register through the selects of a fetch or an export.
func (w *wave) gather(gpr int, selects [4]uint8, lane int) device.Vec {
	value := device.Vec(poisoned[:4])
	if gpr < len(w.registers) {
		r := &w.registers[gpr]
		value = device.Vec{r[0][lane], r[1][lane], r[2][lane], r[3][lane]}
	}
	return swizzle(value, selects)
}

func swizzle(value device.Vec, selects [4]uint8) device.Vec {
	from := [8]uint32{value[0], value[1], value[2], value[3], 0, arith.One, Poison, Poison}
	return device.Vec{from[selects[0]], from[selects[1]], from[selects[2]], from[selects[3]]}
}

// scatter writes a register through the selects of a fetch.
func (w *wave) scatter(gpr int, selects [4]uint8, lane int, value device.Vec) {
	for c, word := range swizzle(value, selects) {
		if selects[c] != isa.SelectMasked {
			w.preload(gpr, c, lane, word)
		}
	}
}

func (w *wave) run() error {
	code := w.program.CF
	for at := 0; ; {
		if at >= len(code) {
			return errors.New("control flow ran past the end of the program")
		}
		cf := &code[at]
		jumps := w.step() && w.execute(cf)
		if w.failure != nil {
			return fmt.Errorf("%s at %04d: %w", cf.Op, 2*at, w.failure)
		}
		if cf.EndOfProgram || cf.Op == isa.CFEnd {
			return nil
		}
		if at++; jumps {
			at = cf.Target
		}
	}
}

// execute runs a CF instruction, and reports whether it jumps.
func (w *wave) execute(cf *isa.CF) bool {
	if cf.Cond != 0 || cf.Rel || cf.ValidPixel && cf.Op != isa.CFRAT {
		w.fail("conditions, loop-relative registers and valid-pixel mode are not simulated")
	}
	switch cf.Op {
	case isa.CFTex, isa.CFVtx:
		w.fetchClause(cf)
	case isa.CFExport, isa.CFExportDone:
		w.export(cf)
	case isa.CFScratch:
		w.moveScratch(cf)
	case isa.CFRAT:
		w.accessRAT(cf)
	case isa.CFCallFetchShader:
		if w.header.Stage == ir.Vertex {
			w.fetchAttributes()
		}
	case isa.CFNop, isa.CFWaitAck, isa.CFEnd, isa.CFALUExt:
	case isa.CFReturn:
		w.fail("there is no call to return from")
	default:
		if cf.Op.Form() == isa.FormALUClause {
			w.aluInstruction(cf)
			return false
		}
		return w.branch(cf)
	}
	return false
}

func (w *wave) aluInstruction(cf *isa.CF) {
	if cf.Op == isa.CFALUPushBefore {
		w.push(false)
	}
	// Lanes that fail the clause's test stop only now that it has ended.
	failed := w.aluClause(cf)
	w.active &^= failed
	switch cf.Op {
	case isa.CFALUBreak:
		w.loop().broken |= failed
	case isa.CFALUContinue:
		w.loop().continued |= failed
	case isa.CFALUElseAfter:
		w.otherwise()
	default:
		w.pop(cf.Pops())
	}
}

func (w *wave) branch(cf *isa.CF) bool {
	switch cf.Op {
	case isa.CFPush:
		w.push(false)
	case isa.CFPop:
		w.pop(int(cf.Pop))
	case isa.CFJump, isa.CFElse:
		if cf.Op == isa.CFElse {
			w.otherwise()
		}
		if w.active == 0 {
			w.pop(int(cf.Pop))
			return true
		}
	case isa.CFLoopStart:
		if w.active == 0 {
			return true
		}
		w.push(true)
	case isa.CFLoopEnd:
		return w.endTurn()
	default:
		return w.park(cf.Op == isa.CFLoopBreak)
	}
	return false
}

func (w *wave) push(loop bool) {
	w.stack = append(w.stack, frame{saved: w.active, loop: loop})
	loops := 0
	for _, f := range w.stack {
		loops += int(arith.Bool(f.loop))
	}
	if need := isa.StackEntries(w.program.Chip, loops, len(w.stack)-loops); need > w.header.Stack {
		w.fail("the stack overflows: it needs %d entries, but %d are declared", need, w.header.Stack)
	}
}

// innermostLoop returns its place on the stack, or -1.
func (w *wave) innermostLoop() int {
	i := len(w.stack) - 1
	for i >= 0 && !w.stack[i].loop {
		i--
	}
	return i
}

func (w *wave) loop() *frame {
	if i := w.innermostLoop(); i >= 0 {
		return &w.stack[i]
	}
	w.fail("no loop is open")
	return &frame{}
}

// pushed returns the lanes of the latest push that have not broken or continued.
func (w *wave) pushed() mask {
	top, loop := len(w.stack)-1, w.innermostLoop()
	switch {
	case top == loop:
		w.fail("no push is open")
		return 0
	case loop < 0:
		return w.stack[top].saved
	}
	return w.stack[top].saved &^ (w.stack[loop].broken | w.stack[loop].continued)
}

func (w *wave) otherwise() { w.active = w.pushed() &^ w.active }

func (w *wave) pop(count int) {
	for range count {
		if w.active = w.pushed(); w.failure == nil {
			w.stack = w.stack[:len(w.stack)-1]
		}
	}
}

// park stops the active lanes. When no others are left in this turn, it unwinds
// the pushes inside the loop and reports the short cut to its end.
func (w *wave) park(breaks bool) bool {
	loop := w.loop()
	if breaks {
		loop.broken |= w.active
	} else {
		loop.continued |= w.active
	}
	w.active = 0
	if loop.saved != loop.broken|loop.continued {
		return false
	}
	w.stack = w.stack[:w.innermostLoop()+1]
	return true
}

func (w *wave) endTurn() (again bool) {
	top := len(w.stack) - 1
	if top < 0 || !w.stack[top].loop {
		w.fail("the top of the stack is not a loop")
		return false
	}
	loop := &w.stack[top]
	w.active, loop.continued = w.active|loop.continued, 0
	if w.active != 0 {
		return true
	}
	w.active, w.stack = loop.saved, w.stack[:top]
	return false
}
