#include "device_model/bm1684/check/taint_flow.h"

#include <vector>

namespace okk::bm1684 {
namespace {

struct RowIndex {
  int32_t n = 0, c = 0, h = 0;
};

// Tainted neighbours in one row of a tensor.
struct TaintedRun {
  RowIndex row;
  ByteRange bytes;  // Counted as if the row were contiguous.
  int32_t begin;    // The columns that hold those bytes.
  int32_t end;
  Origin origin;
};

// Calls visit(begin, end, origin) for each run of one origin.
template <class Visit>
void ForEachOriginRun(std::span<const Origin> origins, Visit visit) {
  for (int32_t begin = 0, end = 0; begin < std::ssize(origins); begin = end) {
    while (end < std::ssize(origins) && origins[end] == origins[begin]) ++end;
    if (origins[begin]) visit(begin, end, origins[begin]);
  }
}

// Of the elements that a zero stride puts in one place, only the last is kept.
bool IsOverwritten(const Tensor& result, const RowIndex& row) {
  return (result.strides.n == 0 && row.n + 1 < result.shape.n) ||
         (result.strides.c == 0 && row.c + kNpus < result.shape.c) ||
         (result.strides.h == 0 && row.h + 1 < result.shape.h);
}

bool AlwaysGivesZero(const Elementwise& command) {
  const auto& [a, b] = std::tie(command.sources[0], command.sources[1]);
  if (command.operation == Elementwise::Operation::kAnd) return !b.tensor && b.constant == 0;
  return command.operation == Elementwise::Operation::kXor && a.tensor && a.tensor == b.tensor;
}

// The elements whose n leaves the remainder `slot` when divided by the elements per word.
Tensor PackedSlot(Tensor words, const Packing& packing, int slot) {
  words.element_bytes = packing.bits / 8;
  words.address += slot * words.element_bytes;
  return words;
}

class TaintFlow {
 public:
  TaintFlow(StepId reader, const TaintMap& local, PendingTaint& results, TaintEffort& effort)
      : reader_(reader), local_(local), results_(results), effort_(effort) {}

  void operator()(const Copy&) {}  // These two are GDMA's.
  void operator()(const Fill&) {}

  void operator()(const Matmul& matmul) {
    const Tensor& output = matmul.output;
    std::vector<Origin> rows(output.shape.n);
    ForEachRun(matmul.left,
               [&](const TaintedRun& run) { rows[run.row.n].KeepEarlier(run.origin); });
    ForEachOriginRun(rows, [&](int32_t begin, int32_t end, Origin origin) {
      for (int32_t n = begin; n < end; ++n) {
        for (int32_t c = 0; c < output.shape.c; ++c) {
          TaintColumns(output, {n, c}, 0, output.shape.w, origin);
        }
      }
    });
    std::vector<std::vector<Origin>> channels;
    const auto mark_columns = [&](const TaintedRun& run) {
      channels.resize(output.shape.c);
      channels[run.row.c].resize(output.shape.w);
      Mark(channels[run.row.c], run.begin, run.end, run.origin);
    };
    ForEachRun(matmul.right, mark_columns);
    if (matmul.bias) ForEachRun(*matmul.bias, mark_columns);
    for (int32_t c = 0; c < std::ssize(channels); ++c) {
      ForEachOriginRun(channels[c], [&](int32_t begin, int32_t end, Origin origin) {
        for (int32_t n = 0; n < output.shape.n; ++n) {
          TaintColumns(output, {n, c}, begin, end, origin);
        }
      });
    }
    if (matmul.accumulate) PassElements(output, output);
  }

  void operator()(const Convolution& convolution) {
    const Tensor& output = convolution.output;
    const Dim4& shape = output.shape;
    std::vector<Origin> places;
    ForEachRun(convolution.input, [&](const TaintedRun& run) {
      places.resize(shape.elements() / shape.c);
      ForEachWindowOver(run, convolution.window, shape, [&](int32_t h, int32_t begin, int32_t end) {
        const int64_t start = (int64_t{run.row.n} * shape.h + h) * shape.w;
        Mark(std::span(places).subspan(start), begin, end, run.origin);
      });
    });
    for (int32_t row = 0; row < std::ssize(places) / shape.w; ++row) {
      const auto taint_all_channels = [&](int32_t begin, int32_t end, Origin origin) {
        for (int32_t c = 0; c < shape.c; ++c) {
          TaintColumns(output, {row / shape.h, c, row % shape.h}, begin, end, origin);
        }
      };
      ForEachOriginRun(std::span(places).subspan(row * shape.w, shape.w), taint_all_channels);
    }
    // After an odd number of input channels, the last pair's second weight is not used.
    std::optional<Tensor> pairs = convolution.weights, lone;
    if (convolution.input.shape.c % 2 != 0) {
      lone = pairs;
      lone->address += --pairs->shape.n * pairs->strides.n;
      lone->shape.n = 1;
      lone->element_bytes = sizeof(float);
      if (pairs->shape.n == 0) pairs.reset();
    }
    PassChannels({pairs, lone, convolution.bias}, output);
    if (convolution.accumulate) PassElements(output, output);
  }

