package compiler_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
)

// shapes write the body of a program of about size instructions, which leaves its result in %x.
var shapes = []struct {
	name  string
	write func(body *strings.Builder, size int)
}{
	{"straight", func(body *strings.Builder, size int) {
		for k := range size / 4 {
			fmt.Fprintf(body, "%%a = fmad %%x, u[%d].x, %%y\n%%y = fmin %%y, %%a\n%%b = fmul %%a, %d.5\n%%x = ffloor %%b\n", k%64, k%40)
		}
	}},
	{"branches", func(body *strings.Builder, size int) {
		for k := range size / 16 {
			fmt.Fprintf(body, `%%c = flt %%x, u[%d].y
if %%c { %%x = texture image(%%x, %%y) lod=0.0 } else { %%y = fmul %%y, %%x }
loop {
%%done = fge %%y, u[%d].z
if %%done { break }
%%y = fadd %%y, %%x
}
`, k%64, k%61)
		}
	}},
	// Every value is made before the first is used, so most of them spill.
	{"pressure", func(body *strings.Builder, size int) {
		const live = 333
		for range size / 3 / live {
			for k := range live {
				fmt.Fprintf(body, "%%b = fmad %%x, %%y, u[%d].w\n%%x = ffloor %%b\n%%p%d = copy %%x\n", k%64, k)
			}
			for k := live - 1; k >= 0; k-- {
				fmt.Fprintf(body, "%%x = fmad %%x, %%y, %%p%d\n", k)
			}
		}
	}},
}

// BenchmarkGrowth goes by the wall clock, so run it on a quiet machine. It
// compiles each shape at about 2,000 instructions and at ten times that,
// and reports by how much the time and the memory grow. The aim is 15 at most.
func BenchmarkGrowth(b *testing.B) {
	for _, chip := range compiler.Targets() {
		for _, shape := range shapes {
			b.Run(chip.Name+"/"+shape.name, func(b *testing.B) {
				var sources [2][]byte
				var block strings.Builder
				shape.write(&block, 2000)
				for k, copies := range []int{1, 10} {
					sources[k] = []byte("input v: f32x2\nuniform u: f32x4[64]\ntexture image: 2d\noutput o: f32x4\nfunc main() {\n%x = v.x\n%y = v.y\n" +
						strings.Repeat(block.String(), copies) + "o.x = %x\no.y = %y\n}\n")
				}
				best, bytes := [2]time.Duration{time.Hour, time.Hour}, [2]uint64{}
				for b.Loop() {
					for k, source := range sources {
						// Two collections empty the pools, so that each compile pays for its own buffers.
						var before, after runtime.MemStats
						runtime.GC()
						runtime.GC()
						runtime.ReadMemStats(&before)
						start := time.Now()
						_, err := compiler.Compile(source, compiler.Options{Target: chip.Name, Language: "ir", BytesOnly: true})
						best[k] = min(best[k], time.Since(start))
						require.NoError(b, err)
						runtime.ReadMemStats(&after)
						bytes[k] = after.TotalAlloc - before.TotalAlloc
					}
				}
				b.ReportMetric(float64(best[1])/float64(best[0]), "x-time")
				b.ReportMetric(float64(bytes[1])/float64(bytes[0]), "x-memory")
				b.ReportMetric(best[1].Seconds()*1000, "large-ms")
				b.ReportMetric(float64(bytes[1])/1e6, "large-MB")
			})
		}
	}
}
