//go:build !purego

#include "textflag.h"

// Every tile keeps its sums in registers, and for each column of the panel adds
// the column times that element of each vector. The tiles for bytes differ from
// those for floats only in how they load a column.
//
// DI: dst   R8: dst stride in bytes   BX: panel
// SI: x     DX: x stride in bytes     CX: columns

#define ARGUMENTS \
	MOVQ dst+0(FP), DI; \
	MOVQ dstStride+8(FP), R8; \
	MOVQ x+16(FP), SI; \
	MOVQ xStride+24(FP), DX; \
	MOVQ panel+32(FP), BX; \
	MOVQ cols+40(FP), CX; \
	SHLQ $2, R8; \
	SHLQ $2, DX

#define FLOATS(offset, to) VMOVUPS (4*offset)(BX), to
#define BYTES(offset, to) VPMOVSXBD offset(BX), to; VCVTDQ2PS to, to

// THREE_ON points to at the third vector after from.
#define THREE_ON(from, to) LEAQ (from)(DX*2), to; ADDQ DX, to

#define ZERO_Z(a, b, c, d) VPXORD a, a, a; VPXORD b, b, b; VPXORD c, c, c; VPXORD d, d, d
#define ADD_Z(x, a, b) VBROADCASTSS x, Z26; VFMADD231PS Z24, Z26, a; VFMADD231PS Z25, Z26, b
#define STORE_Z(a, b) VMOVUPS a, (DI); VMOVUPS b, 64(DI); ADDQ R8, DI

#define AVX512_12(LOAD, size) \
	THREE_ON(SI, R9); \
	THREE_ON(R9, R10); \
	THREE_ON(R10, R11); \
	ZERO_Z(Z0, Z1, Z2, Z3); \
	ZERO_Z(Z4, Z5, Z6, Z7); \
	ZERO_Z(Z8, Z9, Z10, Z11); \
	ZERO_Z(Z12, Z13, Z14, Z15); \
	ZERO_Z(Z16, Z17, Z18, Z19); \
	ZERO_Z(Z20, Z21, Z22, Z23); \
	column: \
	PREFETCHT0 2048(BX); \
	LOAD(0, Z24); \
	LOAD(16, Z25); \
	ADD_Z((SI), Z0, Z1); \
	ADD_Z((SI)(DX*1), Z2, Z3); \
	ADD_Z((SI)(DX*2), Z4, Z5); \
	ADD_Z((R9), Z6, Z7); \
	ADD_Z((R9)(DX*1), Z8, Z9); \
	ADD_Z((R9)(DX*2), Z10, Z11); \
	ADD_Z((R10), Z12, Z13); \
	ADD_Z((R10)(DX*1), Z14, Z15); \
	ADD_Z((R10)(DX*2), Z16, Z17); \
	ADD_Z((R11), Z18, Z19); \
	ADD_Z((R11)(DX*1), Z20, Z21); \
	ADD_Z((R11)(DX*2), Z22, Z23); \
	ADDQ $4, SI; \
	ADDQ $4, R9; \
	ADDQ $4, R10; \
	ADDQ $4, R11; \
	ADDQ $(32*size), BX; \
	DECQ CX; \
	JNZ  column; \
	STORE_Z(Z0, Z1); \
	STORE_Z(Z2, Z3); \
	STORE_Z(Z4, Z5); \
	STORE_Z(Z6, Z7); \
	STORE_Z(Z8, Z9); \
	STORE_Z(Z10, Z11); \
	STORE_Z(Z12, Z13); \
	STORE_Z(Z14, Z15); \
	STORE_Z(Z16, Z17); \
	STORE_Z(Z18, Z19); \
	STORE_Z(Z20, Z21); \
	STORE_Z(Z22, Z23); \
	VZEROUPPER

#define ZERO_Y(a, b, c, d) VXORPS a, a, a; VXORPS b, b, b; VXORPS c, c, c; VXORPS d, d, d
#define ADD_Y(x, a, b) VBROADCASTSS x, Y14; VFMADD231PS Y12, Y14, a; VFMADD231PS Y13, Y14, b
#define STORE_Y(a, b) VMOVUPS a, (AX); VMOVUPS b, 32(AX); ADDQ R8, AX

// Sixteen registers hold the sums of half a panel, so this makes two passes.
#define AVX2_6(LOAD, size) \
	MOVQ BX, R12; \
	MOVQ $2, R13; \
	half: \
	MOVQ SI, R9; \
	THREE_ON(R9, R10); \
	MOVQ CX, R11; \
	ZERO_Y(Y0, Y1, Y2, Y3); \
	ZERO_Y(Y4, Y5, Y6, Y7); \
	ZERO_Y(Y8, Y9, Y10, Y11); \
	column: \
	LOAD(0, Y12); \
	LOAD(8, Y13); \
	ADD_Y((R9), Y0, Y1); \
	ADD_Y((R9)(DX*1), Y2, Y3); \
	ADD_Y((R9)(DX*2), Y4, Y5); \
	ADD_Y((R10), Y6, Y7); \
	ADD_Y((R10)(DX*1), Y8, Y9); \
	ADD_Y((R10)(DX*2), Y10, Y11); \
	ADDQ $4, R9; \
	ADDQ $4, R10; \
	ADDQ $(32*size), BX; \
	DECQ R11; \
	JNZ  column; \
	MOVQ DI, AX; \
	STORE_Y(Y0, Y1); \
	STORE_Y(Y2, Y3); \
	STORE_Y(Y4, Y5); \
	STORE_Y(Y6, Y7); \
	STORE_Y(Y8, Y9); \
	STORE_Y(Y10, Y11); \
	ADDQ $64, DI; \
	LEAQ (16*size)(R12), BX; \
	DECQ R13; \
	JNZ  half; \
	VZEROUPPER

#define AVX2_1(LOAD, size) \
	ZERO_Y(Y0, Y1, Y2, Y3); \
	column: \
	LOAD(0, Y12); \
	LOAD(8, Y13); \
	ADD_Y((SI), Y0, Y1); \
	LOAD(16, Y12); \
	LOAD(24, Y13); \
	ADD_Y((SI), Y2, Y3); \
	ADDQ $4, SI; \
	ADDQ $(32*size), BX; \
	DECQ CX; \
	JNZ  column; \
	VMOVUPS Y0, (DI); \
	VMOVUPS Y1, 32(DI); \
	VMOVUPS Y2, 64(DI); \
	VMOVUPS Y3, 96(DI); \
	VZEROUPPER

TEXT ·avx512Floats12(SB), NOSPLIT, $0-48
	ARGUMENTS
	AVX512_12(FLOATS, 4)
	RET

TEXT ·avx512Bytes12(SB), NOSPLIT, $0-48
	ARGUMENTS
	AVX512_12(BYTES, 1)
	RET

TEXT ·avx2Floats6(SB), NOSPLIT, $0-48
	ARGUMENTS
	AVX2_6(FLOATS, 4)
	RET

TEXT ·avx2Bytes6(SB), NOSPLIT, $0-48
	ARGUMENTS
	AVX2_6(BYTES, 1)
	RET

TEXT ·avx2Floats1(SB), NOSPLIT, $0-48
	ARGUMENTS
	AVX2_1(FLOATS, 4)
	RET

TEXT ·avx2Bytes1(SB), NOSPLIT, $0-48
	ARGUMENTS
	AVX2_1(BYTES, 1)
	RET
