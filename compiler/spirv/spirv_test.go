package spirv_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/spirv"
)

// A test's declarations and body go into a compute shader of four invocations.
// The body starts in the block %entry with %x from 0 to 3, and defines %r.
const (
	head = `OpCapability Shader
%std = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %id
OpExecutionMode %main LocalSize 4 1 1
OpSource Slang 1
OpDecorate %id BuiltIn LocalInvocationIndex
OpDecorate %words ArrayStride 4
OpMemberDecorate %Data 0 Offset 0
%void = OpTypeVoid  %bool = OpTypeBool  %int = OpTypeInt 32 1  %float = OpTypeFloat 32  %fn = OpTypeFunction %void
%0 = OpConstant %int 0  %1 = OpConstant %int 1  %2 = OpConstant %int 2  %3 = OpConstant %int 3  %4 = OpConstant %int 4  %10 = OpConstant %int 10
%words = OpTypeArray %int %4  %Data = OpTypeStruct %words
%pData = OpTypePointer StorageBuffer %Data  %pWord = OpTypePointer StorageBuffer %int  %pId = OpTypePointer Input %int
%data = OpVariable %pData StorageBuffer  %id = OpVariable %pId Input
`
	start = "\n%main = OpFunction %void None %fn  %entry = OpLabel  %x = OpLoad %int %id\n"
	end   = "\n%out = OpAccessChain %pWord %data %0 %x  OpStore %out %r  OpReturn  OpFunctionEnd\n"
)

// matrices declares a, with the rows (1, 2) and (0, 1), and its transpose b.
const matrices = `%v2 = OpTypeVector %float 2  %m2 = OpTypeMatrix %v2 2
%zero = OpConstant %float 0  %one = OpConstant %float 1  %two = OpConstant %float 2
%e0 = OpConstantComposite %v2 %one %zero  %e1 = OpConstantComposite %v2 %zero %one
%a1 = OpConstantComposite %v2 %two %one  %b0 = OpConstantComposite %v2 %one %two
%a = OpConstantComposite %m2 %e0 %a1  %b = OpConstantComposite %m2 %b0 %e1`

func module(declarations, body string) string { return head + declarations + start + body + end }

