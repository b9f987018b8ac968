// A device's API as a table of handlers. The way that a call's arguments travel follows from its
// handler's signature, which repeats the C declaration after a leading `Context&`:
//
//   an integer, enum, bool or float      itself, by value
//   const T&                             a `const T*` that must not be NULL
//   std::optional<T>                     a `const T*` that may be NULL
//
// T is made of 32-bit words and has a `std::string ToString(const T&)` in its namespace.

#pragma once

#include <bit>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "device_model/control_cpu/calls/call.h"
#include "device_model/control_cpu/calls/call_text.h"
#include "device_model/verdict.h"

namespace okk {
namespace api_table_internal {

using Words = const uint32_t*;
using Kind = ParameterLayout::Kind;

template <class T>
struct Argument {
  static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
  static constexpr ParameterLayout kLayout{sizeof(T) == 8 ? Kind::kDoubleWord : Kind::kWord};

  static T Take(Words& words) {
    const uint32_t low = *words++;
    if constexpr (sizeof(T) == 8) return std::bit_cast<T>(uint64_t{*words++} << 32 | low);
    if constexpr (sizeof(T) == 4) return std::bit_cast<T>(low);
    if constexpr (sizeof(T) < 4) return static_cast<T>(low);
  }

  static std::string Show(Words& words) {
    const T value = Take(words);
    if constexpr (std::is_enum_v<T>) {
      return ArgumentText(static_cast<int64_t>(value));
    } else if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
      return ArgumentText(value);
    } else {
      // The APIs use unsigned types for addresses and bit patterns only.
      return ArgumentText(std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>{value});
    }
  }
};

template <class T>
struct Argument<std::optional<T>> {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0);
  static constexpr ParameterLayout kLayout{Kind::kPointer, sizeof(T) / 4};

  static std::optional<T> Take(Words& words) {
    const bool is_null = words[0] == 0;
    T pointee;
    std::memcpy(static_cast<void*>(&pointee), words + 1, sizeof(T));
    words += 1 + kLayout.pointee_words;
    return is_null ? std::nullopt : std::optional<T>(pointee);
  }

  static std::string Show(Words& words) {
    const std::optional<T> pointee = Take(words);
    return pointee ? ToString(*pointee) : "NULL";
  }
};

template <class T>
struct Argument<const T&> : Argument<std::optional<T>> {
  static T Take(Words& words) {
    const std::optional<T> pointee = Argument<std::optional<T>>::Take(words);
    if (!pointee) throw KernelError(Verdict::kDeviceError, "a required pointer is NULL");
    return *pointee;
  }
};

template <class... Parameters>
std::vector<std::string> ShowAll([[maybe_unused]] Words words) {
  return {Argument<Parameters>::Show(words)...};
}

}  // namespace api_table_internal

template <class Context>
class ApiTable {
 public:
  // Messages take parameter names from `declarations`.
  explicit ApiTable(std::vector<Declaration> declarations = {})
      : declarations_(std::move(declarations)) {}

  // `handler` is a lambda or a function.
  template <class Handler>
  void Add(std::string name, Handler handler) {
    AddTyped(std::move(name), handler, static_cast<decltype(std::function(handler))*>(nullptr));
  }

  const std::vector<Declaration>& declarations() const { return declarations_; }
  const std::vector<CallLayout>& layouts() const { return layouts_; }

  uint32_t Invoke(Context& context, const Call& call) const {
    return handlers_[call.index].invoke(context, call.words.data());
  }

  // "okk_bdc_neg(dst_addr=0x0, src_addr=0x80, shape={1, 2, 3, 4}, dst_stride=NULL, ...)"
  std::string Describe(const Call& call) const {
    return CallText(declarations_, layouts_[call.index].name,
                    handlers_[call.index].show(call.words.data()));
  }

 private:
  using Words = api_table_internal::Words;

  struct Entry {
    std::function<uint32_t(Context&, Words)> invoke;
    std::vector<std::string> (*show)(Words);
  };

  template <class Handler, class Result, class... Parameters>
  void AddTyped(std::string name, Handler handler,
                std::function<Result(Context&, Parameters...)>* /*signature*/) {
    using api_table_internal::Argument;
    layouts_.push_back(
        {std::move(name), {Argument<Parameters>::kLayout...}, !std::is_void_v<Result>});
    auto invoke = [handler](Context& context, [[maybe_unused]] Words words) -> uint32_t {
      // Braces make the arguments decode from left to right.
      std::tuple<Context&, std::decay_t<Parameters>...> arguments{
          context, Argument<Parameters>::Take(words)...};
      if constexpr (std::is_void_v<Result>) {
        std::apply(handler, arguments);
        return 0;
      } else {
        return std::apply(handler, arguments);
      }
    };
    handlers_.push_back({invoke, api_table_internal::ShowAll<Parameters...>});
  }

  std::vector<Declaration> declarations_;
  std::vector<CallLayout> layouts_;
  std::vector<Entry> handlers_;
};

}  // namespace okk
