// The causes of a Loss by which a device reports that it charged for a shared bank.

#pragma once

#include <string_view>

namespace okk {

// The other command is the last one before it, in the order of the timeline's events, that another
// engine runs in any of its banks.
inline constexpr std::string_view kConflictOfEngines =
    "works in a bank that the other engine is using";

// The loss's first figure has a bit for each bank that the factors share.
inline constexpr std::string_view kConflictOfFactors = "keeps both factors in one bank";

}  // namespace okk
