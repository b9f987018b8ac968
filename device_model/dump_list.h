// The OKK_DUMPs of one launch. It keeps them within their limits, and words them for the log.

#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/control_cpu/calls/call.h"
#include "device_model/tensor_dump.h"

namespace okk {

// As okk_dump_request_t. Its values are untrusted.
struct DumpRequest {
  // The device's calls and then okk_dump_tensor, for the control CPU.
  static std::vector<CallLayout> AddCallTo(std::vector<CallLayout> calls);
  static DumpRequest Of(const Call& call);

  std::array<char, 32> name{};
  int32_t format = 0;
  uint32_t address = 0;
  std::array<int32_t, 4> shape{};
  int32_t has_stride = 0;
  std::array<int32_t, 4> stride{};
};

class DumpList {
 public:
  static constexpr size_t kMaxDumps = 256;
  static constexpr int64_t kMaxElements = 1 << 23;  // Of all together: a BM1684's local memory.

  // Counts the dump if there is no room for it, so that its place need not be looked up.
  bool Admits();

  // Returns the dump for the device to fill, or null if it is too large. `log_bytes` is how much
  // the kernel has logged so far. Each side of the shape is positive.
  TensorDump* Add(const DumpRequest& request, std::string place, size_t log_bytes,
                  std::string_view type, std::vector<int64_t> shape);

  // A dump with bad arguments is a line in the log, and never an error.
  void Refuse(const DumpRequest& request, std::string place, size_t log_bytes, std::string cause);

  // The kernel's log with each dump in its place.
  std::string Weave(std::string_view log) const;

  std::vector<TensorDump> TakeFilled();

 private:
  struct Entry {
    TensorDump dump;
    size_t log_bytes = 0;
    std::string refusal;
  };

  std::deque<Entry> entries_;
  int64_t elements_ = 0;
  int64_t left_out_ = 0;
};

// A heading, and the elements at the corners or, of a small tensor, all of them.
std::string DumpText(const TensorDump& dump);

}  // namespace okk
