#include "grader/leaderboard/site/board/source_diff.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <span>

// dtl 1.20 assigns in this const method, which GCC and Clang refuse even if it is never called. The
// macro moves the `const` to a return type.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-qualifiers"
// NOLINTNEXTLINE(readability-identifier-naming)
#define enableTrivial() \
  enableTrivial();      \
  auto EnableTrivial() -> void
#include <dtl/dtl.hpp>
#undef enableTrivial
#pragma GCC diagnostic pop

namespace okk {
namespace {

constexpr ptrdiff_t kContextLines = 3;

using Lines = std::vector<std::string_view>;

bool IsChange(const DiffLine& line) { return line.before == 0 || line.after == 0; }

std::vector<std::vector<DiffLine>> HunksOf(const std::vector<DiffLine>& lines) {
  std::vector<std::vector<DiffLine>> hunks;
  ptrdiff_t shown_end = 0;
  for (const auto& [index, line] : std::views::enumerate(lines)) {
    if (!IsChange(line)) continue;
    const ptrdiff_t start = std::max(index - kContextLines, shown_end);
    if (hunks.empty() || start > shown_end) hunks.emplace_back();
    shown_end = std::min(index + kContextLines + 1, std::ssize(lines));
    hunks.back().insert(hunks.back().end(), lines.begin() + start, lines.begin() + shown_end);
  }
  return hunks;
}

// Whether the search would keep more points of its paths than dtl does at once. It then goes on
// with what is left, as if the shorter side had stayed the shorter.
bool IsRewrite(const Lines& left, const Lines& right) {
  dtl::Diff<std::string_view> search(left, right);
  search.editDistanceOnlyEnabled();
  search.compose();
  const auto gap = static_cast<uint64_t>(std::abs(std::ssize(left) - std::ssize(right)));
  const uint64_t rounds = (search.getEditDistance() - gap) / 2 + 1;
  return rounds * (gap + rounds) >= dtl::MAX_CORDINATES_SIZE;
}

// Takes what it compares from `allowance`.
void CompareLines(const Lines& before, const Lines& after, size_t& allowance, FileDiff& diff) {
  const ptrdiff_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  const ptrdiff_t tail =
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head)
          .first -
      before.rbegin();
  const Lines left(before.begin() + head, before.end() - tail);
  const Lines right(after.begin() + head, after.end() - tail);
  diff.is_too_large = left.size() + right.size() > allowance;
  if (diff.is_too_large || (left.empty() && right.empty())) return;
  allowance -= left.size() + right.size();

  std::vector<DiffLine> lines;
  int in_before = 0;
  int in_after = 0;
  const auto add = [&](std::string_view text, dtl::edit_t edit) {
    lines.push_back(
        {edit == dtl::SES_ADD ? 0 : ++in_before, edit == dtl::SES_DELETE ? 0 : ++in_after, text});
    diff.added += edit == dtl::SES_ADD ? 1 : 0;
    diff.removed += edit == dtl::SES_DELETE ? 1 : 0;
  };
  for (const std::string_view text : std::span(before).first(head)) add(text, dtl::SES_COMMON);
  if (IsRewrite(left, right)) {
    for (const std::string_view text : left) add(text, dtl::SES_DELETE);
    for (const std::string_view text : right) add(text, dtl::SES_ADD);
  } else {
    dtl::Diff<std::string_view> search(left, right, /*deletesFirst=*/true);
    search.compose();
    for (const auto& [text, info] : search.getSes().getSequence()) add(text, info.type);
  }
  for (const std::string_view text : std::span(before).last(tail)) add(text, dtl::SES_COMMON);
  diff.hunks = HunksOf(lines);
}

}  // namespace

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto& part : text | std::views::split('\n')) {
    std::string_view& line = lines.emplace_back(part);
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  if (text.ends_with('\n')) lines.pop_back();
  return lines;
}

std::vector<FileDiff> CompareSources(const Source& before, const Source& after) {
  std::vector<FileDiff> diffs = {{before.main, after.main}};
  std::set<std::string> names;
  for (const Source* source : {&before, &after}) {
    for (const std::string& name : source->files | std::views::keys) {
      if (name != source->main) names.insert(name);
    }
  }
  for (const std::string& name : names) {
    const auto name_in = [&](const Source& source) {
      return name != source.main && source.files.contains(name) ? name : "";
    };
    diffs.push_back({name_in(before), name_in(after)});
  }
  const auto lines_of = [](const Source& source, const std::string& name) {
    return source.files.contains(name) ? SplitLines(source.files.at(name)) : Lines();
  };
  size_t allowance = kMostComparedLines;
  for (FileDiff& diff : diffs) {
    CompareLines(lines_of(before, diff.before), lines_of(after, diff.after), allowance, diff);
  }
  std::erase_if(diffs, [](const FileDiff& diff) {
    return diff.hunks.empty() && !diff.is_too_large && diff.before.empty() == diff.after.empty();
  });
  return diffs;
}

}  // namespace okk
