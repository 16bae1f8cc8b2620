//go:build !unix

package measure

import "time"

var started = time.Now()

// cpuTime goes by the wall clock, as Windows counts CPU time in steps of 16 ms.
func cpuTime() time.Duration { return time.Since(started) }
