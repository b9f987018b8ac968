#include "device_model/ascend/host_work.h"

#include "device_model/ascend/spec.h"

namespace okk::ascend {
namespace {

constexpr double kPerCommand = 200;
constexpr double kPerMultiplyAdd = 0.012;
constexpr double kPerLocalRow = 2;
constexpr double kPerLocalByte = 0.03;
constexpr double kPerTransposedByte = 0.25;
constexpr double kPerGlobalRow = 25;
constexpr double kPerGlobalByte = 0.15;

}  // namespace

double HostWork(const Command& command) {
  double work = kPerCommand;
  if (command.operation == Operation::kMmad) {
    work +=
        kPerMultiplyAdd * RoundUp(command.m, kCubeSide) * command.k * RoundUp(command.n, kCubeSide);
  }
  if (command.transpose || command.operation == Operation::kVecTranspose) {
    work += kPerTransposedByte * command.from.bytes();
  }
  for (const Region* region : {&command.to, &command.from}) {
    work += region->global() ? kPerGlobalRow * region->rows + kPerGlobalByte * region->bytes()
                             : kPerLocalRow * region->rows + kPerLocalByte * region->bytes();
  }
  return work;
}

}  // namespace okk::ascend
