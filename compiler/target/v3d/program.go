package v3d

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/sim"
)

// program is machine code, decoded from its bytes.
type program struct {
	version isa.Version
	code    []isa.Instr
	header  *isa.Header // may be nil
}

func (c *chip) decode(code []byte, header any, _ ir.Stage) (target.Program, error) {
	p := &program{version: c.version}
	if p.header, _ = header.(*isa.Header); p.header != nil {
		if err := p.header.Validate(); err != nil {
			return nil, diag.Errorf(0, 0, "%s", err)
		}
	}
	var invalid []isa.Violation
	if p.code, invalid = c.version.Decode(code); len(invalid) > 0 {
		return nil, diag.Errorf(0, 0, "%s", invalid[0].Error())
	}
	return p, nil
}

// streamColumn is where a listing shows the word that an instruction takes from the uniform stream.
const streamColumn = 84

func (p *program) Listing() []target.ListingLine {
	var stream []isa.Uniform
	if p.header != nil {
		stream = p.header.Uniforms
	}
	lines := make([]target.ListingLine, len(p.code))
	for i := range p.code {
		text := p.version.Format(&p.code[i])
		if p.code[i].UniformCount() > 0 && len(stream) > 0 {
			text, stream = fmt.Sprintf("%-*s (%s)", streamColumn, text, describeWord(stream[0], &ir.Interface{})), stream[1:]
		}
		lines[i] = target.ListingLine{Text: text, Address: i * isa.InstrBytes, Size: isa.InstrBytes}
	}
	return lines
}

func (p *program) Stats() target.Stats {
	s, h := p.version.Measure(p.code), p.header
	if h == nil {
		h = &isa.Header{Threads: s.Threads}
	}
	return target.Stats{
		Issue: s.Instructions, Regs: s.Registers, Threads: h.Threads, Spills: h.Spills,
		Bytes: s.Instructions * isa.InstrBytes, Loops: s.Loops, Stalls: s.Stalls,
		Raw: fmt.Sprintf("%d instructions, %d operations, %d paired, %d nops, %d uniforms, %d thread switches",
			s.Instructions, s.Operations, s.Paired, s.Nops, s.Uniforms, s.Switches),
	}
}

func (p *program) Check() (broken []string) {
	for _, violation := range p.version.Check(p.code, p.header) {
		broken = append(broken, violation.Error())
	}
	return broken
}

func (p *program) Simulator(iface *ir.Interface) (device.Shader, error) {
	if p.header == nil {
		return nil, errors.New("running V3D code needs its launch header")
	}
	return sim.New(p.version, p.code, p.header, iface)
}

// describeWord says what a word of the uniform stream is, by name where the interface tells.
func describeWord(u isa.Uniform, iface *ir.Interface) string {
	index := int(u.Index)
	buffer, texture := "buffer "+strconv.Itoa(index), "texture "+strconv.Itoa(index)
	if index < len(iface.Buffers) && iface.Buffers[index].Name != "" {
		buffer = iface.Buffers[index].Name
	}
	if index < len(iface.Textures) {
		texture = iface.Textures[index].Name
	}
	switch u.Kind {
	case isa.BufferWord:
		return fmt.Sprintf("%s, byte %d", memberAt(iface, index, int(u.Value), buffer), u.Value)
	case isa.BufferAddress:
		return fmt.Sprintf("address of %s + %d", buffer, int32(u.Value))
	case isa.ScratchAddress:
		return fmt.Sprintf("address of scratch + %d", int32(u.Value))
	case isa.ScratchStride:
		return "scratch bytes per thread"
	case isa.TextureConfig:
		return fmt.Sprintf("P0: %s, words %04b", texture, u.Value)
	case isa.SamplerConfig:
		return fmt.Sprintf("P1: sampler of %s, %d-bit results", texture, 16<<(u.Value&isa.P1Wide))
	case isa.TMUConfig:
		return fmt.Sprintf("TMU configuration 0x%08x", u.Value)
	case isa.TLBConfig:
		return fmt.Sprintf("tile configuration 0x%08x", u.Value)
	case isa.BranchOffset:
		return fmt.Sprintf("stream %+d bytes", int32(u.Value))
	case isa.Viewport:
		return "viewport " + [...]string{"x scale", "y scale", "z scale", "z offset"}[u.Value%4]
	}
	if n := int32(u.Value); n > -1<<23 && n < 1<<23 {
		return fmt.Sprintf("0x%08x = %d", u.Value, n)
	}
	return fmt.Sprintf("0x%08x = %g", u.Value, arith.Float(u.Value))
}

// memberAt names the last member that starts at or before an offset.
func memberAt(iface *ir.Interface, buffer, offset int, name string) string {
	if buffer < len(iface.Buffers) {
		start := -1
		for _, m := range iface.Buffers[buffer].Members {
			if m.Offset <= offset && m.Offset > start {
				name, start = m.Name, m.Offset
			}
		}
	}
	return name
}

func (c *chip) describe(word string) string {
	word, _, _ = strings.Cut(word, ".")
	for _, term := range c.version.Terms() {
		if term.Name == word {
			return term.Doc
		}
	}
	number, isFile := strings.CutPrefix(word, "rf")
	switch n, err := strconv.ParseUint(number, 10, 6); {
	case !isFile || err != nil:
		return ""
	case isa.Reg(n) == c.version.LoadRegister():
		return "the load register of 7.1, where ldunif and ldvary put their values"
	}
	return "an entry of the register file, which keeps its value across thread switches"
}
