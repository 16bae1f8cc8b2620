package isa

// The ALU operations, the same on every chip. Opcode numbers and slots are those
// of Mesa's r600_isa.c.
const (
	OpNop Op = iota
	OpMov
	OpAdd
	OpMul
	OpMulIEEE
	OpMax
	OpMin
	OpMaxDX10
	OpMinDX10
	OpFract
	OpTrunc
	OpCeil
	OpRoundEven
	OpFloor
	OpSetE
	OpSetGT
	OpSetGE
	OpSetNE
	OpSetEDX10
	OpSetGTDX10
	OpSetGEDX10
	OpSetNEDX10
	OpSetEInt
	OpSetGTInt
	OpSetGEInt
	OpSetNEInt
	OpSetGTUint
	OpSetGEUint
	OpPredSetE
	OpPredSetGT
	OpPredSetGE
	OpPredSetNE
	OpPredSetEInt
	OpPredSetGTInt
	OpPredSetGEInt
	OpPredSetNEInt
	OpPredSetGTUint
	OpPredSetGEUint
	OpKillE
	OpKillGT
	OpKillGE
	OpKillNE
	OpKillEInt
	OpKillGTInt
	OpKillGEInt
	OpKillNEInt
	OpKillGTUint
	OpKillGEUint
	OpCndE
	OpCndGT
	OpCndGE
	OpCndEInt
	OpCndGTInt
	OpCndGEInt
	OpAnd
	OpOr
	OpXor
	OpNot
	OpAddInt
	OpSubInt
	OpMaxInt
	OpMinInt
	OpMaxUint
	OpMinUint
	OpAshr
	OpLshr
	OpLshl
	OpMulLoInt
	OpMulHiInt
	OpMulLoUint
	OpMulHiUint
	OpMovaInt
	OpSetCFIndex0
	OpSetCFIndex1
	OpExp
	OpLogClamped
	OpLog
	OpRecipClamped
	OpRecipFF
	OpRecip
	OpRecipSqrtClamped
	OpRecipSqrtFF
	OpRecipSqrt
	OpSqrt
	OpSin
	OpCos
	OpFloatToInt
	OpFloatToUint
	OpFloatToIntFloor
	OpIntToFloat
	OpUintToFloat
	OpFloatToHalf
	OpHalfToFloat
	OpByte0ToFloat
	OpByte1ToFloat
	OpByte2ToFloat
	OpByte3ToFloat
	OpDot4
	OpDot4IEEE
	OpCube
	OpMax4
	OpDot
	OpDotIEEE
	OpInterpXY
	OpInterpZW
	OpInterpX
	OpInterpZ
	OpInterpLoadP0
	OpBitReverse
	OpAddCarry
	OpSubBorrow
	OpGroupBarrier
	OpBitMask
	OpBitCount
	OpFindHighUint
	OpFindLow
	OpFindHighInt
	OpCountBelowHigh
	OpCountBelowLow
	OpMulUint24
	OpMulAdd
	OpMulAddM2
	OpMulAddM4
	OpMulAddD2
	OpMulAddIEEE
	OpMulAddIEEEM2
	OpMulAddIEEEM4
	OpMulAddIEEED2
	OpFMA
	OpBitExtractUint
	OpBitExtractInt
	OpBitInsert
	OpBitAlign
	OpMulAddUint24
	OpLDSAdd
	OpLDSAddReturn
	OpLDSSub
	OpLDSSubReturn
	OpLDSMinInt
	OpLDSMinIntReturn
	OpLDSMaxInt
	OpLDSMaxIntReturn
	OpLDSMinUint
	OpLDSMinUintReturn
	OpLDSMaxUint
	OpLDSMaxUintReturn
	OpLDSAnd
	OpLDSAndReturn
	OpLDSOr
	OpLDSOrReturn
	OpLDSXor
	OpLDSXorReturn
	OpLDSWrite
	OpLDSExchangeReturn
	OpLDSCompareStore
	OpLDSCompareExchangeReturn
	OpLDSReadReturn
	OpCount
)

