// Measurements that Huawei has published, each with the kernel that repeats it on the model.
// docs/evidence/cube-chip.md names the sources. Times are in microseconds.

#pragma once

#include <string>
#include <vector>

#include "device_model/ascend/spec.h"

namespace okk::cube_study {

struct CopyMeasurement {
  std::string name;
  const ascend::Spec* chip = nullptr;
  std::string shape;  // Whose A is the matrix.
  std::vector<std::string> defines;
  bool l2_off = false;
  bool fitted = false;  // Whether a parameter was chosen with this figure in view.
  double published = 0;

  double Simulate() const;
};

std::vector<CopyMeasurement> CopyMeasurements();

struct MatmulMeasurement {
  double published = 0;
  std::string setup;  // Statements for setup.c.
  std::vector<std::string> defines;
};

struct MatmulPair {
  std::string name;
  const ascend::Spec* chip = nullptr;
  std::string shape;
  MatmulMeasurement before;
  MatmulMeasurement after;
  bool fitted = false;
  bool without_launch = false;  // The source gives the time on the cores.

  double Simulate(const MatmulMeasurement& side) const;

  // Says how simulated times disagree: by more than 20%, or in the sign of the change. Else empty.
  std::string Miss(double simulated_before, double simulated_after) const;
};

std::vector<MatmulPair> MatmulPairs();

}  // namespace okk::cube_study
