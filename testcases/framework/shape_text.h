// The pieces of --shape and of cases.csv. Every function throws UsageError.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

// Blanks around the parts are dropped.
std::vector<std::string> SplitCells(std::string_view text, char separator);

// In lower case, and with x between the sizes where they were typed with *, × or commas.
std::string PlainShapeText(std::string_view text);

std::string LowerCase(std::string_view text);

int32_t ReadInteger(std::string_view text);

// With a decimal point or a decimal comma.
double ReadNumber(std::string_view text);
double ReadPositiveNumber(std::string_view text);

// Such as "4x3x16".
std::vector<int32_t> ReadSizes(std::string_view text);
std::string FormatSizes(std::span<const int32_t> sizes);

}  // namespace okk
