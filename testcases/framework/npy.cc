#include "testcases/framework/npy.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/usage_error.h"
#include "testcases/framework/halves.h"
#include "testcases/framework/npy_header.h"

namespace okk {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr uint32_t kMaxNpyHeaderBytes = 1 * kMiB;

void ReadExactly(std::istream& stream, void* bytes, int64_t count, std::string_view part) {
  if (stream.read(static_cast<char*>(bytes), count)) return;
  if (stream.bad()) throw UsageError(std::strerror(errno));
  throw UsageError(
      fmt::format("it ends after {} of the {} bytes of its {}", stream.gcount(), count, part));
}

NpyLayout ReadLayout(std::istream& stream) {
  std::string start(kNpyMagic.size() + 2, '\0');
  if (stream.read(start.data(), std::ssize(start)).bad()) throw UsageError(std::strerror(errno));
  if (start.starts_with("PK")) {
    throw UsageError("it is an archive, as from numpy.savez; save one array with numpy.save");
  }
  if (!stream || !start.starts_with(kNpyMagic)) {
    throw UsageError("it is not a .npy file, as numpy.save writes one");
  }
  const uint8_t major = start[kNpyMagic.size()];
  const uint8_t minor = start.back();
  if (major < 1 || major > 3 || minor != 0) {
    throw UsageError(
        fmt::format("it has version {}.{} of the format, which is unknown", major, minor));
  }
  uint32_t length = 0;
  ReadExactly(stream, &length, major == 1 ? 2 : 4, "header's length");
  if (length > kMaxNpyHeaderBytes) throw UsageError("its header is larger than 1 MiB");
  std::string header(length, '\0');
  ReadExactly(stream, header.data(), length, "header");
  return ParseNpyHeader(header);
}

int64_t DataBytes(const NpyLayout& layout) {
  if (std::ranges::count(layout.dimensions, 0) > 0) return 0;
  int64_t bytes = layout.type.bytes;
  for (const int64_t size : layout.dimensions) {
    if (size > kMaxNpyBytes / bytes) {
      throw UsageError(fmt::format("its array is larger than {} GiB", kMaxNpyBytes / kGiB));
    }
    bytes *= size;
  }
  return bytes;
}

// Calls visit(T{}) with the unsigned integer of that size.
template <class Visit>
void VisitWord(int bytes, Visit visit) {
  if (bytes == 1) return visit(uint8_t{});
  if (bytes == 2) return visit(uint16_t{});
  if (bytes == 4) return visit(uint32_t{});
  visit(uint64_t{});
}

template <class T>
void SwapBytes(std::span<T> words) {
  for (T& word : words) word = __builtin_bswap64(word) >> (64 - 8 * sizeof(T));
}

// The first axis is dense in `from` and the last in `to`, so those two go in tiles that stay in the
// cache. `sizes` has at least two entries.
template <class T>
void ToRowMajor(std::span<const int64_t> sizes, std::span<const T> from, std::span<T> to) {
  constexpr int64_t kTile = 32;
  const int64_t rows = sizes.front();
  const int64_t columns = sizes.back();
  const int64_t planes = std::ssize(from) / rows / columns;
  for (int64_t plane = 0; plane < planes; ++plane) {
    int64_t plane_in_from = 0;
    for (int64_t axis = std::ssize(sizes) - 2, rest = plane; axis > 0; rest /= sizes[axis--]) {
      plane_in_from = plane_in_from * sizes[axis] + rest % sizes[axis];
    }
    for (int64_t top = 0; top < rows; top += kTile) {
      for (int64_t left = 0; left < columns; left += kTile) {
        for (int64_t row = top; row < std::min(top + kTile, rows); ++row) {
          for (int64_t column = left; column < std::min(left + kTile, columns); ++column) {
            to[(row * planes + plane) * columns + column] =
                from[(column * planes + plane_in_from) * rows + row];
          }
        }
      }
    }
  }
}

template <class T>
void WidenAs(std::span<const std::byte> bytes, std::span<double> values) {
  std::copy_n(reinterpret_cast<const T*>(bytes.data()), values.size(), values.begin());
}

void WidenFloat16(std::span<const std::byte> bytes, std::span<double> values) {
  const auto* halves = reinterpret_cast<const HalfBits*>(bytes.data());
  std::array<float, 4096> wide;
  for (size_t first = 0; first < values.size(); first += wide.size()) {
    const size_t count = std::min(wide.size(), values.size() - first);
    WidenHalves({halves + first, count}, wide.data());
    std::copy_n(wide.begin(), count, &values[first]);
  }
}

}  // namespace

