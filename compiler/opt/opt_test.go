package opt_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/internal/opttest"
	"github.com/slotwise-gpu/slotwise/compiler/internal/randprog"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
)

func TestProbesStillPass(t *testing.T) {
	bare := &opt.Options{Lacks: opt.Ops(opttest.Expandable...), BranchOnSamplerIndex: true, GradientAsLevel: true, SizeFromUniforms: true}
	for name, run := range map[string]func(*ir.Module) error{
		"all passes":    func(m *ir.Module) error { return opttest.RunChecked(m, &typical, nil) },
		"bare chip":     func(m *ir.Module) error { return opttest.RunChecked(m, bare, nil) },
		"only required": func(m *ir.Module) error { return opttest.RunChecked(m, bare, opttest.Optional()) },
	} {
		t.Run(name, func(t *testing.T) {
			for _, stage := range []ir.Stage{ir.Fragment, ir.Compute} {
				probetest.Run(t, stage, func(t *testing.T, source string, stage ir.Stage) render.Stage {
					m, err := glsl.Compile(source, glsl.Options{Stage: stage})
					require.NoError(t, err)
					require.NoError(t, run(m))
					shader, err := interp.New(m)
					require.NoError(t, err)
					return render.Stage{Shader: shader}
				})
			}
		})
	}
}

func TestLookingAndOtherGoroutinesChangeNothing(t *testing.T) {
	var group sync.WaitGroup
	for seed := range uint64(60) {
		group.Go(func() {
			unseen, seen := randprog.Program{Seed: seed}.Module(), randprog.Program{Seed: seed}.Module()
			var names []string
			assert.NoError(t, opt.Run(unseen, &typical, nil, nil))
			assert.NoError(t, opt.Run(seen, &typical, nil, func(name string) { names = append(names, name) }))
			assert.Equal(t, ir.Print(unseen), ir.Print(seen), "seed %d", seed)
			assert.Len(t, names, len(opt.Passes))
		})
	}
	group.Wait()
}

func TestEachRuleShowsAtItsOwnPass(t *testing.T) {
	m := parse(t, "%a = fadd 1.0, 2.0\n%b = fmul v.x, 1.0\no.x = fsin v.y\no.xy = %a, %b")
	gone := map[string]string{}
	require.NoError(t, opt.Run(m, &typical, nil, func(pass string) {
		for _, op := range []string{"fadd", "fmul", "fsin"} {
			if gone[op] == "" && !strings.Contains(code(m), op) {
				gone[op] = pass
			}
		}
	}))
	assert.Equal(t, map[string]string{"fsin": "dead-code", "fadd": "fold", "fmul": "simplify"}, gone)
}

func TestLinesSurvive(t *testing.T) {
	m, err := glsl.Compile(`uniform vec4 u;
float root(float x) {
	return sqrt(x);
}
void main() {
	float sum = u.x;
	for (int i = 0; i < 2; i++)
		sum = root(sum) / u.y;
	gl_FragColor = vec4(exp2(sum));
}`, glsl.Options{Stage: ir.Fragment})
	require.NoError(t, err)
	require.NoError(t, opt.Run(m, &typical, nil, nil))
	lines := map[ir.Op][]int32{}
	for _, in := range m.Main().Code {
		lines[in.Op] = append(lines[in.Op], in.Line)
	}
	assert.Equal(t, []int32{3, 3}, lines[ir.OpFSqrt])
	assert.Equal(t, []int32{8}, lines[ir.OpFRcp])
	assert.Equal(t, []int32{9}, lines[ir.OpFExp2])
	assert.Equal(t, []int32{9, 9, 9, 9}, lines[ir.OpOutput])
}

func TestYFlipTurnsThePictureOnceHoweverOftenItRuns(t *testing.T) {
	m := parse(t, "stage fragment\noutput o: f32x4\nfunc main() {\n%x = fmul frag_coord.x, 3.0\n%d = ddy point_coord.y\no = frag_coord.y, point_coord.y, %d, %x\n}")
	for range 2 {
		require.NoError(t, opt.Run(m, &typical, nil, nil))
	}
	shader, err := interp.New(m)
	require.NoError(t, err)
	flipped := &device.Bindings{Buffers: [][]uint32{{arith.Bits(-1), arith.Bits(8), 0, 0}}}
	result, err := render.Draw(&render.Inputs{ColorFormat: "rgba32f"}, render.Stage{}, render.Stage{Shader: shader, Bindings: flipped})
	require.NoError(t, err)
	for c, want := range []float32{7.5, 7.5 / 8, 1.0 / 8, 1.5} {
		assert.InDelta(t, want, arith.Float(result.Pixels[0][c]), 1e-6)
	}
}

// Chips let discarded lanes run on. With the discards taken out, so does the interpreter.
func TestDiscardedLanesLeaveLoops(t *testing.T) {
	for name, body := range map[string]string{
		"inside":  "loop {\nloop {\n%c = flt frag_coord.x, 4.0\ndiscard %c\nif %c { continue }\nbreak\n}\n%d = flt 4.0, frag_coord.x\nif %d { break }\n}\no.x = 1.0",
		"endless": "%c = flt frag_coord.x, 4.0\n%x = 1.0\nif %c {\nloop {\ndiscard true\n}\n} else {\n%x = fsqrt frag_coord.y\n}\no.x = %x",
		"before":  "%n = ftoi frag_coord.x\n%c = ilt %n, 4\ndiscard %c\nloop (%i = 4) {\n%d = ieq %i, %n\no.x = itof %i\nif %d { break }\n%i = iadd %i, 1\n}",
	} {
		for _, off := range [][]string{nil, opttest.Optional()} {
			m := parse(t, body)
			require.NoError(t, opttest.RunChecked(m, &typical, off))
			for i, in := range m.Main().Code {
				if in.Op == ir.OpDiscard {
					m.Main().SetArgs(i, ir.False)
				}
			}
			shader, err := interp.New(m)
			require.NoError(t, err)
			_, err = render.Run(&render.Inputs{}, shader)
			assert.NoError(t, err, name)
		}
	}
}

