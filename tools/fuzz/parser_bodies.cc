#include "tools/fuzz/parser_bodies.h"

#include <fmt/core.h>

#include <sstream>
#include <stdexcept>

#include "base/usage_error.h"
#include "grader/cli/edit_loop/sweep_text.h"
#include "grader/cli/own_data/field.h"
#include "testcases/framework/npy.h"

namespace okk {
namespace {

void DamageText(FuzzInput& input, std::string& text) {
  while (!text.empty() && input.OneIn(3)) {
    const size_t place = input.Below(text.size());
    const size_t removed = input.Below(3);
    const size_t added = input.Below(2);
    text.replace(place, removed, added, input.Take<char>());
  }
}

std::string AwkwardNumber(FuzzInput& input) {
  if (!input.OneIn(8)) return std::to_string(input.Below(6));
  return std::to_string(int64_t{static_cast<int32_t>(input.AwkwardWord())} << input.Below(32));
}

std::string NpyFile(FuzzInput& input) {
  std::string file;
  if (input.OneIn(16)) {
    while (!input.empty()) file += input.Take<char>();
    return file;
  }
  std::string shape;
  for (int axes = input.Below(6); axes > 0; --axes) shape.append(AwkwardNumber(input)).append(", ");
  const char order = input.OneOf({'<', '>', '|'});
  const char* type = input.OneOf({"b1", "i1", "i2", "u4", "i8", "f2", "f4", "f8"});
  std::string header = fmt::format("{{'descr': '{}{}', 'fortran_order': {}, 'shape': ({})}}\n",
                                   order, type, input.OneOf({"True", "False"}), shape);
  DamageText(input, header);
  const char version = input.OneOf<char>({1, 2, 3});
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  file = fmt::format("\x93NUMPY{}{}{}", version, '\0', length);
  DamageText(input, file);
  file += header;
  for (int index = 0; index < 1024; ++index) file += static_cast<char>(index * 37);
  return file;
}

}  // namespace

int FuzzNpy(FuzzInput input) try {
  std::istringstream file(NpyFile(input));
  const NpyArray array = ReadNpy(file);
  int64_t elements = 1;
  for (const int64_t size : array.dimensions) __builtin_mul_overflow(elements, size, &elements);
  if (elements != array.elements()) throw std::logic_error("the data does not have the shape");
  std::vector<double> values(elements);
  WidenElements(array.type, array.bytes(), values);
  return 1;
} catch (const UsageError&) {
  return 0;
}

int FuzzOptions(FuzzInput input) try {
  const char* form = input.OneOf({"int8:{}", "uint64:0x{}", "float32:{}e{}", "in:{}:{}.npy",
                                  "out:{}.npy:float16:{}x{}", "inout:{}.npy:{}", "workspace:{}",
                                  "M={}..{}:{}", "M={}..{}:x{},7"});
  const std::string numbers[] = {AwkwardNumber(input), AwkwardNumber(input), AwkwardNumber(input)};
  std::string text = fmt::format(fmt::runtime(form), numbers[0], numbers[1], numbers[2]);
  DamageText(input, text);
  if (*form == 'M') {
    const size_t values = ParseSweep(text).values.size();
    if (values < 1 || values > kMostSettings) throw std::logic_error("a sweep out of bounds");
  } else if (const int64_t bytes = ParseField(text).spec.bytes();
             bytes < 1 || bytes > kMaxNpyBytes) {
    throw std::logic_error("a tensor out of bounds");
  }
  return 1;
} catch (const UsageError&) {
  return 0;
}

}  // namespace okk
