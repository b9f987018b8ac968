#include "device_model/ascend/api/api.h"

#include <fmt/core.h>

#include <limits>

namespace okk::ascend {
namespace {

constexpr int64_t kHalfBytes = 2;
constexpr int64_t kFloatBytes = 4;
constexpr int kMaxSize = 1 << 20;  // Past any buffer, and small enough for products of sizes.
constexpr int kMaxNd2NzStride = 65535;

void RequireMultiple(std::string_view name, int64_t value, int64_t step) {
  if (value % step != 0) Refuse(fmt::format("{} must be a multiple of {}", name, step));
}

void RequireSize(std::string_view name, int value, int step = 1) {
  if (value < 1 || value > kMaxSize) Refuse(fmt::format("{} must be from 1 to {}", name, kMaxSize));
  RequireMultiple(name, value, step);
}

// `name` is that of the address. A single row needs no stride, so any is accepted for it.
Region Rows(std::string_view name, Space space, uint64_t start, int64_t rows, int64_t row_bytes,
            int64_t stride) {
  constexpr std::array<int, kSpaces> kAlignments = {kBlockBytes, 512, 512, 64, kBlockBytes, 2};
  const int alignment = kAlignments[static_cast<int>(space)];
  if (rows == 1) stride = row_bytes;
  if (start > uint64_t{1} << 40) Refuse(fmt::format("{} is outside global memory", name));
  if (start % alignment != 0 || (rows > 1 && stride % alignment != 0)) {
    Refuse(fmt::format("each row of {} must start on a multiple of {} bytes in {}", name, alignment,
                       SpaceName(space)));
  }
  if (stride < row_bytes) {
    Refuse(fmt::format("the rows of {} overlap: they have {} bytes and are {} apart", name,
                       row_bytes, stride));
  }
  if (stride > std::numeric_limits<int32_t>::max()) {
    Refuse(fmt::format("overflow: a row of {} spans {} bytes", name, stride));
  }
  return {static_cast<int64_t>(start), static_cast<int32_t>(rows), static_cast<int32_t>(row_bytes),
          static_cast<int32_t>(stride), space};
}

Region UbVector(std::string_view name, uint32_t start, int64_t bytes) {
  return Rows(name, Space::kUb, start, 1, bytes, 0);
}

// A row of the region is a strip of the matrix.
Region NzBlock(std::string_view name, uint32_t start, int64_t rows, int columns, int64_t pitch) {
  if (pitch < rows) Refuse(fmt::format("the pitch of {} is below its {} rows", name, rows));
  return Rows(name, Space::kL1, start, CeilDiv(columns, kCubeSide), rows * kBlockBytes,
              pitch * kBlockBytes);
}

Region Tile(std::string_view name, Space space, uint32_t start, int rows, int columns) {
  const int64_t element_bytes = space == Space::kL0C ? kFloatBytes : kHalfBytes;
  return Rows(name, space, start, 1,
              RoundUp(rows, kCubeSide) * RoundUp(columns, kCubeSide) * element_bytes, 0);
}

int Property(Recorder& recorder, int property) {
  if (property < 0 || property > kLocalSpaces) Refuse("there is no such property");
  return property == 0 ? recorder.chip().cube_cores : recorder.chip().capacity[property - 1];
}

void GmToL1Nd2Nz(Recorder& recorder, uint32_t dst, uint64_t src, int rows, int columns,
                 int src_stride, int dst_pitch) {
  RequireSize("rows", rows);
  RequireSize("columns", columns);
  if (rows > 1 && src_stride > kMaxNd2NzStride) {
    Refuse(fmt::format("src_stride is at most {}: copy a row at a time, or repack the matrix",
                       kMaxNd2NzStride));
  }
  recorder.Add({.operation = Operation::kGmToL1Nd2Nz,
                .pipe = Pipe::kMte2,
                .to = NzBlock("dst", dst, rows, columns, dst_pitch),
                .from = Rows("src", Space::kGlobal, src, rows, columns * kHalfBytes,
                             src_stride * kHalfBytes)});
}

template <Operation kOperation, Space kTo>
void CopyIn(Recorder& recorder, uint32_t dst, uint64_t src, int rows, int row_bytes, int src_stride,
            int dst_stride) {
  RequireSize("rows", rows);
  RequireSize("row_bytes", row_bytes, kHalfBytes);
  recorder.Add({.operation = kOperation,
                .pipe = Pipe::kMte2,
                .to = Rows("dst", kTo, dst, rows, RoundUp(row_bytes, kBlockBytes), dst_stride),
                .from = Rows("src", Space::kGlobal, src, rows, row_bytes, src_stride)});
}

template <Operation kOperation, Space kTo>
void LoadOperand(Recorder& recorder, uint32_t dst, uint32_t src, int rows, int columns,
                 int src_pitch, bool transpose) {
  RequireSize(kTo == Space::kL0A ? "m" : "k", rows);
  RequireSize(kTo == Space::kL0A ? "k" : "n", columns);
  recorder.Add({.operation = kOperation,
                .pipe = Pipe::kMte1,
                .transpose = transpose,
                .m = rows,
                .n = columns,
                .to = Tile("dst", kTo, dst, rows, columns),
                .from = transpose ? NzBlock("src", src, columns, rows, src_pitch)
                                  : NzBlock("src", src, rows, columns, src_pitch)});
}

void Mmad(Recorder& recorder, uint32_t c, uint32_t a, uint32_t b, int m, int k, int n,
          bool accumulate) {
  RequireSize("m", m);
  RequireSize("k", k);
  RequireSize("n", n);
  recorder.Add({.operation = Operation::kMmad,
                .pipe = Pipe::kMac,
                .accumulate = accumulate,
                .m = m,
                .k = k,
                .n = n,
                .to = Tile("c", Space::kL0C, c, m, n),
                .from = Tile("a", Space::kL0A, a, m, k),
                .second_from = Tile("b", Space::kL0B, b, k, n)});
}

void Fixpipe(Recorder& recorder, uint64_t dst, uint32_t c, int m, int n, int dst_stride, int type) {
  RequireSize("m", m);
  RequireSize("n", n);
  if (type != 0 && type != 1) Refuse("type must be CUBE_FP16 or CUBE_FP32");
  const int64_t element_bytes = type == 0 ? kHalfBytes : kFloatBytes;
  recorder.Add(
      {.operation = Operation::kFixpipe,
       .pipe = Pipe::kFixpipe,
       .m = m,
       .n = n,
       .dst_stride = dst_stride,
       .to = Rows("dst", Space::kGlobal, dst, m, n * element_bytes, dst_stride * element_bytes),
       .from = Tile("c", Space::kL0C, c, m, n)});
}

void UbToGm(Recorder& recorder, uint64_t dst, uint32_t src, int rows, int row_bytes, int src_stride,
            int dst_stride) {
  RequireSize("rows", rows);
  RequireSize("row_bytes", row_bytes, kHalfBytes);
  recorder.Add({.operation = Operation::kUbToGm,
                .pipe = Pipe::kMte3,
                .to = Rows("dst", Space::kGlobal, dst, rows, row_bytes, dst_stride),
                .from = Rows("src", Space::kUb, src, rows, row_bytes, src_stride)});
}

void VecCopy(Recorder& recorder, uint32_t dst, uint32_t src, int rows, int row_bytes,
             int src_stride, int dst_stride) {
  RequireSize("rows", rows);
  RequireSize("row_bytes", row_bytes, kBlockBytes);
  recorder.Add({.operation = Operation::kVecCopy,
                .pipe = Pipe::kVec,
                .to = Rows("dst", Space::kUb, dst, rows, row_bytes, dst_stride),
                .from = Rows("src", Space::kUb, src, rows, row_bytes, src_stride)});
}

void VecTranspose(Recorder& recorder, uint32_t dst, uint32_t src, int rows, int columns,
                  int src_stride, int dst_stride) {
  RequireSize("rows", rows, kCubeSide);
  RequireSize("columns", columns, kCubeSide);
  recorder.Add({.operation = Operation::kVecTranspose,
                .pipe = Pipe::kVec,
                .to = Rows("dst", Space::kUb, dst, columns, rows * kHalfBytes, dst_stride),
                .from = Rows("src", Space::kUb, src, rows, columns * kHalfBytes, src_stride)});
}

void VecMac(Recorder& recorder, uint32_t dst, uint32_t src, uint32_t scalars, int rows, int columns,
            int src_stride, bool accumulate) {
  RequireSize("rows", rows);
  RequireSize("columns", columns, kCubeSide);
  RequireMultiple("scalars", scalars, kHalfBytes);
  Region scalar_region = UbVector("scalars", 0, rows * kHalfBytes);
  scalar_region.start = scalars;
  recorder.Add({.operation = Operation::kVecMac,
                .pipe = Pipe::kVec,
                .accumulate = accumulate,
                .m = 1,
                .k = rows,
                .n = columns,
                .to = UbVector("dst", dst, columns * kFloatBytes),
                .from = Rows("src", Space::kUb, src, rows, columns * kHalfBytes, src_stride),
                .second_from = scalar_region});
}

template <Operation kOperation, int64_t kResultBytes>
void VecFromFloats(Recorder& recorder, uint32_t dst, uint32_t src, int count) {
  RequireSize("count", count, kCubeSide);
  recorder.Add({.operation = kOperation,
                .pipe = Pipe::kVec,
                .n = count,
                .to = UbVector("dst", dst, count * kResultBytes),
                .from = UbVector("src", src, count * kFloatBytes)});
}

template <Operation kOperation>
void Flag(Recorder& recorder, int from, int to, int id) {
  recorder.AddFlag(kOperation, from, to, id);
}

ApiTable<Recorder> MakeApi() {
  using enum Operation;
  ApiTable<Recorder> table({
#include "okk_api/cube/declarations.inc"
  });
  table.Add("cube_property", Property);
  table.Add("cube_start_cores",
            [](Recorder& recorder, const LaunchRequest& request) { recorder.Launch(request); });
  const auto add = [&table](Operation operation, auto handler) {
    table.Add(std::string(CallName(operation)), handler);
  };
  add(kGmToL1Nd2Nz, GmToL1Nd2Nz);
  add(kGmToL1, CopyIn<kGmToL1, Space::kL1>);
  add(kL1ToL0A, LoadOperand<kL1ToL0A, Space::kL0A>);
  add(kL1ToL0B, LoadOperand<kL1ToL0B, Space::kL0B>);
  add(kMmad, Mmad);
  add(kFixpipe, Fixpipe);
  add(kGmToUb, CopyIn<kGmToUb, Space::kUb>);
  add(kUbToGm, UbToGm);
  add(kVecCopy, VecCopy);
  add(kVecTranspose, VecTranspose);
  add(kVecMac, VecMac);
  add(kVecAdd, VecFromFloats<kVecAdd, kFloatBytes>);
  add(kVecCast, VecFromFloats<kVecCast, kHalfBytes>);
  add(kSetFlag, Flag<kSetFlag>);
  add(kWaitFlag, Flag<kWaitFlag>);
  add(kBarrier, +[](Recorder& recorder) { recorder.Add({.operation = kBarrier}); });
  return table;
}

}  // namespace

const ApiTable<Recorder>& Api() {
  static const ApiTable<Recorder> kTable = MakeApi();
  return kTable;
}

CompileTarget CubeTarget() { return Arm926Target("okk_api/cube", Api().layouts()); }

}  // namespace okk::ascend
