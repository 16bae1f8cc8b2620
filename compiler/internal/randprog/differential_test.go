package randprog_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/internal/opttest"
	"github.com/slotwise-gpu/slotwise/compiler/internal/randprog"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// trial compiles IR text in one way, and compares the result with the interpreter.
type trial struct {
	how string
	run func(text string) error
}

func setting(t *testing.T, name string, otherwise uint64) uint64 {
	t.Helper()
	if os.Getenv(name) == "" {
		return otherwise
	}
	n, err := strconv.ParseUint(os.Getenv(name), 10, 64)
	require.NoError(t, err, name)
	return n
}

// tryPrograms runs SLOTWISE_SOAK programs from the seed SLOTWISE_SEED on, and
// shrinks the first few that fail. With -short it stops at the first.
func tryPrograms(t *testing.T, quick uint64, choose func(random *rand.Rand) trial) {
	t.Helper()
	const shrunk = 3
	first, count := setting(t, "SLOTWISE_SEED", 0), setting(t, "SLOTWISE_SOAK", quick)
	var kinds []string
	for seed := first; seed < first+count; seed++ {
		p, way := randprog.Program{Seed: seed}, choose(rand.New(rand.NewPCG(seed, 2)))
		err := way.run(ir.Print(p.Module()))
		if err == nil {
			continue
		}
		if testing.Short() {
			t.Fatalf("seed %d, %s: %.300s", seed, way.how, err)
		}
		if len(kinds) < shrunk && !slices.Contains(kinds, kindOf(err)) {
			kinds = append(kinds, kindOf(err))
			text := shrink(p, way, kindOf(err))
			file := filepath.Join(t.ArtifactDir(), fmt.Sprintf("seed-%d.ir", seed))
			require.NoError(t, os.WriteFile(file, []byte("// "+way.how+"\n"+text), 0o600))
			t.Errorf("seed %d, %s: %.1200s\nshrunk (go test -artifacts keeps it) to %s:\n%s", seed, way.how, way.run(text), file, text[strings.Index(text, "func "):])
		} else {
			t.Errorf("seed %d, %s: %.200s", seed, way.how, strings.ReplaceAll(err.Error(), "\n", " "))
		}
	}
}

// kindOf returns the start of an error without its numbers, so that shrinking keeps to one fault.
func kindOf(err error) string {
	if err == nil {
		return ""
	}
	words := strings.FieldsFunc(err.Error(), func(c rune) bool { return c < 'a' || c > 'z' })
	if slices.Contains([]string{"lane", "pixel", "word"}, words[0]) {
		return "wrong result"
	}
	return strings.Join(words[:min(len(words), 4)], " ")
}

func shrink(p randprog.Program, way trial, kind string) string {
	p = randprog.Shrink(p, func(p randprog.Program) bool { return kindOf(way.run(ir.Print(p.Module()))) == kind })
	// Without its variables and dead code it is easier to read, if it still fails.
	for _, tidy := range [][]string{{"copy-propagation", "fold", "control-flow"}, nil} {
		m := p.Module()
		err := opt.Run(m, &opt.Options{Half: true}, func(name string) bool { return slices.Contains(tidy, name) }, nil)
		if text := ir.Print(m); err == nil && kindOf(way.run(text)) == kind {
			return text
		}
	}
	return ir.Print(p.Module())
}

// someOf returns none of the names, a few, or about half.
func someOf(random *rand.Rand, names []string) (some []string) {
	odds := []int{0, 0, 10, 2}[random.IntN(4)]
	for _, name := range names {
		if odds > 0 && random.IntN(odds) == 0 {
			some = append(some, name)
		}
	}
	return some
}

func TestOptimiserAgreesWithInterpreter(t *testing.T) {
	tryPrograms(t, 300, func(random *rand.Rand) trial {
		o, off := opttest.RandomOptions(random), someOf(random, opttest.Optional())
		return trial{fmt.Sprintf("%s, without %v", opttest.Describe(o), off), func(text string) (err error) {
			defer func() {
				if r := recover(); r != nil {
					err = fmt.Errorf("panic: %v", r)
				}
			}()
			original, err := ir.Parse(text)
			// The second round is what a user gets who pastes the result back.
			for round := 0; round < 2 && err == nil; round++ {
				text, err = optimiseAndCompare(original, text, o, off)
			}
			return err
		}}
	})
}

