#include "testcases/framework/python/python_problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/usage_error.h"
#include "testcases/framework/folder/definition.h"
#include "testcases/framework/python/interpreter.h"
#include "testcases/framework/rounding.h"

namespace okk {
namespace {

using Json = nlohmann::json;

// NumPy's copy of the tensors, and a few temporary arrays of doubles.
constexpr int kPythonMemoryFactor = 3;

Json DescribeTensor(const TensorSpec& tensor) {
  return {
      {"name", tensor.name}, {"type", ElementTypeName(tensor.type)}, {"shape", tensor.dimensions}};
}

void ReadValues(const TensorFile& file, const Json& place, std::span<double> values) {
  const int64_t offset = place.at("offset");
  if (place.at("bytes") == values.size_bytes())
    return file.Read(offset, std::as_writable_bytes(values));
  std::array<float, 1 << 14> block;
  for (size_t first = 0; first < values.size(); first += block.size()) {
    const std::span part(block.data(), std::min(block.size(), values.size() - first));
    file.Read(offset + static_cast<int64_t>(first * sizeof(float)), std::as_writable_bytes(part));
    std::ranges::copy(part, &values[first]);
  }
}

// An author's tolerance is for the arithmetic. No kernel can avoid the last rounding.
void AllowStoring(ElementType type, const Reference& reference) {
  if (!IsFloat(type)) return;
  const double* value = reference.values().data();
  for (float& tolerance : reference.tolerances())
    tolerance += static_cast<float>(RoundingError(type, std::abs(*value++) + tolerance));
}

Reference ReadReference(const TensorFile& file, const Json& result, const TensorSpec& tensor) {
  Reference reference = Reference::Strict(tensor.elements());
  ReadValues(file, result.at("value"), reference.values());
  if (!result.contains("tolerance")) return reference;
  const Json& place = result["tolerance"];
  const std::span<float> tolerances = reference.tolerances();
  const bool is_number = place.at("bytes") == sizeof(float);
  file.Read(place.at("offset"),
            std::as_writable_bytes(is_number ? tolerances.first(1) : tolerances));
  if (is_number) std::ranges::fill(tolerances, float{tolerances[0]});
  AllowStoring(tensor.type, reference);
  return reference;
}

class PythonProblem final : public Problem {
 public:
  explicit PythonProblem(ProblemFolder folder)
      : Problem(std::move(folder)),
        interpreters_(IsWithin(this->folder().origin, ResourcePath("testcases"))) {}

  int64_t HostBytes(const Shape& shape) const override {
    return kPythonMemoryFactor * Problem::HostBytes(shape);
  }

  bool KnowsLeastBytes() const override { return definition().bytes.has_value(); }

  bool Prepare(const Shape& shape, const Inputs& inputs) const override {
    if (!Prepares()) return false;
    Call("prepare", shape, inputs, HoldsInput, [&](const TensorFile& file, const Json& results) {
      for (const TensorView& input : inputs.tensors) {
        if (results.contains(input.spec->name))
          file.Read(results[input.spec->name].at("offset"), input.bytes);
      }
    });
    return true;
  }

  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules /*rules*/) const override {
    std::vector<Reference> references;
    Call("solve", shape, inputs, HoldsResult, [&](const TensorFile& file, const Json& results) {
      for (const TensorSpec& tensor : Tensors(shape)) {
        if (HoldsResult(tensor.role))
          references.push_back(ReadReference(file, results.at(tensor.name), tensor));
      }
    });
    return references;
  }

 private:
  using ResultReader = std::function<void(const TensorFile&, const Json&)>;

  bool Prepares() const {
    if (!prepares_.load()) {
      Ask({{"function", ""}, {"sparse", false}}, TensorFile(), "",
          [&](const TensorFile& /*file*/, const Json& results) {
            prepares_ = results.at("prepares").get<bool>();
          });
    }
    return prepares_.load() == true;
  }

  void Call(std::string_view function, const Shape& shape, const Inputs& inputs,
            bool (*is_returned)(Role), const ResultReader& read) const {
    Json request = {{"function", function},
                    {"sparse", inputs.draw.density < 1},
                    {"inputs", Json::array()},
                    {"results", Json::array()}};
    for (size_t i = 0; i < shape.size(); ++i) {
      const ShapeField& field = fields()[i];
      request["arguments"][field.name] =
          field.is_float ? Json(field.Number(shape[i])) : Json(shape[i]);
    }
    TensorFile file;
    for (const TensorView& input : inputs.tensors)
      request["inputs"].emplace_back(DescribeTensor(*input.spec))["offset"] =
          file.Append(input.bytes);
    for (const TensorSpec& tensor : Tensors(shape)) {
      if (is_returned(tensor.role)) request["results"].push_back(DescribeTensor(tensor));
    }
    Ask(std::move(request), file, " (on the shape " + FormatShape(shape) + ")", read);
  }

  void Ask(Json request, const TensorFile& file, const std::string& occasion,
           const ResultReader& read) const {
    const std::string path = folder().PathOf(kReferenceFile);
    request["source"] = folder().Text(kReferenceFile);
    request["seconds"] = definition().reference_seconds;
    try {
      const Json answer = Json::parse(
          interpreters_.Ask(request.dump(-1, ' ', false, Json::error_handler_t::replace), file,
                            definition().reference_seconds));
      if (answer.contains("results")) return read(file, answer["results"]);
      const std::string printed = answer.at("printed");
      throw UsageError(fmt::format("{}:{}: {}{}{}{}", path, answer.at("line").get<int>(),
                                   answer.at("mistake").get<std::string>(), occasion,
                                   printed.empty() ? "" : "\nIt printed:\n", printed));
    } catch (const PythonFailure& failure) {
      throw UsageError(fmt::format("{}: {}{}", path, failure.what(), occasion));
    } catch (const Json::exception&) {
      throw UsageError(
          fmt::format("{}: it garbled Python's answer to the grader{}", path, occasion));
    }
  }

  mutable Interpreters interpreters_;
  mutable std::atomic<std::optional<bool>> prepares_;
};

}  // namespace

std::unique_ptr<Problem> MakePythonProblem(ProblemFolder folder) {
  return std::make_unique<PythonProblem>(std::move(folder));
}

}  // namespace okk
