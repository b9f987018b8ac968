// Which spellings are one name. A name pasted from a spreadsheet or typed with an input method
// brings characters that nobody sees: a byte-order mark, a no-break or ideographic space at an end,
// or accents apart from their letters.

#pragma once

#include <string>
#include <string_view>

namespace okk {

// In Unicode's composed form, with no byte-order mark and with no space of any kind at either end.
// Bytes that are not UTF-8 stay.
std::string CleanTeamName(std::string_view name);

// The same, but throws UsageError if that leaves it blank or too long.
std::string CheckTeamName(std::string_view name);

// Equal for the spellings of one name.
std::string TeamKey(std::string_view name);

}  // namespace okk
