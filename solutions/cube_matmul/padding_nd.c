// Padding ND: the converting copy is slow unless rows start on multiples of 512 bytes. So the
// vector cores first copy a misaligned operand to the workspace, with its stride rounded up.

#include "chunks.h"

static void pad_rows(const Operand* operand, const cube_core_t* core) {
  copy_matrix(&operand->given, &operand->read, core);
}

static void use_padding_nd(Plan* plan, Operand* operand) {
  operand->read = padded_copy(plan, &operand->given);
  operand->repack = pad_rows;
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  if (is_misaligned(&plan.a.given)) use_padding_nd(&plan, &plan.a);
  if (is_misaligned(&plan.b.given)) use_padding_nd(&plan, &plan.b);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
