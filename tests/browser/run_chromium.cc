#include "tests/browser/run_chromium.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "base/files.h"

namespace okk {

std::string PageAfterChromium(std::string_view url, std::string_view flags) {
  const std::filesystem::path folder = testing::TempDir();
  const std::string command = fmt::format(
      "cd '{}' && HOME=. chromium --headless {} --disable-gpu --disable-quic --no-first-run "
      "--disable-background-networking --disable-component-update --disable-sync "
      "--user-data-dir=browser {} --dump-dom '{}' >after.html",
      folder.string(), geteuid() == 0 ? "--no-sandbox" : "", flags, url);
  if (std::system(command.c_str()) != 0) throw std::runtime_error(command + " failed");
  return ReadFile(folder / "after.html");
}

}  // namespace okk
