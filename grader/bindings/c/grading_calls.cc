// The calls that work on problems. Their options are the command line's own, so both mean the same.

#include "grader/bindings/c/c_api.h"
#include "grader/bindings/c/reply.h"
#include "grader/cli/grading_options.h"
#include "grader/profile/record.h"

namespace okk::bindings {
namespace {

std::vector<Solution> SolutionsOf(const Json& request) {
  std::vector<Solution> solutions;
  for (const Json& solution : request.at("solutions")) {
    solutions.push_back({solution.at("name"), solution.contains("path")
                                                  ? ReadSource(solution["path"].get<std::string>())
                                                  : SourceOf(solution.at("source"))});
  }
  return solutions;
}

Arguments OptionsOf(const Json& request, std::vector<Option> known) {
  return ParseArguments({.name = "okk", .options = std::move(known)}, request.at("options"));
}

Json GradeReply(const Json& request) {
  const GradeOptions options =
      ReadGradeOptions(OptionsOf(request, ManyCasesOptions({JobsOption()})));
  return ResultsJson(options.seed, options.rules, Grade(SolutionsOf(request), options));
}

Json ProfileReply(const Json& request) {
  const GradeOptions options = ReadOneCaseOptions(OptionsOf(request, OneCaseOptions({})));
  const Solution solution = SolutionsOf(request).at(0);
  Json reply = ResultsJson(options.seed, options.rules, {});
  reply.update(ProfiledOutcome(RecordCase(solution, options), solution.source,
                               {options.seed, options.rules, options.defines}));
  return reply;
}

}  // namespace
}  // namespace okk::bindings

// NOLINTBEGIN(readability-identifier-naming)

char* okk_grade(const char* request) {
  return okk::bindings::Reply(request, okk::bindings::GradeReply);
}

char* okk_profile(const char* request) {
  return okk::bindings::Reply(request, okk::bindings::ProfileReply);
}

// NOLINTEND(readability-identifier-naming)
