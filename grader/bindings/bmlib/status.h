// From exceptions to statuses, and what the library prints.

#pragma once

#include <functional>
#include <string_view>

#include "grader/bindings/bmlib/include/bmlib_runtime.h"

namespace okk::bmlib {

// Writes to standard error, under the library's name.
void Say(std::string_view text);

// The same for a heading, and under it a message about a kernel, laid out as the grader does.
void SayUnder(std::string_view heading, std::string_view message);

// Runs the body of a call. An exception becomes a status, and a message that names the call.
bm_status_t Guarded(std::string_view call, const std::function<bm_status_t()>& body) noexcept;

// Throws UsageError if the parameter is NULL.
void RequirePointer(const void* pointer, std::string_view parameter);

}  // namespace okk::bmlib
