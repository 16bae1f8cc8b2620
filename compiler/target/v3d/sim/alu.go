package sim

import (
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// result is what a unit has computed, before anything in the instruction writes.
type result struct {
	value vector
	mask  lanes // where the condition holds
	test  lanes // for the flags
}

const low24 = 1<<24 - 1

var (
	float = arith.IEEE
	// flushing is for exp. Mesa's lists of known failures on both chips have piglit's
	// test of an underflowing product, but not its twin for pow.
	flushing = arith.Mode{Flush: true}
)

func unary(f func(uint32) uint32) func(a, _ uint32) uint32 {
	return func(a, _ uint32) uint32 { return f(a) }
}

func halves(f func(a, b uint32) uint32) func(a, b uint32) uint32 {
	half := func(a, b uint32) uint32 { return arith.ToHalf(f(arith.FromHalf(a), arith.FromHalf(b))) }
	return func(a, b uint32) uint32 { return half(a&0xffff, b&0xffff) | half(a>>16, b>>16)<<16 }
}

// laneOps are the operations whose result depends on one lane's operands alone.
var laneOps = [isa.OpCount]func(a, b uint32) uint32{
	isa.FAdd: float.Add, isa.FAddNF: float.Add, isa.FSub: float.Sub, isa.FMul: float.Mul, isa.FCmp: float.Sub,
	isa.FMin: float.Min, isa.FMax: float.Max,
	isa.VFMin: halves(float.Min), isa.VFMax: halves(float.Max), isa.VFMul: halves(float.Mul),
	isa.FRound: unary(float.Round), isa.FTrunc: unary(float.Trunc), isa.FFloor: unary(float.Floor), isa.FCeil: unary(float.Ceil),
	isa.FToIZ: unary(arith.ToInt), isa.FToUZ: unary(arith.ToUint), isa.IToF: unary(arith.FromInt), isa.UToF: unary(arith.FromUint),
	isa.Recip: unary(float.Rcp), isa.Rsqrt: unary(float.Rsq), isa.Exp: unary(flushing.Exp2), isa.Log: unary(float.Log2),

	isa.Sin:     unary(sine),
	isa.FToIN:   func(a, _ uint32) uint32 { return arith.ToInt(float.Round(a)) },
	isa.FMov:    func(a, _ uint32) uint32 { return a },
	isa.Mov:     func(a, _ uint32) uint32 { return a },
	isa.SetMsf:  func(a, _ uint32) uint32 { return a },
	isa.VFPack:  func(a, b uint32) uint32 { return arith.ToHalf(a) | arith.ToHalf(b)<<16 },
	isa.Add:     func(a, b uint32) uint32 { return a + b },
	isa.Sub:     func(a, b uint32) uint32 { return a - b },
	isa.Min:     func(a, b uint32) uint32 { return uint32(min(int32(a), int32(b))) },
	isa.Max:     func(a, b uint32) uint32 { return uint32(max(int32(a), int32(b))) },
	isa.UMin:    func(a, b uint32) uint32 { return min(a, b) },
	isa.UMax:    func(a, b uint32) uint32 { return max(a, b) },
	isa.Shl:     func(a, b uint32) uint32 { return a << (b % 32) },
	isa.Shr:     func(a, b uint32) uint32 { return a >> (b % 32) },
	isa.Asr:     func(a, b uint32) uint32 { return uint32(int32(a) >> (b % 32)) },
	isa.Ror:     func(a, b uint32) uint32 { return bits.RotateLeft32(a, -int(b%32)) },
	isa.And:     func(a, b uint32) uint32 { return a & b },
	isa.Or:      func(a, b uint32) uint32 { return a | b },
	isa.Xor:     func(a, b uint32) uint32 { return a ^ b },
	isa.VAdd:    func(a, b uint32) uint32 { return (a+b)&0xffff | (a>>16+b>>16)<<16 },
	isa.VSub:    func(a, b uint32) uint32 { return (a-b)&0xffff | (a>>16-b>>16)<<16 },
	isa.Not:     func(a, _ uint32) uint32 { return ^a },
	isa.Neg:     func(a, _ uint32) uint32 { return -a },
	isa.Clz:     func(a, _ uint32) uint32 { return uint32(bits.LeadingZeros32(a)) },
	isa.UMul24:  func(a, b uint32) uint32 { return (a & low24) * (b & low24) },
	isa.SMul24:  func(a, b uint32) uint32 { return arith.SignExtend(a, 24) * arith.SignExtend(b, 24) },
	isa.MultOp:  func(a, b uint32) uint32 { return a*b - (a&low24)*(b&low24) },
	isa.TMUWait: func(_, _ uint32) uint32 { return 0 },
	isa.VPMWait: func(_, _ uint32) uint32 { return 0 },

	isa.BarrierID: func(_, _ uint32) uint32 { return 0 },
}

// sine is sin(pi * a), which sticks at -1 and 1 outside half a turn.
func sine(a uint32) uint32 {
	half := arith.Bits(0.5)
	if arith.IsNaN(a) {
		return arith.QuietNaN
	}
	return float.SinTurns(float.Mul(float.Max(float.Min(a, half), arith.Neg(half)), half))
}

var unpackers = [...]func(uint32) uint32{
	isa.Abs:            arith.Abs,
	isa.LowHalf:        func(a uint32) uint32 { return arith.FromHalf(a & 0xffff) },
	isa.HighHalf:       func(a uint32) uint32 { return arith.FromHalf(a >> 16) },
	isa.Saturate:       float.Sat,
	isa.SaturateSigned: func(a uint32) uint32 { return float.Min(float.Max(a, arith.Neg(arith.One)), arith.One) },
	isa.Max0:           func(a uint32) uint32 { return float.Max(a, 0) },
	isa.FloatToBoth:    func(a uint32) uint32 { return arith.ToHalf(a) * 0x10001 },
	isa.LowToBoth:      func(a uint32) uint32 { return a & 0xffff * 0x10001 },
	isa.HighToBoth:     func(a uint32) uint32 { return a >> 16 * 0x10001 },
	isa.SwapHalves:     func(a uint32) uint32 { return bits.RotateLeft32(a, 16) },
	isa.LowUnsigned:    func(a uint32) uint32 { return a & 0xffff },
	isa.HighUnsigned:   func(a uint32) uint32 { return a >> 16 },
	isa.LowSigned:      func(a uint32) uint32 { return uint32(int16(a)) },
	isa.HighSigned:     func(a uint32) uint32 { return uint32(int32(a) >> 16) },
}

func (t *thread) read(src isa.Operand, into *vector) {
	if src.Reg.IsImmediate() {
		*into = spread(src.Reg.Bits())
	} else {
		*into = t.regs[src.Reg]
	}
	if unpack := unpackers[src.Unpack]; unpack != nil {
		for lane, word := range into {
			into[lane] = unpack(word)
		}
	}
}

func (t *thread) compute(alu *isa.ALU, r *result) {
	var operands [2]vector
	for k, src := range alu.Sources() {
		t.read(src, &operands[k])
	}
	a, b := &operands[0], &operands[1]
	r.mask = [...]lanes{allLanes, t.flagA, t.flagB, ^t.flagA, ^t.flagB}[alu.Cond]
	switch op := laneOps[alu.Op]; {
	case op != nil:
		for lane := range r.value {
			r.value[lane] = op(a[lane], b[lane])
		}
	case alu.Op.Is(isa.ReadsVPM | isa.WritesVPM):
		t.accessVPM(alu.Op, a, b, r)
	default:
		for lane := range r.value {
			r.value[lane] = t.special(alu.Op, a, lane)
		}
	}
	switch alu.Op {
	case isa.MultOp:
		t.rtop = r.value
	case isa.UMul24:
		for lane := range r.value {
			r.value[lane] += t.rtop[lane]
		}
		t.rtop = vector{}
	}
	if alu.Flags != isa.NoFlags {
		for lane, value := range r.value {
			r.test |= laneIf(t.test(alu, a[lane], b[lane], value), lane)
		}
	}
}

// special computes what depends on the lane's place or on its neighbours.
func (t *thread) special(op isa.Op, a *vector, lane int) uint32 {
	switch op {
	case isa.FDX, isa.FDY:
		first, second := device.Neighbours(lane, device.AlongX<<(op-isa.FDX))
		return float.Sub(a[second], a[first])
	case isa.Tidx:
		return uint32(t.id)
	case isa.Eidx:
		return uint32(lane)
	case isa.Msf:
		return arith.Bool(t.sampleMask.has(lane))
	case isa.Revf:
		return arith.Bool(t.triangle != nil && !t.triangle.FrontFacing)
	case isa.FXCD, isa.FYCD, isa.XCD, isa.YCD:
		if lane >= len(t.pixels) {
			return noiseWord(lane)
		}
		centre := arith.Bits(t.pixels[lane].FragCoord[(op-isa.FXCD)%2])
		if op >= isa.XCD {
			return arith.ToInt(centre)
		}
		return centre
	}
	t.fail("%s is not modelled", op)
	return 0
}

func (t *thread) test(alu *isa.ALU, a, b, value uint32) bool {
	if alu.Op != isa.FCmp && alu.Op.Is(isa.FloatResult) {
		a, b = value, 0
	}
	switch kind, isFloat := alu.Flags.Test(), alu.Op.Is(isa.FloatResult); {
	case kind == isa.PushZ && isFloat:
		return float.Eq(a, b)
	case kind == isa.PushZ:
		return value == 0
	case kind == isa.PushN && isFloat:
		return float.Lt(a, b)
	case kind == isa.PushN:
		return int32(value) < 0
	}
	switch alu.Op {
	case isa.FCmp:
		return float.Le(a, b)
	case isa.Sub:
		return a < b
	case isa.Add:
		return value < a
	case isa.Min:
		return int32(a) > int32(b)
	}
	t.fail("the carry of %s is not known", alu.Op)
	return false
}

func (t *thread) commit(alu *isa.ALU, r *result) {
	if alu.Pack != isa.NoPack {
		t.pack(alu, &r.value)
	}
	t.write(alu.Target(), &r.value, r.mask)
	if alu.Op == isa.SetMsf {
		for lane, value := range r.value {
			t.sampleMask &^= laneIf(r.mask.has(lane) && value == 0, lane)
		}
	}
	switch variant := alu.Flags % 4; {
	case alu.Flags.IsPush():
		t.flagA, t.flagB = r.test, t.flagA
	case alu.Flags.IsUpdate():
		t.flagA = [...]lanes{t.flagA & r.test, t.flagA &^ r.test, ^(t.flagA | ^r.test), ^(t.flagA | r.test)}[variant]
	}
}

func (t *thread) pack(alu *isa.ALU, value *vector) {
	var old vector
	if alu.Dest <= isa.R5 {
		old = t.regs[alu.Dest]
	}
	shift := 16 * (alu.Pack - isa.PackLow)
	for lane, word := range value {
		value[lane] = old[lane]&^(0xffff<<shift) | arith.ToHalf(word)<<shift
	}
}
