// Our BM1684 against the vendor's simulator, call by call and bit for bit. digests.txt holds what
// that simulator gave for every_call.c.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <openssl/sha.h>

#include <array>
#include <map>
#include <set>
#include <sstream>

#include "base/files.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "device_model/control_cpu/source/read_source.h"
#include "device_model/devices.h"

namespace okk {
namespace {

// As in the kernel.
constexpr int64_t kPoolBytes = 7 * 20000 * 4;
constexpr int64_t kOutputBytes = 12 * (2 * 64 * 512 + 16384) * 4;

struct [[gnu::packed]] Parameters {
  int64_t pool;
  int64_t output;
  int32_t call;
};

std::string DigestOf(std::span<const std::byte> bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest;
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(16), ""));
}

std::map<std::string, std::string> VendorsDigests() {
  std::istringstream lines(ReadFile(ResourcePath("tests/golden/results/bm1684.vendor.txt")));
  std::map<std::string, std::string> digests;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    digests[line.substr(0, line.find(' '))] = line.substr(line.find(' ') + 1);
  }
  return digests;
}

std::map<std::string, std::string> OurDigests(const Device& device) {
  const Program program =
      Compile(ReadSource(ResourcePath("tests/vendor_calls/every_call.c")), device.compile_target());
  const std::unique_ptr<Context> chip = device.Open();
  const std::vector<int64_t> addresses = chip->Allocate(
      {{"pool", kPoolBytes, Role::kInputOutput}, {"output", kOutputBytes, Role::kOutput}});
  std::vector<std::byte> output(kOutputBytes);
  const auto run = [&](const std::string& function, int call) {
    const Parameters parameters{addresses[0], addresses[1], call};
    const auto bytes = std::as_bytes(std::span(&parameters, 1));
    const RunResult result =
        chip->Launch({program, program.entries().at(function), {bytes.begin(), bytes.end()}});
    EXPECT_EQ(result.message, "") << result.log;
    return result.log;
  };
  run("fill_pool", 0);
  std::map<std::string, std::string> digests;
  for (int call = 0;; ++call) {
    const std::string log = run("run_trials", call);
    if (log.empty()) return digests;
    chip->CopyOut(addresses[1], output);
    digests[log.substr(0, log.find('\n'))] = DigestOf(output);
  }
}

TEST(VendorCallsTest, EveryCallThatTheVendorsSimulatorRunsGivesTheSameBytes) {
  const std::map<std::string, std::string> expected = VendorsDigests();
  const std::map<std::string, std::string> ours = OurDigests(*MakeDevice("bm1684"));
  ASSERT_EQ(ours.size(), expected.size());
  for (const auto& [call, digest] : expected) {
    if (digest == "crashes") continue;
    EXPECT_EQ(ours.at(call), digest) << call;
  }
}

TEST(VendorCallsTest, NoCallIsLeftOut) {
  const std::map<std::string, std::string> digests = VendorsDigests();
  // Every trial, or that of okk_parallel_start, makes these too.
  const std::set<std::string> shared = {"okk_initialize", "okk_poll", "okk_parallel_end",
                                        "okk_is_parallel_state"};
  for (const std::string& call : MakeDevice("bm1684")->compile_target().calls) {
    EXPECT_TRUE(digests.contains(call) || shared.contains(call)) << call;
  }
}

}  // namespace
}  // namespace okk
