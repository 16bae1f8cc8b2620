package sim

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// vpmRow is one scalar of sixteen vertices. Outputs overwrite the inputs.
type vpmRow struct {
	vector  vector
	written bool
}

func (t *thread) accessVPM(op isa.Op, rows, value *vector, r *result) {
	if op != isa.LdVPMVIn && op != isa.StVPMV {
		t.fail("%s is not modelled", op)
		return
	}
	if rows[0] >= uint32(len(t.rows)) {
		t.fail("the vertex has no VPM row %d", rows[0])
		return
	}
	row := &t.rows[rows[0]]
	if op == isa.StVPMV {
		merge(&row.vector, value, r.mask)
		row.written = true
		return
	}
	if row.written {
		t.fail("input row %d has been overwritten by an output (rule 34)", rows[0])
	}
	r.value = row.vector
}

// nextVarying splits a varying into P * W + C. It returns P, and holds back C,
// the provoking vertex's value, for one instruction.
func (t *thread) nextVarying() vector {
	if t.varyings >= len(t.header.Inputs) || t.triangle == nil {
		t.fail("ldvary reads past the last varying (rule 33)")
		return vector{}
	}
	input := t.header.Inputs[t.varyings]
	t.varyings++
	mode, constant := ir.Smooth, uint32(0)
	if !input.System {
		mode, constant = t.iface.Inputs[input.Index].Interp, t.triangle.Varyings[device.Provoking][input.Index][input.Component]
	}
	partial := noise[t.varyings%len(noise)]
	for lane, p := range t.pixels {
		value := arith.Bits(p.PointCoord[input.Component%2])
		if !input.System {
			value = t.triangle.Interpolate(p, input.Index, input.Component, mode)
		}
		switch {
		case mode == ir.Flat:
		case value == constant:
			partial[lane] = 0
		case mode == ir.NoPerspective:
			partial[lane] = float.Sub(value, constant)
		default:
			partial[lane] = float.Mul(float.Sub(value, constant), arith.Bits(p.FragCoord[3]))
		}
	}
	t.constant, t.constantIn = spread(constant), 1
	return partial
}

func (t *thread) writeTile(dest isa.Reg, value *vector, mask lanes) {
	if dest == isa.TLBU {
		t.tileConfig = t.nextUniform()
	}
	config := isa.TileConfig(t.tileConfig)
	slot := t.tileSlot(config)
	for lane, p := range t.pixels {
		if slot < 0 || config == isa.TileKeepDepth || !(mask & t.sampleMask).has(lane) {
			continue
		}
		out := &p.Outputs[slot]
		if config.Type() == isa.TileHalf {
			out[2*t.tileWords], out[2*t.tileWords+1] = arith.FromHalf(value[lane]&0xffff), arith.FromHalf(value[lane]>>16)
		} else {
			out[t.tileWords] = value[lane]
		}
	}
	if t.tileWords++; t.tileWords >= config.Words() {
		t.tileConfig, t.tileWords = isa.NextConfig(t.tileConfig), 0
	}
}

// tileSlot returns the output that a tile write goes to, or -1.
func (t *thread) tileSlot(config isa.TileConfig) int {
	for slot, output := range t.iface.Outputs {
		if config.Type() == isa.TileDepth && output.Role == ir.Depth ||
			config.Type() != isa.TileDepth && output.Role == ir.Color && max(output.Location, 0) == config.Target() {
			return slot
		}
	}
	return -1
}
