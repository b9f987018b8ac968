// libFuzzer's entry. OKK_FUZZ names the body: calls, cube, program or ring.

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "tools/fuzz/bodies.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto body = [] {
    const std::string_view name = std::getenv("OKK_FUZZ") ? std::getenv("OKK_FUZZ") : "";
    if (name == "calls") return okk::FuzzCalls;
    if (name == "cube") return okk::FuzzCube;
    if (name == "program") return okk::FuzzProgram;
    if (name == "ring") return okk::FuzzRing;
    std::fputs("Set OKK_FUZZ to calls, cube, program or ring.\n", stderr);
    std::_Exit(2);
  }();
  body(okk::FuzzInput({data, size}));
  return 0;
}

// The bodies keep caches, which libFuzzer would search for leaks after every input.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }
