#include "device_model/dump_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace okk {
namespace {

using State = TensorDump::State;

constexpr int64_t kMostWholeRows = 16;
constexpr int64_t kMostWholeColumns = 8;
constexpr int64_t kShownAtEachEnd = 3;
constexpr int64_t kGap = -1;

std::string NameOf(const DumpRequest& request) {
  return {request.name.begin(), std::ranges::find(request.name, '\0')};
}

std::vector<int64_t> ShownIndices(int64_t count, int64_t most) {
  std::vector<int64_t> indices;
  for (int64_t index = 0; index < count; ++index) {
    if (count > most && index == kShownAtEachEnd) {
      indices.push_back(kGap);
      index = count - kShownAtEachEnd;
    }
    indices.push_back(index);
  }
  return indices;
}

std::string NumberText(const TensorDump& dump, double value) {
  return fmt::format("{:.{}g}", value, dump.type.starts_with("float") ? 5 : 10);
}

std::string ElementText(const TensorDump& dump, int64_t index) {
  if (dump.states[index] == State::kWritten) return NumberText(dump, dump.values[index]);
  return dump.states[index] == State::kUnwritten ? "_" : "?";
}

// Such as "[0, 3, 1]": all indices but the last.
std::string RowLabel(const TensorDump& dump, int64_t row) {
  std::vector<int64_t> indices(dump.shape.size() - 1);
  for (size_t axis = indices.size(); axis-- > 0; row /= dump.shape[axis]) {
    indices[axis] = row % dump.shape[axis];
  }
  return fmt::format("[{}]", fmt::join(indices, ", "));
}

std::string DumpHeading(const TensorDump& dump) {
  std::string text = fmt::format("{}: {}, {} {{{}}}", dump.place, dump.name, dump.type,
                                 fmt::join(dump.shape, ", "));
  double low = INFINITY;
  double high = -INFINITY;
  int64_t nans = 0;
  for (size_t index = 0; index < dump.values.size(); ++index) {
    const double value = dump.values[index];
    nans += std::isnan(value) && dump.states[index] == State::kWritten ? 1 : 0;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (low <= high) text += fmt::format(", {} to {}", NumberText(dump, low), NumberText(dump, high));
  for (const auto& [count, meaning] :
       {std::pair<int64_t, const char*>(nans, "NaN"),
        {std::ranges::count(dump.states, State::kUnwritten), "unwritten (_)"},
        {std::ranges::count(dump.states, State::kTainted), "made from unwritten memory (?)"}}) {
    if (count > 0) text += fmt::format(", {} {}", count, meaning);
  }
  return text;
}

}  // namespace

std::vector<CallLayout> DumpRequest::AddCallTo(std::vector<CallLayout> calls) {
  calls.push_back(
      {"okk_dump_tensor", {{ParameterLayout::Kind::kPointer, sizeof(DumpRequest) / 4}}});
  return calls;
}

DumpRequest DumpRequest::Of(const Call& call) {
  DumpRequest request;
  std::memcpy(static_cast<void*>(&request), call.words.data() + 1, sizeof request);
  return request;
}

bool DumpList::Admits() {
  if (entries_.size() == kMaxDumps) ++left_out_;
  return left_out_ == 0;
}

TensorDump* DumpList::Add(const DumpRequest& request, std::string place, size_t log_bytes,
                          std::string_view type, std::vector<int64_t> shape) {
  double elements = 1;
  for (const int64_t side : shape) elements *= static_cast<double>(side);
  if (elements > static_cast<double>(kMaxElements - elements_)) {
    Refuse(request, std::move(place), log_bytes,
           fmt::format("the dumps of a launch hold at most {} elements together", kMaxElements));
    return nullptr;
  }
  elements_ += static_cast<int64_t>(elements);
  entries_.push_back({{NameOf(request), std::move(place), type, std::move(shape)},
                      log_bytes,
                      "the run ended before the chip came to it"});
  return &entries_.back().dump;
}

void DumpList::Refuse(const DumpRequest& request, std::string place, size_t log_bytes,
                      std::string cause) {
  entries_.push_back({{NameOf(request), std::move(place)}, log_bytes, std::move(cause)});
}

std::string DumpList::Weave(std::string_view log) const {
  std::string text;
  size_t copied = 0;
  for (const auto& [dump, log_bytes, refusal] : entries_) {
    const size_t end = std::clamp(log_bytes, copied, log.size());
    text += log.substr(copied, end - copied);
    copied = end;
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    text += dump.values.empty()
                ? fmt::format("{}: {} is not shown: {}\n", dump.place, dump.name, refusal)
                : DumpText(dump);
  }
  if (left_out_ > 0) {
    text += fmt::format("[{} more dumps are left out: a launch shows {}]\n", left_out_, kMaxDumps);
  }
  return text.append(log.substr(copied));
}

std::vector<TensorDump> DumpList::TakeFilled() {
  std::vector<TensorDump> dumps;
  for (Entry& entry : entries_) {
    if (!entry.dump.values.empty()) dumps.push_back(std::move(entry.dump));
  }
  return dumps;
}

std::string DumpText(const TensorDump& dump) {
  const int64_t width = dump.shape.back();
  const int64_t height = std::ssize(dump.values) / width;
  const std::vector<int64_t> rows = ShownIndices(height, kMostWholeRows);
  const std::vector<int64_t> columns = ShownIndices(width, kMostWholeColumns);
  size_t cell_width = 0;
  for (const int64_t row : rows) {
    for (const int64_t column : columns) {
      if (row == kGap || column == kGap) continue;
      cell_width = std::max(cell_width, ElementText(dump, row * width + column).size());
    }
  }
  const size_t label_width = RowLabel(dump, height - 1).size();
  std::string text = DumpHeading(dump);
  for (const int64_t row : rows) {
    text += row == kGap ? "\n  ..." : fmt::format("\n  {:{}}", RowLabel(dump, row), label_width);
    for (const int64_t column : columns) {
      if (row == kGap) break;
      text += column == kGap
                  ? " ..."
                  : fmt::format(" {:>{}}", ElementText(dump, row * width + column), cell_width);
    }
  }
  return text + "\n";
}

}  // namespace okk
