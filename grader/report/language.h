// Pages in English and Chinese. The English text is the key into the catalogs in zh/, so code reads
// as it would without them. A thread speaks English unless a Speaking says otherwise.

#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace okk {

enum class Language { kEnglish, kChinese };

// "en" or "zh". ParseLanguage throws UsageError.
std::string_view LanguageCode(Language language);
Language ParseLanguage(std::string_view code);

Language CurrentLanguage();

class Speaking {
 public:
  explicit Speaking(Language language);
  Speaking(const Speaking&) = delete;
  ~Speaking();

 private:
  Language before_;
};

// The text itself if the catalogs lack it. A test finds each literal that they lack.
std::string Tr(std::string_view english);

// A translation may reorder the values, as {1} and {0}.
template <class... Values>
std::string Say(fmt::format_string<Values...> english, Values&&... values) {
  const fmt::string_view text = english;
  return fmt::vformat(Tr({text.data(), text.size()}), fmt::make_format_args(values...));
}

}  // namespace okk
