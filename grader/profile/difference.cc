#include "grader/profile/difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <tuple>
#include <utility>

namespace okk {
namespace {

// One kernel's lines that have no partner yet, in the order of its files.
class Unpaired {
 public:
  explicit Unpaired(const ProfiledKernel& kernel) : profile_(kernel.profile) {
    for (const auto& [name, text] : kernel.source.files) {
      std::istringstream stream(text);
      for (std::string line; std::getline(stream, line);) {
        line.erase(std::min(line.find("//"), line.size()));
        std::erase_if(line, [](unsigned char letter) { return std::isspace(letter) != 0; });
        texts_[name].push_back(std::move(line));
      }
    }
    for (const LineUsage& line : profile_.lines) {
      lines.push_back(&line);
      calls_at_[line.Path()].insert(line.call);
    }
    std::ranges::sort(lines, {}, [](const LineUsage* line) {
      std::vector<int> outermost_first;
      for (size_t depth = line->callers.size(); depth-- > 0;) {
        outermost_first.push_back(line->callers[depth].line);
      }
      return std::pair(outermost_first, line);
    });
  }

  // The call, its engine, and the text of the innermost `depth` lines that led to it.
  std::string Key(const LineUsage& line, size_t depth) {
    std::string key = fmt::format("{}\n{}", line.call, profile_.engines[line.engine].Label());
    // The control CPU's work is the same only where it leads to the same calls.
    if (depth == 0) return fmt::format("{}\n{}", key, fmt::join(calls_at_[line.Path()], " "));
    for (size_t index = 0; index < std::min(depth, line.callers.size()); ++index) {
      const std::vector<std::string>& texts = texts_[line.callers[index].file];
      const size_t number = line.callers[index].line - 1;  // #line can make it anything.
      key.append("\n").append(number < texts.size() ? texts[number] : "");
    }
    return key;
  }

  std::vector<const LineUsage*> lines;

 private:
  const Profile& profile_;
  std::map<std::string, std::vector<std::string>> texts_;  // Without blanks and comments.
  std::map<std::string, std::set<std::string_view>> calls_at_;
};

}  // namespace

std::vector<LinePair> PairLines(const KernelPair& kernels) {
  Unpaired first(kernels[0]);
  Unpaired second(kernels[1]);
  std::vector<LinePair> pairs;
  for (const size_t depth : {SIZE_MAX, size_t{1}, size_t{0}}) {
    std::multimap<std::string, const LineUsage**> waiting;
    for (const LineUsage*& line : second.lines) waiting.emplace(second.Key(*line, depth), &line);
    for (const LineUsage*& line : first.lines) {
      const std::string key = first.Key(*line, depth);
      const auto partner = waiting.lower_bound(key);
      if (partner == waiting.end() || partner->first != key) continue;
      pairs.push_back({{std::exchange(line, nullptr), std::exchange(*partner->second, nullptr)}});
      waiting.erase(partner);
    }
    std::erase(first.lines, nullptr);
    std::erase(second.lines, nullptr);
  }
  for (const LineUsage* line : first.lines) pairs.push_back({{line, nullptr}});
  for (const LineUsage* line : second.lines) pairs.push_back({{nullptr, line}});
  std::ranges::sort(pairs, {}, [](const LinePair& pair) {
    return std::tuple(-std::abs(pair.change()), -pair.cycles(0),
                      pair.lines[0] ? pair.lines[0]->Path() : "",
                      pair.lines[1] ? pair.lines[1]->Path() : "");
  });
  return pairs;
}

}  // namespace okk
