#include "grader/leaderboard/http/message.h"

#include <boost/algorithm/string/case_conv.hpp>

namespace okk {

std::string FieldOf(const HttpFields& fields, const std::string& name) {
  const auto field = fields.find(name);
  return field == fields.end() ? "" : field->second;
}

std::string CaseFolded(std::string_view text) { return boost::to_lower_copy(std::string(text)); }

}  // namespace okk
