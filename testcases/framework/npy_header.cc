#include "testcases/framework/npy_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <set>

#include "base/usage_error.h"

namespace okk {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr size_t kMostNpyDimensions = 64;  // As in NumPy.

class HeaderReader {
 public:
  explicit HeaderReader(std::string_view text) : rest_(text) {}

  NpyLayout Read() {
    std::set<std::string_view> keys;
    Expect("{");
    ReadItems("}", [&] {
      const std::string_view key = Quoted();
      keys.insert(key);
      Expect(":");
      ReadValue(key);
    });
    SkipBlanks();
    if (keys.size() != 3 || !rest_.empty()) Refuse();
    return layout_;
  }

 private:
  [[noreturn]] static void Refuse() { throw UsageError("its header is damaged"); }

  void SkipBlanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool Accept(std::string_view word) {
    SkipBlanks();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void Expect(std::string_view word) {
    if (!Accept(word)) Refuse();
  }

  template <class ReadItem>
  void ReadItems(std::string_view closer, ReadItem read_item) {
    while (!Accept(closer)) {
      read_item();
      if (!Accept(",")) return Expect(closer);
    }
  }

  std::string_view Quoted() {
    const char quote = Accept("'") ? '\'' : '"';
    if (quote == '"') Expect("\"");
    const size_t end = rest_.find(quote);
    if (end == std::string_view::npos) Refuse();
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  void ReadValue(std::string_view key) {
    if (key == "descr") {
      if (Accept("[")) throw UsageError("it holds records; save each field as an array of its own");
      ReadType(Quoted());
    } else if (key == "fortran_order") {
      layout_.fortran_order = Accept("True");
      if (!layout_.fortran_order) Expect("False");
    } else if (key == "shape") {
      layout_.dimensions.clear();
      Expect("(");
      ReadItems(")", [&] { ReadDimension(); });
    } else {
      Refuse();
    }
  }

  void ReadDimension() {
    int64_t size = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), size);
    if (error != std::errc() || size < 0 || layout_.dimensions.size() == kMostNpyDimensions) {
      Refuse();
    }
    rest_ = {end, rest_.end()};
    Accept("L");  // From Python 2.
    layout_.dimensions.push_back(size);
  }

  void ReadType(std::string_view text) {
    const bool has_order = text.find_first_of("<>|=") == 0;
    const std::string_view code = text.substr(has_order ? 1 : 0);
    for (const std::string_view known :
         {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"}) {
      if (code != known) continue;
      layout_.type = {code[0], code[1] - '0'};
      layout_.swapped = text.starts_with('>');
      return;
    }
    throw UsageError(fmt::format(
        "its elements have the type '{}', and not that of an integer or a float of up to 64 bits",
        text.substr(0, 20)));
  }

  std::string_view rest_;
  NpyLayout layout_;
};

}  // namespace

NpyLayout ParseNpyHeader(std::string_view text) { return HeaderReader(text).Read(); }

}  // namespace okk
