#include "device_model/ascend/region.h"

#include <array>

namespace okk::ascend {
namespace {

// The first row that ends after `address`, were there no last row.
int64_t FirstRowPast(const Region& region, int64_t address) {
  const int64_t past_first_row = address - region.start - region.row_bytes;
  return past_first_row < 0 ? 0 : past_first_row / region.stride + 1;
}

}  // namespace

std::string_view SpaceName(Space space) {
  constexpr std::array<std::string_view, kSpaces> kNames = {"L1", "L0A", "L0B", "L0C", "UB", "GM"};
  return kNames[static_cast<int>(space)];
}

bool Overlap(const Region& a, const Region& b) {
  if (a.space != b.space || a.rows == 0 || b.rows == 0) return false;
  if (a.start >= b.end() || b.start >= a.end()) return false;
  // Each region in turn skips the rows that end before the other's row starts.
  for (int64_t a_row = FirstRowPast(a, b.start), tries = 0; a_row < a.rows; ++tries) {
    const int64_t b_row = FirstRowPast(b, a.row_start(a_row));
    if (b_row >= b.rows) return false;
    if (b.row_start(b_row) < a.row_start(a_row) + a.row_bytes) return true;
    // With equal strides, the rows that follow lie to each other as these do.
    if (a.stride == b.stride && tries > 0) return false;
    a_row = FirstRowPast(a, b.row_start(b_row));
  }
  return false;
}

}  // namespace okk::ascend
