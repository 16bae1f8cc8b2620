// Package measure makes, reads and compares tables of shader statistics.
package measure

import (
	"io"
	"runtime"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/internal/batch"
)

// Row is one file's statistics. If OK is false, Raw says why.
type Row struct {
	File, Target string
	OK           bool
	compiler.Stats
	// Time is zero if it was not measured.
	Time time.Duration
	// Err is why the file failed, in a row that was made in this run.
	Err error
}

// Files compiles the files on every core. Then, if repeat is not 0, it times them one by one.
func Files(files []batch.File, o compiler.Options, repeat int, progress io.Writer) []Row {
	rows := batch.Map(files, runtime.GOMAXPROCS(0), progress, func(file batch.File) Row { return count(file, o) })
	if repeat == 0 {
		return rows
	}
	// The collector then shares the compiler's one thread.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	o.BytesOnly = true
	times := batch.Map(files, 1, progress, func(file batch.File) time.Duration {
		source, err := file.Read()
		if err != nil {
			return 0
		}
		o.Name = file.Path
		return best(repeat, func() bool {
			_, err := compiler.Compile(source, o)
			return err == nil
		})
	})
	for i := range rows {
		if rows[i].OK {
			rows[i].Time = times[i]
		}
	}
	return rows
}

func count(file batch.File, o compiler.Options) Row {
	row := Row{File: file.Name, Target: o.Target}
	source, err := file.Read()
	var result *compiler.Result
	if o.Name = file.Path; err == nil {
		result, err = compiler.Compile(source, o)
	}
	if err != nil {
		const longest = 200
		reason := []rune(strings.Join(strings.Fields(err.Error()), " "))
		row.Raw, row.Err = string(reason[:min(len(reason), longest)]), err
		return row
	}
	row.OK, row.Stats = true, result.Stats
	return row
}

// best returns the least CPU time for one call in repeat samples, or fewer if they take over a second.
func best(repeat int, work func() bool) (least time.Duration) {
	if !work() {
		return 0
	}
	start := cpuTime()
	sample(work) // so that the next one starts as a collection ends
	for i := 0; i == 0 || i < repeat && cpuTime()-start < time.Second; i++ {
		if took := sample(work); i == 0 || took < least {
			least = took
		}
	}
	return least
}

// sample returns the mean CPU time of the calls up to the end of the next garbage
// collection. The best of several single calls would be one that had met none.
func sample(work func() bool) time.Duration {
	const longest = 50 * time.Millisecond // beside which one collection does not count
	cycles := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}
	metrics.Read(cycles)
	first, start := cycles[0].Value.Uint64(), cpuTime()
	for calls := time.Duration(1); ; calls++ {
		work()
		metrics.Read(cycles)
		if took := cpuTime() - start; cycles[0].Value.Uint64() > first || took > longest {
			return took / calls
		}
	}
}