var programs = map[string]struct {
	declarations, body string
	want               [4]int32
}{
	"a case falls through": {"", `
		OpSelectionMerge %merge None  OpSwitch %x %other 0 %a 1 %b 3 %merge
		%a = OpLabel  OpBranch %b
		%b = OpLabel  %base = OpPhi %int %10 %a %0 %entry  %sum = OpIAdd %int %base %1  OpBranch %merge
		%other = OpLabel  OpBranch %merge
		%merge = OpLabel  %r = OpPhi %int %sum %b %2 %other %4 %entry`, [4]int32{11, 1, 2, 4}},
	"a switch is left from an if, and leaves its loop both ways": {"", `
		OpBranch %loop
		%loop = OpLabel  %i = OpPhi %int %0 %entry %next %continue  %sum = OpPhi %int %0 %entry %kept %continue
		OpLoopMerge %done %continue None  OpBranch %body
		%body = OpLabel  OpSelectionMerge %after None  OpSwitch %i %default 1 %continue 4 %done
		%default = OpLabel  %skip = OpIEqual %bool %i %x  OpSelectionMerge %joined None  OpBranchConditional %skip %after %joined
		%joined = OpLabel  %more = OpIAdd %int %sum %i  OpBranch %after
		%after = OpLabel  %either = OpPhi %int %sum %default %more %joined  %added = OpIAdd %int %either %10  OpBranch %continue
		%continue = OpLabel  %kept = OpPhi %int %sum %body %added %after  %next = OpIAdd %int %i %1  OpBranch %loop
		%done = OpLabel  %r = OpCopyObject %int %sum`, [4]int32{35, 35, 33, 32}},
	"phis swap in a loop of one block, and a value outlives it": {"", `
		OpBranch %loop
		%loop = OpLabel  %i = OpPhi %int %0 %entry %next %loop  %r = OpPhi %int %1 %entry %b %loop  %b = OpPhi %int %2 %entry %r %loop
		%next = OpIAdd %int %i %1  %again = OpSLessThan %bool %i %x
		OpLoopMerge %done %loop None  OpBranchConditional %again %loop %done
		%done = OpLabel`, [4]int32{1, 2, 1, 2}},
	"specialisation constants have their defaults": {`
		%n = OpSpecConstant %int -7  %m = OpSpecConstantOp %int SMod %n %3  %yes = OpSpecConstantTrue %bool
		%chosen = OpSpecConstantOp %int Select %yes %m %10`, "%r = OpIMul %int %x %chosen", [4]int32{0, 2, 4, 6}},
	"a vector variable is indexed at run time": {`
		%v4 = OpTypeVector %int 4  %pv4 = OpTypePointer Private %v4  %pPrivate = OpTypePointer Private %int
		%first = OpConstantComposite %v4 %1 %2 %3 %4  %v = OpVariable %pv4 Private %first`, `
		%at = OpAccessChain %pPrivate %v %x  OpStore %at %10
		%whole = OpLoad %v4 %v  %turned = OpVectorShuffle %v4 %whole %first 1 0xFFFFFFFF 7 0
		%y = OpCompositeExtract %int %turned 0  %w = OpCompositeExtract %int %turned 3  %r = OpISub %int %y %w`, [4]int32{-8, 9, 1, 1}},
	"push constants are packed tighter than uniforms are indexed": {`
		OpMemberDecorate %Push 0 Offset 8  OpMemberName %Push 0 "list"
		%Push = OpTypeStruct %words  %pPush = OpTypePointer PushConstant %Push  %pPushed = OpTypePointer PushConstant %int  %push = OpVariable %pPush PushConstant`,
		"%at = OpAccessChain %pPushed %push %0 %x  %r = OpLoad %int %at", [4]int32{5, 6, 7, 8}},
	"a loose uniform has its initial value": {`
		%pLoose = OpTypePointer UniformConstant %words  %pOne = OpTypePointer UniformConstant %int
		%first = OpConstantComposite %words %4 %3 %10 %1  %loose = OpVariable %pLoose UniformConstant %first`,
		"%at = OpAccessChain %pOne %loose %x  %r = OpLoad %int %at", [4]int32{4, 3, 10, 1}},
	"shared memory starts at zero if it is told to": {`
		%pShared = OpTypePointer Workgroup %int  %null = OpConstantNull %int  %count = OpVariable %pShared Workgroup %null`,
		"%r = OpAtomicIIncrement %int %count %2 %0", [4]int32{0, 1, 2, 3}},
	"halves are cast to a word": {`
		%half = OpTypeFloat 16  %pair = OpTypeVector %half 2  %nan = OpConstant %half 0x1.8p+16`,
		"%h = OpConvertSToF %half %x  %both = OpCompositeConstruct %pair %h %nan  %r = OpBitcast %int %both", [4]int32{0x7e000000, 0x7e003c00, 0x7e004000, 0x7e004200}},
	"an infinity is a hexadecimal float": {"%inf = OpConstant %float -0x1p+128", "%r = OpBitcast %int %inf", [4]int32{-1 << 23, -1 << 23, -1 << 23, -1 << 23}},
	"frexp stores through a pointer": {"%pLocal = OpTypePointer Function %int", `
		%e = OpVariable %pLocal Function  %f = OpConvertSToF %float %x  %significand = OpExtInst %float %std Frexp %f %e  %r = OpLoad %int %e`, [4]int32{0, 1, 2, 2}},
	"matrices multiply a column and a row in any grouping": {matrices, `
		%f = OpConvertSToF %float %x  %v = OpCompositeConstruct %v2 %f %one
		%ab = OpMatrixTimesMatrix %m2 %a %b  %column = OpMatrixTimesVector %v2 %ab %v
		%ba = OpMatrixTimesMatrix %m2 %b %a  %aba = OpMatrixTimesMatrix %m2 %a %ba  %row = OpVectorTimesMatrix %v2 %column %aba
		%y = OpCompositeExtract %float %row 1  %r = OpConvertFToS %int %y`, [4]int32{29, 99, 169, 239}},
	"memory is fenced": {"", `
		%own = OpAccessChain %pWord %data %0 %x  OpStore %own %10 Volatile  OpMemoryBarrier %1 %2
		%old = OpAtomicIAdd %int %own %1 %4 %x  %r = OpLoad %int %own Volatile`, [4]int32{10, 11, 12, 13}},
	"debug instructions are skipped": {`%debug = OpExtInstImport "NonSemantic.DebugPrintf"  %file = OpString "a; \"b\"
		c"`, "OpLine %file 1 1  %printed = OpExtInst %void %debug DebugPrintf %file %x  %r = OpSNegate %int %x", [4]int32{0, -1, -2, -3}},
}