// Ops describes each ALU operation. The docs call the operands a, b and c.
var Ops = [OpCount]OpInfo{
	OpNop:                      {"ALU_NOP", 0, [2]int16{0x1a, 0x1a}, anywhere, 0, 0, "Does nothing."},
	OpMov:                      {"MOV", 1, [2]int16{0x19, 0x19}, anywhere, 0, 0, "Copies a; without modifiers every bit is kept."},
	OpAdd:                      {"ADD", 2, [2]int16{0x00, 0x00}, anywhere, Commutes, 0, "a + b."},
	OpMul:                      {"MUL", 2, [2]int16{0x01, 0x01}, anywhere, Commutes, 0, "a * b, where zero times anything is zero."},
	OpMulIEEE:                  {"MUL_IEEE", 2, [2]int16{0x02, 0x02}, anywhere, Commutes, 0, "a * b."},
	OpMax:                      {"MAX", 2, [2]int16{0x03, 0x03}, anywhere, 0, 0, "a if a >= b, else b."},
	OpMin:                      {"MIN", 2, [2]int16{0x04, 0x04}, anywhere, 0, 0, "a if a < b, else b."},
	OpMaxDX10:                  {"MAX_DX10", 2, [2]int16{0x05, 0x05}, anywhere, Commutes, 0, "The greater of a and b; a NaN loses to a number."},
	OpMinDX10:                  {"MIN_DX10", 2, [2]int16{0x06, 0x06}, anywhere, Commutes, 0, "The lesser of a and b; a NaN loses to a number."},
	OpFract:                    {"FRACT", 1, [2]int16{0x10, 0x10}, anywhere, 0, 0, "a - floor(a)."},
	OpTrunc:                    {"TRUNC", 1, [2]int16{0x11, 0x11}, anywhere, 0, 0, "Rounds towards zero."},
	OpCeil:                     {"CEIL", 1, [2]int16{0x12, 0x12}, anywhere, 0, 0, "Rounds up."},
	OpRoundEven:                {"RNDNE", 1, [2]int16{0x13, 0x13}, anywhere, 0, 0, "Rounds to the nearest whole number, ties to even."},
	OpFloor:                    {"FLOOR", 1, [2]int16{0x14, 0x14}, anywhere, 0, 0, "Rounds down."},
	OpSetE:                     {"SETE", 2, [2]int16{0x08, 0x08}, anywhere, Commutes, Equal, "1.0 if a == b, else 0.0."},
	OpSetGT:                    {"SETGT", 2, [2]int16{0x09, 0x09}, anywhere, 0, Greater, "1.0 if a > b, else 0.0."},
	OpSetGE:                    {"SETGE", 2, [2]int16{0x0a, 0x0a}, anywhere, 0, GreaterEqual, "1.0 if a >= b, else 0.0."},
	OpSetNE:                    {"SETNE", 2, [2]int16{0x0b, 0x0b}, anywhere, Commutes, NotEqual, "1.0 if a != b, else 0.0."},
	OpSetEDX10:                 {"SETE_DX10", 2, [2]int16{0x0c, 0x0c}, anywhere, IntResult | Commutes, Equal, "All ones if a == b as floats, else 0."},
	OpSetGTDX10:                {"SETGT_DX10", 2, [2]int16{0x0d, 0x0d}, anywhere, IntResult, Greater, "All ones if a > b as floats, else 0."},
	OpSetGEDX10:                {"SETGE_DX10", 2, [2]int16{0x0e, 0x0e}, anywhere, IntResult, GreaterEqual, "All ones if a >= b as floats, else 0."},
	OpSetNEDX10:                {"SETNE_DX10", 2, [2]int16{0x0f, 0x0f}, anywhere, IntResult | Commutes, NotEqual, "All ones if a != b as floats, else 0."},
	OpSetEInt:                  {"SETE_INT", 2, [2]int16{0x3a, 0x3a}, anywhere, IntOperands | IntResult | Commutes, Equal, "All ones if a == b as signed integers, else 0."},
	OpSetGTInt:                 {"SETGT_INT", 2, [2]int16{0x3b, 0x3b}, anywhere, IntOperands | IntResult, Greater, "All ones if a > b as signed integers, else 0."},
	OpSetGEInt:                 {"SETGE_INT", 2, [2]int16{0x3c, 0x3c}, anywhere, IntOperands | IntResult, GreaterEqual, "All ones if a >= b as signed integers, else 0."},
	OpSetNEInt:                 {"SETNE_INT", 2, [2]int16{0x3d, 0x3d}, anywhere, IntOperands | IntResult | Commutes, NotEqual, "All ones if a != b as signed integers, else 0."},
	OpSetGTUint:                {"SETGT_UINT", 2, [2]int16{0x3e, 0x3e}, anywhere, IntOperands | IntResult | Unsigned, Greater, "All ones if a > b as unsigned integers, else 0."},
	OpSetGEUint:                {"SETGE_UINT", 2, [2]int16{0x3f, 0x3f}, anywhere, IntOperands | IntResult | Unsigned, GreaterEqual, "All ones if a >= b as unsigned integers, else 0."},
	OpPredSetE:                 {"PRED_SETE", 2, [2]int16{0x20, 0x20}, anywhere, SetsPredicate | Commutes, Equal, "Tests a == b, for the execution mask (M) or the predicate (P)."},
	OpPredSetGT:                {"PRED_SETGT", 2, [2]int16{0x21, 0x21}, anywhere, SetsPredicate, Greater, "Tests a > b, for the execution mask (M) or the predicate (P)."},
	OpPredSetGE:                {"PRED_SETGE", 2, [2]int16{0x22, 0x22}, anywhere, SetsPredicate, GreaterEqual, "Tests a >= b, for the execution mask (M) or the predicate (P)."},
	OpPredSetNE:                {"PRED_SETNE", 2, [2]int16{0x23, 0x23}, anywhere, SetsPredicate | Commutes, NotEqual, "Tests a != b, for the execution mask (M) or the predicate (P)."},
	OpPredSetEInt:              {"PRED_SETE_INT", 2, [2]int16{0x42, 0x42}, anywhere, IntOperands | SetsPredicate | Commutes, Equal, "Tests a == b as signed integers, for the execution mask (M) or the predicate (P)."},
	OpPredSetGTInt:             {"PRED_SETGT_INT", 2, [2]int16{0x43, 0x43}, anywhere, IntOperands | SetsPredicate, Greater, "Tests a > b as signed integers, for the execution mask (M) or the predicate (P)."},
	OpPredSetGEInt:             {"PRED_SETGE_INT", 2, [2]int16{0x44, 0x44}, anywhere, IntOperands | SetsPredicate, GreaterEqual, "Tests a >= b as signed integers, for the execution mask (M) or the predicate (P)."},
	OpPredSetNEInt:             {"PRED_SETNE_INT", 2, [2]int16{0x45, 0x45}, anywhere, IntOperands | SetsPredicate | Commutes, NotEqual, "Tests a != b as signed integers, for the execution mask (M) or the predicate (P)."},
	OpPredSetGTUint:            {"PRED_SETGT_UINT", 2, [2]int16{0x1e, 0x1e}, anywhere, IntOperands | SetsPredicate | Unsigned, Greater, "Tests a > b as unsigned integers, for the execution mask (M) or the predicate (P)."},
	OpPredSetGEUint:            {"PRED_SETGE_UINT", 2, [2]int16{0x1f, 0x1f}, anywhere, IntOperands | SetsPredicate | Unsigned, GreaterEqual, "Tests a >= b as unsigned integers, for the execution mask (M) or the predicate (P)."},
	OpKillE:                    {"KILLE", 2, [2]int16{0x2c, 0x2c}, anywhere, Kills | Commutes, Equal, "Discards the pixel if a == b."},
	OpKillGT:                   {"KILLGT", 2, [2]int16{0x2d, 0x2d}, anywhere, Kills, Greater, "Discards the pixel if a > b."},
	OpKillGE:                   {"KILLGE", 2, [2]int16{0x2e, 0x2e}, anywhere, Kills, GreaterEqual, "Discards the pixel if a >= b."},
	OpKillNE:                   {"KILLNE", 2, [2]int16{0x2f, 0x2f}, anywhere, Kills | Commutes, NotEqual, "Discards the pixel if a != b."},
	OpKillEInt:                 {"KILLE_INT", 2, [2]int16{0x46, 0x46}, anywhere, IntOperands | Kills | Commutes, Equal, "Discards the pixel if a == b as signed integers."},
	OpKillGTInt:                {"KILLGT_INT", 2, [2]int16{0x47, 0x47}, anywhere, IntOperands | Kills, Greater, "Discards the pixel if a > b as signed integers."},
	OpKillGEInt:                {"KILLGE_INT", 2, [2]int16{0x48, 0x48}, anywhere, IntOperands | Kills, GreaterEqual, "Discards the pixel if a >= b as signed integers."},
	OpKillNEInt:                {"KILLNE_INT", 2, [2]int16{0x49, 0x49}, anywhere, IntOperands | Kills | Commutes, NotEqual, "Discards the pixel if a != b as signed integers."},
	OpKillGTUint:               {"KILLGT_UINT", 2, [2]int16{0x40, 0x40}, anywhere, IntOperands | Kills | Unsigned, Greater, "Discards the pixel if a > b as unsigned integers."},
	OpKillGEUint:               {"KILLGE_UINT", 2, [2]int16{0x41, 0x41}, anywhere, IntOperands | Kills | Unsigned, GreaterEqual, "Discards the pixel if a >= b as unsigned integers."},
	OpCndE:                     {"CNDE", 3, [2]int16{0x18, 0x19}, anywhere, Selects, Equal, "b if a == 0, else c."},
	OpCndGT:                    {"CNDGT", 3, [2]int16{0x19, 0x1a}, anywhere, Selects, Greater, "b if a > 0, else c."},
	OpCndGE:                    {"CNDGE", 3, [2]int16{0x1a, 0x1b}, anywhere, Selects, GreaterEqual, "b if a >= 0, else c."},
	OpCndEInt:                  {"CNDE_INT", 3, [2]int16{0x1c, 0x1c}, anywhere, Selects | IntOperands | IntResult, Equal, "b if a == 0 as signed integers, else c."},
	OpCndGTInt:                 {"CNDGT_INT", 3, [2]int16{0x1d, 0x1d}, anywhere, Selects | IntOperands | IntResult, Greater, "b if a > 0 as signed integers, else c."},
	OpCndGEInt:                 {"CNDGE_INT", 3, [2]int16{0x1e, 0x1e}, anywhere, Selects | IntOperands | IntResult, GreaterEqual, "b if a >= 0 as signed integers, else c."},
	OpAnd:                      {"AND_INT", 2, [2]int16{0x30, 0x30}, anywhere, IntOperands | IntResult | Commutes, 0, "Bitwise and."},
	OpOr:                       {"OR_INT", 2, [2]int16{0x31, 0x31}, anywhere, IntOperands | IntResult | Commutes, 0, "Bitwise or."},
	OpXor:                      {"XOR_INT", 2, [2]int16{0x32, 0x32}, anywhere, IntOperands | IntResult | Commutes, 0, "Bitwise exclusive or."},
	OpNot:                      {"NOT_INT", 1, [2]int16{0x33, 0x33}, anywhere, IntOperands | IntResult, 0, "Inverts every bit."},
	OpAddInt:                   {"ADD_INT", 2, [2]int16{0x34, 0x34}, anywhere, IntOperands | IntResult | Commutes, 0, "Integer a + b."},
	OpSubInt:                   {"SUB_INT", 2, [2]int16{0x35, 0x35}, anywhere, IntOperands | IntResult, 0, "Integer a - b."},
	OpMaxInt:                   {"MAX_INT", 2, [2]int16{0x36, 0x36}, anywhere, IntOperands | IntResult | Commutes, 0, "The greater signed integer."},
	OpMinInt:                   {"MIN_INT", 2, [2]int16{0x37, 0x37}, anywhere, IntOperands | IntResult | Commutes, 0, "The lesser signed integer."},
	OpMaxUint:                  {"MAX_UINT", 2, [2]int16{0x38, 0x38}, anywhere, IntOperands | IntResult | Commutes, 0, "The greater unsigned integer."},
	OpMinUint:                  {"MIN_UINT", 2, [2]int16{0x39, 0x39}, anywhere, IntOperands | IntResult | Commutes, 0, "The lesser unsigned integer."},
	OpAshr:                     {"ASHR_INT", 2, [2]int16{0x70, 0x15}, shift, IntOperands | IntResult, 0, "Shifts a right by b, copying the sign bit."},
	OpLshr:                     {"LSHR_INT", 2, [2]int16{0x71, 0x16}, shift, IntOperands | IntResult, 0, "Shifts a right by b, bringing in zeros."},
	OpLshl:                     {"LSHL_INT", 2, [2]int16{0x72, 0x17}, shift, IntOperands | IntResult, 0, "Shifts a left by b."},
	OpMulLoInt:                 {"MULLO_INT", 2, [2]int16{0x73, 0x8f}, wideMultiply, IntOperands | IntResult | Commutes, 0, "The low half of the signed product."},
	OpMulHiInt:                 {"MULHI_INT", 2, [2]int16{0x74, 0x90}, wideMultiply, IntOperands | IntResult | Commutes, 0, "The high half of the signed product."},
	OpMulLoUint:                {"MULLO_UINT", 2, [2]int16{0x75, 0x91}, wideMultiply, IntOperands | IntResult | Commutes, 0, "The low half of the unsigned product."},
	OpMulHiUint:                {"MULHI_UINT", 2, [2]int16{0x76, 0x92}, wideMultiply, IntOperands | IntResult | Commutes, 0, "The high half of the unsigned product."},
	OpMovaInt:                  {"MOVA_INT", 1, [2]int16{0x18, 0xcc}, slotX, IntOperands | IntResult, 0, "Loads the address register AR, or on Cayman a CF index register."},
	OpSetCFIndex0:              {"SET_CF_IDX0", 0, [2]int16{absent, 0x58}, evergreenOnly, 0, 0, "Copies AR to CF index register 0."},
	OpSetCFIndex1:              {"SET_CF_IDX1", 0, [2]int16{absent, 0x59}, evergreenOnly, 0, 0, "Copies AR to CF index register 1."},
	OpExp:                      {"EXP_IEEE", 1, [2]int16{0x61, 0x81}, transcendental, 0, 0, "2 to the power a."},
	OpLogClamped:               {"LOG_CLAMPED", 1, [2]int16{0x62, 0x82}, transcendental, 0, 0, "The base-2 logarithm, finite at zero."},
	OpLog:                      {"LOG_IEEE", 1, [2]int16{0x63, 0x83}, transcendental, 0, 0, "The base-2 logarithm."},
	OpRecipClamped:             {"RECIP_CLAMPED", 1, [2]int16{0x64, 0x84}, transcendental, 0, 0, "1 / a, with the largest float for infinity."},
	OpRecipFF:                  {"RECIP_FF", 1, [2]int16{0x65, 0x85}, transcendental, 0, 0, "1 / a, with zero for infinity."},
	OpRecip:                    {"RECIP_IEEE", 1, [2]int16{0x66, 0x86}, transcendental, 0, 0, "1 / a."},
	OpRecipSqrtClamped:         {"RECIPSQRT_CLAMPED", 1, [2]int16{0x67, 0x87}, transcendental, 0, 0, "1 / sqrt(a), with the largest float for infinity."},
	OpRecipSqrtFF:              {"RECIPSQRT_FF", 1, [2]int16{0x68, 0x88}, transcendental, 0, 0, "1 / sqrt(a), with zero for infinity."},
	OpRecipSqrt:                {"RECIPSQRT_IEEE", 1, [2]int16{0x69, 0x89}, transcendental, 0, 0, "1 / sqrt(a)."},
	OpSqrt:                     {"SQRT_IEEE", 1, [2]int16{0x6a, 0x8a}, transcendental, 0, 0, "The square root."},
	OpSin:                      {"SIN", 1, [2]int16{0x6e, 0x8d}, transcendental, 0, 0, "The sine of -pi to pi radians on r600, later of -0.5 to 0.5 turns."},
	OpCos:                      {"COS", 1, [2]int16{0x6f, 0x8e}, transcendental, 0, 0, "The cosine of -pi to pi radians on r600, later of -0.5 to 0.5 turns."},
	OpFloatToInt:               {"FLT_TO_INT", 1, [2]int16{0x6b, 0x50}, toInt, IntResult, 0, "Float to signed integer. It truncates, except on Evergreen, where it may round."},
	OpFloatToUint:              {"FLT_TO_UINT", 1, [2]int16{0x79, 0x9a}, conversion, IntResult, 0, "Float to unsigned integer. It truncates, except on Evergreen, where it may round."},
	OpFloatToIntFloor:          {"FLT_TO_INT_FLOOR", 1, [2]int16{absent, 0xb1}, lateVector, IntResult, 0, "Float to signed integer, rounding down."},
	OpIntToFloat:               {"INT_TO_FLT", 1, [2]int16{0x6c, 0x9b}, conversion, IntOperands, 0, "Signed integer to float."},
	OpUintToFloat:              {"UINT_TO_FLT", 1, [2]int16{0x6d, 0x9c}, conversion, IntOperands, 0, "Unsigned integer to float."},
	OpFloatToHalf:              {"FLT32_TO_FLT16", 1, [2]int16{absent, 0xa2}, lateVector, IntResult, 0, "Float to a 16-bit float in the low half."},
	OpHalfToFloat:              {"FLT16_TO_FLT32", 1, [2]int16{absent, 0xa3}, lateVector, IntOperands, 0, "The 16-bit float in the low half to float."},
	OpByte0ToFloat:             {"UBYTE0_FLT", 1, [2]int16{absent, 0xa4}, lateVector, IntOperands, 0, "Bits 0 to 7 as a float."},
	OpByte1ToFloat:             {"UBYTE1_FLT", 1, [2]int16{absent, 0xa5}, lateVector, IntOperands, 0, "Bits 8 to 15 as a float."},
	OpByte2ToFloat:             {"UBYTE2_FLT", 1, [2]int16{absent, 0xa6}, lateVector, IntOperands, 0, "Bits 16 to 23 as a float."},
	OpByte3ToFloat:             {"UBYTE3_FLT", 1, [2]int16{absent, 0xa7}, lateVector, IntOperands, 0, "Bits 24 to 31 as a float."},
	OpDot4:                     {"DOT4", 2, [2]int16{0x50, 0xbe}, four, Commutes | Reduces, 0, "Sums the products of slots x to w, where zero times anything is zero."},
	OpDot4IEEE:                 {"DOT4_IEEE", 2, [2]int16{0x51, 0xbf}, four, Commutes | Reduces, 0, "Sums the products of slots x to w."},
	OpCube:                     {"CUBE", 2, [2]int16{0x52, 0xc0}, four, 0, 0, "Over slots x to w, turns a direction into t, s, twice the major axis, and the face."},
	OpMax4:                     {"MAX4", 1, [2]int16{0x53, 0xc1}, four, Reduces, 0, "The greatest operand of slots x to w."},
	OpDot:                      {"DOT", 2, [2]int16{absent, 0xd0}, lateVector, Commutes, 0, "a * b plus the result of the next higher slot, where zero times anything is zero."},
	OpDotIEEE:                  {"DOT_IEEE", 2, [2]int16{absent, 0xaf}, lateVector, Commutes, 0, "a * b plus the result of the next higher slot."},
	OpInterpXY:                 {"INTERP_XY", 2, [2]int16{absent, 0xd6}, lateFour, Interpolates, 0, "Over four slots, interpolates x and y of a parameter."},
	OpInterpZW:                 {"INTERP_ZW", 2, [2]int16{absent, 0xd7}, lateFour, Interpolates, 0, "Over four slots, interpolates z and w of a parameter."},
	OpInterpX:                  {"INTERP_X", 2, [2]int16{absent, 0xd8}, latePair, Interpolates, 0, "Over slots x and y, interpolates x of a parameter."},
	OpInterpZ:                  {"INTERP_Z", 2, [2]int16{absent, 0xd9}, latePair, Interpolates, 0, "Over slots z and w, interpolates z of a parameter."},
	OpInterpLoadP0:             {"INTERP_LOAD_P0", 1, [2]int16{absent, 0xe0}, lateVector, 0, 0, "Reads one component of a flat parameter."},
	OpBitReverse:               {"BFREV_INT", 1, [2]int16{absent, 0x51}, lateAny, IntOperands | IntResult, 0, "Reverses the order of the bits."},
	OpAddCarry:                 {"ADDC_UINT", 2, [2]int16{absent, 0x52}, lateAny, IntOperands | IntResult | Commutes, 0, "The carry out of a + b: 0 or 1."},
	OpSubBorrow:                {"SUBB_UINT", 2, [2]int16{absent, 0x53}, lateAny, IntOperands | IntResult, 0, "The borrow out of a - b: 0 or 1."},
	OpGroupBarrier:             {"GROUP_BARRIER", 0, [2]int16{absent, 0x54}, lateAny, 0, 0, "Waits for every wavefront of the workgroup."},
	OpBitMask:                  {"BFM_INT", 2, [2]int16{absent, 0xa0}, lateVector, IntOperands | IntResult, 0, "A mask of a ones, shifted left by b."},
	OpBitCount:                 {"BCNT_INT", 1, [2]int16{absent, 0xaa}, lateVector, IntOperands | IntResult, 0, "The number of set bits."},
	OpFindHighUint:             {"FFBH_UINT", 1, [2]int16{absent, 0xab}, lateVector, IntOperands | IntResult, 0, "The number of zeros above the highest set bit, or -1 for 0."},
	OpFindLow:                  {"FFBL_INT", 1, [2]int16{absent, 0xac}, lateVector, IntOperands | IntResult, 0, "The position of the lowest set bit, or -1 for 0."},
	OpFindHighInt:              {"FFBH_INT", 1, [2]int16{absent, 0xad}, lateVector, IntOperands | IntResult, 0, "The number of leading bits equal to the sign, or -1 if all are."},
	OpCountBelowHigh:           {"MBCNT_32HI_INT", 1, [2]int16{absent, 0xb3}, lateVector, IntOperands | IntResult, 0, "Counts the set bits of a that stand for earlier lanes among 32 to 63."},
	OpCountBelowLow:            {"MBCNT_32LO_ACCUM_PREV_INT", 1, [2]int16{absent, 0xb7}, lateVector, IntOperands | IntResult, 0, "Counts the set bits of a that stand for earlier lanes among 0 to 31, and adds the next higher slot."},
	OpMulUint24:                {"MUL_UINT24", 2, [2]int16{absent, 0xb5}, lateVector, IntOperands | IntResult | Commutes, 0, "The product of the low 24 bits of a and b."},
	OpMulAdd:                   {"MULADD", 3, [2]int16{0x10, 0x14}, anywhere, Commutes, 0, "a * b + c, where zero times anything is zero."},
	OpMulAddM2:                 {"MULADD_M2", 3, [2]int16{0x11, 0x15}, anywhere, Commutes, 0, "(a * b + c) * 2, where zero times anything is zero."},
	OpMulAddM4:                 {"MULADD_M4", 3, [2]int16{0x12, 0x16}, anywhere, Commutes, 0, "(a * b + c) * 4, where zero times anything is zero."},
	OpMulAddD2:                 {"MULADD_D2", 3, [2]int16{0x13, 0x17}, anywhere, Commutes, 0, "(a * b + c) / 2, where zero times anything is zero."},
	OpMulAddIEEE:               {"MULADD_IEEE", 3, [2]int16{0x14, 0x18}, anywhere, Commutes, 0, "a * b + c, rounded twice."},
	OpMulAddIEEEM2:             {"MULADD_IEEE_M2", 3, [2]int16{0x15, absent}, earlyAny, Commutes, 0, "(a * b + c) * 2."},
	OpMulAddIEEEM4:             {"MULADD_IEEE_M4", 3, [2]int16{0x16, absent}, earlyAny, Commutes, 0, "(a * b + c) * 4."},
	OpMulAddIEEED2:             {"MULADD_IEEE_D2", 3, [2]int16{0x17, absent}, earlyAny, Commutes, 0, "(a * b + c) / 2."},
	OpFMA:                      {"FMA", 3, [2]int16{absent, 0x07}, lateVector, Commutes, 0, "a * b + c, rounded once."},
	OpBitExtractUint:           {"BFE_UINT", 3, [2]int16{absent, 0x04}, lateVector, IntOperands | IntResult, 0, "The c bits of a from bit b up."},
	OpBitExtractInt:            {"BFE_INT", 3, [2]int16{absent, 0x05}, lateVector, IntOperands | IntResult, 0, "The c bits of a from bit b up, sign-extended."},
	OpBitInsert:                {"BFI_INT", 3, [2]int16{absent, 0x06}, lateVector, IntOperands | IntResult, 0, "The bits of b where a has ones, and of c elsewhere."},
	OpBitAlign:                 {"BIT_ALIGN_INT", 3, [2]int16{absent, 0x0c}, lateVector, IntOperands | IntResult, 0, "The low half of the 64 bits a:b shifted right by c."},
	OpMulAddUint24:             {"MULADD_UINT24", 3, [2]int16{absent, 0x10}, lateVector, IntOperands | IntResult | Commutes, 0, "The product of the low 24 bits of a and b, plus c."},
	OpLDSAdd:                   {"LDS_ADD", 2, [2]int16{absent, 0x00}, lateX, IntOperands | IntResult | LDS, 0, "Adds b to the shared word at byte a."},
	OpLDSAddReturn:             {"LDS_ADD_RET", 2, [2]int16{absent, 0x20}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Adds b to the shared word at byte a, and queues the old value."},
	OpLDSSub:                   {"LDS_SUB", 2, [2]int16{absent, 0x01}, lateX, IntOperands | IntResult | LDS, 0, "Subtracts b from the shared word at byte a."},
	OpLDSSubReturn:             {"LDS_SUB_RET", 2, [2]int16{absent, 0x21}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Subtracts b from the shared word at byte a, and queues the old value."},
	OpLDSMinInt:                {"LDS_MIN_INT", 2, [2]int16{absent, 0x05}, lateX, IntOperands | IntResult | LDS, 0, "Keeps the signed minimum of b and the shared word at byte a."},
	OpLDSMinIntReturn:          {"LDS_MIN_INT_RET", 2, [2]int16{absent, 0x25}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Keeps the signed minimum of b and the shared word at byte a, and queues the old value."},
	OpLDSMaxInt:                {"LDS_MAX_INT", 2, [2]int16{absent, 0x06}, lateX, IntOperands | IntResult | LDS, 0, "Keeps the signed maximum of b and the shared word at byte a."},
	OpLDSMaxIntReturn:          {"LDS_MAX_INT_RET", 2, [2]int16{absent, 0x26}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Keeps the signed maximum of b and the shared word at byte a, and queues the old value."},
	OpLDSMinUint:               {"LDS_MIN_UINT", 2, [2]int16{absent, 0x07}, lateX, IntOperands | IntResult | LDS, 0, "Keeps the unsigned minimum of b and the shared word at byte a."},
	OpLDSMinUintReturn:         {"LDS_MIN_UINT_RET", 2, [2]int16{absent, 0x27}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Keeps the unsigned minimum of b and the shared word at byte a, and queues the old value."},
	OpLDSMaxUint:               {"LDS_MAX_UINT", 2, [2]int16{absent, 0x08}, lateX, IntOperands | IntResult | LDS, 0, "Keeps the unsigned maximum of b and the shared word at byte a."},
	OpLDSMaxUintReturn:         {"LDS_MAX_UINT_RET", 2, [2]int16{absent, 0x28}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Keeps the unsigned maximum of b and the shared word at byte a, and queues the old value."},
	OpLDSAnd:                   {"LDS_AND", 2, [2]int16{absent, 0x09}, lateX, IntOperands | IntResult | LDS, 0, "Ands b into the shared word at byte a."},
	OpLDSAndReturn:             {"LDS_AND_RET", 2, [2]int16{absent, 0x29}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Ands b into the shared word at byte a, and queues the old value."},
	OpLDSOr:                    {"LDS_OR", 2, [2]int16{absent, 0x0a}, lateX, IntOperands | IntResult | LDS, 0, "Ors b into the shared word at byte a."},
	OpLDSOrReturn:              {"LDS_OR_RET", 2, [2]int16{absent, 0x2a}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Ors b into the shared word at byte a, and queues the old value."},
	OpLDSXor:                   {"LDS_XOR", 2, [2]int16{absent, 0x0b}, lateX, IntOperands | IntResult | LDS, 0, "Exclusive-ors b into the shared word at byte a."},
	OpLDSXorReturn:             {"LDS_XOR_RET", 2, [2]int16{absent, 0x2b}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Exclusive-ors b into the shared word at byte a, and queues the old value."},
	OpLDSWrite:                 {"LDS_WRITE", 2, [2]int16{absent, 0x0d}, lateX, IntOperands | IntResult | LDS, 0, "Stores b in the shared word at byte a."},
	OpLDSExchangeReturn:        {"LDS_XCHG_RET", 2, [2]int16{absent, 0x2d}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Stores b in the shared word at byte a, and queues the old value."},
	OpLDSCompareStore:          {"LDS_CMP_STORE", 3, [2]int16{absent, 0x10}, lateX, IntOperands | IntResult | LDS, 0, "Stores c in the shared word at byte a if that equals b."},
	OpLDSCompareExchangeReturn: {"LDS_CMP_XCHG_RET", 3, [2]int16{absent, 0x30}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Stores c in the shared word at byte a if that equals b, and queues the old value."},
	OpLDSReadReturn:            {"LDS_READ_RET", 1, [2]int16{absent, 0x32}, lateX, IntOperands | IntResult | LDS | Queues, 0, "Queues the shared word at byte a."},
}
