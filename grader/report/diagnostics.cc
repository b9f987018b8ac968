#include "grader/report/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <sstream>

#include "grader/report/message_text.h"

namespace okk {
namespace {

constexpr int kShownLogLines = 100;
constexpr int kShownLogColumns = 300;

// Texts under headings. One that repeats for several cases of a solution is shown once.
class Notes {
 public:
  void Add(const CaseResult& result, std::string_view kind, Style style, std::string text) {
    const auto same = std::ranges::find_if(notes_, [&](const Note& note) {
      return note.first->solution == result.solution && note.first->problem == result.problem &&
             note.kind == kind && note.text == text;
    });
    if (same == notes_.end()) {
      notes_.push_back({&result, kind, style, std::move(text)});
    } else {
      same->other_cases += fmt::format(", {}", result.case_name);
    }
  }

  std::vector<StyledText> Listing() const {
    std::vector<StyledText> listing;
    for (const Note& note : notes_) {
      std::string subject = note.first->solution;
      if (!note.first->problem.empty()) {
        subject += fmt::format(", {} case{} {}{}", note.first->problem,
                               note.other_cases.empty() ? "" : "s", note.first->case_name,
                               note.other_cases);
      }
      listing.insert(listing.end(), {{Escape(subject), Style::kBold},
                                     {": "},
                                     {std::string(note.kind), note.style},
                                     {fmt::format("\n{}\n", note.text)}});
    }
    return listing;
  }

 private:
  struct Note {
    const CaseResult* first;
    std::string_view kind;
    Style style;
    std::string text;
    std::string other_cases;
  };

  std::vector<Note> notes_;
};

// The bar keeps a kernel from passing its log off as the grader's own words.
std::string LogText(std::string_view log) {
  std::istringstream lines(EscapeLines(log));
  std::string text;
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    if (count < kShownLogLines) text += fmt::format("  | {}\n", Shorten(line, kShownLogColumns));
  }
  if (count > kShownLogLines) {
    text += fmt::format("  and {} more lines, which --json includes\n", count - kShownLogLines);
  }
  return text;
}

void AddFailures(const std::vector<CaseResult>& results, int width, Notes& notes) {
  for (const CaseResult& result : results) {
    if (result.verdict == Verdict::kPass) continue;
    // A compiler's messages point at columns, so they are not wrapped.
    const int room = result.verdict == Verdict::kCompileError ? INT_MAX : width;
    notes.Add(result, VerdictName(result.verdict), Style::kBad, MessageText(result.message, room));
  }
}

void AddWarningsAndLogs(const std::vector<CaseResult>& results, int width, Notes& notes) {
  for (const CaseResult& result : results) {
    for (const std::string& warning : result.warnings) {
      notes.Add(result, "warning", Style::kWarning, MessageText(warning, width));
    }
    if (!result.log.empty()) notes.Add(result, "log", Style::kPlain, LogText(result.log));
  }
}

}  // namespace

std::string FailuresText(const std::vector<CaseResult>& results) {
  Notes notes;
  AddFailures(results, WidthOf(stdout), notes);
  return Paint(notes.Listing(), ColourFor(stdout));
}

std::string WarningsAndLogsText(const std::vector<CaseResult>& results) {
  Notes notes;
  AddWarningsAndLogs(results, WidthOf(stderr), notes);
  return Paint(notes.Listing(), ColourFor(stderr));
}

std::vector<StyledText> DiagnosticsListing(const std::vector<CaseResult>& results) {
  Notes notes;
  AddFailures(results, kTerminalWidth, notes);
  AddWarningsAndLogs(results, kTerminalWidth, notes);
  return notes.Listing();
}

}  // namespace okk
