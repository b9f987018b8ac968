#include "grader/judge/kernel_dumps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/usage_error.h"
#include "testcases/framework/npy.h"

namespace okk {
namespace {

// The kernel chooses the name, so it must not lead out of the folder.
std::string PlainFileName(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  return name;
}

bool IsDumpFile(const std::filesystem::path& path) {
  const std::string name = path.filename();
  return path.extension() == ".npy" && name.find_first_not_of("0123456789") == 3 && name[3] == '-';
}

// Every float16 is also a float32. An integer that has no value becomes zero.
template <class T>
void SaveValuesAs(const std::filesystem::path& path, const TensorDump& dump) {
  std::vector<T> values(dump.values.size());
  std::ranges::transform(dump.values, values.begin(), [](double value) {
    return std::is_integral_v<T> && std::isnan(value) ? T{} : static_cast<T>(value);
  });
  WriteNpy(path, NpyType::Of<T>(), dump.shape,
           [&](const WriteBytes& write) { write(std::as_bytes(std::span(values))); });
}

template <class... Integers>
void SaveValues(const std::filesystem::path& path, const TensorDump& dump) {
  const bool saved = (... || (NpyType::Of<Integers>().name() == dump.type &&
                              (SaveValuesAs<Integers>(path, dump), true)));
  if (!saved) SaveValuesAs<float>(path, dump);
}

}  // namespace

void SaveKernelDumps(const std::filesystem::path& folder, std::span<const TensorDump> dumps) {
  std::error_code error;
  for (const auto& old : std::filesystem::directory_iterator(folder, error)) {
    if (IsDumpFile(old)) std::filesystem::remove(old, error);
  }
  if (dumps.empty()) return;
  std::filesystem::create_directories(folder, error);
  if (error) throw UsageError(fmt::format("cannot make {}: {}", folder.string(), error.message()));
  for (int number = 1; const TensorDump& dump : dumps) {
    const std::string stem = folder / fmt::format("{:03}-{}", number++, PlainFileName(dump.name));
    SaveValues<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t>(stem + ".npy", dump);
    if (std::ranges::count(dump.states, TensorDump::State::kWritten) == std::ssize(dump.states))
      continue;
    WriteNpy(stem + ".unwritten.npy", NpyType::Of<uint8_t>(), dump.shape,
             [&](const WriteBytes& write) { write(std::as_bytes(std::span(dump.states))); });
  }
}

}  // namespace okk
