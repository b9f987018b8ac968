#pragma once

#include <clocale>

namespace okk {

// Makes the thread's locale UTF-8 while it lives. libarchive converts a zip's names to and from
// that locale, and would lose those beyond ASCII.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

}  // namespace okk
