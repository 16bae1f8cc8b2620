package terascale

import (
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// channelChooser fixes each virtual register's channel at its first write. A
// shader needs as many GPRs as its fullest channel, so it keeps them level.
type channelChooser struct {
	f *machine.Func
	// mates lists the registers that share each one's GPR.
	mates [][]int32
	// chosen holds channels plus 1.
	chosen []uint8
	// live counts each channel's values, and lasting those that outlive their clause.
	live, lasting [channels]int16
	// gprs estimates how many the block has needed so far, and choices lists what it has chosen.
	gprs    int16
	choices []choice
}

type choice struct {
	reg     int32
	channel uint8
}

// undo takes back the block's choices.
func (c *channelChooser) undo() {
	for _, made := range c.choices {
		c.chosen[made.reg] = 0
	}
	c.choices = c.choices[:0]
}

// measure notes the registers that the live values need, where a clause ends or within one.
func (c *channelChooser) measure(withinClause bool) {
	for channel := range channels {
		needed := c.live[channel]
		if withinClause {
			needed = max(c.lasting[channel], needed-tempUnits/channels)
		}
		c.gprs = max(c.gprs, needed)
	}
}

func newChannelChooser(f *machine.Func, mates [][]int32) *channelChooser {
	c := &channelChooser{f: f, mates: mates, chosen: make([]uint8, len(f.Regs))}
	for v, r := range f.Regs {
		if r.Pinned {
			c.chosen[v] = uint8(r.Unit%channels) + 1
		} else if r.Class != anyChannel {
			c.chosen[v] = uint8(r.Class-inChannel) + 1
		}
	}
	// Exports with the same swizzle can go in one burst.
	var exports []*machine.Instr
	for _, in := range f.Blocks[len(f.Blocks)-1].Instrs {
		if in.Op == opExport {
			if role := f.Interface.Outputs[in.Attrs[attrOutput]].Role; role == ir.Generic || role == ir.Color {
				exports = append(exports, in)
			}
		}
	}
	for _, in := range exports {
		for channel, src := range in.Srcs {
			if len(exports) > 1 && src.Kind == machine.Virtual && c.allowed(src)>>channel&1 != 0 {
				c.chosen[src.Index] = uint8(channel) + 1
			}
		}
	}
	return c
}

// channelOf returns the channel of a register. One that was never written takes any.
func (c *channelChooser) channelOf(o machine.Operand) uint8 {
	if o.Kind == machine.Physical {
		return uint8(o.Index % channels)
	}
	if c.chosen[o.Index] == 0 {
		c.choose(o, uint8(bits.TrailingZeros8(c.allowed(o))))
	}
	return c.chosen[o.Index] - 1
}

func (c *channelChooser) choose(o machine.Operand, channel uint8) {
	if o.Kind == machine.Virtual && c.chosen[o.Index] == 0 {
		c.chosen[o.Index], c.choices = channel+1, append(c.choices, choice{o.Index, channel})
	}
}

// allowed has a bit for each channel that a result may still take.
func (c *channelChooser) allowed(dst machine.Operand) uint8 {
	if dst.Kind == machine.Physical || c.chosen[dst.Index] != 0 {
		return 1 << c.channelOf(dst)
	}
	free := uint8(allChannels)
	for _, mate := range c.mates[dst.Index] {
		free &^= 1 << c.chosen[mate] >> 1
	}
	return free
}

// rowOf identifies the GPR that a result with an open channel shares, or returns 0.
func (c *channelChooser) rowOf(dst machine.Operand) int32 {
	if dst.Kind == machine.Virtual && c.chosen[dst.Index] == 0 && len(c.mates[dst.Index]) > 1 {
		return c.mates[dst.Index][0] + 1
	}
	return 0
}

func (c *channelChooser) costs(lasts bool) (cost [channels]int16) {
	const lastingWeight = 4
	for channel := range cost {
		if cost[channel] = c.live[channel]; lasts {
			cost[channel] += lastingWeight * c.lasting[channel]
		}
	}
	return cost
}

// pick gives a result that any channel can take the cheapest one.
func (c *channelChooser) pick(dst machine.Operand) uint8 {
	allowed, cost, best := c.allowed(dst), c.costs(true), -1
	for channel := range channels {
		if allowed>>channel&1 != 0 && (best < 0 || cost[channel] < cost[best]) {
			best = channel
		}
	}
	c.choose(dst, uint8(best))
	return uint8(best)
}

func (c *channelChooser) count(channel uint8, change int16, lasts bool) {
	if c.live[channel] += change; lasts {
		c.lasting[channel] += change
	}
}

// enterBlock counts the registers that are live at a block's start.
func (c *channelChooser) enterBlock(liveIn []int32) {
	c.live, c.lasting = [channels]int16{}, [channels]int16{}
	c.gprs, c.choices = 0, c.choices[:0]
	for _, location := range liveIn {
		if v := location - int32(c.f.Desc.Units); v >= 0 {
			c.count(c.channelOf(c.f.Reg(v)), max(c.f.Regs[v].Len, 1), true)
		}
	}
}
