#include "grader/report/markup_template.h"

#include <kainjow/mustache.hpp>
#include <stdexcept>

#include "base/files.h"
#include "grader/report/html.h"

namespace okk {

MarkupTemplate::MarkupTemplate(const std::string& resource)
    : text_(ReadFile(ResourcePath(resource))) {}

std::string MarkupTemplate::Fill(const std::map<std::string, std::string>& values) const {
  // Rendering changes the parsed form, so threads cannot share one.
  kainjow::mustache::mustache parsed(text_);
  if (!parsed.is_valid()) throw std::logic_error(parsed.error_message());
  parsed.set_custom_escape(EscapeHtml);
  kainjow::mustache::data data;
  for (const auto& [name, value] : values) {
    if (!value.empty()) data.set(name, value);
  }
  return parsed.render(data);
}

}  // namespace okk
