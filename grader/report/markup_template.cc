#include "grader/report/markup_template.h"

#include <kainjow/mustache.hpp>
#include <stdexcept>

#include "base/files.h"
#include "grader/report/html.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using TemplateData = kainjow::mustache::data;

std::string Translated(std::string_view text) {
  constexpr std::string_view kOpen = "{{#t}}";
  constexpr std::string_view kClose = "{{/t}}";
  std::string translated;
  for (size_t open; (open = text.find(kOpen)) != text.npos;) {
    const size_t start = open + kOpen.size();
    const size_t close = text.find(kClose, start);
    if (close == text.npos) throw std::logic_error("a template lacks {{/t}}");
    translated.append(text.substr(0, open)).append(Tr(text.substr(start, close - start)));
    text.remove_prefix(close + kClose.size());
  }
  return translated.append(text);
}

// An empty value is false, and not missing, so that it hides one of that name further out.
TemplateData DataOf(const nlohmann::json& value) {
  if (value.is_boolean()) return {value.get<bool>()};
  if (value.is_number()) return {value.dump()};
  if (value.is_null()) return {false};
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    return text.empty() ? TemplateData(false) : TemplateData(text);
  }
  TemplateData data(value.is_array() ? TemplateData::type::list : TemplateData::type::object);
  for (const auto& [name, item] : value.items()) {
    if (value.is_array()) {
      data.push_back(DataOf(item));
    } else {
      data.set(name, DataOf(item));
    }
  }
  return data;
}

}  // namespace

MarkupTemplate::MarkupTemplate(const std::string& resource) {
  const std::string text = ReadFile(ResourcePath(resource));
  for (const Language language : {Language::kEnglish, Language::kChinese}) {
    const Speaking speaking(language);
    texts_.at(static_cast<size_t>(language)) = Translated(text);
  }
}

std::string MarkupTemplate::Fill(const nlohmann::json& values) const {
  // Rendering changes the parsed form, so threads cannot share one.
  kainjow::mustache::mustache parsed(texts_.at(static_cast<size_t>(CurrentLanguage())));
  if (!parsed.is_valid()) throw std::logic_error(parsed.error_message());
  parsed.set_custom_escape(EscapeHtml);
  return parsed.render(DataOf(values));
}

}  // namespace okk
