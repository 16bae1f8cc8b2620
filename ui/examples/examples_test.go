package examples

import (
	"regexp"
	"strings"
	"testing"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// shown is an example under its own settings.
type shown struct {
	*testing.T
	*compiler.Result
	example Example
}

func (s shown) with(change func(*compiler.Options)) shown {
	s.Helper()
	o := compiler.Options{
		Target: s.example.Target, Regs: s.example.Regs, Explain: true, Verify: true,
		Keep: []string{"optimized", "allocated", "spill-lowered", "scheduled"},
	}
	change(&o)
	var err error
	s.Result, err = compiler.Compile([]byte(s.example.Source()), o)
	require.NoError(s, err)
	return s
}

func (s shown) without(pass string) shown {
	return s.with(func(o *compiler.Options) { o.Disable = []string{pass} })
}

// count returns how often a pattern occurs in the example's tab, or else in its schedule.
func (s shown) count(pattern string) int {
	text, ok := s.Texts[s.example.Tab]
	if !ok {
		text = s.Texts["scheduled"]
	}
	return len(regexp.MustCompile("(?m)"+pattern).FindAllString(text.Text, -1))
}

func (s shown) has(patterns ...string) {
	s.Helper()
	for _, pattern := range patterns {
		assert.Positive(s, s.count(pattern), pattern)
	}
}

// explains checks that some empty slot or nop has a reason that matches.
func (s shown) explains(pattern string) {
	var reasons []string
	for _, row := range s.Grid.Rows {
		for _, cell := range row.Cells {
			reasons = append(reasons, cell.Why...)
		}
	}
	assert.Regexp(s, pattern, strings.Join(reasons, "\n"))
}

func (s shown) run() *render.Result {
	shader, err := s.Simulator()
	require.NoError(s, err)
	result, err := compiler.Run(new(render.Inputs), shader)
	require.NoError(s, err)
	return result
}

var points = map[string]func(shown){
	"lighting.frag": func(s shown) { s.has(`x: .*\n +y: .*\n +z: .*\n +w: .*\n +t: `) },
	"first.ir": func(s shown) {
		assert.Equal(s, []int{1, 0}, []int{s.count("CND"), s.count(`^ +if`)})
	},
	"optimiser.frag": func(s shown) {
		assert.Equal(s, []int{3, 0, 0}, []int{s.count(" SIN "), s.count("EXP_"), s.Stats.Loops})
		assert.Equal(s, 1, s.without("unroll").Stats.Loops)
	},
	"pressure.frag": func(s shown) {
		assert.Zero(s, s.Stats.Spills)
		assert.Positive(s, s.with(func(o *compiler.Options) { o.Regs = s.Stats.Regs / 2 }).Stats.Spills)
	},
	"mandelbrot.frag": func(s shown) {
		for _, t := range compiler.Targets() {
			assert.Equal(s, 1, s.with(func(o *compiler.Options) { o.Target = t.Name }).Stats.Loops, t.Name)
		}
	},
	"prefix-sum.comp": func(s shown) { assert.Equal(s, []uint32{1, 3, 6, 10}, s.run().Buffer()[:4]) },

	"bank-swizzles.frag": func(s shown) { s.has(`MULADD.* BS:[1-5]`) },
	"literals.ir":        func(s shown) { s.has(`^ +2 .*MULADD`); s.explains("literal") },
	"constant-cache.frag": func(s shown) {
		assert.Equal(s, 3, s.count(`^ALU .*KC1`))
		s.with(func(o *compiler.Options) { o.Target = "evergreen" }).has(`KC3\[CB`)
	},
	"address-register.frag": func(s shown) { s.has("MOVA_INT", `MOV R\[\d+\+AR\]`, `, R\[\d+\+AR\]`) },

	"register-classes.frag": func(s shown) { s.has(`hr\d+\.[xyzw] = mad.f16`, `r\d+\.[xyzw].* = sam`) },
	"wide-vector.frag":      func(s shown) { s.has(`samgq\S* ([^,]+, ){9}`) },
	"delay-slots.ir":        func(s shown) { s.has("nop"); s.explains("line") },
	"preamble.frag":         func(s shown) { s.has(`(?s)shps.* sin .*stc.*shpe`, `(?s)shps.* cos .*shpe`) },
	"wide-spills.ir":        func(s shown) { assert.Equal(s, []int{3, 3}, []int{s.count("stp"), s.count("ldp")}) },
	"far-spills.frag":       func(s shown) { s.has(`stp .*offset=-\d+`, `ldp .*offset=-\d+`) },

	"thread-switches.frag": func(s shown) { s.has(`(?s)tmus.*thrsw.*ldtmu`, `add: .*\n +mul: .*\n +signals?: `) },
	"threads.frag": func(s shown) {
		taps := func(n string) compiler.Stats {
			source := strings.Replace(s.example.Source(), "TAPS 24", "TAPS "+n, 1)
			result, err := compiler.Compile([]byte(source), compiler.Options{Target: s.example.Target})
			require.NoError(s, err)
			return result.Stats
		}
		assert.Equal(s, []int{4, 2, 0}, []int{s.Stats.Threads, taps("40").Threads, taps("40").Spills})
		assert.Positive(s, taps("64").Spills)
	},
	"ldunifa.frag": func(s shown) {
		assert.Equal(s, []int{1, 1}, []int{s.count("unifa = "), s.count("_ = ldunifa")})
	},
	"dead-code.ir": func(s shown) {
		s.example.Tab = "optimized"
		assert.Equal(s, []int{2, 1, 0, 1}, []int{s.count("ldunifa"), s.count(`address0\[4\]`), s.count("pushz"), s.count("pushn")})
	},
	"masks.frag": func(s shown) { s.has(`\.push`, `\.ifa`) },

	"folding.vert": func(s shown) { s.has(`add f32 o\[.*a\[.*c0\[`, "sat", "neg") },
	"flattening.frag": func(s shown) {
		s.has(`\$c0\) tex`)
		assert.Zero(s, s.count("bra"))
		s.without("predicate-ifs").has("bra")
	},
	"short-pairs.ir": func(s shown) {
		s.has(`low: +mul.*\n +high: +add|low: +add.*\n +high: +mul`)
		assert.Greater(s, s.without("pair").Stats.Bytes, s.Stats.Bytes)
	},
}

func TestEachExampleShowsItsPoint(t *testing.T) {
	files, err := shaders.ReadDir("shaders")
	require.NoError(t, err)
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			example, listed := Find(file.Name())
			require.True(t, listed)
			require.Contains(t, points, example.File)
			s := shown{T: t, example: example}.with(func(*compiler.Options) {})
			points[example.File](s)
			s.run()
		})
	}
	listed := 0
	for _, group := range Groups {
		listed += len(group.Examples)
	}
	assert.Len(t, files, listed)
}
