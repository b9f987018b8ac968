// The terms go over the NPUs, for sums that are too long for one. Each NPU averages its part of the
// terms. A 1x1 convolution, the one command that reads other NPUs, then adds up the averages, with
// the size of a part as its weights.
//
// Without an inner side, a part is first folded into 16 columns, one for each lane.

#pragma once

#include "pieces.h"

enum { kLanes = 16, kStageFloats = 4096, kStageBytes = kStageFloats * kFloatBytes };
enum { kColumnMeans = kSums + kStageBytes, kPartMeans = kColumnMeans + kStageBytes };
enum { kPartSize = kPartMeans + kStageBytes };

// From `blocks` blocks, `columns` of the inner side and `npus` parts of `length` terms.
typedef struct {
  int block, column, term;
  int blocks, columns, npus, length;
  local_addr_t half, sums;
} Parts;

INLINE bool is_folded(const Sums* job, int length) {
  return job->inner == 1 && length % kLanes == 0;
}

// Parts are equally long, so the last few terms go one to an NPU.
INLINE void cut_terms(const Sums* job, Parts* parts, int longest) {
  const unsigned rest = job->terms - parts->term;
  const int length = min(rest / kNpus, longest);
  parts->npus = min(rest, kNpus);
  parts->length = job->inner == 1 && length > kLanes ? length & -kLanes : max(length, 1);
}

// A step takes as many blocks as its first parts, which are the longest, leave room for.
INLINE void start_blocks(const Sums* job, Parts* parts, int longest) {
  parts->term = 0;
  parts->columns = min(job->inner - parts->column, kMaxSide);
  cut_terms(job, parts, longest);
  if (parts->column > 0) return;
  parts->blocks = job->outer - parts->block;
  if (parts->blocks == 1) return;
  const int fitting = min(divide(kInputFloats, aligned(parts->length * parts->columns)),
                          divide(kStageFloats, aligned(parts->columns)));
  parts->blocks = min(shrinking_piece(parts->blocks, job->terms * job->inner, 1 << 19, 1), fitting);
}

// Returns false after the last parts.
INLINE bool next_parts(const Sums* job, Parts* parts, int longest) {
  parts->half ^= kHalfBytes;
  parts->term += parts->npus * parts->length;
  if (parts->term < job->terms) {
    cut_terms(job, parts, longest);
    return true;
  }
  if (!advance(&parts->column, parts->columns, job->inner) &&
      !advance(&parts->block, parts->blocks, job->outer)) {
    return false;
  }
  parts->sums ^= kHalfBytes;
  start_blocks(job, parts, longest);
  return true;
}

static void load_parts(const Sums* job, const Parts* parts) {
  const int first = (parts->block * job->terms + parts->term) * job->inner + parts->column;
  const dim4 stride = {job->terms * job->inner, parts->length * job->inner, job->inner, 1};
  okk_gdma_32bit_cpy_S2L(parts->half, element_at(job->input, first),
                         &(dim4){parts->blocks, parts->npus, parts->length, parts->columns}, NULL,
                         &stride);
  static const dim4 kOnePair = {1, 1, 1, 2};
  okk_gdma_32bit_set_C_local(parts->half + kPartSize, (x32){.fp32 = parts->length}, &kOnePair,
                             NULL);
}

static void sum_parts(const Sums* job, const Parts* parts) {
  dim4 image = {parts->blocks, parts->npus, parts->length, parts->columns};
  const local_addr_t half = parts->half;
  if (is_folded(job, parts->length)) {
    image.h = (unsigned)parts->length / kLanes;
    image.w = kLanes;
    okk_bdc_avg_pool2d(half + kColumnMeans, half, &image, image.h, 1, NULL, NULL);
    image.h = 1;
    okk_bdc_avg_pool2d(half + kPartMeans, half + kColumnMeans, &image, 1, kLanes, NULL, NULL);
    image.w = 1;
  } else {
    okk_bdc_avg_pool2d(half + kPartMeans, half, &image, image.h, 1, NULL, NULL);
    image.h = 1;
  }
  static const dim4 kSamePair = {0, 0, 0, 0};
  okk_bdc_conv2d(parts->sums, half + kPartMeans, half + kPartSize, /*bias_addr=*/0, &image, 1, 1, 1,
                 NULL, &kSamePair, /*using_bias=*/false, /*result_add=*/parts->term > 0, NULL, NULL,
                 NULL);
}

static void store_totals(const Sums* job, const Parts* parts) {
  okk_gdma_32bit_cpy_L2S(element_at(job->output, parts->block * job->inner + parts->column),
                         parts->sums, &(dim4){parts->blocks, 1, 1, parts->columns},
                         &(dim4){job->inner, 0, 0, 1}, NULL);
}

static void sum_in_long_sums(const Sums* job) {
  const int longest = job->inner == 1
                          ? kMaxSide * kLanes
                          : min(divide(kInputFloats, min(job->inner, kMaxSide)), kMaxSide);
  Parts current, done;
  current.block = current.column = current.half = 0;
  current.sums = kSums;
  start_blocks(job, &current, longest);
  load_parts(job, &current);
  for (bool first = true, more = true; more; first = false) {
    Parts next = current;
    more = next_parts(job, &next, longest);
    okk_parallel_start();
    if (more) load_parts(job, &next);
    if (!first && current.term == 0) store_totals(job, &done);
    sum_parts(job, &current);
    okk_parallel_end();
    done = current;
    current = next;
  }
  store_totals(job, &done);
}
