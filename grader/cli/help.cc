#include "grader/cli/help.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr std::string_view kPurpose = "grade bare-metal TPU kernels on a simulated chip";
constexpr std::string_view kWithoutCommand =
    "With no command, grades the shipped matmul solutions and compares them case by case. The "
    "options of grade apply, and --problem picks another problem's solutions.";
constexpr std::string_view kExitStatuses =
    "0 if all passed, 1 if a case failed, 2 for bad usage, 3 for the grader's own fault.";

std::string Synopsis(const Command& command) {
  return command.name + (command.operands.empty() ? "" : " " + command.operands) +
         (command.options.empty() ? "" : " [OPTION]...");
}

std::string Spelling(const Option& option) {
  return "--" + option.name + (option.value.empty() ? "" : " " + option.value);
}

std::string Explanation(const Option& option) {
  return option.help + (option.repeatable ? " (may be repeated)" : "");
}

std::string HelpEntry(std::string_view term, std::string_view text, int term_width) {
  return Wrap(text, fmt::format("  {:{}}  ", term, term_width), std::string(term_width + 4, ' '));
}

std::string RoffLine(std::string_view text) {
  std::string line = "\\&";  // Keeps a leading dot or quote from being read as a request.
  for (const char letter : text) {
    if (letter == '\\') {
      line += "\\e";
    } else if (letter == '\n') {
      line += "\n\\&";
    } else {
      line += letter == '-' ? "\\-" : std::string(1, letter);
    }
  }
  return line + "\n";
}

// One branch for each option whose value is not a path. Bash completes paths by default.
std::string ValueCompletions(const Command& command) {
  std::string branches;
  for (const Option& option : command.options) {
    if (option.value.empty() || option.value == "FILE" || option.value == "DIR") continue;
    std::string choices = option.value.find('|') == std::string::npos ? "" : option.value;
    std::ranges::replace(choices, '|', ' ');
    branches += fmt::format("    {}:--{}) compopt +o default; words='{}' ;;\n", command.name,
                            option.name, choices);
  }
  return branches;
}

}  // namespace

std::string ProgramHelp(std::string_view program, const std::vector<Command>& commands) {
  std::string text = fmt::format("{0}: {1}\n\nUsage: {0} [COMMAND] [OPTION]...\n\n{2}\nCommands:\n",
                                 program, kPurpose, Wrap(kWithoutCommand));
  size_t width = 0;
  for (const Command& command : commands) width = std::max(width, command.name.size());
  for (const Command& command : commands) text += HelpEntry(command.name, command.summary, width);
  return text +
         fmt::format(
             "\n'{0} COMMAND --help' lists a command's options.\n"
             "'{0} --version' prints the version.\n"
             "'{0} --data-dir' prints the folder of the SDK and the shipped solutions.\n\n{1}",
             program, Wrap(kExitStatuses, "Exit status: "));
}

std::string CommandHelp(std::string_view program, const Command& command) {
  std::string text =
      fmt::format("Usage: {} {}\n\n{}", program, Synopsis(command), Wrap(command.description));
  if (!command.options.empty()) text += "\nOptions:\n";
  size_t width = 0;
  for (const Option& option : command.options) width = std::max(width, Spelling(option).size());
  for (const Option& option : command.options) {
    text += HelpEntry(Spelling(option), Explanation(option), width);
  }
  return text;
}

std::string ManualPage(std::string_view program, const std::vector<Command>& commands) {
  std::string page = fmt::format(".TH \"{0}\" 1 \"\" \"{0} {1}\"\n.SH NAME\n{0} \\- {2}\n", program,
                                 kVersion, kPurpose);
  page += ".SH SYNOPSIS\n.B " + RoffLine(program) + "[COMMAND] [OPTION]...\n";
  page += ".SH DESCRIPTION\n" + RoffLine(kWithoutCommand);
  page += RoffLine(
      "--help describes any command, --version prints the version, and --data-dir the folder of "
      "the SDK and the shipped solutions.");
  page += ".SH COMMANDS\n";
  for (const Command& command : commands) {
    page += ".SS " + RoffLine(Synopsis(command)) + RoffLine(command.description);
    for (const Option& option : command.options) {
      page += ".TP\n.B " + RoffLine(Spelling(option)) + RoffLine(Explanation(option));
    }
  }
  page += ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off, if it is set and not empty.\n";
  return page + ".SH EXIT STATUS\n" + RoffLine(kExitStatuses);
}

std::string BashCompletion(std::string_view program, const std::vector<Command>& commands) {
  std::string names;
  std::string branches;
  for (const Command& command : commands) {
    names += command.name + " ";
    std::string options = "--help";
    for (const Option& option : command.options) options += " --" + option.name;
    branches += ValueCompletions(command);
    branches += fmt::format("    {}:*) [[ $2 == -* ]] && words='{}' ;;\n", command.name, options);
  }
  return fmt::format(R"bash(_okk_grader() {{
  local words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version --data-dir'
  else case "${{COMP_WORDS[1]}}:$3" in
{}  esac fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _okk_grader {}
)bash",
                     names, branches, program);
}

std::string_view ProgramName() { return program_invocation_short_name; }

std::string_view Invocation() {
  return std::getenv("BUILD_WORKING_DIRECTORY") ? "bazel run //grader --" : ProgramName();
}

std::string ShellWord(std::string_view word) {
  if (word.find_first_of(" \t\n!\"#$&'()*;<>?[\\]`{|}~") == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted;
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return fmt::format("'{}'", quoted);
}

}  // namespace okk
