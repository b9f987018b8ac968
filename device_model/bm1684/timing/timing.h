// Every number of the cycle model, in cycles of the compute engine's clock.

#pragma once

#include <vector>

#include "device_model/timeline/parameters.h"

namespace okk::bm1684 {

inline constexpr double kCyclesPerMicrosecond = 550;

struct Timing {
  double launch = 16500;
  double instruction = 23;
  double control_call = 86;
  double cpu_access = 100;
  double gdma_issue = 800;
  double bdc_issue = 1470;

  double gdma_setup = 240;
  double read_rate = 46.7;
  double write_rate = 41.5;
  double shortest_run = 1.5;
  double misaligned_run = 3.3;

  double bdc_setup = 50;
  double matmul_step = 1.07;
  double matmul_result = 7.8;
  double convolution_step = 0.97;
  double convolution_tap = 6.8;
  double convolution_stride = 1.1;
  double convolution_result = 7.7;
  double pooling_tap = 1.6;
  double pooling_stride = 2.5;
  double pooling_result = 4.1;
  double elementwise = 5.9;
  double series_term = 3;
};

std::vector<Parameter> ListParameters(Timing& timing);

}  // namespace okk::bm1684
