// What the calls of c_api.h share: requests, replies and errors as JSON.

#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "grader/profile/page.h"
#include "grader/report/json.h"

namespace okk::bindings {

// Returns the text of answer(request), or of the exception that it throws. Null if memory is gone.
char* Reply(const char* request, const std::function<Json(const Json&)>& answer) noexcept;

Source SourceOf(const Json& source);

std::optional<std::string> OptionalText(const Json& request, const char* key);

// {result, text, warnings}. The last two are safe for a terminal.
Json Outcome(const CaseResult& result);

// The same, with {profile: {text, html}} if the kernel ran to its end.
Json ProfiledOutcome(const Recording& recording, const Source& source,
                     const PageSettings& settings);

}  // namespace okk::bindings