NpyType NpyType::Of(ElementType type) {
  return VisitElementType(type, []<class T>(T /*element*/) { return Of<T>(); });
}

std::string NpyType::name() const {
  if (kind == 'b') return "bool";
  return fmt::format("{}{}", kind == 'f' ? "float" : kind == 'i' ? "int" : "uint", 8 * bytes);
}

std::optional<ElementType> NpyType::element_type() const {
  for (const ElementType type : kElementTypes) {
    if (Of(type) == *this) return type;
  }
  return std::nullopt;
}

NpyArray ReadNpy(std::istream& stream) {
  const NpyLayout layout = ReadLayout(stream);
  const int64_t bytes = DataBytes(layout);
  // Untouched pages cost nothing, so a header that lies about the size takes no memory.
  NpyArray array{layout.type, layout.dimensions, Pages(bytes)};
  if (bytes == 0) return array;
  ReadExactly(stream, array.data.data(), bytes, "elements");
  std::vector<int64_t> sizes = layout.dimensions;
  std::erase(sizes, 1);
  VisitWord(layout.type.bytes, [&]<class T>(T /*word*/) {
    if (layout.swapped) SwapBytes(array.data.As<T>());
    if (!layout.fortran_order || sizes.size() < 2) return;
    Pages ordered(bytes);
    ToRowMajor<T>(sizes, array.data.As<T>(), ordered.As<T>());
    array.data = std::move(ordered);
  });
  return array;
}

NpyArray ReadNpy(const std::filesystem::path& path) try {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw UsageError(std::strerror(errno));
  return ReadNpy(file);
} catch (const UsageError& error) {
  throw UsageError(fmt::format("cannot read {}: {}", path.string(), error.what()));
}

void WidenElements(NpyType type, std::span<const std::byte> bytes, std::span<double> values) {
  if (type.kind == 'f') {
    if (type.bytes == 2) return WidenFloat16(bytes, values);
    return type.bytes == 4 ? WidenAs<float>(bytes, values) : WidenAs<double>(bytes, values);
  }
  VisitWord(type.bytes, [&]<class T>(T /*word*/) {
    type.kind == 'i' ? WidenAs<std::make_signed_t<T>>(bytes, values) : WidenAs<T>(bytes, values);
  });
}

// Version 1.0: magic, the header's length, and a dictionary padded to a multiple of 64 bytes.
std::string NpyHeader(NpyType type, std::span<const int64_t> dimensions) {
  constexpr size_t kPrefixBytes = kNpyMagic.size() + 4;
  std::string header =
      fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}{})}}", type.kind,
                  type.bytes, fmt::join(dimensions, ", "), dimensions.empty() ? "" : ",");
  header.resize(RoundUp(kPrefixBytes + header.size() + 1, 64) - kPrefixBytes, ' ');
  header.back() = '\n';
  const std::string version_and_length = {1, 0, static_cast<char>(header.size()),
                                          static_cast<char>(header.size() >> 8)};
  return std::string(kNpyMagic) + version_and_length + header;
}

void WriteNpy(const std::filesystem::path& path, NpyType type, std::span<const int64_t> dimensions,
              const std::function<void(const WriteBytes&)>& write_all) {
  namespace fs = std::filesystem;
  // A link keeps leading to the file, and what is no file, such as /dev/null, is never replaced.
  std::error_code error;
  const bool replaces = fs::is_regular_file(path, error);
  const fs::path target = replaces ? fs::canonical(path) : path;
  const fs::path draft =
      replaces ? target.parent_path() / fmt::format(".okk-{}.npy", gettid()) : target;
  const auto refuse = [&](const std::string& cause) {
    if (replaces) fs::remove(draft, error);
    throw UsageError(fmt::format("cannot write {}: {}", path.string(), cause));
  };
  if (replaces && access(target.c_str(), W_OK) != 0) refuse(std::strerror(errno));
  std::ofstream file(draft, std::ios::binary);
  if (!file) refuse(std::strerror(errno));
  if (replaces) fs::permissions(draft, fs::status(target).permissions(), error);
  file << NpyHeader(type, dimensions);
  write_all([&file](std::span<const std::byte> run) {
    file.write(reinterpret_cast<const char*>(run.data()), std::ssize(run));
  });
  file.close();
  if (!file) refuse(std::strerror(errno));
  if (!replaces) return;
  fs::rename(draft, target, error);
  if (error) refuse(error.message());
}

void WriteNpy(const std::filesystem::path& path, const TensorView& tensor) {
  WriteNpy(path, NpyType::Of(tensor.spec->type), tensor.spec->dimensions,
           [&](const WriteBytes& write) { write(tensor.bytes); });
}

}  // namespace okk
