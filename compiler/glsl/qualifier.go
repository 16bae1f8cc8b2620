package glsl

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/builtin"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// qualifiers are the words before a type. Numbers that are not given are -1.
type qualifiers struct {
	at        pp.Position
	present   uint32  // a bit for each keyword, from constKeyword
	storage   pp.Kind // the keyword, other than const
	precision precision
	interp    ir.Interpolation

	uses                             layoutUse
	location, binding, offset, align int
	set, component, index            int // 0 if not given
	localSize                        [3]int
	packing                          packing
	order                            matrixOrder
}

type packing uint8

const (
	unstatedPacking packing = iota
	std140
	std430
	scalarPacking
)

type matrixOrder uint8

const (
	unstatedOrder matrixOrder = iota
	columnMajor
	rowMajor
)

// layoutUse is a set of the kinds of layout qualifier.
type layoutUse uint16

const (
	locationUse layoutUse = 1 << iota
	bindingUse
	packingUse
	orderUse
	offsetUse
	pushConstantUse
	specializationUse
	localSizeUse
	earlyTestsUse
	depthUse
	pixelCenterUse
	originUse
	componentUse
	indexUse
)

type layoutName struct {
	name        string
	use         layoutUse
	needs       feature
	takesNumber bool
}

var layoutNames = []layoutName{
	{"location", locationUse, locations, true},
	{"index", indexUse, locations, true},
	{"component", componentUse, vulkan, true},
	{"binding", bindingUse, bindings, true},
	{"set", bindingUse, vulkan, true},
	{"std140", packingUse, uniformBlocks, false},
	{"std430", packingUse, storageBuffers, false},
	{"scalar", packingUse, scalarLayout, false},
	{"shared", packingUse, uniformBlocks, false},
	{"packed", packingUse, uniformBlocks, false},
	{"row_major", orderUse, uniformBlocks, false},
	{"column_major", orderUse, uniformBlocks, false},
	{"offset", offsetUse, vulkan, true},
	{"align", offsetUse, vulkan, true},
	{"push_constant", pushConstantUse, vulkan, false},
	{"constant_id", specializationUse, vulkan, true},
	{"local_size_x", localSizeUse, computeShaders, true},
	{"local_size_y", localSizeUse, computeShaders, true},
	{"local_size_z", localSizeUse, computeShaders, true},
	{"local_size_x_id", localSizeUse, computeShaders, true},
	{"local_size_y_id", localSizeUse, computeShaders, true},
	{"local_size_z_id", localSizeUse, computeShaders, true},
	{"early_fragment_tests", earlyTestsUse, images, false},
	{"depth_any", depthUse, desktop | depthEXT, false},
	{"depth_greater", depthUse, desktop | depthEXT, false},
	{"depth_less", depthUse, desktop | depthEXT, false},
	{"depth_unchanged", depthUse, desktop | depthEXT, false},
	{"pixel_center_integer", pixelCenterUse, desktop, false},
	{"origin_upper_left", originUse, desktop, false},
}

var unsupportedLayouts = []struct{ what, names string }{
	{"geometry shaders", "points lines lines_adjacency triangles_adjacency line_strip triangle_strip max_vertices invocations stream"},
	{"geometry and tessellation shaders", "triangles"},
	{"tessellation shaders", "vertices quads isolines equal_spacing fractional_even_spacing fractional_odd_spacing cw ccw point_mode"},
	{"subpass inputs", "input_attachment_index"},
	{"transform feedback qualifiers", "xfb_buffer xfb_offset xfb_stride"},
	{"layered and multi-view rendering", "num_views"},
	{"physical pointers", "buffer_reference buffer_reference_align"},
	{"advanced blend equations", "blend_support_all_equations blend_support_multiply blend_support_screen blend_support_overlay"},
	{"storage images", `rgba32f rgba16f rg32f rg16f r11f_g11f_b10f r32f r16f rgba16 rgb10_a2 rgba8 rg16 rg8 r16 r8
		rgba16_snorm rgba8_snorm rgba32i rgba16i rgba8i rg32i r32i r16i r8i rgba32ui rgba16ui rgba8ui rg32ui r32ui r16ui r8ui`},
}