func TestDivergence(t *testing.T) {
	m := parse(t, `
%a = fexp2 u.x
%b = fsqrt v.x
%same = flt %a, 1.0
%apart = flt %b, 1.0
%p = if %same { yield 1.0 } else { yield 2.0 }
%q = if %apart { yield 1.0 } else { yield 2.0 }
%together = loop (%i = 0) {
  %done = ige %i, k.x
  if %done { break %i }
  %i = iadd %i, 1
}
%alone = loop (%j = 0) {
  %done = ige %j, n.x
  if %done { break %j }
  %j = iadd %j, 1
}
%skipping = loop (%m = 0) {
  %m = iadd %m, 1
  if %apart { continue }
  if %same { break %m }
  %m = iadd %m, 1
}
o.xy = %p, %q
w.xyz = %together, %alone, %skipping`)
	require.NoError(t, opttest.RunChecked(m, &opt.Options{}, opttest.Optional()))
	d, got := opt.Divergence(m), map[ir.Op][]bool{}
	for i, in := range m.Main().Code {
		got[in.Op] = append(got[in.Op], d[i])
	}
	assert.Equal(t, []bool{false}, got[ir.OpFExp2])
	assert.Equal(t, []bool{true}, got[ir.OpFSqrt])
	assert.Equal(t, []bool{false, true, false, true, true, false}, got[ir.OpIf])
	assert.Equal(t, []bool{false, true, true}, got[ir.OpLoop])
	assert.Equal(t, []bool{false, true, true}, got[ir.OpBreak])
	// The counter of the second loop is the same in the lanes that are still in it.
	assert.Equal(t, []bool{false, true, false, false, false, true, true, true}, got[ir.OpPhi])
}

func TestTargetsOwnLowering(t *testing.T) {
	m := parse(t, "o.x = fsin v.x\no.y = fcos v.y")
	o := &opt.Options{Lacks: opt.Ops(ir.OpFCos), Lower: func(r *opt.Rewriter, in ir.Instr, args []ir.Value) ir.Value {
		if in.Op != ir.OpFSin {
			return ir.None
		}
		return r.Op(ir.OpFSin, r.Op(ir.OpFMin, args[0], ir.Float(100)))
	}}
	require.NoError(t, opttest.RunChecked(m, o, nil))
	assert.Equal(t, 2, strings.Count(code(m), "fmin"), "once for the sine, and once for the one that the cosine became")
}

// chain returns functions that each call the next, times times, inside depth ifs.
func chain(functions, times, depth int) string {
	var text strings.Builder
	for k := range functions {
		name := fmt.Sprint("f", k)
		if k == 0 {
			name = "main"
		}
		calls := strings.Repeat(fmt.Sprintf("call f%d()\n", k+1), times)
		fmt.Fprintf(&text, "func %s() {\n%s%s%s}\n", name, strings.Repeat("if front_facing {\n", depth), calls, strings.Repeat("}\n", depth))
	}
	return text.String() + fmt.Sprintf("func f%d() {\no.x = 1.0\n}\n", functions)
}

func TestRefusals(t *testing.T) {
	for want, source := range map[string]string{
		"more than 200000 instructions":  chain(60, 2, 0),
		"calls nest more than 200":       chain(300, 1, 0),
		"the shader nests more than":     chain(30, 1, 10),
		"expands to more than 200000":    "%q = n.x\n" + strings.Repeat("%q = idiv %q, n.y\n", 25000) + "w.x = %q",
		"hold more than 1048576 scalars": "local a: f32x4[16777216]\nfunc main() {\na[5].x = v.x\no.x = a[5].x\n}",
		"has no store operation":         "storage S binding=0 {\nword: i32\n}\nfunc main() {\nword = 1\n}",
	} {
		var refusal diag.List
		require.ErrorAs(t, opt.Run(parse(t, source), &opt.Options{Lacks: opt.Ops(ir.OpStore, ir.OpIDiv, ir.OpUDiv)}, nil, nil), &refusal, want)
		assert.Contains(t, refusal[0].Message, want)
		assert.Positive(t, refusal[0].Line)
	}
}

func TestManyEarlyReturnsStayWithinTheNestingLimit(t *testing.T) {
	var body strings.Builder
	for k := range 500 {
		fmt.Fprintf(&body, "%%c = ieq n.x, %d\no.x = texture image(v.x, %d.0) lod=0.0\nif %%c { return }\n", k, k)
	}
	m := parse(t, body.String())
	require.NoError(t, opttest.RunChecked(m, &typical, nil))
	_, err := ir.Parse(ir.Print(m))
	assert.NoError(t, err)
}

func TestAnEndlessLoopStays(t *testing.T) {
	m := parse(t, "if front_facing {\nloop { }\n}\no.x = 1.0")
	require.NoError(t, opttest.RunChecked(m, &typical, nil))
	assert.True(t, slices.ContainsFunc(m.Main().Code, func(in ir.Instr) bool { return in.Op == ir.OpLoop }))
}
