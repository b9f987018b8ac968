#include "device_model/control_cpu/source/flatten.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/source/tokens.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;
using File = Files::value_type;

bool IsPragmaOnce(const TokenLine& line) {
  return line.size() == 3 && IsDirective(line) && line[1].text == "pragma" &&
         line[2].text == "once";
}

class Flattener {
 public:
  Flattener(const Source& source, const Files& headers) : source_(source), headers_(headers) {}

  std::string Run(const std::vector<std::string>& defines) {
    for (const std::string& define : defines) {
      const size_t equals = define.find('=');
      const std::string name = define.substr(0, equals);
      const std::string value = equals == define.npos ? "1" : define.substr(equals + 1);
      given_macros_[name] = value;
      text_ += fmt::format("#define {} {}\n", name, value);
    }
    Append(*source_.files.find(source_.main));
    return std::move(text_);
  }

 private:
  // A file with "#pragma once" gets a guard in its place, because a condition may skip one copy.
  void Append(const File& file) {
    const std::vector<TokenLine> lines = SplitIntoTokens(file.second);
    const bool is_once = std::ranges::any_of(lines, IsPragmaOnce);
    if (is_once) {
      if (conditions_ == 0) settled_.insert(&file);
      const size_t number = guards_.emplace(&file, guards_.size()).first->second;
      text_ += fmt::format("#ifndef OKK_INLINED_{0}\n#define OKK_INLINED_{0}\n", number);
    }
    open_.insert(&file);
    AppendLines(file, lines);
    open_.erase(&file);
    if (is_once) text_ += "#endif\n";
    if (std::ssize(text_) > kMaxSourceBytes) {
      throw KernelError(Verdict::kLimitExceeded,
                        fmt::format("with its includes in place, the source takes more than {} MiB",
                                    kMaxSourceBytes / kMiB));
    }
  }

  void AppendLines(const File& file, const std::vector<TokenLine>& lines) {
    size_t copied = 0;
    for (const TokenLine& line : lines) {
      if (line.size() < 2 || !IsDirective(line)) continue;
      Follow(line);
      const File* included = line.size() > 2 && IsInclude(line) ? Find(file, line) : nullptr;
      if (!included && !IsPragmaOnce(line)) continue;
      text_.append(file.second, copied, line.front().begin - copied);
      copied = line.back().end;
      // A file that includes itself, however indirectly, relies on its guard.
      if (!included || open_.contains(included) || settled_.contains(included)) continue;
      text_ += fmt::format("// ---- Start of {} ----\n", included->first);
      Append(*included);
      text_ += fmt::format("// ---- End of {} ----\n", included->first);
    }
    text_.append(file.second, copied);
    if (!text_.ends_with('\n')) text_ += '\n';
  }

  void Follow(const TokenLine& directive) {
    const std::string& verb = directive[1].text;
    if (verb.starts_with("if")) ++conditions_;
    if (verb == "endif") --conditions_;
    if (verb == "define" && directive.size() > 3) {
      own_macros_[directive[2].text].insert(directive.size() == 4 ? directive[3].text : "");
    }
  }

  // With its quotes or angle brackets.
  std::string IncludedName(const File& file, const Token& operand) {
    std::string name = operand.text;
    if (given_macros_.contains(name)) {
      name = given_macros_[name];
    } else if (own_macros_[name].size() == 1) {
      name = *own_macros_[name].begin();
    }
    if (name.starts_with('"') || name.starts_with('<')) return name;
    throw KernelError(Verdict::kCompileError,
                      fmt::format("{}:{}: error: it is unclear which file {} names; spell it out",
                                  file.first, LineNumber(file.second, operand), operand.text));
  }

  // As the compiler searches: beside the including file, beside the main one, among the headers.
  const File* Find(const File& file, const TokenLine& include) {
    const std::string quoted = IncludedName(file, include[2]);
    const fs::path name = quoted.substr(1, quoted.size() - 2);
    for (const fs::path& path : {fs::path(file.first).parent_path() / name, name}) {
      const auto own = source_.files.find(path.lexically_normal());
      if (quoted.starts_with('"') && own != source_.files.end()) return &*own;
    }
    const auto header = headers_.find(name);
    return header == headers_.end() ? nullptr : &*header;
  }

  const Source& source_;
  const Files& headers_;
  std::string text_;
  int conditions_ = 0;  // The #if directives that are open.
  std::set<const File*> open_;
  std::set<const File*> settled_;  // Read once under no condition, and so never again.
  std::map<const File*, size_t> guards_;
  std::map<std::string, std::string> given_macros_;
  std::map<std::string, std::set<std::string>> own_macros_;  // Every value so far.
};

}  // namespace

std::string Flatten(const Source& source, const std::vector<std::string>& defines,
                    const std::map<std::string, std::string>& headers) {
  return Flattener(source, headers).Run(defines);
}

}  // namespace okk
