#include "grader/cli/own_data/field.h"

#include <fmt/core.h>

#include <charconv>
#include <filesystem>
#include <limits>
#include <map>

#include "base/usage_error.h"
#include "testcases/framework/npy.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

constexpr size_t kMostAxes = 32;  // What NumPy 1 can load.

template <class T>
ScalarArgument ReadScalar(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T value{};
  std::from_chars_result parsed{};
  if constexpr (std::is_integral_v<T>) {
    const bool hexadecimal = LowerCase(text).starts_with("0x") && text.find('-') == text.npos;
    parsed = std::from_chars(text.begin() + (hexadecimal ? 2 : 0), text.end(), value,
                             hexadecimal ? 16 : 10);
  } else {
    parsed = std::from_chars(text.begin(), text.end(), value);
  }
  if (parsed.ec == std::errc() && parsed.ptr == text.end()) return ScalarArgument::Of(value);
  throw UsageError(fmt::format("the value must be a {} from {} to {}",
                               std::is_integral_v<T> ? "whole number" : "number, such as 0.5,",
                               +std::numeric_limits<T>::lowest(), +std::numeric_limits<T>::max()));
}

std::optional<ScalarArgument> ReadScalarOfType(const std::string& type, std::string_view text) {
  static const std::map<std::string, ScalarArgument (*)(std::string_view)> readers = {
      {"int8", ReadScalar<int8_t>},   {"uint8", ReadScalar<uint8_t>},
      {"int16", ReadScalar<int16_t>}, {"uint16", ReadScalar<uint16_t>},
      {"int32", ReadScalar<int32_t>}, {"uint32", ReadScalar<uint32_t>},
      {"int64", ReadScalar<int64_t>}, {"uint64", ReadScalar<uint64_t>},
      {"float32", ReadScalar<float>}, {"float64", ReadScalar<double>}};
  const auto reader = readers.find(type);
  return reader == readers.end() ? std::nullopt : std::optional(reader->second(text));
}

ElementType ReadTensorType(std::string_view text) {
  for (const char kind : {'f', 'i', 'u'}) {
    for (const int bytes : {1, 2, 4}) {
      const NpyType type = {kind, bytes};
      if (type.element_type() && type.name() == LowerCase(text)) return *type.element_type();
    }
  }
  throw UsageError(
      fmt::format("a tensor has the type float32, float16, int8, uint8, int16, uint16, int32 or "
                  "uint32, not '{}'",
                  text));
}

void ReadTensorShape(std::string_view text, TensorSpec& spec) {
  double bytes = ElementBytes(spec.type);
  for (const int32_t size : ReadSizes(PlainShapeText(text))) {
    if (size < 1) throw UsageError("every size must be at least 1");
    spec.dimensions.push_back(size);
    bytes *= size;
  }
  if (spec.dimensions.empty() || spec.dimensions.size() > kMostAxes) {
    throw UsageError(fmt::format("a shape has 1 to {} sizes, as in 8x100", kMostAxes));
  }
  if (bytes > kMaxNpyBytes) throw UsageError("it does not fit in the device's memory");
}

// The last part is taken first, because a path may hold colons.
std::string_view TakeLastPart(std::string_view& text, std::string_view form) {
  const size_t colon = text.rfind(':');
  if (colon == text.npos || colon == 0) throw UsageError(fmt::format("the form is {}", form));
  const std::string_view last = text.substr(colon + 1);
  text = text.substr(0, colon);
  return last;
}

void ReadOutput(std::string_view text, Field& field) {
  constexpr std::string_view kForm = "out:FILE:TYPE:SHAPE, as in out:y.npy:float32:8x100";
  const std::string_view shape = TakeLastPart(text, kForm);
  field.spec = {.role = Role::kOutput, .type = ReadTensorType(TakeLastPart(text, kForm))};
  ReadTensorShape(shape, field.spec);
  field.destination = text;
}

void ReadUpdate(std::string_view text, Field& field) {
  constexpr std::string_view kMiddle = ".npy:";
  const size_t middle = LowerCase(text).find(kMiddle);
  if (middle == text.npos || middle + kMiddle.size() == text.size()) {
    throw UsageError("the form is inout:BEFORE.npy:AFTER.npy");
  }
  field.spec.role = Role::kInputOutput;
  field.source = text.substr(0, middle + kMiddle.size() - 1);
  field.destination = text.substr(middle + kMiddle.size());
}

void ReadTensor(const std::string& kind, std::string_view text, Field& field) {
  if (kind == "workspace") {
    field.spec = {.name = kind, .role = Role::kWorkspace, .type = ElementType::kUint8};
    return ReadTensorShape(text, field.spec);
  }
  if (kind == "out") {
    ReadOutput(text, field);
  } else if (kind == "inout") {
    ReadUpdate(text, field);
  } else if (kind == "in" && !text.empty()) {
    field.source = text;
  } else {
    throw UsageError(
        "give TYPE:VALUE, in:FILE, out:FILE:TYPE:SHAPE, inout:FILE:FILE or workspace:BYTES. A "
        "value's TYPE is int8 to int64, uint8 to uint64, float32 or float64");
  }
  field.spec.name =
      std::filesystem::path(field.destination.empty() ? field.source : field.destination).stem();
}

}  // namespace

Field ParseField(std::string_view text) try {
  const size_t colon = text.find(':');
  const std::string kind = colon == text.npos ? "" : LowerCase(text.substr(0, colon));
  const std::string_view rest = text.substr(colon + 1);
  Field field = {.text = std::string(text), .scalar = ReadScalarOfType(kind, rest)};
  if (!field.scalar) ReadTensor(kind, rest, field);
  return field;
} catch (const UsageError& error) {
  throw UsageError(fmt::format("--arg {}: {}", text, error.what()));
}

}  // namespace okk
