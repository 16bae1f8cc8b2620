// Package reuse helps passes keep their buffers from one shader to the next.
package reuse

import "slices"

// Zeroed returns n zero elements, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
