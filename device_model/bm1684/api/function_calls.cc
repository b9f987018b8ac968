// Roots, exponentials and casts.

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/element_arguments.h"

namespace okk::bm1684 {
namespace {

constexpr int kDefaultSeriesTerms = 32;
constexpr int kMaxSeriesTerms = 64;

Elementwise Function(Elementwise::Operation operation, LocalAddress to, LocalAddress from,
                     const Dim4& shape) {
  return {operation,
          AlignedOperand("dst_addr", to, shape),
          {{{AlignedOperand("src_addr", from, shape)}}}};
}

Elementwise Series(Elementwise::Operation operation, LocalAddress to, LocalAddress from,
                   const Dim4& shape, int32_t terms) {
  RequireRange("num_series", terms, 1, kMaxSeriesTerms);
  Elementwise command = Function(operation, to, from, shape);
  command.series_terms = terms;
  return command;
}

void AddFunction(Api& api, const std::string& name, Elementwise::Operation operation) {
  api.Add(name, [=](Issuer& chip, LocalAddress to, LocalAddress from, const Dim4& shape) {
    chip.Issue(Function(operation, to, from, shape));
  });
}

void AddExponential(Api& api, const std::string& name, Elementwise::Operation operation) {
  const auto tunable = [=](Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress work,
                           const Dim4& shape, int32_t terms) {
    Elementwise command = Series(operation, to, from, shape, terms);
    const Tensor& source = *command.sources[0].tensor;
    command.work = AlignedOperand("work_addr", work, shape);
    RequireApart("work_addr", *command.work, "dst_addr", command.destination);
    RequireApart("work_addr", *command.work, "src_addr", source);
    if (operation != Elementwise::Operation::kSigmoid) {
      RequireApart("dst_addr", command.destination, "src_addr", source);
    }
    chip.Issue(command);
  };
  api.Add(name + "_tunable", tunable);
  api.Add(name,
          [=](Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress work,
              const Dim4& shape) { tunable(chip, to, from, work, shape, kDefaultSeriesTerms); });
}

Tensor CastOperand(std::string_view name, LocalAddress address, const Dim4& shape, bool aligned) {
  const Tensor tensor = StridedOperand(name, address, shape, {});
  return aligned ? tensor : CompactTensor(tensor.address, shape);
}

// What the chip leaves in a cast's work tensor is not known, so kernels must not rely on it.
void SpoilWork(Issuer& chip, const Tensor& work, const Tensor& destination) {
  RequireApart("work_addr", work, "dst_addr", destination);
  chip.Issue(Elementwise{Elementwise::Operation::kCopy, work, {Constant(UINT32_MAX)}});
}

void CastPackedBytes(Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress work,
                     const Dim4& shape, bool is_signed, bool aligned) {
  const Tensor destination = CastOperand("dst_addr", to, shape, aligned);
  const Packing packing{8, is_signed};
  const Dim4 words = packing.Words(shape);
  chip.Issue(FixedPoint{.operation = FixedPoint::Operation::kToFloat,
                        .batch = shape.n,
                        .destination = destination,
                        .sources = {{{{CastOperand("src_addr", from, words, aligned)}, packing}}}});
  SpoilWork(chip, CastOperand("work_addr", work, words, aligned), destination);
}

void CastBytes(Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress work,
               const Dim4& shape, bool is_signed, bool aligned) {
  const Tensor destination = CastOperand("dst_addr", to, shape, aligned);
  // In both layouts a channel of bytes takes whole words.
  const int64_t channel_words = CeilDiv(int64_t{shape.h} * shape.w, 4);
  RequireRange("ceil(shape->h * shape->w / 4)", channel_words, 1, kMaxExtent);
  const Dim4 words{shape.n, shape.c, 1, static_cast<int32_t>(channel_words)};
  Tensor bytes = CastOperand("src_addr", from, words, aligned);
  bytes.element_bytes = 1;
  bytes.shape = shape;
  bytes.strides = {bytes.strides.n, bytes.strides.c, shape.w, 1};
  using enum Elementwise::Operation;
  chip.Issue(Elementwise{is_signed ? kInt8ToFloat : kUint8ToFloat, destination, {{{bytes}}}});
  SpoilWork(chip, CastOperand("work_addr", work, words, aligned), destination);
}

}  // namespace

void AddFunctionCalls(Api& api) {
  using enum Elementwise::Operation;
  AddFunction(api, "okk_bdc_rsqrt", kReciprocalSquareRoot);
  AddFunction(api, "okk_bdc_sqrt", kSquareRoot);
  AddFunction(api, "okk_bdc_lookup_exp", kLookupExp);
  api.Add("okk_bdc_taylor_exp",
          [](Issuer& chip, LocalAddress to, LocalAddress from, const Dim4& shape, int32_t terms) {
            chip.Issue(Series(kTaylorExp, to, from, shape, terms));
          });
  AddExponential(api, "okk_bdc_exp", kExp);
  AddExponential(api, "okk_bdc_sigmoid", kSigmoid);
  AddExponential(api, "okk_bdc_tanh", kTanh);

  AddFunction(api, "okk_bdc_fp32_to_int32", kFloatToInt);
  AddFunction(api, "okk_bdc_lookup_int32_to_fp32", kInt8ToFloat);
  api.Add("okk_bdc_4N_int8_to_fp32", CastPackedBytes);
  api.Add("okk_bdc_int8_to_fp32", CastBytes);
}

}  // namespace okk::bm1684
