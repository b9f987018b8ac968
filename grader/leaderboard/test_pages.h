// For tests that compare the site's pages byte for byte.

#pragma once

#include <string>
#include <string_view>

namespace okk {

// A form's ticket is random, and the way back after signing in only repeats the question.
inline std::string WithoutTicketsAndWaysBack(std::string page) {
  for (const std::string_view mark : {R"("ticket" value=")", R"("next" value=")", "?next="}) {
    for (size_t at = page.find(mark); at != page.npos; at = page.find(mark, at)) {
      at += mark.size();
      page.erase(at, page.find('"', at) - at);
    }
  }
  return page;
}

}  // namespace okk
