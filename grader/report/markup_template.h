// Markup that lives in a Mustache file among the resources. {{name}} is text, which is escaped, and
// {{{name}}} is markup. {{#name}}...{{/name}} is repeated for a list, and left out if the value is
// missing, null, false or empty. {{#t}}English{{/t}} is translated, and may hold markup and values.

#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <string>

namespace okk {

class MarkupTemplate {
 public:
  explicit MarkupTemplate(const std::string& resource);

  // In the thread's language.
  std::string Fill(const nlohmann::json& values = nlohmann::json::object()) const;

 private:
  std::array<std::string, 2> texts_;  // By language.
};

}  // namespace okk
