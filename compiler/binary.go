package compiler

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// documentVersion is the version of the JSON form of a compiled shader.
const documentVersion = 1

// document is the JSON form of a compiled shader.
type document struct {
	Version int    `json:"version"`
	Target  string `json:"target"`
	Stage   string `json:"stage"`
	// Code is 32-bit words in hex, in memory order.
	Code      []string        `json:"code"`
	Header    json.RawMessage `json:"header"`
	Interface ir.Interface    `json:"interface"`
	Listing   string          `json:"listing"`
	Stats     Stats           `json:"stats"`
}

// Words returns the code as 32-bit words in hex, in memory order.
func (r *Result) Words() []string {
	words := make([]string, len(r.Code)/4)
	for i := range words {
		words[i] = fmt.Sprintf("%08x", binary.LittleEndian.Uint32(r.Code[4*i:]))
	}
	return words
}

// JSON returns the code, launch header, listing and statistics in the form that Disassemble reads.
func (r *Result) JSON() ([]byte, error) {
	header, err := json.Marshal(r.Header)
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(document{
		Version: documentVersion, Target: r.Target.Name, Stage: r.Interface.Stage.String(), Code: r.Words(),
		Header: header, Interface: r.Interface, Listing: r.Listing().Text, Stats: r.Stats,
	}, "", "  ")
}

// Disassemble decodes machine code: Result.JSON's form, 32-bit words in hex if
// Options.Name ends in .hex, or else the bytes themselves. It uses Options.Target
// and Stage. The result's Program.Check names the rules that the code breaks.
func Disassemble(data []byte, o Options) (r *Result, err error) {
	defer catchBug(&err)
	r = &Result{Code: data}
	if r.Target, err = FindTarget(o.Target); err != nil {
		return nil, err
	}
	stage, err := choose("stage", o.Stage, ir.StageNames)
	if err != nil {
		return nil, err
	}
	r.Interface.Stage = ir.Stage(stage)
	text, err := admit(data)
	switch {
	case err != nil:
	case ending(o.Name) == ".hex" || ending(o.Name) != ".bin" && isHex(text):
		r.Code, err = parseWords(strings.Split(string(text), "\n"), true)
	case ending(o.Name) == ".json" || bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && json.Valid(text):
		err = r.readDocument(text)
	}
	if err != nil {
		return nil, err
	}
	if r.Program, err = r.Target.Decode(r.Code, r.Header, r.Interface.Stage); err != nil {
		return nil, err
	}
	r.Stats = r.Program.Stats()
	return r, nil
}

func (r *Result) readDocument(text []byte) (err error) {
	var d document
	if err := json.Unmarshal(text, &d); err != nil {
		return diag.Errorf(0, 0, "not a compiled shader: %v", err)
	}
	if d.Version != documentVersion {
		return diag.Errorf(0, 0, "the file has version %d, but this slotwise reads version %d", d.Version, documentVersion)
	}
	if d.Target != r.Target.Name {
		return diag.Errorf(0, 0, "the file holds code for %s, not %s", d.Target, r.Target.Name)
	}
	if d.Interface.Stage > ir.Compute {
		return diag.Errorf(0, 0, "the file's interface names no known stage")
	}
	if len(d.Header) > 0 {
		r.Header = r.Target.NewHeader()
		if err := json.Unmarshal(d.Header, r.Header); err != nil {
			return diag.Errorf(0, 0, "the launch header is damaged: %v", err)
		}
	}
	r.Interface = d.Interface
	r.Code, err = parseWords(d.Code, false)
	return err
}

// isHex reports whether a file starts with a word in hex, and is text throughout.
func isHex(text []byte) bool {
	const word = 8
	digits := bytes.TrimPrefix(bytes.TrimSpace(text), []byte("0x"))
	return len(digits) >= word && len(bytes.Trim(digits[:word], "0123456789abcdefABCDEF")) == 0 && bytes.IndexByte(text, 0) < 0 && utf8.Valid(text)
}

// parseWords reads hex words, separated by spaces or commas.
func parseWords(lines []string, numbered bool) (code []byte, err error) {
	for i, line := range lines {
		for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
			value, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(word), "0x"), 16, 32)
			if err != nil {
				if !numbered {
					i = -1
				}
				return nil, diag.Errorf(i+1, 0, "%q is not a 32-bit word in hex", word)
			}
			code = binary.LittleEndian.AppendUint32(code, uint32(value))
		}
	}
	return code, nil
}
