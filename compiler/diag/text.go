package diag

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Text returns a file as the text that diagnostics count lines and columns in:
// UTF-8 without a byte-order mark, in which no line ends in a lone carriage
// return. UTF-16 is what PowerShell's ">" writes. A binary file is left alone.
func Text(file []byte) []byte {
	for _, order := range [...]binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(file) >= 2 && order.Uint16(file) == '\ufeff' {
			units := make([]uint16, len(file)/2)
			for i := range units {
				units[i] = order.Uint16(file[2*i:])
			}
			file = []byte(string(utf16.Decode(units)))
		}
	}
	file = bytes.TrimPrefix(file, []byte("\ufeff"))
	if bytes.IndexByte(file, '\r') < 0 || bytes.IndexByte(file, 0) >= 0 {
		return file
	}
	return []byte(strings.ReplaceAll(strings.ReplaceAll(string(file), "\r\n", "\n"), "\r", "\n"))
}
