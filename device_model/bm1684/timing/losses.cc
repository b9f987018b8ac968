#include "device_model/bm1684/timing/losses.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "device_model/timeline/bank_conflicts.h"

namespace okk::bm1684 {
namespace {

constexpr int kChipLanes = kNpus * kLanes;
constexpr std::string_view kIdleCause = "leaves NPUs or their lanes idle";

int64_t Terms(const Matmul& matmul) { return matmul.right.shape.n; }
int64_t Terms(const Convolution& command) { return command.input.shape.c * command.window.taps(); }
int64_t Terms(const Pooling& pooling) { return pooling.window.taps(); }
int64_t Terms(const auto& /*element_by_element*/) { return 1; }

// The same product with 16 columns to a channel, which fills the lanes.
Matmul WithFullLanes(Matmul matmul) {
  matmul.output = LocalMatrix(0, matmul.output.shape.n, matmul.columns, kLanes);
  return matmul;
}

// The same product, with a filter for each row of the left matrix.
Convolution AsConvolution(const Matmul& matmul) {
  const int32_t rows = matmul.output.shape.n;
  const int32_t terms = matmul.right.shape.n;
  return {.output = LocalTensor(0, {1, rows, 1, matmul.columns}),
          .input = LocalTensor(0, {1, terms, 1, matmul.columns}),
          .weights = LocalTensor(0, {(terms + 1) / 2, rows, 1, 1}),
          .bias = matmul.bias,
          .accumulate = matmul.accumulate};
}

std::string_view RunAdvice(const Command& command, int64_t run) {
  // Past this length, only the data's own place in memory can be to blame.
  constexpr int64_t kLongRun = 16 * kBurstBytes;
  const Operands operands(command);
  const Tensor& to = *operands.begin()->tensor;
  const Tensor& from = *(operands.end() - 1)->tensor;
  const Tensor& outer = to.across_npus ? from : to;
  if (!to.across_npus && !from.across_npus) {
    if (run >= kBurstBytes) return "";
    return "moves runs of only {0} bytes, and each costs at least a 64-byte burst. Load long runs "
           "to "
           "local memory, and rearrange them there with the strides of a BDC call";
  }
  // If the runs lie side by side, it is the layout that a computation needs which cuts them.
  const bool row_of_channels = outer.shape.c > 1 && outer.strides.c == run;
  const bool whole_rows = outer.shape.c == 1 && outer.strides.n == run;
  if (run < kBurstBytes && !whole_rows) {
    return "moves runs of only {0} bytes, and each costs at least a 64-byte burst. A run is "
           "contiguous on both sides: give each channel 64 bytes or more, in w or "
           "cols_per_channel, "
           "or in rows that continue each other";
  }
  if (row_of_channels || whole_rows || run >= kLongRun || outer.across_npus) return "";
  return "moves runs of {0} bytes, and pays at the ends of each. Make its tiles wider, and start "
         "and "
         "end their rows on multiples of 64 bytes";
}

class LossFinder {
 public:
  LossFinder(const Command& command, const Demand& demand, const Timing& timing)
      : command_(command),
        demand_(demand),
        timing_(timing),
        result_(*Operands(command).begin()->tensor) {}

  std::vector<Loss> Run(double bank_stall, OldResult old) {
    Add(kConflictOfEngines, bank_stall,
        "works in a bank that the other engine is using. Start each buffer on a 64 KiB bank of its "
        "own");
    if (demand_.engine == Engine::kGdma) {
      OnRuns();
    } else {
      OnComputing(old);
    }
    return std::move(losses_);
  }

 private:
  void Add(std::string_view cause, double cycles, std::string_view advice = {},
           std::array<int64_t, 2> figures = {}) {
    if (cycles < 1) return;
    losses_.push_back({cause,
                       static_cast<Cycles>(cycles),
                       advice,
                       {static_cast<int32_t>(figures[0]), static_cast<int32_t>(figures[1])}});
  }

  double Cost(const Demand& demand, std::initializer_list<Charge> charges) const {
    double cycles = 0;
    for (const Charge charge : charges) cycles += demand.counts[charge] * timing_.prices[charge];
    return cycles;
  }

  // What depends on the shape alone, and not on where the operands lie.
  double Working(const Demand& demand) const {
    return demand.Cycles(timing_) - Cost(demand, {kBdcSetup, kNpuCrossing, kOperandConflict});
  }

  void OnRuns() {
    const PerCharge& counts = demand_.counts;
    const double bursts =
        counts[kReadBurst] + counts[kWriteBurst] + counts[kL2Burst] + counts[kLocalBurst];
    const int charged_sides = (counts[kReadBurst] > 0) + (counts[kWriteBurst] > 0) +
                              (counts[kL2Burst] > 0) + (counts[kLocalBurst] > 0);
    const int64_t bytes = result_.elements() * result_.element_bytes;
    const double useful_share = std::min(1.0, 1.0 * charged_sides * bytes / kBurstBytes / bursts);
    const double moving = Cost(demand_, {kReadBurst, kWriteBurst, kL2Burst, kLocalBurst});
    const double jumping = Cost(demand_, {kDdrJump});

    int64_t run = int64_t{result_.shape.w} * result_.element_bytes;
    const auto rows_continue = [run](const Operand& side) { return side.tensor->strides.h == run; };
    if (std::ranges::all_of(Operands(command_), rows_continue)) run *= result_.shape.h;
    const std::string_view advice = run < bytes ? RunAdvice(command_, run) : "";
    Add("moves runs that do not fill aligned 64-byte bursts",
        demand_.Cycles(timing_) - Cost(demand_, {kGdmaSetup}) - moving * useful_share - jumping,
        advice, {run});
    Add("jumps about in DDR between short runs", jumping, advice, {run});
  }

