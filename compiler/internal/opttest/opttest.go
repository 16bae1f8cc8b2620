// Package opttest holds what the tests of the optimiser share: made-up targets,
// and a check of all that back ends are promised.
package opttest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
)

// Expandable lists the operations that a target may lack.
var Expandable = []ir.Op{
	ir.OpCopy, ir.OpFSub, ir.OpFDiv, ir.OpFMad, ir.OpFSat, ir.OpFSign, ir.OpFCeil, ir.OpFTrunc, ir.OpFFract, ir.OpFSqrt, ir.OpFPow, ir.OpFCos,
	ir.OpINeg, ir.OpIAbs, ir.OpNot, ir.OpIMin, ir.OpIMax, ir.OpUMin, ir.OpUMax, ir.OpIMulHigh, ir.OpUMulHigh,
	ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem, ir.OpUExtract, ir.OpIExtract,
	ir.OpBitCount, ir.OpBitReverse, ir.OpFindLSB, ir.OpFindMSB, ir.OpPackHalf, ir.OpUnpackHalf,
}

// RandomOptions makes up a target.
func RandomOptions(random *rand.Rand) *opt.Options {
	o := &opt.Options{FlattenCost: random.IntN(30), UnrollTurns: random.IntN(6), SelectCost: random.IntN(20) - 1}
	for _, field := range reflect.ValueOf(o).Elem().Fields() {
		if field.Kind() == reflect.Bool {
			field.SetBool(random.IntN(2) == 0)
		}
	}
	odds := 1 + random.IntN(4)
	for _, op := range Expandable {
		o.Lacks[op] = random.IntN(odds) == 0
	}
	return o
}

// Describe names the features of a made-up target.
func Describe(o *opt.Options) string {
	var words []string
	for about, field := range reflect.ValueOf(o).Elem().Fields() {
		if field.Kind() == reflect.Bool && field.Bool() {
			words = append(words, about.Name)
		}
	}
	for _, op := range Expandable {
		if o.Lacks[op] {
			words = append(words, "-"+op.String())
		}
	}
	return strings.Join(words, " ")
}

// Optional lists the passes that can be turned off.
func Optional() (names []string) {
	for _, pass := range opt.Passes {
		if !pass.Required {
			names = append(names, pass.Name)
		}
	}
	return names
}

// RunChecked optimises a module, verifies it after every pass, and checks the promises of opt.Run.
func RunChecked(m *ir.Module, o *opt.Options, off []string) error {
	var invalid error
	err := opt.Run(m, o, func(name string) bool { return !slices.Contains(off, name) }, func(name string) {
		if err := ir.Verify(m); err != nil && invalid == nil {
			invalid = fmt.Errorf("after %s: %w", name, err)
		}
	})
	if err = errors.Join(invalid, err); err != nil {
		return err
	}
	return checkPromises(m, o)
}

func checkPromises(m *ir.Module, o *opt.Options) error {
	if len(m.Funcs) != 1 {
		return errors.New("functions remain")
	}
	f := m.Main()
	uses, indexed, written := f.UseCounts(), make([]bool, len(m.Locals)), map[[2]uint32]bool{}
	for i, in := range f.Code {
		args := f.Args(i)
		half := in.Type.IsHalf() || slices.ContainsFunc(args, func(a ir.Value) bool { return a.Type().IsHalf() })
		switch {
		case o.Lacks[in.Op], half && !o.Half:
			return fmt.Errorf("lacking operation %s remains", in.Op)
		case in.Op == ir.OpReturn && i != len(f.Code)-1:
			return errors.New("an early return remains")
		case uses[i] == 0 && !in.Op.Is(ir.Effect|ir.Control):
			return fmt.Errorf("dead code remains: %s", in.Op)
		case len(written) > 0 && in.Op.Is(ir.Control) && in.Op != ir.OpReturn:
			return errors.New("control flow follows an output")
		case in.Op == ir.OpOutput && written[[2]uint32{in.Imm, in.Aux}]:
			return errors.New("an output is written twice")
		case in.Op == ir.OpOutput:
			written[[2]uint32{in.Imm, in.Aux}] = true
		case in.Op == ir.OpGet && len(args) == 1, in.Op == ir.OpSet && len(args) == 2:
			indexed[in.Imm] = true
		}
	}
	if slices.Contains(indexed, false) {
		return errors.New("a local that is never indexed remains")
	}
	return nil
}
