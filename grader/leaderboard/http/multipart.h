// multipart/form-data (RFC 7578), which Beast leaves to its users.
//
// Browsers and curl send a file's name as it is, except that a quote and the line ends become %22,
// %0D and %0A. That loses a name that has those letters, so ours also travels in `filename*`.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/http/message.h"

namespace okk {

inline constexpr size_t kMaxFormParts = 1024;

struct EncodedForm {
  std::string content_type;
  std::string body;
};

EncodedForm EncodeForm(const std::vector<FormPart>& form);

bool IsForm(std::string_view content_type);

// Nothing if it is malformed, cut short or has too many parts.
std::optional<std::vector<FormPart>> DecodeForm(const EncodedForm& encoded);

}  // namespace okk
