#include "grader/cli/own_data/own_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/usage_error.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr int64_t kMillion = 1'000'000;

std::string AxesText(const std::vector<int64_t>& dimensions) {
  return dimensions.empty() ? "1" : fmt::format("{}", fmt::join(dimensions, "x"));
}

bool SameButForOnes(std::vector<int64_t> first, std::vector<int64_t> second) {
  std::erase(first, 1);
  std::erase(second, 1);
  return first == second;
}

// Converting would hide that the kernel does not get the numbers of the file.
ElementType TypeOnDevice(const NpyArray& array, const std::string& path) {
  if (array.type.kind == 'b') return ElementType::kUint8;
  if (const std::optional<ElementType> type = array.type.element_type()) return *type;
  throw UsageError(fmt::format(
      "{} holds {}, which is too wide for a tensor; save the array with .astype(numpy.{})", path,
      array.type.name(), NpyType{array.type.kind, 4}.name()));
}

std::optional<double> ReadTolerance(const Arguments& arguments, std::string_view option) {
  const std::optional<std::string> text = arguments.Value(option);
  if (!text) return std::nullopt;
  if (!arguments.Has("expect")) throw UsageError(fmt::format("--{} needs --expect", option));
  double value = 0;
  const char* end = text->data() + text->size();
  const std::from_chars_result parsed = std::from_chars(text->data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value) || value < 0) {
    throw UsageError(
        fmt::format("--{} takes a number from 0 up, such as 1e-3, not '{}'", option, *text));
  }
  return value;
}

}  // namespace

std::vector<Option> OwnDataOptions() {
  return {
      {"arg", "FIELD",
       "the next field of the kernel's packed struct: TYPE:VALUE, in:FILE, out:FILE:TYPE:SHAPE, "
       "inout:FILE:FILE or workspace:BYTES",
       true},
      {"expect", "FILE", "a .npy file that the next output must match", true},
      {"rtol", "X", "relative tolerance (default: 1e-4 in float32, 2e-3 in float16, else 0)"},
      {"atol", "X", "absolute tolerance (default: --rtol times the median expected size)"},
      {"max-work", "N", "millions of units of work that a launch on --arg may cause"},
  };
}

bool UsesOwnData(const Arguments& arguments) {
  for (const char* option : {"case", "shape", "problem", "seed"}) {
    arguments.AllowOneOf({"arg", option});
  }
  for (const Option& option : OwnDataOptions()) {
    if (arguments.Has(option.name) && !arguments.Has("arg")) {
      throw UsageError(fmt::format("--{} needs --arg", option.name));
    }
  }
  return arguments.Has("arg");
}

OwnData::OwnData(const Arguments& arguments)
    : module_options_{arguments.Value("device"), arguments.Value("timing"),
                      arguments.Values("define")},
      entry_(arguments.Value("entry")),
      rules_(ParseRules(arguments.Value("rules").value_or("strict"))) {
  if (const auto millions = arguments.Integer("max-work", 1, INT64_MAX / kMillion)) {
    allowance_ = *millions * kMillion;
  }
  for (const std::string& text : arguments.Values("arg")) AddField(ParseField(text));
  AddExpectations(arguments);
}

void OwnData::AddField(Field field) {
  HostTensor tensor = {field.spec};
  if (!field.source.empty()) {
    NpyArray array = ReadNpy(field.source);
    tensor.spec.type = TypeOnDevice(array, field.source);
    tensor.spec.dimensions = array.dimensions;
    tensor.input = array.bytes();
    arrays_.push_back(std::move(array.data));
  }
  arguments_.push_back(field.scalar ? LaunchArgument(*field.scalar) : tensor);
  fields_.push_back(std::move(field));
}

void OwnData::AddExpectations(const Arguments& arguments) {
  const Closeness closeness = {ReadTolerance(arguments, "rtol"), ReadTolerance(arguments, "atol")};
  const std::vector<std::string> paths = arguments.Values("expect");
  if (paths.empty()) return;
  std::vector<HostTensor*> outputs;
  for (LaunchArgument& argument : arguments_) {
    auto* tensor = std::get_if<HostTensor>(&argument);
    if (tensor && HoldsResult(tensor->spec.role)) outputs.push_back(tensor);
  }
  if (paths.size() != outputs.size()) {
    throw UsageError(fmt::format("give one --expect for each output, in order: {}, not {}",
                                 outputs.size(), paths.size()));
  }
  for (size_t index = 0; index < paths.size(); ++index) {
    NpyArray values = ReadNpy(paths[index]);
    const TensorSpec& spec = outputs[index]->spec;
    if (!SameButForOnes(values.dimensions, spec.dimensions)) {
      throw UsageError(fmt::format("{} has the shape {}, but the output {} has {}", paths[index],
                                   AxesText(values.dimensions), spec.name,
                                   AxesText(spec.dimensions)));
    }
    outputs[index]->expected =
        &expectations_.emplace_back(Expectation{std::move(values), closeness});
  }
}

KernelFunction OwnData::Compile(const Solution& solution,
                                const std::vector<std::string>& defines) const {
  ModuleOptions options = module_options_;
  options.defines.insert(options.defines.end(), defines.begin(), defines.end());
  const KernelModule module = CompileModule(solution, options);
  try {
    return module.Find(entry_);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}{}", error.what(), entry_ ? "" : " with --entry"));
  }
}

Launched OwnData::Launch(const KernelFunction& function, LaunchOptions options) const {
  options.rules = rules_;
  options.allowance = allowance_;
  return okk::Launch(*function.device->Open(), function, arguments_, options);
}

void OwnData::KeepOutputs() {
  for (LaunchArgument& argument : arguments_) {
    auto* tensor = std::get_if<HostTensor>(&argument);
    if (!tensor || !HoldsResult(tensor->spec.role)) continue;
    tensor->output = arrays_.emplace_back(tensor->spec.bytes()).As<std::byte>();
  }
}

std::string OwnData::SaveOutputs() const {
  std::string text;
  for (size_t index = 0; index < fields_.size(); ++index) {
    const std::string& path = fields_[index].destination;
    if (path.empty()) continue;
    const auto& tensor = std::get<HostTensor>(arguments_[index]);
    WriteNpy(path, {&tensor.spec, tensor.output});
    text += fmt::format("Saved {}: {}, {}\n", Escape(path), NpyType::Of(tensor.spec.type).name(),
                        AxesText(tensor.spec.dimensions));
  }
  return text;
}

std::string OwnData::FailureHint(const CaseResult& result) const {
  if (result.verdict != Verdict::kDeviceError && result.verdict != Verdict::kRuntimeError &&
      result.verdict != Verdict::kLimitExceeded) {
    return "";
  }
  if (result.work > allowance_.value_or(DefaultAllowance(arguments_))) {
    return "If the kernel does end, --max-work allows it more.\n";
  }
  std::string rows;
  size_t offset = 0;
  for (const Field& field : fields_) {
    rows += fmt::format("{:6}  {}\n", offset, Escape(field.text));
    offset += field.scalar ? field.scalar->bytes.size() : sizeof(int64_t);
  }
  if (rows.empty()) return "The kernel got no arguments, because there is no --arg.\n";
  return fmt::format(
      "The kernel's struct must be packed, and have these {} bytes:\n  byte  field\n{}", offset,
      rows);
}

}  // namespace okk
