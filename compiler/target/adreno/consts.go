package adreno

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// The const file holds the preamble's results, then copies of uniforms, then the
// immediates that fit no instruction.
const (
	// maxResults is what stc reaches without a1.x.
	maxResults = 256
	// uploadWords is the step in which the driver copies uniforms.
	uploadWords   = 16
	maxUploads    = 32
	minImmediates = 64
)

type constFile struct {
	uploads []isa.Upload
	buffers []ir.Buffer
	// room is the words left for immediates. Until as many have been asked for, they need no lookup.
	room, asked int
	pool        map[uint32]bool
}

// planUploads chooses the parts of the uniform buffers that are copied to the
// const file. A buffer that is indexed at run time goes whole, or is read with ldc.
func (s *selector) planUploads() {
	room := 4*isa.MaxConstVectors(s.Module.Stage) - maxResults - minImmediates
	var wanted []isa.Upload
	want := func(in *ir.Instr, indexed bool) {
		u := isa.Upload{Buffer: int(in.Imm), Word: int(in.Aux/4) / uploadWords * uploadWords, Words: uploadWords}
		if indexed {
			u.Word, u.Words = 0, roundUp(s.Module.Buffers[in.Imm].Size/4, uploadWords)
		}
		if u.Words <= room && !slices.Contains(wanted[max(len(wanted)-4, 0):], u) {
			wanted = append(wanted, u)
		}
	}
	for i := range s.IR.Code {
		if in := &s.IR.Code[i]; in.Op == ir.OpUniform {
			want(in, len(s.IR.Args(i)) > 0)
		}
	}
	if s.ports.flip != nil {
		want(s.ports.flip, false)
	}
	slices.SortFunc(wanted, func(a, b isa.Upload) int { return cmp.Or(a.Buffer-b.Buffer, a.Word-b.Word, b.Words-a.Words) })
	uploads := wanted[:0]
	for _, u := range wanted {
		if n := len(uploads); n > 0 && uploads[n-1].Buffer == u.Buffer && u.Word <= uploads[n-1].Word+uploads[n-1].Words {
			if more := u.Word + u.Words - uploads[n-1].Word - uploads[n-1].Words; more > 0 && more <= room {
				uploads[n-1].Words, room = uploads[n-1].Words+more, room-more
			}
		} else if n < maxUploads && u.Words <= room {
			uploads, room = append(uploads, u), room-u.Words
		}
	}
	s.consts = constFile{uploads: uploads, buffers: s.Module.Buffers}
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// find returns the const word that holds what an OpUniform reads, if there is one.
func (c *constFile) find(in *ir.Instr, indexed bool) (word int, ok bool) {
	word = int(in.Aux / 4)
	for _, u := range c.uploads {
		if u.Buffer == int(in.Imm) && word >= u.Word && word < u.Word+u.Words {
			return u.Const + word - u.Word, !indexed || u.Word == 0 && 4*u.Words >= c.buffers[u.Buffer].Size
		}
	}
	return 0, false
}

// uploadProps names the properties that carry each upload through the text form.
var uploadProps = func() (names [maxUploads][3]string) {
	for k := range names {
		prefix := "upload" + strconv.Itoa(k)
		names[k] = [3]string{prefix + "_buffer", prefix + "_from_word", prefix + "_words"}
	}
	return names
}()

const resultsProp = "preamble_words"

// place puts the uploads after the preamble's results, and records them in f.
func (c *constFile) place(f *machine.Func, results int) {
	next := roundUp(results, uploadWords)
	f.Props = slices.Grow(f.Props, 3*len(c.uploads)+1)
	if results > 0 {
		f.SetProp(resultsProp, next)
	}
	for k := range c.uploads {
		u := &c.uploads[k]
		u.Const, next = next, next+u.Words
		for j, value := range [...]int{u.Buffer, u.Word, u.Words} {
			f.Props = append(f.Props, machine.Prop{Name: uploadProps[k][j], Value: value})
		}
	}
	c.room = 4*isa.MaxConstVectors(f.Interface.Stage) - next - 1 // for the 1.0 of late addends
}

// placedUploads reads back what place recorded, and returns the first word after it.
func placedUploads(f *machine.Func) (uploads []isa.Upload, next int) {
	next = f.Prop(resultsProp)
	for _, names := range &uploadProps {
		u := isa.Upload{Const: next, Words: f.Prop(names[2])}
		if u.Words == 0 {
			break
		}
		u.Buffer, u.Word = f.Prop(names[0]), f.Prop(names[1])
		uploads, next = append(uploads, u), next+u.Words
	}
	return uploads, next
}

// reserve reports whether the const file can hold one more immediate.
func (c *constFile) reserve(word uint32) bool {
	if c.asked < c.room/2 {
		c.asked++
		return true
	}
	if c.pool == nil {
		c.pool = map[uint32]bool{}
	}
	if !c.pool[word] && c.asked+len(c.pool) < c.room {
		c.pool[word] = true
	}
	return c.pool[word]
}

// poolWord returns the const word from which an operation reads an immediate.
func poolWord(op isa.Op, isHalf bool, bits uint32) uint32 {
	if isHalf && op.Is(isa.Float) {
		return arith.FromHalf(bits)
	}
	return bits
}
