#include "grader/profile/bank_conflicts.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "device_model/timeline/bank_conflicts.h"

namespace okk {
namespace {

class ConflictFinder {
 public:
  explicit ConflictFinder(const Timeline& timeline) : timeline_(timeline) {}

  std::vector<BankConflict> Run() {
    for (size_t index = 0; index < timeline_.events.size(); ++index) {
      const Event& event = timeline_.events[index];
      for (const Loss& loss : event.losses) {
        if (loss.cause == kConflictOfEngines) AddMeeting(index, loss);
        if (loss.cause == kConflictOfFactors) AddFactors(index, loss);
      }
      for (unsigned banks = BanksOf(event); banks != 0; banks &= banks - 1)
        last_users_[std::countr_zero(banks)][event.track] = index;
    }
    return std::move(conflicts_);
  }

 private:
  unsigned BanksOf(const ScratchpadUse& use) const {
    const Scratchpad& scratchpad = timeline_.scratchpads[use.scratchpad];
    if (scratchpad.banks == 1 || use.end <= use.begin) return 0;
    const int64_t bank_bytes = scratchpad.bytes / scratchpad.banks;
    return (2U << (use.end - 1) / bank_bytes) - (1U << use.begin / bank_bytes);
  }

  unsigned BanksOf(const Event& event) const {
    unsigned banks = 0;
    for (const ScratchpadUse& use : event.scratchpad_uses) banks |= BanksOf(use);
    return banks;
  }

  std::vector<ScratchpadUse> UsesIn(size_t event, unsigned banks) const {
    std::vector<ScratchpadUse> uses = timeline_.events[event].scratchpad_uses;
    std::erase_if(uses, [&](const ScratchpadUse& use) { return (BanksOf(use) & banks) == 0; });
    return uses;
  }

  void AddMeeting(size_t index, const Loss& loss) {
    const Event& event = timeline_.events[index];
    std::optional<size_t> other;
    for (unsigned banks = BanksOf(event); banks != 0; banks &= banks - 1) {
      for (const auto& [track, user] : last_users_[std::countr_zero(banks)]) {
        if (track != event.track) other = std::max(other.value_or(0), user);
      }
    }
    if (!other) return;
    const unsigned banks = BanksOf(event) & BanksOf(timeline_.events[*other]);
    conflicts_.push_back({{index, *other},
                          {UsesIn(index, banks).front(), UsesIn(*other, banks).front()},
                          banks,
                          loss.cycles});
  }

  void AddFactors(size_t index, const Loss& loss) {
    const unsigned banks = loss.figures[0];
    std::vector<ScratchpadUse> factors = UsesIn(index, banks);
    std::erase_if(factors, [](const ScratchpadUse& use) { return use.written; });
    if (factors.size() < 2) return;
    conflicts_.push_back({{index, index}, {factors[0], factors[1]}, banks, loss.cycles});
  }

  const Timeline& timeline_;
  std::map<int, std::map<int, size_t>> last_users_;  // By bank, and then by track.
  std::vector<BankConflict> conflicts_;
};

}  // namespace

std::vector<BankConflict> FindBankConflicts(const Timeline& timeline) {
  return ConflictFinder(timeline).Run();
}

}  // namespace okk
