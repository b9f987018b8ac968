#include "grader/bindings/c/reply.h"

#include <cstdlib>
#include <cstring>

#include "base/files.h"
#include "base/usage_error.h"
#include "grader/bindings/c/c_api.h"
#include "grader/cli/help.h"
#include "grader/profile/summary.h"
#include "grader/report/terminal.h"

namespace okk::bindings {
namespace {

Json ErrorReply(const char* kind, const char* message) {
  return {{"error", kind}, {"message", EscapeLines(message)}};
}

Json AnswerOrError(const char* request, const std::function<Json(const Json&)>& answer) {
  try {
    return answer(Json::parse(request));
  } catch (const KernelError& error) {
    Json reply = Outcome({.verdict = error.verdict(), .message = error.what()});
    reply.update(ErrorReply("kernel", error.what()));
    return reply;
  } catch (const UsageError& error) {
    return ErrorReply("usage", error.what());
  } catch (const Json::exception& error) {
    return ErrorReply("usage", error.what());
  } catch (const std::bad_alloc&) {
    return ErrorReply("memory", "the machine refused the memory");
  } catch (const std::exception& error) {
    return ErrorReply("host", error.what());
  }
}

}  // namespace

char* Reply(const char* request, const std::function<Json(const Json&)>& answer) noexcept try {
  const Json reply = AnswerOrError(request, answer);
  return strdup(reply.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
} catch (const std::bad_alloc&) {
  return nullptr;
}

Source SourceOf(const Json& source) { return {source.at("main"), source.at("files")}; }

std::optional<std::string> OptionalText(const Json& request, const char* key) {
  if (request.at(key).is_null()) return std::nullopt;
  return request.at(key).get<std::string>();
}

Json Outcome(const CaseResult& result) {
  Json warnings = Json::array();
  for (const std::string& warning : result.warnings) warnings.push_back(EscapeLines(warning));
  return {
      {"result", ToJson(result)}, {"text", EscapeLines(result.message)}, {"warnings", warnings}};
}

Json ProfiledOutcome(const Recording& recording, const Source& source,
                     const PageSettings& settings) {
  Json reply = Outcome(recording.result);
  if (!recording.result.cycles) return reply;
  const Profile profile = AddUp(recording);
  reply["profile"] = {{"text", ProfileText(recording, profile, Colour::kOff)},
                      {"html", ProfilePage(recording, profile, source, settings)}};
  return reply;
}

}  // namespace okk::bindings

// NOLINTBEGIN(readability-identifier-naming)

void okk_release_reply(char* reply) { std::free(reply); }

char* okk_about(const char* request) {
  return okk::bindings::Reply(request, [](const okk::Json&) -> okk::Json {
    return {{"version", okk::kVersion}, {"data_dir", okk::ResourcePath("").string()}};
  });
}

// NOLINTEND(readability-identifier-naming)
