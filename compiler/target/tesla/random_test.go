package tesla_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/internal/randprog"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla"
)

var (
	firstSeed = flag.Uint64("first", 0, "the seed of the first random program")
	seedCount = flag.Uint64("programs", 40, "how many random programs to try")
)

// randomOptions leaves everything on for a third of the seeds.
func randomOptions(seed uint64) compiler.Options {
	random := rand.New(rand.NewPCG(seed, 1))
	o := compiler.Options{Target: "nv50", Verify: true, Keep: []string{"optimized", "allocated", "spill-lowered"}}
	if seed%2 == 0 {
		o.Regs = 28 + random.IntN(12)
	}
	for _, p := range compiler.Passes(tesla.NV50) {
		if seed%3 != 0 && !p.Required && random.IntN(4) == 0 {
			o.Disable = append(o.Disable, p.Name)
		}
	}
	return o
}

// runsAndPastesBack compares the code with the interpreter, and with what each printed stage compiles to.
func runsAndPastesBack(p randprog.Program) error {
	m, o := p.Module(), randomOptions(p.Seed)
	result, err := compiler.Compile([]byte(ir.Print(m)), o)
	if err != nil {
		return err
	}
	shader, err := result.Simulator()
	if err != nil {
		return err
	}
	if err := randprog.Compare(m, shader); err != nil {
		return fmt.Errorf("%w\n%s%s", err, result.Texts["optimized"].Text, result.Listing().Text)
	}
	for _, stage := range o.Keep {
		text := result.Texts[stage].Text
		again, err := compiler.Compile([]byte(text), o)
		if err == nil && stage != "optimized" && !bytes.Equal(again.Code, result.Code) {
			err = errors.New("the code differs")
		}
		if err != nil {
			return fmt.Errorf("pasting %s: %w\n%s", stage, err, text)
		}
	}
	return nil
}

func TestRandomProgramsRunAndPasteBack(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		p := randprog.Program{Seed: seed}
		if p.Module().Stage != ir.Compute && runsAndPastesBack(p) != nil {
			p = randprog.Shrink(p, func(p randprog.Program) bool { return runsAndPastesBack(p) != nil })
			o := randomOptions(seed)
			require.NoError(t, runsAndPastesBack(p), "seed %d, %d registers, without %v", seed, o.Regs, o.Disable)
		}
	}
}
