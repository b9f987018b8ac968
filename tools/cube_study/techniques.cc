#include "tools/cube_study/techniques.h"

namespace okk::cube_study {

std::vector<Trial> Trials() {
  std::vector<Trial> trials;
  const auto add = [&trials](const char* technique, const Kernel& without, const Kernel& with,
                             std::initializer_list<const char*> wins,
                             std::initializer_list<const char*> others,
                             const ascend::Spec& chip = Chip910()) {
    for (const char* shape : wins) trials.push_back({technique, without, with, shape, true, &chip});
    for (const char* shape : others) {
      trials.push_back({technique, without, with, shape, false, &chip});
    }
  };
  const Kernel base{"double_buffer.c"};
  add("large tiles", {base.file, {"TILE_M=64", "TILE_N=64"}}, base, {"1536x2048x2048"},
      {"1x5120x768"});
  add("double buffering", {"basic.c"}, base, {"1536x2048x2048"}, {"128x64x256"});
  add("resident operand", base, {"resident.c"}, {"128x512x24576"}, {"768x512x1024"});
  add("preload, slices of 16", {base.file, {"SLICE_K=16"}}, {"preload.c", {"SLICE_K=16"}},
      {"1536x2048x2048"}, {});
  add("preload", base, {"preload.c"}, {}, {"1536x2048x2048"});
  add("ShuffleK", base, {"shuffle_k.c"}, {"768x6144x2048"}, {"768x256x2048"});
  add("SWAT", base, {"swat.c"}, {"512x512x12288"}, {"512x1024x6144"});
  add("SWAT", base, {"swat.c"}, {"1024x1024x8192"}, {"2048x2048x1024"}, Chip950());
  add("padding ND", base, {"padding_nd.c"}, {"1024x1024x4095"}, {"128x1024x6143", "128x128x65537"});
  add("padding block ND", base, {"padding_block_nd.c"}, {"256x256x65536"}, {"512x512x384"});
  add("padding NZ, wide", base, {"padding_nz.c"}, {"1024x1024x4095", "2048x2047x2047"},
      {"128x1024x6143"});
  add("padding NZ, narrow", base, {"padding_nz.c"}, {"65536x15x16"},
      {"128x15x128", "65536x15x256"});
  add("padding C", base, {"padding_c.c"}, {"2304x256x2303:rc"},
      {"2304x256x2176:rc", "2304x256x2303"});
  add("cube-only launch", {"setup.c", {"SETUP=plan->a.repack = repack_nothing"}}, base,
      {"128x256x256"}, {"4096x4096x4096"});
  add("row-wise copy, tile 32 wide", {base.file, {"TILE_N=32"}}, {"small_reads.c", {"TILE_N=32"}},
      {"1x4096x768"}, {"8x4096x768"});
  add("flat copy", base, {"small_reads.c"}, {"65536x16x16"}, {"65536x256x16"});
  add("a column read as a row", base, {"small_reads.c"}, {"1x4096x768:cr"}, {"1x4096x768"});
  add("vector cores, K = 1", base, {"vector.c"}, {"4096x1x4096"}, {"2048x16x2048"});
  add("vector cores, M = 1", base, {"vector.c"}, {"1x5120x768"}, {"1x4096x6144"});
  return trials;
}

}  // namespace okk::cube_study