const (
	interpolationBits = 1<<(smoothKeyword-constKeyword) | 1<<(flatKeyword-constKeyword) | 1<<(noperspectiveKeyword-constKeyword)
	precisionBits     = 1<<(lowpKeyword-constKeyword) | 1<<(mediumpKeyword-constKeyword) | 1<<(highpKeyword-constKeyword)
	memoryBits        = 1<<(readonlyKeyword-constKeyword) | 1<<(writeonlyKeyword-constKeyword) | 1<<(volatileKeyword-constKeyword) | 1<<(memoryKeyword-constKeyword)
	varyingBits       = interpolationBits | 1<<(centroidKeyword-constKeyword) | 1<<(invariantKeyword-constKeyword)
	constBit          = 1
	preciseBit        = 1 << (preciseKeyword - constKeyword)
	layoutBit         = 1 << (layoutKeyword - constKeyword)
	storageBits       = 1<<(sharedKeyword-constKeyword+1) - 1 - constBit
)

func (q *qualifiers) is(keyword pp.Kind) bool { return q.present&(1<<(keyword-constKeyword)) != 0 }

func (p *parser) newQualifiers(at pp.Position) *qualifiers {
	q := p.qualifierSets.new()
	q.at, q.location, q.binding, q.offset, q.align = at, -1, -1, -1, -1
	return q
}

// noQualifiers serves the many declarations that have none, and never changes.
var noQualifiers = qualifiers{location: -1, binding: -1, offset: -1, align: -1}

func (p *parser) qualifiers() *qualifiers {
	if p.kind < constKeyword {
		return &noQualifiers
	}
	q := p.newQualifiers(p.token.Position)
	for p.kind >= constKeyword {
		kind := p.kind
		t := p.advance()
		if kind == nonuniformKeyword { // any index may differ between lanes
			continue
		}
		bit := uint32(1) << (kind - constKeyword)
		rivals, mustPrecede := bit, uint32(0)
		switch {
		case kind == outKeyword && q.storage == varyingKeyword && p.has(gpuShader4):
			q.storage = kind // "varying out" is that extension's colour output
		case bit&storageBits != 0:
			q.storage, rivals, mustPrecede = kind, storageBits, precisionBits
		case bit&interpolationBits != 0:
			q.interp, rivals, mustPrecede = ir.Interpolation(kind-smoothKeyword), interpolationBits, storageBits|precisionBits
		case bit&precisionBits != 0:
			q.precision, rivals = lowPrecision+precision(kind-lowpKeyword), precisionBits
		case kind == layoutKeyword:
			p.layoutQualifier(q)
		case bit&(varyingBits|constBit) != 0:
			mustPrecede = storageBits | precisionBits
		}
		if q.present&rivals != 0 && kind != memoryKeyword && (kind != layoutKeyword || !p.has(freeQualifiers)) {
			p.errorf(t.Position, "%q repeats or contradicts an earlier qualifier", p.Text(t.Name))
		} else if q.present&mustPrecede != 0 && !p.has(freeQualifiers) {
			p.errorf(t.Position, "in %s, %q must come before the storage and precision qualifiers", p.dialect, p.Text(t.Name))
		}
		q.present |= bit
		p.keepsOrder = p.keepsOrder || kind == preciseKeyword || kind == invariantKeyword
	}
	return q
}

func (p *parser) layoutQualifier(q *qualifiers) {
	p.expect(pp.LeftParen)
	for more := true; more; more = p.accept(pp.Comma) {
		if p.token.Kind != pp.Identifier {
			p.unexpected("a layout qualifier")
		}
		t := p.advance()
		name, number, hasNumber := p.Text(t.Name), 0, p.accept(pp.Assign)
		if !p.es {
			name = strings.ToLower(name)
		}
		if hasNumber {
			number = p.constantInteger(p.conditional(), "a layout qualifier's value", 0)
		}
		i := slices.IndexFunc(layoutNames, func(l layoutName) bool { return l.name == name })
		switch {
		case i < 0:
			p.unknownLayout(t, name)
		case layoutNames[i].takesNumber && !hasNumber:
			p.errorf(t.Position, `%q needs a value, as in "%[1]s = 1"`, name)
		case !layoutNames[i].takesNumber && hasNumber:
			p.errorf(t.Position, "%q takes no value", name)
		default:
			p.require(layoutNames[i].needs, t.Position, name)
			q.uses |= layoutNames[i].use
			p.setLayout(q, t.Position, name, number)
		}
	}
	p.expect(pp.RightParen)
}

