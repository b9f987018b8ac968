#include "device_model/bm1684/inspect/dumping_bus.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/arguments.h"

namespace okk::bm1684 {
namespace {

struct DumpFormat {
  std::string_view name;
  int bytes;
  double (*read)(const std::byte*);
};

template <class T>
constexpr DumpFormat FormatOf(std::string_view name) {
  return {name, sizeof(T), [](const std::byte* bytes) {
            T value;
            std::memcpy(&value, bytes, sizeof value);
            return static_cast<double>(value);
          }};
}

// As okk_dump_type_t.
constexpr std::array kDumpFormats = {FormatOf<float>("float32"),   FormatOf<int32_t>("int32"),
                                     FormatOf<uint32_t>("uint32"), FormatOf<int16_t>("int16"),
                                     FormatOf<uint16_t>("uint16"), FormatOf<int8_t>("int8"),
                                     FormatOf<uint8_t>("uint8")};

Tensor DumpedTensor(const DumpRequest& request, int element_bytes) {
  const auto shape = std::bit_cast<Dim4>(request.shape);
  constexpr int32_t kLongest = DumpList::kMaxElements;
  RequireShape("shape", shape, {kLongest, kLongest, kLongest, kLongest});
  const Tensor tensor = LocalTensor(
      CheckedLocalAddress("the address", request.address, element_bytes), shape,
      request.has_stride ? OptionalStrides(std::bit_cast<Dim4>(request.stride)) : std::nullopt,
      element_bytes);
  const ByteRange extent = tensor.Extent();
  if (extent.begin < 0 || extent.end > kNpuBytes) {
    Reject(fmt::format("it takes offsets {:#x} to {:#x}, and an NPU has {} KiB", extent.begin,
                       extent.end - 1, kNpuBytes / kKiB));
  }
  return tensor;
}

}  // namespace

uint32_t DumpingBus::OnCall(const Call& call) {
  if (call.index < std::ssize(OkkApi().layouts())) return chip_.OnCall(call);
  if (!dumps_.Admits()) return 0;
  const DumpRequest request = DumpRequest::Of(call);
  const std::string place = program_.Describe(call.progress.site);
  try {
    Dump(request, place);
  } catch (const KernelError& error) {
    dumps_.Refuse(request, place, cpu_.log().size(), error.what());
  }
  return 0;
}

void DumpingBus::Dump(const DumpRequest& request, const std::string& place) {
  RequireRange("the type", request.format, 0, std::ssize(kDumpFormats) - 1);
  const DumpFormat& format = kDumpFormats[request.format];
  const Tensor tensor = DumpedTensor(request, format.bytes);
  const Dim4& shape = tensor.shape;
  TensorDump* dump = dumps_.Add(request, place, cpu_.log().size(), format.name,
                                {shape.n, shape.c, shape.h, shape.w});
  if (!dump) return;
  const std::byte* const local = chip_.LocalContents(tensor);
  dump->values.reserve(shape.elements());
  dump->states.reserve(shape.elements());
  for (int32_t n = 0; n < shape.n; ++n) {
    for (int32_t c = 0; c < shape.c; ++c) {
      for (int32_t place_in_channel = 0; place_in_channel < shape.h * shape.w; ++place_in_channel) {
        const int64_t address =
            tensor.Address(n, c, place_in_channel / shape.w, place_in_channel % shape.w);
        const TensorDump::State state = chip_.checker().StateOf({address, address + format.bytes});
        dump->states.push_back(state);
        dump->values.push_back(state == TensorDump::State::kWritten ? format.read(local + address)
                                                                    : NAN);
      }
    }
  }
}

}  // namespace okk::bm1684
