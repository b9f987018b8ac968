#include "device_model/bm1684/command.h"

namespace okk::bm1684 {
namespace {

Operand Input(std::string_view name, const Tensor& tensor) { return {name, &tensor, true, false}; }

Operand Result(std::string_view name, const Tensor& tensor, bool also_read = false) {
  return {name, &tensor, also_read, true};
}

void List(const Copy& copy, Operands& operands) {
  operands.Add(Result("the destination", copy.destination));
  operands.Add(Input("the source", copy.source));
}

void List(const Fill& fill, Operands& operands) {
  operands.Add(Result("the destination", fill.destination));
}

void List(const Matmul& matmul, Operands& operands) {
  operands.Add(Result("the output", matmul.output, matmul.accumulate));
  operands.Add(Input("the left matrix", matmul.left));
  operands.Add(Input("the right matrix", matmul.right));
  if (matmul.bias) operands.Add(Input("the bias", *matmul.bias));
}

void List(const Convolution& convolution, Operands& operands) {
  operands.Add(Result("the output", convolution.output, convolution.accumulate));
  operands.Add(Input("the input", convolution.input));
  operands.Add(Input("the weight tensor", convolution.weights));
  if (convolution.bias) operands.Add(Input("the bias", *convolution.bias));
}

void List(const Pooling& pooling, Operands& operands) {
  operands.Add(Result("the output", pooling.output));
  operands.Add(Input("the input", pooling.input));
  if (pooling.weights) operands.Add(Input("the weight tensor", *pooling.weights));
  if (pooling.bias) operands.Add(Input("the bias", *pooling.bias));
}

void List(const Elementwise& command, Operands& operands) {
  operands.Add(Result("the destination", command.destination, command.reads_destination()));
  if (command.work) operands.Add(Result("the work tensor", *command.work));
  for (const ElementSource& source : command.sources) {
    if (source.tensor) operands.Add(Input("a source", *source.tensor));
  }
}

void List(const FixedPoint& command, Operands& operands) {
  operands.Add(Result("the destination", command.destination, command.reads_destination()));
  for (const PackedSource& source : command.sources) {
    if (source.words.tensor) operands.Add(Input("a source", *source.words.tensor));
  }
}

}  // namespace

Engine EngineOf(const Command& command) {
  const bool moves = std::holds_alternative<Copy>(command) || std::holds_alternative<Fill>(command);
  return moves ? Engine::kGdma : Engine::kBdc;
}

Operands::Operands(const Command& command) {
  std::visit([this](const auto& kind) { List(kind, *this); }, command);
}

}  // namespace okk::bm1684
