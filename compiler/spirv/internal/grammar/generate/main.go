// Command generate writes tables.go from the directory that holds Khronos's grammar files.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type operand struct{ Kind, Quantifier string }

type grammar struct {
	Major        int `json:"major_version"`
	Minor        int `json:"minor_version"`
	Revision     int
	Instructions []struct {
		Opname   string
		Aliases  []string
		Opcode   int
		Operands []operand
	}
	Kinds []struct {
		Category, Kind string
		Enumerants     []struct {
			Enumerant  string
			Aliases    []string
			Value      json.RawMessage
			Parameters []operand
		}
	} `json:"operand_kinds"`
}

// kinds numbers the grammar's kinds as package grammar's constants do. Other ids are ID.
var kinds = map[string]int{
	"IdResultType": 0, "IdResult": 1, "IdRef": 2, "LiteralInteger": 3, "LiteralString": 4,
	"LiteralContextDependentNumber": 5, "LiteralFloat": 5, "LiteralExtInstInteger": 6, "LiteralSpecConstantOpInteger": 7,
	"PairLiteralIntegerIdRef": 8, "PairIdRefLiteralInteger": 9, "PairIdRefIdRef": 10,
}

const firstEnumeration = 11

// named lists the enumerations whose values the front end needs as constants.
var named = []string{"ExecutionModel", "ExecutionMode", "StorageClass", "Dim", "Decoration", "BuiltIn", "ImageOperands"}

func read(name string) (g grammar) {
	data, err := os.ReadFile(filepath.Join(os.Args[1], name))
	check(err)
	check(json.Unmarshal(data, &g))
	return g
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func encode(operands []operand) (text string) {
	for _, o := range operands {
		kind, ok := kinds[o.Kind]
		if !ok {
			kind = kinds["IdRef"]
		}
		text += fmt.Sprintf(`\x%02x`, kind)
	}
	return `"` + text + `"`
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate DIRECTORY")
	}
	core := read("spirv.core.grammar.json")
	var constants, tables bytes.Buffer
	writeEnumerations(&core, &constants, &tables)

	fmt.Fprintln(&tables, "// Instructions is sorted by opcode; an alias follows its instruction.\nvar Instructions = []Instruction{")
	for _, in := range core.Instructions {
		required := slices.IndexFunc(append(in.Operands, operand{Quantifier: "?"}), func(o operand) bool { return o.Quantifier != "" })
		repeats := len(in.Operands) > 0 && in.Operands[len(in.Operands)-1].Quantifier == "*"
		fmt.Fprintf(&constants, "%s Op = %d\n", in.Opname, in.Opcode)
		for _, name := range append([]string{in.Opname}, in.Aliases...) {
			fmt.Fprintf(&tables, "{%d, %q, %s, %d, %v},\n", in.Opcode, name, encode(in.Operands), required, repeats)
		}
	}
	fmt.Fprintln(&tables, "}\n\nvar standardFunctions = Enumeration{\"GLSL.std.450 instruction\", false, []Enumerant{")
	for _, in := range read("extinst.glsl.std.450.grammar.json").Instructions {
		fmt.Fprintf(&constants, "Std%s = %d\n", in.Opname, in.Opcode)
		fmt.Fprintf(&tables, "{%q, %d, \"\"},\n", in.Opname, in.Opcode)
	}
	source, err := format.Source(fmt.Appendf(nil,
		"// Code generated from Khronos's SPIR-V grammar %d.%d revision %d (MIT licence); DO NOT EDIT.\n\npackage grammar\n\nconst (\n%s)\n\n%s}}\n",
		core.Major, core.Minor, core.Revision, &constants, &tables))
	check(err)
	check(os.WriteFile("tables.go", source, 0o600))
}

func writeEnumerations(core *grammar, constants, tables *bytes.Buffer) {
	next := firstEnumeration
	for _, k := range core.Kinds {
		if strings.HasSuffix(k.Category, "Enum") {
			kinds[k.Kind], next = next, next+1
		}
	}
	fmt.Fprintln(tables, "var enumerations = []Enumeration{")
	for _, k := range core.Kinds {
		if !strings.HasSuffix(k.Category, "Enum") {
			continue
		}
		isNamed := slices.Contains(named, k.Kind)
		if isNamed {
			fmt.Fprintf(constants, "%s Kind = %d\n", k.Kind, kinds[k.Kind])
		}
		fmt.Fprintf(tables, "{%q, %v, []Enumerant{\n", k.Kind, k.Category == "BitEnum")
		for _, e := range k.Enumerants {
			value := strings.Trim(string(e.Value), `"`)
			if isNamed {
				fmt.Fprintf(constants, "%s%s = %s\n", k.Kind, e.Enumerant, value)
			}
			for _, name := range append([]string{e.Enumerant}, e.Aliases...) {
				fmt.Fprintf(tables, "{%q, %s, %s},\n", name, value, encode(e.Parameters))
			}
		}
		fmt.Fprintln(tables, "}},")
	}
	fmt.Fprintln(tables, "}")
}
