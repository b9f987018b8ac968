// Markup that lives in a Mustache file among the resources. {{name}} is text, which is escaped, and
// {{{name}}} is markup. {{#name}}...{{/name}} is left out if the value is missing or empty.

#pragma once

#include <map>
#include <string>

namespace okk {

class MarkupTemplate {
 public:
  explicit MarkupTemplate(const std::string& resource);

  std::string Fill(const std::map<std::string, std::string>& values = {}) const;

 private:
  std::string text_;
};

}  // namespace okk
