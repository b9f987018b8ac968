// A sub-command as a table. Parsing, --help, the manual page and shell completion are all derived
// from it, so they cannot disagree. To add one, write NAME_command.cc and list it in commands.h.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

enum class ExitStatus { kSuccess = 0, kCaseFailed = 1, kBadUsage = 2, kInternalError = 3 };

struct Option {
  std::string name;   // Without the dashes.
  std::string value;  // Its placeholder, such as "FILE", "DIR" or "strict|2022". Empty for a flag.
  std::string help;
  bool repeatable = false;
};

// What the user typed after the command's name. Relative paths need no care: main() has moved to
// the user's directory.
class Arguments {
 public:
  using OptionValues = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(OptionValues options, std::vector<std::string> operands)
      : options_(std::move(options)), operands_(std::move(operands)) {}

  const std::vector<std::string>& operands() const { return operands_; }

  bool Has(std::string_view option) const { return options_.contains(option); }
  std::optional<std::string> Value(std::string_view option) const;
  std::vector<std::string> Values(std::string_view option) const;

  // Throws UsageError unless the value is a whole number from `least` to `most`.
  std::optional<int64_t> Integer(std::string_view option, int64_t least, int64_t most) const;

  // Throws UsageError if more than one of the options was given.
  void AllowOneOf(const std::vector<std::string_view>& options) const;

 private:
  OptionValues options_;
  std::vector<std::string> operands_;
};

struct Command {
  std::string name;
  // Such as "FILE...", "PROBLEM FILE" or "[NAME]". The number of operands is checked against it.
  std::string operands;
  std::string summary;      // One line, in lower case, for the list of commands.
  std::string description;  // Sentences, for --help and the manual. They are wrapped when shown.
  std::vector<Option> options;
  // Throws UsageError for exit status 2. Any other exception gives 3.
  std::function<ExitStatus(const Arguments&)> run;
};

// Every command also takes --help, and then its operands are not checked. Throws UsageError.
Arguments ParseArguments(const Command& command, const std::vector<std::string>& words);

// The items of a list such as "1,2,3". Empty items stay, so that the caller can refuse them.
std::vector<std::string> SplitAtCommas(const std::string& list);

}  // namespace okk