func (p *parser) unknownLayout(t pp.Token, name string) {
	for _, row := range unsupportedLayouts {
		if slices.Contains(strings.Fields(row.names), name) {
			refuse(t.Position, "%s are not supported (%q)", row.what, name)
		}
	}
	var known []string
	for _, l := range layoutNames {
		known = append(known, l.name)
	}
	p.errorf(t.Position, "unknown layout qualifier %q%s", name, diag.Suggest(name, known))
}

// maxLayoutNumber keeps locations, bindings and offsets far from overflowing.
const maxLayoutNumber = 1 << 24

func (p *parser) setLayout(q *qualifiers, at pp.Position, name string, number int) {
	if number > maxLayoutNumber {
		p.errorf(at, "%s %d is too large", name, number)
		return
	}
	switch name {
	case "location":
		q.location = number
	case "index":
		if q.index = number; number > 1 {
			p.errorf(at, "index must be 0 or 1")
		}
	case "component":
		q.component, p.hasComponents = number, true
	case "set":
		q.set = number
	case "binding":
		q.binding, p.highestBinding = number, max(p.highestBinding, builtin.Bindings(number))
	case "scalar":
		q.packing = scalarPacking
	case "offset":
		q.offset = number
	case "align":
		if q.align = number; number == 0 || number&(number-1) != 0 {
			p.errorf(at, "align must be a power of two")
		}
	case "std140", "shared", "packed":
		q.packing = std140
	case "std430":
		q.packing = std430
	case "row_major":
		q.order = rowMajor
	case "column_major":
		q.order = columnMajor
	case "local_size_x", "local_size_y", "local_size_z":
		if q.localSize[name[len(name)-1]-'x'] = number; number == 0 {
			p.errorf(at, "%s must be at least 1", name)
		}
	}
}

// allow reports the qualifiers that do not belong on what they qualify.
func (p *parser) allow(q *qualifiers, keywords uint32, uses layoutUse, what string) {
	if extra := q.present &^ (keywords | layoutBit); extra != 0 {
		for name, w := range p.words {
			if w.keyword >= constKeyword && extra&(1<<(w.keyword-constKeyword)) != 0 {
				p.errorf(q.at, "%q is not allowed on %s", p.Text(pp.Name(name)), what)
				return
			}
		}
	}
	if extra := q.uses &^ uses; extra != 0 {
		i := slices.IndexFunc(layoutNames, func(l layoutName) bool { return l.use&extra != 0 })
		p.errorf(q.at, "a layout qualifier such as %s is not allowed on %s", layoutNames[i].name, what)
	}
}

// maxInvocations is the least that OpenGL promises for a workgroup.
const maxInvocations = 1024

// defaultQualifiers applies a declaration that is nothing but qualifiers.
func (p *parser) defaultQualifiers(q *qualifiers) {
	const what = "a declaration without a variable"
	switch {
	case q.storage == uniformKeyword || q.storage == bufferKeyword:
		p.allow(q, storageBits, packingUse|orderUse, what)
		p.blockDefaults[q.storage-uniformKeyword].inherit(*q, true)
	case q.storage == inKeyword && p.stage == ir.Fragment:
		p.allow(q, storageBits, earlyTestsUse, what)
	case q.storage == inKeyword && p.stage == ir.Compute:
		p.allow(q, storageBits, localSizeUse, what)
		size := [3]int{max(q.localSize[0], 1), max(q.localSize[1], 1), max(q.localSize[2], 1)}
		if p.localSize[0] != 0 && q.localSize == [3]int{} {
			return
		}
		if max(size[0], size[1], size[2]) > maxInvocations || size[0]*size[1]*size[2] > maxInvocations {
			p.errorf(q.at, "a workgroup may have at most %d invocations", maxInvocations)
		} else if p.localSize[0] != 0 && p.localSize != size && p.localSize != [3]int{1, 1, 1} {
			p.errorf(q.at, "the workgroup's size was given differently before")
		}
		p.localSize = size
	default:
		p.allow(q, storageBits, 0, what+" in a "+p.stage.String()+" shader")
	}
}

// inherit takes the packing and order that other states, if q states none or must yield.
func (q *qualifiers) inherit(other qualifiers, yield bool) {
	if other.packing != unstatedPacking && (yield || q.packing == unstatedPacking) {
		q.packing = other.packing
	}
	if other.order != unstatedOrder && (yield || q.order == unstatedOrder) {
		q.order = other.order
	}
}
