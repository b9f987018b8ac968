#include "device_model/bm1684/elementwise/exp_tables.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>

namespace okk::bm1684 {
namespace {

// A cast would give zero for a denormal while denormals are flushed.
float NearestFloat(double positive) {
  if (positive >= FLT_MIN) return static_cast<float>(positive);
  return std::bit_cast<float>(static_cast<uint32_t>(std::lround(positive * 0x1p149)));
}

ExpTables MakeExpTables() {
  ExpTables tables;
  for (int power = -103; power <= 88; ++power) {
    tables.powers[power & 0xFF] = NearestFloat(std::exp(power));
  }
  for (size_t term = 1; term < tables.coefficients.size(); ++term) {
    tables.coefficients[term] = tables.coefficients[term - 1] / static_cast<float>(term);
  }
  return tables;
}

}  // namespace

const ExpTables& ExpTables::Get() {
  static const ExpTables tables = MakeExpTables();
  return tables;
}

}  // namespace okk::bm1684