func optimiseAndCompare(original *ir.Module, text string, o *opt.Options, off []string) (string, error) {
	m, err := ir.Parse(text)
	if err != nil {
		return "", err
	}
	if err := opttest.RunChecked(m, o, off); err != nil {
		return "", err
	}
	shader, err := interp.New(m)
	if err != nil {
		return "", err
	}
	if err := randprog.Compare(original, shader); err != nil {
		return "", err
	}
	return ir.Print(m), nil
}

func TestTargetsAgreeWithInterpreter(t *testing.T) {
	for _, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			t.Parallel()
			var optional []string
			for _, pass := range compiler.Passes(chip) {
				if !pass.Required {
					optional = append(optional, pass.Name)
				}
			}
			tryPrograms(t, 40, func(random *rand.Rand) trial {
				o := compiler.Options{Target: chip.Name, Disable: someOf(random, optional)}
				if random.IntN(2) == 0 {
					o.Regs = (8 + random.IntN(32)) / chip.UnitsPerReg
				}
				return trial{commandLine(o), func(text string) error { return compileAndCompare(text, chip, o) }}
			})
		})
	}
}

func commandLine(o compiler.Options) string {
	return fmt.Sprintf("--target %s --regs %d --disable=%s", o.Target, o.Regs, strings.Join(o.Disable, ","))
}

func compileAndCompare(text string, chip *target.Target, o compiler.Options) error {
	m, err := ir.Parse(text)
	if err != nil || m.Stage == ir.Compute && !chip.Compute {
		return err
	}
	o.Language, o.ColorFormat, o.Verify = "ir", randprog.Inputs().ColorFormat, true
	shader, err := compiler.Load([]byte(text), o)
	if err != nil {
		// A cap that is too small is refused with the smallest that works, which must then work.
		_, least, refused := strings.Cut(err.Error(), "the smallest that works is ")
		if !refused {
			return err
		}
		if o.Regs, err = strconv.Atoi(least); err != nil {
			return err
		}
		if shader, err = compiler.Load([]byte(text), o); err != nil {
			return err
		}
	}
	return randprog.Compare(m, shader)
}

// Each file is a shrunk program that once failed. Its first line gives the
// register cap and the disabled passes with which it did.
func TestPastFailures(t *testing.T) {
	files, err := filepath.Glob("testdata/*.ir")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			var failed compiler.Options
			var off string
			_, err = fmt.Sscanf(string(text), "// --target %s --regs %d %s\n", &failed.Target, &failed.Regs, &off)
			require.NoError(t, err)
			failed.Disable = strings.FieldsFunc(strings.TrimPrefix(off, "--disable="), func(c rune) bool { return c == ',' })
			for _, chip := range compiler.Targets() {
				o := compiler.Options{Target: chip.Name}
				if chip.Name == failed.Target {
					o = failed
				}
				assert.NoError(t, compileAndCompare(string(text), chip, o), chip.Name)
			}
		})
	}
}

func TestProgramsRelyOnNothingUndefined(t *testing.T) {
	for seed := range uint64(100) {
		shader, err := interp.New(randprog.Program{Seed: seed}.Module())
		require.NoError(t, err, "seed %d", seed)
		shader.Undefined = 0x12345678
		require.NoError(t, randprog.Compare(randprog.Program{Seed: seed}.Module(), shader), "seed %d", seed)
	}
}

func TestShrinkingKeepsTheFaultAndLittleElse(t *testing.T) {
	multiplies := func(p randprog.Program) bool { return strings.Contains(ir.Print(p.Module()), "umulhigh") }
	p := randprog.Program{}
	for !multiplies(p) {
		p.Seed++
	}
	small := randprog.Shrink(p, multiplies)
	assert.True(t, multiplies(small))
	assert.Less(t, len(ir.Print(small.Module())), len(ir.Print(p.Module()))/2)
}
