// An integer expression over a problem's arguments, such as "(H - kernel) / stride + 1".
//
// It has + - * / % and comparisons, `and`, `or`, `not`, and the functions min, max, ceil_div and
// select. As in Python, a division rounds down, and may be written //.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace okk {

class Expression {
 public:
  using Values = std::span<const int64_t>;
  static constexpr size_t kMaxLength = 500;

  explicit Expression(int64_t constant = 0);

  // The text may use `names`. Throws UsageError.
  Expression(std::string_view text, std::span<const std::string> names);

  // `values` follow the names. Throws UsageError on an overflow or a division by zero.
  int64_t operator()(Values values) const;

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::function<int64_t(Values)> evaluate_;
};

}  // namespace okk
