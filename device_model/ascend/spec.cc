#include "device_model/ascend/spec.h"

#include "base/arithmetic.h"

namespace okk::ascend {

std::vector<Parameter> Timing::Parameters() {
  using enum Parameter::Origin;
  return {
      {"clock_mhz", &clock_mhz, "MHz", kPublished, 1500, 1850},
      {"launch_us", &launch_us, "us", kAssumed, 0, 10},
      {"mixed_launch_us", &mixed_launch_us, "us", kAssumed, 0, 5},
      {"mixed_launch_all_cores_us", &mixed_launch_all_cores_us, "us", kAssumed, 0, 7},
      {"barrier", &barrier, "cycles", kAssumed, 0, 4000},
      {"instruction", &instruction, "cycles", kFitted, 0.1, 2},
      {"queue_depth", &queue_depth, "commands", kPublished, 10, 1024},
      {"mmad_head", &mmad_head, "cycles", kAssumed, 0, 60},
      {"mte1_head", &mte1_head, "cycles", kAssumed, 0, 80},
      {"l0a_rate", &l0a_rate, "B/cycle", kPublished, 128, 512},
      {"l0b_rate", &l0b_rate, "B/cycle", kPublished, 128, 512},
      {"vector_head", &vector_head, "cycles", kPublished, 0, 60},
      {"vector_rate", &vector_rate, "B/cycle", kPublished, 64, 256},
      {"l1_port_rate", &l1_port_rate, "B/cycle", kFitted, 60, 128},
      {"ub_port_rate", &ub_port_rate, "B/cycle", kFitted, 40, 128},
      {"mte3_port_rate", &mte3_port_rate, "B/cycle", kPublished, 32, 128},
      {"fixpipe_port_rate", &fixpipe_port_rate, "B/cycle", kFitted, 32, 128},
      {"least_copy", &least_copy, "cycles", kFitted, 0, 60},
      {"least_conversion", &least_conversion, "cycles", kPublished, 0, 120},
      {"least_row", &least_row, "cycles", kFitted, 0, 8},
      {"least_gap_free_row", &least_gap_free_row, "cycles", kPublished, 0, 8},
      {"preferred_alignment", &preferred_alignment, "B", kPublished, 32, 512},
      {"misaligned_row", &misaligned_row, "cycles", kPublished, 0, 12},
      {"misaligned_read_byte", &misaligned_read_byte, "cycles", kFitted, 0, 0.1},
      {"misaligned_write_byte", &misaligned_write_byte, "cycles", kFitted, 0, 0.1},
      {"misaligned_copy_factor", &misaligned_copy_factor, "times", kFitted, 1, 1.5},
      {"missed_conversion_byte", &missed_conversion_byte, "cycles", kFitted, 0, 0.03},
      {"missed_copy_byte", &missed_copy_byte, "cycles", kFitted, 0, 0.03},
      {"slowdown_per_other_reader", &slowdown_per_other_reader, "times", kFitted, 0, 0.2},
      {"greatest_reader_slowdown", &greatest_reader_slowdown, "times", kFitted, 1, 2},
      {"l2_mib", &l2_mib, "MiB", kPublished, 0, 192},
      {"l2_tb_per_second", &l2_tb_per_second, "TB/s", kFitted, 4, 6},
      {"hbm_tb_per_second", &hbm_tb_per_second, "TB/s", kFitted, 1.2, 1.8},
      {"hit_latency", &hit_latency, "cycles", kAssumed, 0, 500},
      {"miss_latency", &miss_latency, "cycles", kAssumed, 0, 500},
  };
}

const std::array<Spec, 2>& Specs() {
  static constexpr std::array<Spec, 2> kChips = {{
      {.name = "910b1",
       .cube_cores = 24,
       .capacity = {512 * kKiB, 64 * kKiB, 64 * kKiB, 128 * kKiB, 192 * kKiB},
       .timing = {.clock_mhz = 1850,
                  .launch_us = 3,
                  .l0b_rate = 128,
                  .l1_port_rate = 113,
                  .ub_port_rate = 68,
                  .mte3_port_rate = 64,
                  .fixpipe_port_rate = 41,
                  .least_copy = 21,
                  .least_row = 3.6,
                  .preferred_alignment = 512,
                  .misaligned_read_byte = 0.028,
                  .misaligned_write_byte = 0.06,
                  .misaligned_copy_factor = 1.25,
                  .slowdown_per_other_reader = 0.17,
                  .l2_mib = 192,
                  .l2_tb_per_second = 6,
                  .hbm_tb_per_second = 1.45}},
      {.name = "950pr",
       .cube_cores = 32,
       .capacity = {512 * kKiB, 64 * kKiB, 64 * kKiB, 256 * kKiB, 248 * kKiB},
       .timing = {.clock_mhz = 1650,
                  .launch_us = 2,
                  .l0b_rate = 256,
                  .l1_port_rate = 100,
                  .ub_port_rate = 51,
                  .mte3_port_rate = 41,
                  .fixpipe_port_rate = 80,
                  .least_copy = 39,
                  .least_row = 2.7,
                  .preferred_alignment = 128,
                  .misaligned_read_byte = 0,
                  .misaligned_write_byte = 0.04,
                  .misaligned_copy_factor = 1.02,
                  .slowdown_per_other_reader = 0.05,
                  .l2_mib = 128,
                  .l2_tb_per_second = 5.4,
                  .hbm_tb_per_second = 1.62}},
  }};
  return kChips;
}

}  // namespace okk::ascend
