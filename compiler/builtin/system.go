package builtin

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// MulAdd is x * scale + y on I32, without the steps that change nothing. None
// stands for zero, as in an address that has no variable part yet.
func (b *Builder) MulAdd(x ir.Value, scale int, y ir.Value) ir.Value {
	if x == ir.None || x == ir.Int(0) {
		return y
	}
	saved := b.Flags
	b.Flags &^= ir.Relaxed
	if scale != 1 {
		x = b.Op(ir.OpIMul, x, ir.Int(int32(scale)))
	}
	if y != ir.None && y != ir.Int(0) {
		x = b.Op(ir.OpIAdd, x, y)
	}
	b.Flags = saved
	return x
}

// LocalInvocationID is one component of the place within a workgroup of this size.
func (b *Builder) LocalInvocationID(size [3]int, axis int) ir.Value {
	if size[axis] == 1 {
		return ir.Int(0)
	}
	return b.Emit(ir.OpSystem, ir.I32, uint32(ir.LocalInvocationID), uint32(axis))
}

// GlobalInvocationID is one component of the place within the dispatch.
func (b *Builder) GlobalInvocationID(size [3]int, axis int) ir.Value {
	group := b.Emit(ir.OpSystem, ir.I32, uint32(ir.WorkgroupID), uint32(axis))
	return b.MulAdd(group, size[axis], b.LocalInvocationID(size, axis))
}

// LocalInvocationIndex numbers the places within a workgroup, x fastest.
func (b *Builder) LocalInvocationIndex(size [3]int) ir.Value {
	row := b.MulAdd(b.LocalInvocationID(size, 2), size[1], b.LocalInvocationID(size, 1))
	return b.MulAdd(row, size[0], b.LocalInvocationID(size, 0))
}

// ArrayLength is the number of whole elements between offset and the end of a
// buffer of size bytes.
func (b *Builder) ArrayLength(size ir.Value, offset, stride int) ir.Value {
	room := b.Op(ir.OpIMax, b.Op(ir.OpISub, size, ir.Int(int32(offset))), ir.Int(0))
	return b.Op(ir.OpUDiv, room, ir.Int(int32(stride)))
}

// Fence orders memory, unless the instruction before has just done so.
func (b *Builder) Fence() {
	if !b.follows(ir.OpFence) && !b.follows(ir.OpBarrier) {
		b.Emit(ir.OpFence, ir.Void, 0, 0)
	}
}

// Barrier waits for the workgroup. It orders memory too, so it replaces a fence just before it.
func (b *Builder) Barrier() {
	if b.follows(ir.OpFence) {
		b.Func.Code[len(b.Func.Code)-1].Op = ir.OpBarrier
	} else {
		b.Emit(ir.OpBarrier, ir.Void, 0, 0)
	}
}

func (b *Builder) follows(op ir.Op) bool {
	code := b.Func.Code
	return len(code) > 0 && code[len(code)-1].Op == op
}

// Bindings gives the resources of Vulkan's descriptor sets one range of numbers.
// Its value is the highest binding within any set.
type Bindings int

// Number is 100 * set + binding, or with a higher power of ten if some binding needs it.
func (highest Bindings) Number(set, binding int) int {
	const most = 1 << 30
	stride := int64(100)
	for stride <= int64(min(highest, most)) {
		stride *= 10
	}
	return int(min(stride*int64(min(set, 1<<24))+int64(binding), most))
}