  void operator()(const Pooling& pooling) {
    const Tensor& output = pooling.output;
    ForEachRun(pooling.input, [&](const TaintedRun& run) {
      ForEachWindowOver(run, pooling.window, output.shape, [&](int32_t h, int begin, int end) {
        TaintColumns(output, {run.row.n, run.row.c, h}, begin, end, run.origin);
      });
    });
    PassChannels({pooling.weights, pooling.bias}, output);
  }

  void operator()(const Elementwise& command) {
    using enum Elementwise::Operation;
    if (AlwaysGivesZero(command)) return;
    const auto operation = command.operation;
    const Tensor& result = command.destination;
    for (const ElementSource& source : command.sources) {
      if (!source.tensor) continue;
      Tensor tensor = *source.tensor;
      if (operation == kInt8ToFloat || operation == kUint8ToFloat) tensor.element_bytes = 1;
      if (operation == kCopy || operation == kAnd || operation == kOr || operation == kXor) {
        ForEachRun(tensor, [&](const TaintedRun& run) {
          TaintBytes(result, run.row, run.bytes, run.origin);
        });
      } else {
        PassElements(tensor, result);
      }
      if (command.work) PassElements(tensor, *command.work);
    }
    if (command.reads_destination()) PassElements(result, result);
  }

  void operator()(const FixedPoint& command) {
    const auto pass = [&](const Tensor& words, const Packing& packing) {
      for (int slot = 0; slot < packing.per_word(); ++slot) {
        ForEachRun(PackedSlot(words, packing, slot), [&](const TaintedRun& run) {
          const int32_t n = run.row.n * packing.per_word() + slot;
          if (n >= command.batch) return;
          const int per_word = command.packing.per_word();
          TaintColumns(PackedSlot(command.destination, command.packing, n % per_word),
                       {n / per_word, run.row.c, run.row.h}, run.begin, run.end, run.origin);
        });
      }
    };
    for (const PackedSource& source : command.sources) {
      if (source.words.tensor) pass(*source.words.tensor, source.packing);
    }
    if (command.reads_destination()) pass(command.destination, command.packing);
  }

 private:
  template <class Visit>
  void ForEachRun(const Tensor& tensor, Visit visit) {
    if (local_.IsClean(tensor)) return;
    for (int32_t c = 0, npus = 0; c < tensor.shape.c; c += npus) {
      npus = ChannelsAbreast(tensor, c);
      const int32_t step = tensor.strides.w == tensor.element_bytes ? tensor.Width(c) : 1;
      for (int32_t n = 0; n < tensor.shape.n; ++n) {
        for (int32_t h = 0; h < tensor.shape.h; ++h) {
          for (int32_t w = 0; w < tensor.Width(c); w += step) {
            const Stripe stripe{tensor.Address(n, c, h, w), step * tensor.element_bytes, npus};
            ForEachRunIn(stripe, {n, c, h}, w, tensor.element_bytes, visit);
          }
        }
      }
    }
  }

  // The stripe starts at column `w` of `row`.
  template <class Visit>
  void ForEachRunIn(const Stripe& stripe, RowIndex row, int32_t w, int element_bytes, Visit visit) {
    effort_.Count(0);
    ForEachBit(local_.TaintedNpus(stripe), [&](int npu) {
      const int64_t start = stripe.address + npu * kNpuBytes;
      const int64_t row_start = start - w * element_bytes;
      local_.ForEachTaint({start, start + stripe.bytes}, reader_, [&](ByteRange at, Origin origin) {
        effort_.Count(at.end - at.begin);
        const ByteRange bytes{at.begin - row_start, at.end - row_start};
        const int shift = std::countr_zero<unsigned>(element_bytes);
        visit(TaintedRun{{row.n, row.c + npu, row.h},
                         bytes,
                         static_cast<int32_t>(bytes.begin >> shift),
                         static_cast<int32_t>(((bytes.end - 1) >> shift) + 1),
                         origin});
      });
    });
  }

