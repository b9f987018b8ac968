// The files that define a problem, wherever they came from: a disk, a board or a server. Whatever
// else lies in the folder, such as solutions/, is never read into this, and so cannot leak from it.

#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace okk {

inline constexpr std::string_view kDefinitionFile = "problem.toml";
inline constexpr std::string_view kStatementFile = "statement.md";
inline constexpr std::string_view kCasesFile = "cases.csv";
inline constexpr std::string_view kStarterFile = "starter.c";
inline constexpr std::string_view kReferenceFile = "reference.py";
inline constexpr std::array kProblemFiles = {kDefinitionFile, kStatementFile, kCasesFile,
                                             kStarterFile, kReferenceFile};

struct ProblemFolder {
  std::string name;
  // Decoded texts. Only a problem with a compiled reference lacks reference.py.
  std::map<std::string, std::string, std::less<>> files;
  std::filesystem::path origin;  // Empty unless it lies on this machine.

  bool Has(std::string_view file) const { return files.contains(file); }
  const std::string& Text(std::string_view file) const;  // Throws UsageError.
  std::string PathOf(std::string_view file) const;       // For messages.

  bool operator==(const ProblemFolder&) const = default;
};

// Whether a kernel can register NAME_contest, and a folder can bear the name anywhere.
bool IsIdentifier(std::string_view name);

bool IsProblemFolder(const std::filesystem::path& path);

// The name of a problem that would lie there. These three throw UsageError.
std::string ProblemNameOf(const std::filesystem::path& path);
ProblemFolder ReadProblemFolder(const std::filesystem::path& path);
void WriteProblemFolder(const ProblemFolder& folder, const std::filesystem::path& path);

}  // namespace okk
