#include "testcases/framework/folder/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>
#include <vector>

#include "base/usage_error.h"

namespace okk {
namespace {

using Values = Expression::Values;
using Term = std::function<int64_t(Values)>;
using Wide = __int128;  // No operation on two 64-bit values overflows it.

Wide FloorDivide(Wide left, Wide right) {
  if (right == 0) throw UsageError("it divides by zero");
  return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}

int64_t Narrow(Wide value) {
  if (value < INT64_MIN || value > INT64_MAX) throw UsageError("it passes 64 bits");
  return static_cast<int64_t>(value);
}

struct Operator {
  std::string_view sign;
  int precedence;
  Wide (*apply)(Wide, Wide);
};

constexpr int kComparing = 3;
constexpr int kTightest = 6;

// A sign stands before any that it starts with.
constexpr std::array<Operator, 14> kOperators = {{
    {"or", 1, [](Wide a, Wide b) -> Wide { return a != 0 || b != 0; }},
    {"and", 2, [](Wide a, Wide b) -> Wide { return a != 0 && b != 0; }},
    {"==", kComparing, [](Wide a, Wide b) -> Wide { return a == b; }},
    {"!=", kComparing, [](Wide a, Wide b) -> Wide { return a != b; }},
    {"<=", kComparing, [](Wide a, Wide b) -> Wide { return a <= b; }},
    {">=", kComparing, [](Wide a, Wide b) -> Wide { return a >= b; }},
    {"<", kComparing, [](Wide a, Wide b) -> Wide { return a < b; }},
    {">", kComparing, [](Wide a, Wide b) -> Wide { return a > b; }},
    {"+", 4, [](Wide a, Wide b) { return a + b; }},
    {"-", 4, [](Wide a, Wide b) { return a - b; }},
    {"*", 5, [](Wide a, Wide b) { return a * b; }},
    {"//", 5, FloorDivide},
    {"/", 5, FloorDivide},
    {"%", 5, [](Wide a, Wide b) { return a - FloorDivide(a, b) * b; }},
}};

Term Apply(Wide (*apply)(Wide, Wide), Term left, Term right) {
  return [apply, left = std::move(left), right = std::move(right)](Values values) {
    return Narrow(apply(left(values), right(values)));
  };
}

Term Function(const std::string& function, std::vector<Term> terms) {
  if (function == "select" && terms.size() > 2) {
    return [terms = std::move(terms)](Values values) {
      const int64_t index = terms[0](values);
      if (index < 0 || index >= std::ssize(terms) - 1)
        throw UsageError(fmt::format("select has no choice {}", index));
      return terms[index + 1](values);
    };
  }
  const auto of_two = [&](Wide (*apply)(Wide, Wide)) {
    if (terms.size() != 2) throw UsageError(fmt::format("{} takes two values", function));
    return Apply(apply, std::move(terms[0]), std::move(terms[1]));
  };
  if (function == "min") return of_two([](Wide a, Wide b) { return std::min(a, b); });
  if (function == "max") return of_two([](Wide a, Wide b) { return std::max(a, b); });
  if (function == "ceil_div") return of_two([](Wide a, Wide b) { return -FloorDivide(-a, b); });
  throw UsageError(
      "the functions are min(a, b), max(a, b), ceil_div(a, b) and select(index, a, b, ...)");
}

bool IsWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, std::span<const std::string> names)
      : rest_(text), names_(names) {}

  Term Whole() {
    Term term = Binary(0);
    if (!rest_.empty()) Refuse("an operator");
    return term;
  }

 private:
  [[noreturn]] void Refuse(std::string_view wanted) const {
    throw UsageError(rest_.empty() ? fmt::format("{} is missing at its end", wanted)
                                   : fmt::format("{} must come at '{}'", wanted, rest_));
  }

  bool Sees(std::string_view sign) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
    return rest_.starts_with(sign) && !(IsWordLetter(sign[0]) && rest_.size() > sign.size() &&
                                        IsWordLetter(rest_[sign.size()]));
  }

  bool Takes(std::string_view sign) {
    if (!Sees(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  Term Binary(int least_precedence) {
    Term left = Unary();
    for (bool compared = false;;) {
      const auto* next =
          std::ranges::find_if(kOperators, [&](const Operator& each) { return Sees(each.sign); });
      if (next == kOperators.end() || next->precedence < least_precedence) return left;
      // Python and C read a < b < c differently.
      if (std::exchange(compared, next->precedence == kComparing) && compared)
        throw UsageError("join two comparisons with 'and'");
      rest_.remove_prefix(next->sign.size());
      left = Apply(next->apply, std::move(left), Binary(next->precedence + 1));
    }
  }

  Term Unary() {
    if (Takes("-"))
      return [term = Binary(kTightest)](Values values) { return Narrow(-Wide{term(values)}); };
    if (Takes("not"))
      return [term = Binary(kComparing)](Values values) { return term(values) == 0 ? 1 : 0; };
    if (!Takes("(")) return Word();
    Term inner = Binary(0);
    if (!Takes(")")) Refuse("')'");
    return inner;
  }

  Term Word() {
    const std::string word(rest_.begin(), std::ranges::find_if_not(rest_, IsWordLetter));
    if (word.empty()) Refuse("a number or a name");
    rest_.remove_prefix(word.size());
    int64_t number = 0;
    const char* const end = word.data() + word.size();
    if (const auto read = std::from_chars(word.data(), end, number);
        read.ec == std::errc() && read.ptr == end) {
      return [number](Values /*values*/) { return number; };
    }
    if (Takes("(")) {
      std::vector<Term> terms = {Binary(0)};
      while (Takes(",")) terms.push_back(Binary(0));
      if (!Takes(")")) Refuse("')'");
      return Function(word, std::move(terms));
    }
    const auto name = std::ranges::find(names_, word);
    if (name == names_.end()) {
      throw UsageError(fmt::format("{} is none of the integers {}", word, fmt::join(names_, ", ")));
    }
    return [index = name - names_.begin()](Values values) { return values[index]; };
  }

  std::string_view rest_;
  std::span<const std::string> names_;
};

}  // namespace

Expression::Expression(int64_t constant)
    : text_(std::to_string(constant)), evaluate_([=](Values /*values*/) { return constant; }) {}

Expression::Expression(std::string_view text, std::span<const std::string> names) : text_(text) {
  if (text.size() > kMaxLength)
    throw UsageError(fmt::format("an expression has at most {} characters", kMaxLength));
  try {
    evaluate_ = ExpressionParser(text, names).Whole();
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("in \"{}\", {}", text, error.what()));
  }
}

int64_t Expression::operator()(Values values) const try {
  return evaluate_(values);
} catch (const UsageError& error) {
  throw UsageError(fmt::format("\"{}\" has no value: {}", text_, error.what()));
}

}  // namespace okk
