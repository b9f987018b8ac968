// The two chips as numbers: what they are made of, and how fast each part works.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "device_model/ascend/region.h"
#include "device_model/timeline/parameters.h"

namespace okk::ascend {

inline constexpr int kVectorCoresPerCubeCore = 2;
inline constexpr int kCubeSide = 16;  // A cube core does a product of this size in each cycle.

// Times are in cycles and rates in bytes a cycle, unless the name says otherwise.
struct Timing {
  double clock_mhz = 0;
  double launch_us = 0;
  double mixed_launch_us = 1;
  double mixed_launch_all_cores_us = 4;  // More, in proportion to the share of cores launched.
  double barrier = 500;

  double instruction = 0.4;  // Of the ARM code that stands in for a core's scalar unit.
  double queue_depth = 32;

  double mmad_head = 20;
  double mte1_head = 40;
  double l0a_rate = 256;
  double l0b_rate = 0;
  double vector_head = 25;
  double vector_rate = 128;

  // One core's way to global memory.
  double l1_port_rate = 0;
  double ub_port_rate = 0;
  double mte3_port_rate = 0;
  double fixpipe_port_rate = 0;
  double least_copy = 0;
  double least_conversion = 90;
  double least_row = 0;
  double least_gap_free_row = 0.74;
  double preferred_alignment = 0;
  double misaligned_row = 6.5;
  double misaligned_read_byte = 0;
  double misaligned_write_byte = 0;
  double misaligned_copy_factor = 0;
  // More for a byte from HBM, since a port can have only so many requests under way.
  double missed_conversion_byte = 0.0144;
  double missed_copy_byte = 0.006;
  double slowdown_per_other_reader = 0;
  double greatest_reader_slowdown = 2;

  // What all cores share.
  double l2_mib = 0;
  double l2_tb_per_second = 0;
  double hbm_tb_per_second = 0;
  double hit_latency = 200;
  double miss_latency = 200;  // On top of a hit's.

  double BytesPerCycle(double tb_per_second) const { return tb_per_second * 1e6 / clock_mhz; }

  std::vector<Parameter> Parameters();
};

struct Spec {
  std::string_view name;
  int cube_cores = 0;
  std::array<int32_t, kLocalSpaces> capacity{};  // Bytes, by Space.
  Timing timing;
};

// The 910B1, then the 950PR.
const std::array<Spec, 2>& Specs();

}  // namespace okk::ascend
