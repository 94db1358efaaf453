//go:build !purego

#include "textflag.h"

// The tiles work as those of vector_amd64.s do, on half a panel at a time.
//
// R0: dst   R1: dst stride in bytes   R4: panel
// R2: x     R3: x stride in bytes     R5: columns

#define ARGUMENTS \
	MOVD dst+0(FP), R0; \
	MOVD dstStride+8(FP), R1; \
	MOVD x+16(FP), R2; \
	MOVD xStride+24(FP), R3; \
	MOVD panel+32(FP), R4; \
	MOVD cols+40(FP), R5; \
	LSL  $2, R1; \
	LSL  $2, R3

// Instructions that Go's assembler lacks, by register number. They widen the low
// or high half of a register with its sign, and convert integers to floats.
#define SXTL_8H(from, to) WORD $(0x0f08a400 | from<<5 | to)
#define SXTL2_8H(from, to) WORD $(0x4f08a400 | from<<5 | to)
#define SXTL_4S(from, to) WORD $(0x0f10a400 | from<<5 | to)
#define SXTL2_4S(from, to) WORD $(0x4f10a400 | from<<5 | to)
#define SCVTF_4S(r) WORD $(0x4e21d800 | r<<5 | r)

// FLOATS and BYTES load half a column from R6 into V24-V27, and step to the next.
#define FLOATS \
	VLD1 (R6), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	ADD  $128, R6

#define BYTES \
	VLD1 (R6), [V28.B16]; \
	ADD  $32, R6; \
	SXTL_8H(28, 25); SXTL2_8H(28, 27); \
	SXTL_4S(25, 24); SXTL2_4S(25, 25); SXTL_4S(27, 26); SXTL2_4S(27, 27); \
	SCVTF_4S(24); SCVTF_4S(25); SCVTF_4S(26); SCVTF_4S(27)

#define ZERO(a, b, c, d) \
	VEOR a.B16, a.B16, a.B16; \
	VEOR b.B16, b.B16, b.B16; \
	VEOR c.B16, c.B16, c.B16; \
	VEOR d.B16, d.B16, d.B16

#define ADD_NEXT(x, a, b, c, d) \
	VLD1R.P 4(x), [V29.S4]; \
	VFMLA   V24.S4, V29.S4, a.S4; \
	VFMLA   V25.S4, V29.S4, b.S4; \
	VFMLA   V26.S4, V29.S4, c.S4; \
	VFMLA   V27.S4, V29.S4, d.S4

#define STORE(a, b, c, d) VST1 [a.S4, b.S4, c.S4, d.S4], (R6); ADD R1, R6

#define NEON_6(LOAD, size) \
	MOVD $2, R14; \
	half: \
	MOVD R4, R6; \
	MOVD R5, R7; \
	MOVD R2, R8; \
	ADD  R3, R8, R9; \
	ADD  R3, R9, R10; \
	ADD  R3, R10, R11; \
	ADD  R3, R11, R12; \
	ADD  R3, R12, R13; \
	ZERO(V0, V1, V2, V3); \
	ZERO(V4, V5, V6, V7); \
	ZERO(V8, V9, V10, V11); \
	ZERO(V12, V13, V14, V15); \
	ZERO(V16, V17, V18, V19); \
	ZERO(V20, V21, V22, V23); \
	column: \
	LOAD; \
	ADD_NEXT(R8, V0, V1, V2, V3); \
	ADD_NEXT(R9, V4, V5, V6, V7); \
	ADD_NEXT(R10, V8, V9, V10, V11); \
	ADD_NEXT(R11, V12, V13, V14, V15); \
	ADD_NEXT(R12, V16, V17, V18, V19); \
	ADD_NEXT(R13, V20, V21, V22, V23); \
	SUB  $1, R7; \
	CBNZ R7, column; \
	MOVD R0, R6; \
	STORE(V0, V1, V2, V3); \
	STORE(V4, V5, V6, V7); \
	STORE(V8, V9, V10, V11); \
	STORE(V12, V13, V14, V15); \
	STORE(V16, V17, V18, V19); \
	STORE(V20, V21, V22, V23); \
	ADD  $64, R0; \
	ADD  $(16*size), R4; \
	SUB  $1, R14; \
	CBNZ R14, half

#define NEON_1(LOAD, size) \
	MOVD $2, R14; \
	half: \
	MOVD R4, R6; \
	MOVD R5, R7; \
	MOVD R2, R8; \
	ZERO(V0, V1, V2, V3); \
	column: \
	LOAD; \
	ADD_NEXT(R8, V0, V1, V2, V3); \
	SUB  $1, R7; \
	CBNZ R7, column; \
	MOVD R0, R6; \
	STORE(V0, V1, V2, V3); \
	ADD  $64, R0; \
	ADD  $(16*size), R4; \
	SUB  $1, R14; \
	CBNZ R14, half

TEXT ·neonFloats6(SB), NOSPLIT, $0-48
	ARGUMENTS
	NEON_6(FLOATS, 4)
	RET

TEXT ·neonBytes6(SB), NOSPLIT, $0-48
	ARGUMENTS
	NEON_6(BYTES, 1)
	RET

TEXT ·neonFloats1(SB), NOSPLIT, $0-48
	ARGUMENTS
	NEON_1(FLOATS, 4)
	RET

TEXT ·neonBytes1(SB), NOSPLIT, $0-48
	ARGUMENTS
	NEON_1(BYTES, 1)
	RET
