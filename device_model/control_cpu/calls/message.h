// The layout of a message about a call: its cause, then its source text, then its arguments.
//
//   mine.c:42: dst_addr is 0x2, but must be a multiple of 4
//      42 | okk_bdc_neg(to, from, &shape, NULL, NULL);
//         = okk_bdc_neg(dst_addr=0x2, src_addr=0x0, ...)
//
// A message may hold several of these. KernelSource adds the source text last of all, so that
// faults of the CPU and warnings of the compiler get it too.

#pragma once

#include <string>
#include <string_view>

namespace okk {

// The width of the margin before a quote or the arguments, with its "| " or "= ".
inline constexpr size_t kMessageMargin = 8;

// `call` is empty if the place is not that of a call.
std::string CallMessage(std::string_view place, std::string_view cause, std::string_view call = "");

std::string QuoteLine(int number, std::string_view text);

enum class MessageLine { kProse, kQuote, kArguments };

MessageLine KindOfLine(std::string_view line);

}  // namespace okk
