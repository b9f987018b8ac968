// Response headers that tell a client about the submissions in an answer.

#pragma once

namespace okk {

inline constexpr const char* kSubmissionsHeader = "grader-submissions";
inline constexpr const char* kQueuePositionHeader = "grader-queue-position";
inline constexpr const char* kVerdictHeader = "grader-verdict";
inline constexpr const char* kDoneHeader = "grader-done";  // After any other form.

}  // namespace okk
