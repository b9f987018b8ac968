#include "grader/report/language.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "base/files.h"
#include "base/usage_error.h"

namespace okk {
namespace {

thread_local Language spoken = Language::kEnglish;

const nlohmann::json& ChineseCatalog() {
  static const nlohmann::json catalog = [] {
    nlohmann::json all = nlohmann::json::object();
    for (const auto& file : std::filesystem::directory_iterator(ResourcePath("grader/report/zh")))
      all.update(nlohmann::json::parse(ReadFile(file)));
    return all;
  }();
  return catalog;
}

}  // namespace

std::string_view LanguageCode(Language language) {
  return language == Language::kChinese ? "zh" : "en";
}

Language ParseLanguage(std::string_view code) {
  for (const Language language : {Language::kEnglish, Language::kChinese}) {
    if (code == LanguageCode(language)) return language;
  }
  throw UsageError(fmt::format("the language is en or zh, not '{}'", code));
}

Language CurrentLanguage() { return spoken; }

Speaking::Speaking(Language language) : before_(std::exchange(spoken, language)) {}

Speaking::~Speaking() { spoken = before_; }

std::string Tr(std::string_view english) {
  std::string text(english);
  return spoken == Language::kChinese ? ChineseCatalog().value(text, text) : text;
}

}  // namespace okk
