#include "grader/leaderboard/contest.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <ctime>

#include "base/files.h"
#include "base/usage_error.h"
#include "testcases/problems.h"

namespace okk {
namespace {

constexpr int64_t kMaxUploadKiB = 8 * kKiB;
constexpr int64_t kMaxCountQuota = 1'000'000;

// Carries a message from the node that it is about to ParseContest, which knows the file.
struct SettingError {
  toml::source_index line;
  std::string cause;
};

[[noreturn]] void RefuseSetting(const toml::node& node, std::string cause) {
  throw SettingError{node.source().begin.line, std::move(cause)};
}

template <class T>
const auto& Expect(const toml::node& node, std::string_view key, std::string_view kind) {
  if (!node.is<T>()) RefuseSetting(node, fmt::format("{} must be {}", key, kind));
  return *node.as<T>();
}

// Adds the node's line to the error of a parser from elsewhere.
template <class Parse>
decltype(auto) ParseAt(const toml::node& node, const Parse& parse) {
  try {
    return parse();
  } catch (const UsageError& error) {
    RefuseSetting(node, error.what());
  }
}

int64_t ReadDeadline(const toml::node& node) {
  constexpr std::string_view kKind =
      "a date and time with its zone and without quotes, such as 2030-03-15T18:00:00+08:00";
  const toml::date_time moment = *Expect<toml::date_time>(node, "deadline", kKind);
  if (!moment.offset) RefuseSetting(node, fmt::format("deadline must be {}", kKind));
  std::tm fields = {.tm_sec = moment.time.second,
                    .tm_min = moment.time.minute - moment.offset->minutes,
                    .tm_hour = moment.time.hour,
                    .tm_mday = moment.date.day,
                    .tm_mon = moment.date.month - 1,
                    .tm_year = moment.date.year - 1900};
  return timegm(&fields);
}

int64_t ReadQuota(const toml::node& node, std::string_view key, int64_t most) {
  const std::string kind = fmt::format("a whole number from 1 to {}", most);
  const int64_t value = *Expect<int64_t>(node, key, kind);
  if (value < 1 || value > most) RefuseSetting(node, fmt::format("{} must be {}", key, kind));
  return value;
}

Quotas ReadQuotas(const toml::node& table) {
  Quotas quotas;
  for (const auto& [key, node] : Expect<toml::table>(table, "quotas", "a table")) {
    if (key == "per_day") {
      quotas.per_day = ReadQuota(node, key, kMaxCountQuota);
    } else if (key == "queued") {
      quotas.queued = ReadQuota(node, key, kMaxCountQuota);
    } else if (key == "upload_kib") {
      quotas.upload_bytes = ReadQuota(node, key, kMaxUploadKiB) * kKiB;
    } else {
      RefuseSetting(
          node, fmt::format("[quotas] takes per_day, queued and upload_kib, not {}", key.str()));
    }
  }
  return quotas;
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

void AddProblem(std::string_view name, const toml::node& table, HiddenCases hidden_cases,
                Contest& contest) {
  const Problem& problem = *ParseAt(table, [&] { return &FindProblem(name); });
  std::vector<Case> cases = problem.Cases();
  std::vector<Case> hidden;
  bool has_hidden = false;
  for (const auto& [key, node] : Expect<toml::table>(table, name, "a table")) {
    if (key == "cases") {
      cases = ReadCases(problem, node, key);
    } else if (key == "hidden_cases") {
      has_hidden = !Expect<toml::array>(node, key, "a list").empty();
      if (hidden_cases == HiddenCases::kRead) hidden = ReadCases(problem, node, key);
    } else {
      RefuseSetting(node, fmt::format("a problem takes cases and hidden_cases, not {}", key.str()));
    }
  }
  if (cases.empty() && !has_hidden) RefuseSetting(table, fmt::format("{} has no cases", name));
  // Only a submission that counts on a public case is judged on the hidden ones.
  if (cases.empty()) cases.push_back(problem.ParseShape(problem.ExampleShape()));
  const size_t public_count = cases.size();
  for (const Case& secret : hidden) {
    cases.push_back({fmt::format("hidden-{}", cases.size() - public_count + 1), secret.shape});
  }
  if (std::ranges::count(contest.problems, &problem, &ContestProblem::problem) > 0) {
    RefuseSetting(table, fmt::format("{} is listed twice", name));
  }
  contest.problems.push_back({&problem, std::move(cases), public_count});
  contest.has_hidden_cases |= has_hidden;
}

void AddProblems(const toml::node& table, HiddenCases hidden, Contest& contest) {
  for (const auto& [name, node] :
       Expect<toml::table>(table, "problems", "a table for each, such as [problems.matmul]")) {
    AddProblem(name, node, hidden, contest);
  }
  if (contest.problems.empty()) RefuseSetting(table, "[problems] lists no problem");
}

void ReadSetting(std::string_view key, const toml::node& node, HiddenCases hidden,
                 Contest& contest) {
  if (key == "name") {
    contest.name = *Expect<std::string>(node, key, "in quotes");
  } else if (key == "rules") {
    const std::string& name = *Expect<std::string>(node, key, R"("strict" or "2022", in quotes)");
    contest.rules = ParseAt(node, [&] { return ParseRules(name); });
  } else if (key == "deadline") {
    contest.deadline = ReadDeadline(node);
  } else if (key == "quotas") {
    contest.quotas = ReadQuotas(node);
  } else if (key == "problems") {
    AddProblems(node, hidden, contest);
  } else {
    RefuseSetting(
        node,
        fmt::format("a contest takes name, rules, deadline, quotas and problems, not {}", key));
  }
}

}  // namespace

Contest ParseContest(std::string_view text, std::string_view origin, HiddenCases hidden) {
  Contest contest{.text = std::string(text)};
  try {
    const toml::table settings = toml::parse(text);
    for (const auto& [key, node] : settings) ReadSetting(key, node, hidden, contest);
  } catch (const toml::parse_error& error) {
    throw UsageError(
        fmt::format("{}:{}: {}", origin, error.source().begin.line, error.description()));
  } catch (const SettingError& error) {
    throw UsageError(fmt::format("{}:{}: {}", origin, error.line, error.cause));
  }
  if (contest.problems.empty()) {
    for (const Problem* problem : AllProblems()) {
      const std::vector<Case> cases = problem->Cases();
      contest.problems.push_back({problem, cases, cases.size()});
    }
  }
  return contest;
}

Contest ReadContest(const std::string& path) { return ParseContest(ReadFile(path, kMiB), path); }

Contest WithoutHiddenCases(Contest contest) {
  for (ContestProblem& entry : contest.problems) entry.cases.resize(entry.public_count);
  return contest;
}

}  // namespace okk
