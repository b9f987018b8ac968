#include "grader/leaderboard/site/work/line_marks.h"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "grader/report/terminal.h"

namespace okk {
namespace {

// A line about a place starts with it: "k.c:3: ...", "k.c:3:7: ..." or "k.h:2 from k.c:3: ...".
void AddMarks(std::string_view message, bool is_error, const std::vector<std::string>& files,
              std::vector<LineMark>& marks) {
  for (const auto part : std::views::split(message, '\n')) {
    const std::string_view line(part);
    for (const std::string& file : files) {
      // The place may follow the name of an input set.
      size_t start = line.starts_with(file + ":") ? 0 : line.find("): " + file + ":");
      if (start == line.npos || line.starts_with(' ')) continue;
      start += (start == 0 ? 0 : 3) + file.size() + 1;
      LineMark mark{.file = file};
      const size_t cause = line.find(": ", start);
      if (std::from_chars(line.data() + start, line.data() + line.size(), mark.line).ec !=
              std::errc() ||
          cause == line.npos)
        continue;
      mark.text = Escape(line.substr(cause + 2));
      mark.is_error =
          is_error && !mark.text.starts_with("warning: ") && !mark.text.starts_with("note: ");
      if (!std::ranges::contains(marks, mark)) marks.push_back(std::move(mark));
    }
  }
}

}  // namespace

std::vector<LineMark> LineMarksOf(const CaseResult& result, const std::vector<std::string>& files) {
  std::vector<LineMark> marks;
  AddMarks(result.message, true, files, marks);
  for (const std::string& warning : result.warnings) AddMarks(warning, false, files, marks);
  return marks;
}

}  // namespace okk
