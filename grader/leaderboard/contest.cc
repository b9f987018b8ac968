#include "grader/leaderboard/contest.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/devices.h"
#include "grader/leaderboard/terms/settings.h"
#include "testcases/framework/instance.h"
#include "testcases/problems.h"

namespace okk {
namespace {

constexpr int64_t kMaxUploadKiB = 8 * kKiB;
constexpr int64_t kMaxCountQuota = 1'000'000;
constexpr size_t kShortestInvitation = 8;  // Nothing limits the guesses at it.

int64_t ReadQuota(const toml::table& table, std::string_view key, int64_t most, int64_t usual) {
  const toml::node* node = table.get(key);
  if (!node) return usual;
  const std::string kind = fmt::format("a whole number from 1 to {}", most);
  const int64_t value = *Expect<int64_t>(*node, key, kind);
  if (value < 1 || value > most) RefuseSetting(*node, fmt::format("{} must be {}", key, kind));
  return value;
}

Quotas ReadQuotas(const toml::node& node) {
  const toml::table& table =
      ExpectKeys(node, "[quotas]", {"per_day", "queued", "upload_kib", "teams", "tests_per_hour"});
  const Quotas usual;
  return {ReadQuota(table, "per_day", kMaxCountQuota, usual.per_day),
          ReadQuota(table, "queued", kMaxCountQuota, usual.queued),
          ReadQuota(table, "upload_kib", kMaxUploadKiB, usual.upload_bytes / kKiB) * kKiB,
          ReadQuota(table, "teams", kMaxCountQuota, usual.teams),
          ReadQuota(table, "tests_per_hour", kMaxCountQuota, usual.tests_per_hour)};
}

std::string ReadInvitation(const toml::node& node) {
  const std::string& code = *Expect<std::string>(node, "invitation", "in quotes");
  if (code.size() < kShortestInvitation || code.find_first_of(" \t\r\n") != code.npos) {
    RefuseSetting(node, fmt::format("invitation must have at least {} characters and no blanks",
                                    kShortestInvitation));
  }
  return code;
}

Case ReadCase(const Problem& problem, const toml::node& node) {
  if (const auto* number = node.as_integer()) {
    for (const Case& own : problem.Cases()) {
      if (own.name == std::to_string(**number)) return own;
    }
    RefuseSetting(node, fmt::format("{} has no case {}", problem.name(), **number));
  }
  const std::string& shape = *Expect<std::string>(node, "a case", "a number or a quoted shape");
  return ParseAt(node, [&] { return problem.ParseShape(shape); });
}

std::vector<Case> ReadCases(const Problem& problem, const toml::node& list, std::string_view key) {
  std::vector<Case> cases;
  for (const toml::node& node : Expect<toml::array>(list, key, "a list")) {
    Case next = ReadCase(problem, node);
    if (std::ranges::find(cases, next.shape, &Case::shape) != cases.end()) {
      RefuseSetting(node, fmt::format("{} lists {} twice", key, next.name));
    }
    cases.push_back(std::move(next));
  }
  return cases;
}

// How to read a contest's problems.
struct ProblemReading {
  HiddenCases hidden;
  std::function<ProblemFolder(std::string_view name, const std::string& path)> find_folder;
};

const Problem& ProblemOf(std::string_view name, const toml::table& table,
                         const ProblemReading& reading, Contest& contest) {
  const toml::node* node = table.get("path");
  if (!node) {
    std::vector<std::string> names;
    for (const Problem* problem : AllProblems()) {
      if (names.emplace_back(problem->name()) == name) return *problem;
    }
    RefuseSetting(
        table,
        fmt::format(
            "there is no problem '{}'; the problems are {}, and a folder needs path = \"DIR\"",
            name, fmt::join(names, ", ")));
  }
  const std::string& path = *Expect<std::string>(*node, "path", "in quotes");
  return *ParseAt(*node, [&] {
    return &LoadProblem(contest.folders.emplace_back(reading.find_folder(name, path)));
  });
}

// A folder's cases that the contest hides must not be public by default.
std::vector<Case> UsualCases(const Problem& problem, const toml::table& table) {
  std::vector<Case> cases = problem.Cases();
  if (const toml::array* hidden = table["hidden_cases"].as_array();
      hidden && table.contains("path")) {
    for (const toml::node& node : *hidden) {
      const auto* number = node.as_integer();
      std::erase_if(
          cases, [&](const Case& each) { return number && each.name == std::to_string(**number); });
    }
  }
  return cases;
}

void AddProblem(std::string_view name, const toml::node& node, const toml::table& file,
                const ProblemReading& reading, Contest& contest) {
  const toml::table& table =
      ExpectKeys(node, "a problem",
                 {"path", "cases", "hidden_cases", "weight", "thresholds", "start", "deadline"});
  const Problem& problem = ProblemOf(name, table, reading, contest);
  const toml::node* listed = table.get("cases");
  std::vector<Case> cases =
      listed ? ReadCases(problem, *listed, "cases") : UsualCases(problem, table);
  const toml::node* hidden = table.get("hidden_cases");
  const size_t hidden_count =
      hidden ? Expect<toml::array>(*hidden, "hidden_cases", "a list").size() : 0;
  if (cases.empty() && hidden_count == 0)
    RefuseSetting(table, fmt::format("{} has no cases", name));
  // Only a submission that counts on a public case is judged on the hidden ones.
  if (cases.empty()) cases.push_back(problem.ParseShape(problem.ExampleShape()));
  const size_t public_count = cases.size();
  if (hidden && reading.hidden == HiddenCases::kRead) {
    for (const Case& secret : ReadCases(problem, *hidden, "hidden_cases")) {
      cases.push_back({fmt::format("hidden-{}", cases.size() - public_count + 1), secret.shape});
    }
  }
  contest.problems.push_back({&problem, std::move(cases), public_count,
                              ReadProblemTerms(table, public_count + hidden_count, file)});
  contest.has_hidden_cases |= hidden_count > 0;
}

void AddProblems(const toml::table& file, const ProblemReading& reading, Contest& contest) {
  const toml::node* table = file.get("problems");
  if (!table) {
    for (const Problem* problem : CompiledProblems()) {
      const std::vector<Case> cases = problem->Cases();
      contest.problems.push_back({problem, cases, cases.size(), ReadProblemTerms({}, 0, file)});
    }
    return;
  }
  for (const auto& [name, node] :
       Expect<toml::table>(*table, "problems", "a table for each, such as [problems.matmul]")) {
    AddProblem(name, node, file, reading, contest);
  }
  if (contest.problems.empty()) RefuseSetting(*table, "[problems] lists no problem");
}

void ReadSettings(const toml::table& file, const ProblemReading& reading, Contest& contest) {
  ExpectKeys(file, "a contest",
             {"name", "rules", "time_zone", "start", "deadline", "freeze", "late", "practice",
              "scoring", "thresholds", "counting", "must_pass_all", "sign_in", "aliases",
              "invitation", "quotas", "problems"});
  if (const toml::node* name = file.get("name")) {
    contest.name = *Expect<std::string>(*name, "name", "in quotes");
  }
  if (const toml::node* rules = file.get("rules")) {
    const std::string& name =
        *Expect<std::string>(*rules, "rules", R"("strict" or "2022", in quotes)");
    contest.rules = ParseAt(*rules, [&] { return ParseRules(name); });
  }
  contest.zone = ReadZone(file);
  contest.terms = ReadContestTerms(file);
  contest.freeze = ReadTime(file, "freeze", file);
  contest.allows_practice = ReadSwitch(file, "practice");
  contest.needs_sign_in = ReadSwitch(file, "sign_in");
  contest.shows_aliases = ReadSwitch(file, "aliases");
  if (const toml::node* code = file.get("invitation")) contest.invitation = ReadInvitation(*code);
  if (const toml::node* quotas = file.get("quotas")) contest.quotas = ReadQuotas(*quotas);
  AddProblems(file, reading, contest);
}

Contest Parse(std::string_view text, std::string_view origin, const ProblemReading& reading) {
  Contest contest{.text = std::string(text)};
  try {
    ReadSettings(toml::parse(text), reading, contest);
  } catch (const toml::parse_error& error) {
    throw UsageError(
        fmt::format("{}:{}: {}", origin, error.source().begin.line, error.description()));
  } catch (const SettingError& error) {
    throw UsageError(fmt::format("{}:{}: {}", origin, error.line, error.cause));
  }
  return contest;
}

// So that the organiser meets a broken reference, or a missing Python, before any team does.
void TryReference(const Problem& problem) {
  Instance(problem, problem.ParseShape(problem.ExampleShape()).shape,
           MakeDevice(problem.devices().front())->Open())
      .Fill(FreshSeed(), Rules::kStrict);
}

}  // namespace

const ContestProblem* Contest::Find(std::string_view problem) const {
  for (const ContestProblem& entry : problems) {
    if (entry.problem->name() == problem) return &entry;
  }
  return nullptr;
}

const Terms& Contest::TermsOf(std::string_view problem) const {
  const ContestProblem* entry = Find(problem);
  return entry ? entry->terms : terms;
}

std::optional<UnixSeconds> Contest::End() const {
  std::optional<UnixSeconds> last;
  for (const ContestProblem& entry : problems) {
    if (!entry.terms.deadline) return std::nullopt;
    last = std::max(last, std::optional(*entry.terms.deadline + entry.terms.late_seconds));
  }
  return last;
}

Contest ParseContest(std::string_view text, std::string_view origin, HiddenCases hidden,
                     std::span<const ProblemFolder> folders) {
  const auto find = [&](std::string_view name, const std::string& /*path*/) {
    const auto folder = std::ranges::find(folders, name, &ProblemFolder::name);
    if (folder == folders.end()) throw UsageError(fmt::format("the folder of {} is missing", name));
    return *folder;
  };
  return Parse(text, origin, {hidden, find});
}

Contest ReadContest(const std::string& path) {
  const auto read = [&](std::string_view name, const std::string& relative) {
    ProblemFolder folder = ReadProblemFolder(std::filesystem::path(path).parent_path() / relative);
    if (folder.name != name) {
      throw UsageError(fmt::format(
          "a problem has its folder's name, so its table must be [problems.{}]", folder.name));
    }
    TryReference(LoadProblem(folder));
    // Teams see the messages, and must learn neither where it lies nor of its solutions.
    folder.origin.clear();
    return folder;
  };
  return Parse(ReadFile(path, kMiB), path, {HiddenCases::kRead, read});
}

Contest WithoutHiddenCases(Contest contest) {
  for (ContestProblem& entry : contest.problems) entry.cases.resize(entry.public_count);
  return contest;
}

}  // namespace okk
