// The forms that the site's answers take.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/http/message.h"
#include "grader/report/document_page.h"

namespace okk {

// `forms` names parts of forms.html.
PageFrame SiteFrame(const std::vector<std::string>& forms = {});

// Pages are for browsers. Other clients name a format, or get text.
std::string FormatOf(const HttpRequest& request);

HttpResponse MakeResponse(int status, std::string_view format, std::string body);
HttpResponse Refuse(const HttpRequest& request, int status, std::string_view cause);
HttpResponse Redirect(const std::string& location);

// An empty token signs the browser out.
HttpResponse WithTokenCookie(const HttpRequest& request, std::string_view token,
                             HttpResponse response);
std::string TokenInCookie(const HttpRequest& request);

}  // namespace okk
