#include "grader/bindings/bmlib/card.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "base/usage_error.h"
#include "device_model/devices.h"
#include "grader/bindings/bmlib/status.h"
#include "grader/report/terminal.h"

namespace okk::bmlib {
namespace {

constexpr size_t kMaxDistinctWarnings = 1000;

std::string_view Setting(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

Rules RulesOfEnvironment() try {
  return Setting("OKK_RULES").empty() ? Rules::kStrict : ParseRules(Setting("OKK_RULES"));
} catch (const UsageError& error) {
  throw UsageError(fmt::format("OKK_RULES: {}", error.what()));
}

std::optional<int64_t> AllowanceOfEnvironment() {
  const std::string_view text = Setting("OKK_MAX_WORK");
  if (text.empty()) return std::nullopt;
  int32_t millions = 0;
  if (std::from_chars(text.begin(), text.end(), millions).ptr != text.end() || millions < 1) {
    throw UsageError(fmt::format("OKK_MAX_WORK is a whole number of millions, not '{}'", text));
  }
  return millions * int64_t{1'000'000};
}

// A host program does not say which buffers hold results, and a scratch buffer or a dump of local
// memory may well get unwritten bytes. The check for them is the last of a run that has ended.
void ExcuseUnwrittenOutput(CaseResult& result) {
  if (!result.cycles || result.message.find("unwritten memory reaches") == std::string::npos)
    return;
  result.verdict = Verdict::kPass;
  result.warnings.push_back(result.message);
  result.message.clear();
}

}  // namespace

Card::Card()
    : options_{.rules = RulesOfEnvironment(), .allowance = AllowanceOfEnvironment()},
      quiet_(!Setting("OKK_QUIET").empty() && Setting("OKK_QUIET") != "0"),
      kernels_(Setting("OKK_KERNELS")),
      context_(MakeDevice(kDeviceName)->Open()) {}

std::shared_ptr<Card> Card::Shared() {
  static std::mutex mutex;
  static auto& in_use = *new std::weak_ptr<Card>;  // Never destroyed: a thread may outlive main().
  const std::lock_guard lock(mutex);
  std::shared_ptr<Card> card = in_use.lock();
  if (!card) in_use = card = std::shared_ptr<Card>(new Card);
  return card;
}

int64_t Card::Allocate(bm_handle_t owner, int64_t bytes) {
  return WithContext([&](Context& context) {
    const std::string name = fmt::format("allocation {}", ++allocations_);
    const int64_t address = context.Allocate({{name, bytes, Role::kInputOutput}}).front();
    owners_[address] = owner;
    return address;
  });
}

void Card::Free(int64_t address) {
  WithContext([&](Context& context) {
    context.Free(address);
    owners_.erase(address);
  });
}

void Card::Close(bm_handle_t handle) {
  TakeFailures(handle, std::nullopt);
  WithContext([&](Context& context) {
    std::erase_if(owners_, [&](const auto& owned) {
      if (owned.second == handle) context.Free(owned.first);
      return owned.second == handle;
    });
  });
}

void Card::Launch(bm_handle_t handle, const std::string& name, std::span<const std::byte> argument,
                  Mode mode) {
  const Caller caller{handle, std::this_thread::get_id()};
  const KernelFunction function = kernels_.Find(name);
  const std::array<LaunchArgument, 1> fields{PackedFields{argument}};
  std::vector<std::byte> copy = PackArguments(fields, {});
  if (mode == Mode::kWait) {
    queue_.Drain();
    return Run(caller, function, copy);
  }
  // exit() destroys this before the statics that a running launch needs.
  thread_local struct DrainAtExit {
    std::weak_ptr<Card> card;
    ~DrainAtExit() {
      if (const std::shared_ptr<Card> open = card.lock()) open->Drain();
    }
  } at_exit;
  at_exit.card = handle->card;
  queue_.Post([this, caller, function, copy = std::move(copy)] { Run(caller, function, copy); });
}

void Card::Run(const Caller& caller, const KernelFunction& function,
               std::span<const std::byte> argument) {
  const std::lock_guard lock(context_mutex_);
  const bm_status_t status = Guarded(function.name, [&] {
    PackedFields fields{argument};
    for (const Buffer& buffer : context_->memory().buffers()) fields.buffer_bytes += buffer.bytes;
    const std::array<LaunchArgument, 1> arguments{fields};
    CaseResult result = okk::Launch(*context_, function, arguments, options_).result;
    ExcuseUnwrittenOutput(result);
    caller.first->last_microseconds = result.microseconds.value_or(0);
    Report(result);
    return result.verdict == Verdict::kPass ? BM_SUCCESS : BM_ERR_FAILURE;
  });
  if (status == BM_SUCCESS) return;
  const std::lock_guard notes_lock(notes_mutex_);
  failed_.insert(caller);
}

void Card::Report(const CaseResult& result) {
  std::fputs(EscapeLines(result.log).c_str(), stdout);
  for (const std::string& warning : result.warnings) Warn(warning);
  if (result.verdict != Verdict::kPass) {
    SayUnder(fmt::format("{}: {}", result.case_name, VerdictName(result.verdict)), result.message);
  } else if (!quiet_) {
    Say(fmt::format("{}: {} cycles, {:.2f} us of simulated time", result.case_name,
                    Grouped(*result.cycles), *result.microseconds));
  }
}

void Card::Warn(const std::string& text) {
  const std::lock_guard lock(notes_mutex_);
  if (warned_.size() == kMaxDistinctWarnings) warned_.clear();
  if (warned_.insert(text).second) SayUnder("warning", text);
}

bool Card::TakeFailures(bm_handle_t handle, std::optional<std::thread::id> thread) {
  queue_.Drain();
  const std::lock_guard lock(notes_mutex_);
  return std::erase_if(failed_, [&](const Caller& caller) {
           return (!handle || caller.first == handle) && (!thread || caller.second == thread);
         }) > 0;
}

Card& CardOf(bm_handle_t handle) {
  RequirePointer(handle, "the handle");
  return *handle->card;
}

}  // namespace okk::bmlib
