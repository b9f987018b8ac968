// NumPy's .npy files: versions 1 to 3, either byte order, and C or Fortran order.

#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "base/pages.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

inline constexpr int64_t kMaxNpyBytes = 16 * kGiB;

// A truth value, an integer of up to 64 bits, or a float of 16, 32 or 64.
struct NpyType {
  char kind = 'f';  // 'b', 'i', 'u' or 'f', as NumPy has them.
  int bytes = 4;

  template <class T>
  static constexpr NpyType Of() {
    return {!std::is_integral_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u', sizeof(T)};
  }
  static NpyType Of(ElementType type);

  std::string name() const;                         // Such as "float64".
  std::optional<ElementType> element_type() const;  // If a tensor can have it.

  friend bool operator==(const NpyType&, const NpyType&) = default;
};

struct NpyArray {
  NpyType type;
  std::vector<int64_t> dimensions;  // None for a single number.
  Pages data;                       // Row-major, in the host's byte order.

  int64_t elements() const { return static_cast<int64_t>(data.size()) / type.bytes; }
  std::span<std::byte> bytes() const { return data.As<std::byte>(); }
};

// Both throw UsageError with the cause. The first takes one array from the stream.
NpyArray ReadNpy(std::istream& stream);
NpyArray ReadNpy(const std::filesystem::path& path);

// Converts as many elements as `values` holds.
void WidenElements(NpyType type, std::span<const std::byte> bytes, std::span<double> values);

// What comes before the elements in a file.
std::string NpyHeader(NpyType type, std::span<const int64_t> dimensions);

// A file that exists is replaced only once the new one is whole. They throw UsageError. In the
// first, `write_all` gets a function, which it calls with each run of the elements.
using WriteBytes = std::function<void(std::span<const std::byte>)>;
void WriteNpy(const std::filesystem::path& path, NpyType type, std::span<const int64_t> dimensions,
              const std::function<void(const WriteBytes&)>& write_all);
void WriteNpy(const std::filesystem::path& path, const TensorView& tensor);

}  // namespace okk
