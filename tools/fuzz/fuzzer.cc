// libFuzzer's entry. OKK_FUZZ names the body: calls, cube, program, ring, npy or options.

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "tools/fuzz/bodies.h"
#include "tools/fuzz/parser_bodies.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto body = [] {
    const std::string_view name = std::getenv("OKK_FUZZ") ? std::getenv("OKK_FUZZ") : "";
    if (name == "calls") return okk::FuzzCalls;
    if (name == "cube") return okk::FuzzCube;
    if (name == "program") return okk::FuzzProgram;
    if (name == "ring") return okk::FuzzRing;
    if (name == "npy") return okk::FuzzNpy;
    if (name == "options") return okk::FuzzOptions;
    std::fputs("Set OKK_FUZZ to calls, cube, program, ring, npy or options.\n", stderr);
    std::_Exit(2);
  }();
  body(okk::FuzzInput({data, size}));
  return 0;
}

// The bodies keep caches, which libFuzzer would search for leaks after every input.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }
