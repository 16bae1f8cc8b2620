package interp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

func load(t *testing.T, source string) *interp.Shader {
	t.Helper()
	m, err := ir.Parse(source)
	require.NoError(t, err)
	shader, err := interp.New(m)
	require.NoError(t, err)
	return shader
}

const discarded = -1

func TestFragmentShaders(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		want [4]int32 // the bottom row, whose pixels have %x from 0 to 3
	}{
		"phis swap at once": {`
			%r = loop (%i = 0, %a = 1, %b = 2) {
				%done = ige %i, %x
				if %done { break %a }
				%next = iadd %i, 1
				continue %next, %b, %a
			}`, [4]int32{1, 2, 1, 2}},
		"lanes meet again for a derivative": {`
			%sum = 0.0
			loop (%i = 0) {
				%done = ige %i, %x
				if %done { break }
				%i = iadd %i, 1
				%sum = itof %i
				%sum = fmul %sum, %sum
			}
			%d = ddx %sum
			%r = ftoi %d`, [4]int32{1, 1, 5, 5}},
		"a discarded lane still serves its neighbour": {`
			%odd = and %x, 1
			%drop = ieq %odd, 1
			discard %drop
			%square = fmul frag_coord.x, frag_coord.x
			%d = ddx %square
			%r = ftoi %d`, [4]int32{2, discarded, 6, discarded}},
		"discard ends a loop that nothing else would": {`
			%r = loop {
				%zero = ieq %x, 0
				if %zero { break 9 }
				discard
			}`, [4]int32{9, discarded, discarded, discarded}},
		"lanes return at different places": {"%r = call clip(%x)", [4]int32{0, 1, 20, 20}},
		"each lane has its own locals": {`
			a[0], a[1], a[2] = 5, 6, 7
			a[%x + -1] = 0
			%r = iadd a[0], a[2]`, [4]int32{12, 7, 12, 5}},
		"a texture beyond its array is undefined":  {"%r = texture.size t index=%x", [4]int32{8, 77, 77, 77}},
		"undefined values have the bits asked for": {"%r = a[%x]", [4]int32{77, 77, 77, 77}},
	} {
		t.Run(name, func(t *testing.T) {
			shader := load(t, "output color: i32\nlocal a: i32[3]\ntexture t: 1d count=1\nfunc main() {\n%x = ftoi frag_coord.x\n"+c.body+`
					color = %r
				}
				func clip(%n: i32): i32 {
					%big = ige %n, 2
					if %big { return 20 }
					return %n
				}`)
			shader.Undefined = 77
			result, err := render.Run(&render.Inputs{Width: 4, Height: 2, Clear: [4]float32{discarded}}, shader)
			require.NoError(t, err)
			for x, want := range c.want {
				assert.Equal(t, want, int32(result.Pixels[x][0]), "pixel %d", x)
			}
		})
	}
}

// randomStatements writes assignments, ifs, loops and jumps over the names $a to $c.
func randomStatements(random *rand.Rand, depth int, inLoop bool) (text string) {
	name := func() string { return "$" + string(rune('a'+random.IntN(3))) }
	for range 1 + random.IntN(3) {
		test := fmt.Sprintf("%%bit = and %s, %d\n%%c = ieq %%bit, 0\n", name(), 1<<random.IntN(3))
		switch choice := random.IntN(7); {
		case depth > 0 && choice < 2:
			text += test + "if %c {\n" + randomStatements(random, depth-1, inLoop) + "} else {\n" + randomStatements(random, depth-1, inLoop) + "}\n"
		case depth > 0 && choice == 2:
			text += fmt.Sprintf("loop (%%i%d = 0) {\n%%c = ige %%i%[1]d, 3\nif %%c { break }\n%%i%[1]d = iadd %%i%[1]d, 1\n%s}\n", depth, randomStatements(random, depth-1, true))
		case inLoop && choice == 3:
			text += test + "if %c {\n" + name() + " = " + name() + "\n" + []string{"break", "continue"}[random.IntN(2)] + "\n}\n"
		default:
			text += fmt.Sprintf("%%t = imul %s, 3\n%s = iadd %%t, %s\n", name(), name(), name())
		}
	}
	return text
}

func TestVariablesBehaveLikeLocals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		source := "output color: i32\nlocal v_a: i32\nlocal v_b: i32\nlocal v_c: i32\nfunc main() {\n$a = ftoi frag_coord.x\n$b = ftoi frag_coord.y\n$c = 5\n" +
			randomStatements(random, 4, false) + "color = $a\n}"
		pixels := func(prefix string) []device.Vec {
			result, err := render.Run(&render.Inputs{Width: 4, Height: 4}, load(t, strings.ReplaceAll(source, "$", prefix)))
			require.NoError(t, err)
			return result.Pixels
		}
		require.Equal(t, pixels("v_"), pixels("%v_"), source)
	}
}

func TestABarrierJoinsAWorkgroupLargerThanAWave(t *testing.T) {
	result, err := render.Run(&render.Inputs{}, load(t, `
		stage compute
		workgroup 10, 10
		storage Data {
			count: i32
			mirrored: i32[100]
		}
		shared { tile: i32[100] }
		func main() {
			%i = imul local_id.y, 10
			%i = iadd %i, local_id.x
			tile[%i] = %i
			barrier
			%other = isub 99, %i
			mirrored[%i] = tile[%other]
			atomic.add count, 2
		}`))
	require.NoError(t, err)
	assert.Equal(t, []uint32{200, 99, 98}, result.Buffer()[:3])
	assert.Equal(t, []uint32{1, 0}, result.Buffer()[99:])
}

func TestHelperLanesWriteNoMemory(t *testing.T) {
	result, err := render.Run(&render.Inputs{Width: 3, Height: 3}, load(t, "storage Data { count: i32 }\nfunc main() { atomic.add count, 1 }"))
	require.NoError(t, err)
	assert.Equal(t, []uint32{9}, result.Buffer())
}

func TestLimits(t *testing.T) {
	_, err := render.Run(&render.Inputs{Width: 1, Height: 1}, load(t, "func main() { loop {} }"))
	assert.ErrorAs(t, err, new(diag.List))
	assert.ErrorContains(t, err, "does a loop never end?")

	m, err := ir.Parse("local huge: f32x4[1000000]\nfunc main() {}")
	require.NoError(t, err)
	_, err = interp.New(m)
	assert.ErrorContains(t, err, "more than the interpreter's 256 MB")
}
