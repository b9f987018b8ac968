// The vendor's older kernel API. Kernels that only include it compile. Using one of its types or
// calls is a compile error that says why.

#ifndef BM_ATOMIC_H
#define BM_ATOMIC_H

#include "okk.h"

#define OKK_LEGACY \
  __attribute__((unavailable("the legacy bm_atomic.h API is not supported; use okk.h")))

typedef OKK_LEGACY int ActParam, ActiveParam, ArithParam, ArithQuantParam, BinaryParam, BmActType,
    BmAtomicOp, BmDataType, BmGDMADir, BmGDMAFormat, BmGDType, BmSortOrder, CWTransParam, CastParam,
    ConvParam, ConvQuantParam, DepthwiseParam, DepthwiseQuantParam, ExpParam, GatherDataParam,
    MDCmpParam, MDLinearParam, MDSFUParam, MDScalarParam, MaskMemCpy4DPram, MatmulParam,
    MatmulQuantParam, MemCpy1DParam, MemCpy2DParam, MemCpy4DParam, MemSet4DParam, PoolParam,
    PoolQuantParam, SortParam, SumPoolParam, TableLookupParam, UnaryParam, VecParam, WinoParam,
    WinoQuantParam;

OKK_LEGACY int bm_atomic_avg_pool(), bm_atomic_avg_pool_quantized(), bm_atomic_conv(),
    bm_atomic_conv_quantized(), bm_atomic_cwtrans(), bm_atomic_depthwise(),
    bm_atomic_depthwise_quantized(), bm_atomic_gather_data(), bm_atomic_mask_memcpy_4D(),
    bm_atomic_matmul(), bm_atomic_matmul_quantized(), bm_atomic_max_pool(),
    bm_atomic_max_pool_quantized(), bm_atomic_md_cmp(), bm_atomic_md_linear(),
    bm_atomic_md_scalar(), bm_atomic_md_sfu(), bm_atomic_memcpy_1D(), bm_atomic_memcpy_2D(),
    bm_atomic_memcpy_4D(), bm_atomic_memset_4D(), bm_atomic_sort(), bm_atomic_sum_pool(),
    bm_atomic_table_lookup(), bm_atomic_tensor_arithmetic(),
    bm_atomic_tensor_arithmetic_quantized(), bm_atomic_vec_correlation(),
    bm_atomic_winograd_quantized(), bm_get_mask_memcpy_res_num(), bm_local_act(), bm_local_exp();

#endif  // BM_ATOMIC_H