  void OnComputing(OldResult old) {
    Add("has an operand on other NPUs than its result", Cost(demand_, {kNpuCrossing}),
        "has an operand on other NPUs than its result, which comes a channel at a time. Load it to "
        "the result's NPUs");
    const Matmul* matmul = std::get_if<Matmul>(&command_);
    const Convolution* convolution = std::get_if<Convolution>(&command_);
    BankSet shared = 0;
    if (matmul) shared = BanksOf(matmul->left) & BanksOf(matmul->right);
    if (convolution) shared = BanksOf(convolution->input) & BanksOf(convolution->weights);
    Add(kConflictOfFactors, Cost(demand_, {kOperandConflict}),
        "keeps both factors in one bank. Move one of them to another 64 KiB bank", {shared});
    const double left = matmul ? OnProduct(*matmul) : OnIdleLanes(convolution != nullptr);

    Add("reads lanes that do not lie side by side",
        left * Cost(demand_, {kConvolutionStride, kStridedRead}),
        std::ranges::all_of(Operands(command_), RunsAlongH)
            ? "steps along w with gaps, and along h without. Swap the two in its shape and strides"
            : "");
    if (!(matmul && matmul->accumulate) && !(convolution && convolution->accumulate)) return;
    // Only a command that continues another's sum could have been joined with it.
    if (old == OldResult::kProduct) {
      Add("sums too few terms at a time",
          left * Cost(demand_, {kResult, kAccumulation, kConvolutionTap}),
          "adds only {0} terms to each old sum, which it must read and write again. Take more "
          "terms in each command",
          {TermsOf(command_)});
    } else if (old == OldResult::kZeros) {
      Add("adds to zeros", left * vectors() * timing_.prices[kAccumulation],
          "adds to an output that holds zeros. Leave it unfilled, and pass result_add = false for "
          "the first terms of a sum");
    }
  }

  static bool RunsAlongH(const Operand& operand) {
    return operand.tensor->shape.h > 1 &&
           operand.tensor->strides.h == operand.tensor->element_bytes;
  }

  double vectors() const { return demand_.counts[kResult] / demand_.hardware_commands; }

  // How many NPUs have work, and how many lanes of each, as means.
  std::array<int64_t, 2> Filling() const {
    const double npus = 1.0 * result_.shape.c / result_.channels_per_npu();
    return {std::llround(npus), std::max(1LL, std::llround(result_.elements() / vectors() / npus))};
  }

  // These two return the share of the working time that is left.
  double OnIdleLanes(bool is_convolution) {
    const std::array<int64_t, 2> filling = Filling();
    const double left = std::min(1.0, CeilDiv(result_.elements(), kChipLanes) / vectors());
    const double idle = Working(demand_) * (1 - left);
    if (!is_convolution) {
      constexpr std::array<std::string_view, 3> kAdvice = {
          "uses {0} of 64 NPUs. Spread its elements over a multiple of 64 channels",
          "fills {1} of an NPU's 16 lanes. Give each channel a multiple of 16 elements in h and w, "
          "in rows that continue each other",
          "uses {0} of 64 NPUs, and {1} of the 16 lanes of each. Spread its elements over a "
          "multiple of 64 channels, with 16 or more in h and w"};
      Add(kIdleCause, idle,
          kAdvice[filling[1] == kLanes  ? 0
                  : filling[0] == kNpus ? 1
                                        : 2],
          filling);
      return left;
    }
    // Every NPU sees the same input, so only more filters could fill them, and there may be none.
    const double places = 1.0 * result_.elements() / result_.shape.c;
    const double per_filter = vectors() / result_.channels_per_npu();
    const double lanes =
        std::min(idle, Working(demand_) * (1 - std::ceil(places / kLanes) / per_filter));
    Add(kIdleCause, lanes,
        "fills {1} of an NPU's 16 lanes. Make the rows of its output longer, or a multiple of 16",
        filling);
    Add(kIdleCause, idle - lanes);
    return left;
  }

  // Prices the other ways to give the same product, so that none is advised that would be slower.
  double OnProduct(const Matmul& matmul) {
    const double now = Working(demand_);
    const double widened = std::min(now, Working(DemandOf(WithFullLanes(matmul))));
    const double convolved = std::min(widened, Working(DemandOf(AsConvolution(matmul))));
    Add(kIdleCause, now - widened,
        "gives {0} columns to each of {1} channels, and so leaves NPUs or lanes idle. Set "
        "right_cols_per_channel to 16",
        {result_.shape.w, result_.shape.c});
    if (matmul.columns <= kChipLanes / 2) {
      Add(kIdleCause, widened - convolved,
          "has {0} columns, which fill only {1} of 64 NPUs, at 16 lanes each. Take up to 1,024 "
          "columns at a time, or use a 1x1 okk_bdc_conv2d, which spreads the rows too",
          {matmul.columns, CeilDiv(matmul.columns, kLanes)});
    } else {
      Add("multiplies at half the rate of a 1x1 okk_bdc_conv2d", widened - convolved,
          "multiplies at half the rate of a 1x1 okk_bdc_conv2d. Use that, with a filter for each "
          "row of the left matrix");
    }
    return convolved / now;
  }

  const Command& command_;
  const Demand& demand_;
  const Timing& timing_;
  const Tensor& result_;
  std::vector<Loss> losses_;
};

}  // namespace

int64_t TermsOf(const Command& command) {
  return std::visit([](const auto& kind) { return Terms(kind); }, command);
}

std::vector<Loss> LossesOf(const Command& command, const Demand& demand, double bank_stall,
                           const Timing& timing, OldResult old) {
  return LossFinder(command, demand, timing).Run(bank_stall, old);
}

}  // namespace okk::bm1684
