#include "grader/bindings/bmlib/status.h"

#include <fmt/core.h>

#include <cstdio>

#include "base/usage_error.h"
#include "device_model/verdict.h"
#include "grader/report/message_text.h"
#include "grader/report/terminal.h"

namespace okk::bmlib {

void Say(std::string_view text) {
  while (text.ends_with('\n')) text.remove_suffix(1);
  std::fflush(stdout);  // Keeps the order where both go to one file.
  std::fputs(fmt::format("okk: {}\n", EscapeLines(text)).c_str(), stderr);
}

void SayUnder(std::string_view heading, std::string_view message) {
  Say(fmt::format("{}\n{}", heading, MessageText(message, WidthOf(stderr))));
}

bm_status_t Guarded(std::string_view call, const std::function<bm_status_t()>& body) noexcept {
  try {
    return body();
  } catch (const UsageError& error) {
    Say(fmt::format("{}: {}", call, error.what()));
    return BM_ERR_PARAM;
  } catch (const KernelError& error) {
    Say(fmt::format("{}: {}\n{}", call, VerdictName(error.verdict()), error.what()));
    return BM_ERR_FAILURE;
  } catch (const std::bad_alloc&) {
    Say(fmt::format("{}: the host is out of memory", call));
    return BM_ERR_NOMEM;
  } catch (const std::exception& error) {
    Say(fmt::format("{}: {}", call, error.what()));
    return BM_ERR_FAILURE;
  }
}

void RequirePointer(const void* pointer, std::string_view parameter) {
  if (!pointer) throw UsageError(fmt::format("{} is NULL", parameter));
}

}  // namespace okk::bmlib