func TestPrograms(t *testing.T) {
	for name, p := range programs {
		t.Run(name, func(t *testing.T) {
			source := module(p.declarations, p.body)
			untidy := "\ufeff; é\r\n" + strings.NewReplacer("\n", "\r\n\r\n", "  ", "\t").Replace(strings.TrimSpace(source))
			for _, text := range []string{source, untidy} {
				require.True(t, spirv.Recognise([]byte(text)))
				shader := load(t, []byte(text))
				shader.Undefined = 0xdeadbeef
				result, err := render.Run(&render.Inputs{Uniforms: map[string]render.Numbers{"list": render.Floats(5, 6, 7, 8)}}, shader)
				require.NoError(t, err)
				for i, want := range p.want {
					assert.Equal(t, want, int32(result.Buffer()[i]), "invocation %d", i)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const valid = "%r = OpIAdd %int %x %1"
	for want, source := range map[string]string{
		`17:6: unknown instruction "OpIAdf"; did you mean "OpIAdd"?`: module("", "%r = OpIAdf %int %x %1"),
		`17:1: %entyr is never defined; did you mean "%entry"?`:      module("", "%r = OpIAdd %int %x %entyr"),
		"17:1: OpIAdd needs more operands":                           module("", "%r = OpIAdd %int %x"),
		"17:1: invalid OpFAdd: %x has the wrong type":                module("", "%r = OpFAdd %int %x %x"),
		"the result type does not match the operands":                module("", "%r = OpIAdd %float %x %x"),
		"%x is defined twice":                                        module("", "%x = OpIAdd %int %1 %1"),
		"an input cannot be written":                                 module("", "OpStore %id %1\n"+valid),
		"17:1: 64-bit types are not supported":                       module("%double = OpTypeFloat 64", "%d = OpConvertSToF %double %x"),
		"OpGroupNonUniformElect is not supported":                    module("", "%e = OpGroupNonUniformElect %bool %3"),
		"recursion is not allowed":                                   module("", "%again = OpFunctionCall %void %main"),
		"the control flow is not structured":                         module("", "OpBranch %a  %a = OpLabel  OpBranch %a  %b = OpLabel"),
		"17:0: invalid SPIR-V: ddx needs a fragment shader":          module("", "%f = OpConvertSToF %float %x  %d = OpDPdx %float %f\n"+valid),
		"4:1: geometry shaders are not supported":                    strings.Replace(module("", valid), "GLCompute", "Geometry", 1),
		"tessellation control shaders are not supported":             strings.Replace(module("", valid), "GLCompute", "TessellationControl", 1),
		"the built-in input SubgroupSize is not supported":           strings.Replace(module("", valid), "LocalInvocationIndex", "SubgroupSize", 1),
		`unknown BuiltIn "Positionn"; did you mean "Position"?`:      strings.Replace(module("", valid), "LocalInvocationIndex", "Positionn", 1),
		"needs Offset, ArrayStride and MatrixStride":                 strings.Replace(module("", valid), "ArrayStride 4", "Restrict", 1),
		"SPIR-V 1.7 is not supported":                                "\x03\x02\x23\x07\x00\x07\x01\x00" + strings.Repeat("\x00", 12),
		"cut short":                                                  "\x03\x02\x23\x07\x00\x00\x01\x00" + strings.Repeat("\x00", 12) + "\x11\x00\x02\x00",
		"neither a SPIR-V module nor":                                "void main() {}",
	} {
		_, err := spirv.Parse([]byte(source), spirv.Options{})
		assert.ErrorAs(t, err, new(diag.List), want)
		assert.ErrorContains(t, err, want)
	}
}

func TestCallsThatDoubleAreRefused(t *testing.T) {
	source := module("", "%call = OpFunctionCall %void %f  %r = OpCopyObject %int %x")
	name := "%f"
	for range 40 {
		source += strings.ReplaceAll("@ = OpFunction %void None %fn  @l = OpLabel  @a = OpFunctionCall %void @f  @b = OpFunctionCall %void @f  OpReturn  OpFunctionEnd\n", "@", name)
		name += "f"
	}
	_, err := spirv.Parse([]byte(source+name+" = OpFunction %void None %fn  %last = OpLabel  OpReturn  OpFunctionEnd"), spirv.Options{})
	assert.ErrorContains(t, err, "more than 200000 instructions")
}

func TestNestingIsLimited(t *testing.T) {
	nest := func(depth int) error {
		body := "%r = OpIAdd %int %x %1  %c = OpIEqual %bool %x %1"
		for i := range depth {
			body += fmt.Sprintf("  OpSelectionMerge %%m%d None  OpBranchConditional %%c %%a%[1]d %%m%[1]d  %%a%[1]d = OpLabel", i)
		}
		for i := range depth {
			body += fmt.Sprintf("  OpBranch %%m%d  %%m%[1]d = OpLabel", depth-1-i)
		}
		_, err := spirv.Parse([]byte(module("", body)), spirv.Options{})
		return err
	}
	assert.NoError(t, nest(diag.MaxNesting-1))
	assert.ErrorContains(t, nest(5000), "nested more than 200 deep")
}

func stages(t testing.TB) []byte {
	source, err := os.ReadFile(filepath.Join("testdata", "stages.spvasm"))
	require.NoError(t, err)
	return source
}

func TestEachEntryPointGetsItsOwnInterface(t *testing.T) {
	_, err := spirv.Parse(stages(t), spirv.Options{})
	assert.ErrorContains(t, err, `several entry points; choose one by its name or stage: "place" (Vertex), "shade" (Fragment)`)
	_, err = spirv.Parse(stages(t), spirv.Options{Entry: "main"})
	assert.ErrorContains(t, err, "no entry point has the name")

	vertex, err := spirv.Parse(stages(t), spirv.Options{Stage: ir.Vertex})
	require.NoError(t, err)
	assert.Equal(t, `stage vertex

input input0: f32x4 location=0
output uv: f32x3 location=1
output gl_Position: f32x4 position
`, ir.PrintInterface(&vertex.Interface))

	fragment, err := spirv.Parse(stages(t), spirv.Options{Entry: "shade"})
	require.NoError(t, err)
	assert.Equal(t, `stage fragment

input input1: f32x2 location=1
output color: f32x4 color
texture image: 2d binding=102
texture image_2: 2d shadow binding=102 name="image"
`, ir.PrintInterface(&fragment.Interface))
}

func FuzzParse(f *testing.F) {
	for _, p := range programs {
		f.Add([]byte(module(p.declarations, p.body)))
	}
	f.Add(stages(f))
	modules := probeModules(f)
	for _, name := range []string{"optimized/45-loop-nested.frag", "plain/64-texture-offset-size.frag", "plain/57-vertex-transform.vert", "plain/82-compute-atomics.comp"} {
		source, err := fs.ReadFile(modules, name+".spv")
		require.NoError(f, err)
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		for _, stage := range []ir.Stage{ir.Vertex, ir.Fragment, ir.Compute} {
			m, err := spirv.Parse(source, spirv.Options{Stage: stage})
			if err != nil {
				require.ErrorAs(t, err, new(diag.List))
				continue
			}
			_, err = ir.Parse(ir.Print(m))
			require.NoError(t, err)
		}
	})
}

func count(t *testing.T, source string, op ir.Op) (n int) {
	t.Helper()
	m, err := spirv.Parse([]byte(source), spirv.Options{})
	require.NoError(t, err)
	for _, f := range m.Funcs {
		for _, in := range f.Code {
			if in.Op == op {
				n++
			}
		}
	}
	return n
}

// The product of these constant matrices folds, so only the regrouped form multiplies twice.
func TestProductsAreRegroupedUnlessPreciseOrShared(t *testing.T) {
	const body = `%f = OpConvertSToF %float %x  %v = OpCompositeConstruct %v2 %f %f
		%ab = OpMatrixTimesMatrix %m2 %a %b  %column = OpMatrixTimesVector %v2 %ab %v  %r = OpCopyObject %int %x `
	assert.Equal(t, 8, count(t, module(matrices, body), ir.OpFMul))
	assert.Equal(t, 4, count(t, module("OpDecorate %ab NoContraction "+matrices, body), ir.OpFMul))
	assert.Equal(t, 4, count(t, module(matrices, body+"%other = OpTranspose %m2 %ab"), ir.OpFMul))
}

func TestVolatileAccessesAndOrderedAtomicsAreFenced(t *testing.T) {
	assert.Equal(t, 3, count(t, module("", programs["memory is fenced"].body), ir.OpFence))
	assert.Equal(t, 1, count(t, module("OpMemberDecorate %Data 0 Volatile", "%r = OpCopyObject %int %x"), ir.OpFence))
}
