package measure

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

var columns = strings.Fields("file target ok issue regs threads spills bytes loops preamble compile_us raw stalls bound")

// counts returns the columns that hold one of the statistics.
func (r *Row) counts() map[string]*int {
	return map[string]*int{
		"issue": &r.Issue, "regs": &r.Regs, "threads": &r.Threads, "spills": &r.Spills, "bytes": &r.Bytes,
		"loops": &r.Loops, "preamble": &r.Preamble, "stalls": &r.Stalls, "bound": &r.Bound,
	}
}

// formulaStarts are the characters that make a spreadsheet run a cell, and the quote that stops it.
const formulaStarts = "=+-@\t\r'"

func asText(cell string) string {
	if strings.IndexAny(cell, formulaStarts) == 0 {
		return "'" + cell
	}
	return cell
}

// Write writes the rows as CSV. A column that means nothing on the target stays empty.
func Write(w io.Writer, rows []Row) error {
	hasPreamble := slices.ContainsFunc(rows, func(r Row) bool { return r.Preamble > 0 })
	records := [][]string{columns}
	for _, r := range rows {
		cells := map[string]string{"file": asText(r.File), "target": r.Target, "ok": "0", "raw": asText(r.Raw)}
		if r.OK {
			cells["ok"] = "1"
			for name, count := range r.counts() {
				if (name != "threads" || *count > 0) && (name != "preamble" || hasPreamble) {
					cells[name] = strconv.Itoa(*count)
				}
			}
		}
		if r.Time > 0 {
			cells["compile_us"] = strconv.FormatInt(max(r.Time.Round(time.Microsecond).Microseconds(), 1), 10)
		}
		record := make([]string, len(columns))
		for i, name := range columns {
			record[i] = cells[name]
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// Table is statistics that were read from CSV.
type Table struct {
	Columns []string
	Rows    []Row
}

// Read reads what Write or mesa-stats wrote. Its errors are a diag.List.
func Read(data []byte) (*Table, error) {
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	header, _ := reader.Read() // whatever is wrong with it, the columns will be missing
	for _, name := range []string{"file", "ok", "issue"} {
		if !slices.Contains(header, name) {
			return nil, diag.Errorf(1, 1, "there is no column %q; this is not the output of slotwise stats", name)
		}
	}
	table := &Table{Columns: header}
	for {
		record, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, diag.Errorf(bad.Line, bad.Column, "%v", bad.Err)
		} else if err != nil {
			return table, nil
		}
		var r Row
		for i, cell := range record {
			if !r.set(header[i], cell) {
				line, column := reader.FieldPos(i)
				return nil, diag.Errorf(line, column, "%s must be a number, not %q", header[i], cell)
			}
		}
		table.Rows = append(table.Rows, r)
	}
}

func (r *Row) set(column, cell string) bool {
	var err error
	switch count := r.counts()[column]; {
	case cell == "":
	case count != nil:
		*count, err = strconv.Atoi(cell)
	case column == "compile_us":
		r.Time, err = time.ParseDuration(cell + "us")
	case column == "file":
		r.File = strings.TrimPrefix(cell, "'")
	case column == "raw":
		r.Raw = strings.TrimPrefix(cell, "'")
	case column == "target":
		r.Target = cell
	case column == "ok":
		r.OK = cell == "1"
	}
	return err == nil
}