  // Calls visit(h, begin, end) for the runs of results whose windows take in some of the run.
  template <class Visit>
  void ForEachWindowOver(const TaintedRun& run, const Window& window, const Dim4& output,
                         Visit visit) {
    const WindowAxis& across = window.w;
    // Without dilation the taps of a row act as one wide tap.
    const int32_t tap_width = across.dilation == 1 ? across.size : 1;
    for (int32_t tap_h = 0; tap_h < window.h.size; ++tap_h) {
      effort_.Count(0);
      const int32_t top = run.row.h + window.h.padding - tap_h * window.h.dilation;
      if (top < 0 || top % window.h.stride != 0 || top / window.h.stride >= output.h) continue;
      for (int32_t tap_w = 0; tap_w < across.size; tap_w += tap_width) {
        effort_.Count(0);
        const auto first_place_from = [&](int32_t column) {
          const int32_t left = std::max(0, column + across.padding - tap_w * across.dilation);
          return std::min<int32_t>(CeilDiv(left, across.stride), output.w);
        };
        const int32_t begin = first_place_from(run.begin - (tap_width - 1));
        const int32_t end = first_place_from(run.end);
        if (begin < end) visit(top / window.h.stride, begin, end);
      }
    }
  }

  void Mark(std::span<Origin> origins, int32_t begin, int32_t end, Origin origin) {
    effort_.Count(int64_t{end - begin} * OriginArray::kWordBytes);
    for (int32_t i = begin; i < end; ++i) origins[i].KeepEarlier(origin);
  }

  // Each element taints the same element of the result.
  void PassElements(const Tensor& input, const Tensor& result) {
    ForEachRun(input, [&](const TaintedRun& run) {
      TaintColumns(result, run.row, run.begin, run.end, run.origin);
    });
  }

  // Each element taints all of the same channel of the result.
  void PassChannels(std::initializer_list<std::optional<Tensor>> inputs, const Tensor& result) {
    std::vector<Origin> channels;
    for (const std::optional<Tensor>& input : inputs) {
      if (!input) continue;
      ForEachRun(*input, [&](const TaintedRun& run) {
        channels.resize(result.shape.c);
        channels[run.row.c].KeepEarlier(run.origin);
      });
    }
    for (int32_t c = 0; c < std::ssize(channels); ++c) {
      for (int32_t row = 0; channels[c] && row < result.shape.n * result.shape.h; ++row) {
        TaintColumns(result, {row / result.shape.h, c, row % result.shape.h}, 0, result.shape.w,
                     channels[c]);
      }
    }
  }

  void TaintColumns(const Tensor& result, RowIndex row, int64_t begin, int64_t end, Origin origin) {
    TaintBytes(result, row, {begin * result.element_bytes, end * result.element_bytes}, origin);
  }

  // `bytes` are counted as if the row were contiguous.
  void TaintBytes(const Tensor& result, RowIndex row, ByteRange bytes, Origin origin) {
    if (IsOverwritten(result, row)) return;
    const int64_t size = result.element_bytes;
    const int64_t gap = result.strides.w - size;
    if (result.strides.w == 0) bytes.begin = std::max(bytes.begin, (result.shape.w - 1) * size);
    while (bytes.begin < bytes.end) {
      const int64_t w = gap == 0 ? 0 : bytes.begin / size;
      const int64_t end = gap == 0 ? bytes.end : std::min(bytes.end, (w + 1) * size);
      const int64_t start = result.Address(row.n, row.c, row.h, 0) + w * gap;
      effort_.Count(end - bytes.begin);
      results_.Add({start + bytes.begin, start + end}, origin);
      bytes.begin = end;
    }
  }

  StepId reader_;
  const TaintMap& local_;
  PendingTaint& results_;
  TaintEffort& effort_;
};

}  // namespace

void FindTaintedResults(const Command& command, StepId reader, const TaintMap& local,
                        PendingTaint& results, TaintEffort& effort) {
  std::visit(TaintFlow(reader, local, results, effort), command);
}

}  // namespace okk::bm1684
