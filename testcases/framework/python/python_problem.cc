#include "testcases/framework/python/python_problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/parallel.h"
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

constexpr int64_t kPieceValues = kPieceBytes / sizeof(float);

// `sizes` has the bytes of the value, which is of doubles or floats, and of any tolerance.
Reference ReceiveReference(const ReceiveBytes& receive, const Json& sizes,
                           const TensorSpec& tensor) {
  Reference reference = Reference::StrictUnfilled(tensor.elements());
  const std::span<double> values = reference.values();
  const std::span<float> tolerances = reference.tolerances();
  if (sizes.at("value") == values.size_bytes()) {
    receive(std::as_writable_bytes(values));
  } else {
    receive(std::as_writable_bytes(tolerances));  // Their place is free so far.
    ParallelFor(tensor.elements(), kPieceValues, [&](int64_t begin, int64_t end) {
      std::ranges::copy(tolerances.subspan(begin, end - begin), &values[begin]);
    });
  }
  if (!sizes.contains("tolerance")) {
    ParallelFill(std::as_writable_bytes(tolerances), std::byte{0});
    return reference;
  }
  const bool is_number = sizes["tolerance"] == sizeof(float);
  receive(std::as_writable_bytes(is_number ? tolerances.first(1) : tolerances));
  ParallelFor(
      tensor.elements(), kPieceValues, [&, number = tolerances[0]](int64_t begin, int64_t end) {
        if (is_number) std::ranges::fill(tolerances.subspan(begin, end - begin), number);
        // An author's tolerance is for the arithmetic. No kernel can avoid the last rounding.
        for (int64_t i = begin; i < end && IsFloat(tensor.type); ++i)
          tolerances[i] +=
              static_cast<float>(RoundingError(tensor.type, std::abs(values[i]) + tolerances[i]));
      });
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
    Call("prepare", shape, inputs, HoldsInput,
         [&](const ReceiveBytes& receive, const Json& results) {
           for (const TensorView& input : inputs.tensors) {
             if (results.contains(input.spec->name)) receive(input.bytes);
           }
         });
    return true;
  }

  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules /*rules*/) const override {
    std::vector<Reference> references;
    Call("solve", shape, inputs, HoldsResult,
         [&](const ReceiveBytes& receive, const Json& results) {
           for (const TensorSpec& tensor : Tensors(shape)) {
             if (HoldsResult(tensor.role))
               references.push_back(ReceiveReference(receive, results.at(tensor.name), tensor));
           }
         });
    return references;
  }

 private:
  using ResultReader = std::function<void(const ReceiveBytes&, const Json&)>;

  bool Prepares() const {
    if (!prepares_.load()) {
      Ask({{"function", ""}, {"sparse", false}, {"inputs", Json::array()}}, {}, "",
          [&](const ReceiveBytes& /*receive*/, const Json& results) {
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
    for (const TensorView& input : inputs.tensors)
      request["inputs"].push_back(DescribeTensor(*input.spec));
    for (const TensorSpec& tensor : Tensors(shape)) {
      if (is_returned(tensor.role)) request["results"].push_back(DescribeTensor(tensor));
    }
    Ask(std::move(request), inputs.tensors, " (on the shape " + FormatShape(shape) + ")", read);
  }

  void Ask(Json request, std::span<const TensorView> inputs, const std::string& occasion,
           const ResultReader& read) const {
    const std::string path = folder().PathOf(kReferenceFile);
    request["source"] = folder().Text(kReferenceFile);
    request["seconds"] = definition().reference_seconds;
    try {
      Json answer;
      interpreters_.Ask(request.dump(-1, ' ', false, Json::error_handler_t::replace), inputs,
                        definition().reference_seconds,
                        [&](const std::string& line, const ReceiveBytes& receive) {
                          answer = Json::parse(line);
                          if (answer.contains("results")) read(receive, answer["results"]);
                        });
      if (answer.contains("results")) return;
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
