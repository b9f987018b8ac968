#include "device_model/control_cpu/emulator/machine.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "device_model/control_cpu/emulator/extra_work.h"
#include "device_model/control_cpu/emulator/faults.h"
#include "device_model/control_cpu/emulator/instructions.h"
#include "device_model/control_cpu/kernel_limits.h"

namespace okk {
namespace {

constexpr uint32_t kUserMode = 0x10;  // It keeps the kernel away from the MMU and the caches.
constexpr uint32_t kEnableVfp = 1 << 30;
constexpr uint32_t kFlushDenormals = 1 << 24;
constexpr uint32_t kDefaultNan = 1 << 25;  // No result inherits the payload of a NaN.
constexpr CodeAddress kReturnAddress = kCodeRegion.start + 4 * static_cast<int>(Builtin::kReturn);

// How often, in instructions, the limits are checked and the reports so far are handed over.
constexpr int64_t kCheckpointInterval = 50'000;

uint32_t WordIndex(CodeAddress address) { return address % kCodeRegion.bytes / 4; }

void CheckUnicorn(uc_err error) {
  if (error != UC_ERR_OK) throw std::runtime_error(uc_strerror(error));
}

template <class Callback>
void AddHook(uc_engine* engine, int types, Machine* machine, Callback callback) {
  uc_hook hook = 0;
  CheckUnicorn(
      uc_hook_add(engine, &hook, types, reinterpret_cast<void*>(+callback), machine, 1, 0));
}

}  // namespace

uc_engine* Machine::OpenEngine() {
  uc_engine* engine = nullptr;
  CheckUnicorn(uc_open(UC_ARCH_ARM, UC_MODE_ARM, &engine));
  CheckUnicorn(uc_ctl_set_cpu_model(engine, UC_CPU_ARM_926));
  CheckUnicorn(uc_reg_write(engine, UC_ARM_REG_FPEXC, &kEnableVfp));  // The first use builds it.
  return engine;
}

Machine::Machine(uc_engine* engine, Channel& grader, const MachineSetup& setup)
    : start_(setup.executable.start),
      code_{kCodeRegion.start, static_cast<uint32_t>(setup.executable.code.size())},
      stubs_{kCodeRegion.start,
             static_cast<uint32_t>(4 * (kBuiltinNames.size() + setup.parameters.size()))},
      memory_(setup.executable),
      position_{CallStack(setup.executable)},
      reporter_(grader, setup, memory_, position_),
      engine_(engine) {
  std::ranges::transform(Code().first(code_.bytes / 4),
                         extra_work_by_instruction_.As<uint16_t>().begin(), ExtraWork);
  MapMemory(setup);
  AddHooks();
  SetRegister(UC_ARM_REG_FPSCR, kFlushDenormals | kDefaultNan);
  SetRegister(UC_ARM_REG_CPSR, kUserMode);
  SetRegister(UC_ARM_REG_SP, kStackRegion.end());
  SetRegister(UC_ARM_REG_LR, kReturnAddress);
  SetRegister(UC_ARM_REG_R0, kArgumentRegion.start);
  CheckUnicorn(uc_context_alloc(engine_, &initial_registers_));
  CheckUnicorn(uc_context_save(engine_, initial_registers_));
}

void Machine::Run(CodeAddress function, std::string_view argument) {
  memory_.Reset(argument);
  position_.call_stack.Clear();
  position_.address = stretch_start_ = start_ - 4;
  CheckUnicorn(uc_context_restore(engine_, initial_registers_));
  SetRegister(UC_ARM_REG_R1, function);
  const uc_err error = uc_emu_start(engine_, start_, kReturnAddress, 0, 0);
  if (error != UC_ERR_OK || Register(UC_ARM_REG_PC) != kReturnAddress) {
    reporter_.Fault(BadInstructionText(CurrentInstruction()));
  }
  reporter_.Post(Report::Kind::kReturn);
}

void Machine::Restart() {
  position_.instructions = next_checkpoint_ = extra_work_ = 0;
  // The translations stay, but they are paid for again, so that no verdict depends on the past.
  std::ranges::fill(longest_stretch_from_.As<uint32_t>().first(code_.bytes / 4), 0);
  reporter_.RestartLog();
}

void Machine::MapMemory(const MachineSetup& setup) {
  for (const auto& [addresses, pages] : memory_.regions()) {
    const int rights =
        UC_PROT_READ | (addresses.start == code_.start ? UC_PROT_EXEC : UC_PROT_WRITE);
    CheckUnicorn(uc_mem_map_ptr(engine_, addresses.start, addresses.bytes, rights, pages.data()));
  }
  // Unicorn splits wider and misaligned accesses.
  const auto load = [](uc_engine*, uint64_t offset, unsigned bytes, void* data) -> uint64_t {
    const auto& window = *static_cast<Window*>(data);
    return window.machine->reporter_.Load(window.start + offset, bytes);
  };
  const auto store = [](uc_engine*, uint64_t offset, unsigned bytes, uint64_t value, void* data) {
    const auto& window = *static_cast<Window*>(data);
    window.machine->reporter_.Store(window.start + offset, bytes, value);
  };
  windows_.reserve(setup.windows.size());
  for (const AddressWindow& addresses : setup.windows) {
    Window* window = &windows_.emplace_back(Window{this, addresses.start});
    CheckUnicorn(
        uc_mmio_map(engine_, addresses.start, addresses.bytes, load, window, store, window));
  }
}

void Machine::AddHooks() {
  AddHook(engine_, UC_HOOK_CODE, this,
          [](uc_engine*, uint64_t address, uint32_t bytes, Machine* self) {
            self->OnInstruction(address, bytes);
          });
  AddHook(
      engine_, UC_HOOK_MEM_INVALID, this,
      [](uc_engine*, uc_mem_type type, uint64_t address, int bytes, int64_t,
         Machine* self) -> bool {
        self->reporter_.Fault(BadAccessText(type, address, bytes, self->Register(UC_ARM_REG_SP)));
      });
}

inline void Machine::OnInstruction(CodeAddress address, uint32_t bytes) {
  if (position_.instructions++ == next_checkpoint_) [[unlikely]] {
    OnCheckpoint();
  }
  extra_work_ += extra_work_by_instruction_.As<uint16_t>()[WordIndex(address)];
  if (address != position_.address + 4 || address < stubs_.end()) return OnJump(address, bytes);
  position_.address = address;
}

void Machine::OnJump(CodeAddress address, uint32_t bytes) {
  if (bytes != 4) reporter_.Fault("jump to Thumb code, which this CPU does not run");
  if (!code_.Contains(address, 4)) reporter_.Fault(BadJumpText(address));
  position_.call_stack.OnJump(CurrentInstruction(), position_.address, address);
  PayForTranslation();
  position_.address = stretch_start_ = address;
  if (stubs_.Contains(address)) EnterStub((address - stubs_.start) / 4);
}

// Unicorn translates a stretch of code anew for each place at which it is entered.
void Machine::PayForTranslation() {
  const uint32_t length = (position_.address - stretch_start_) / 4 + 1;
  uint32_t& longest = longest_stretch_from_.As<uint32_t>()[WordIndex(stretch_start_)];
  if (length > longest)
    extra_work_ += kWorkPerTranslatedInstruction * (length - std::exchange(longest, length));
}

void Machine::OnCheckpoint() {
  if (next_checkpoint_ == kMaxInstructions) {
    position_.instructions = kMaxInstructions;
    reporter_.Stop(Report::Kind::kOutOfInstructions);
  }
  reporter_.Post(Report::Kind::kCheckpoint, std::exchange(extra_work_, 0));
  next_checkpoint_ = std::min(next_checkpoint_ + kCheckpointInterval, kMaxInstructions);
  reporter_.Flush();
}

void Machine::EnterStub(uint32_t stub) {
  CallRegisters registers;
  auto& [r0, r1, r2, r3] = registers.arguments;
  std::array<int, 5> names{UC_ARM_REG_R0, UC_ARM_REG_R1, UC_ARM_REG_R2, UC_ARM_REG_R3,
                           UC_ARM_REG_SP};
  std::array<void*, 5> values{&r0, &r1, &r2, &r3, &registers.stack_pointer};
  uc_reg_read_batch(engine_, names.data(), values.data(), names.size());
  if (const auto result = reporter_.Call(stub, registers)) SetRegister(UC_ARM_REG_R0, *result);
}

std::span<const uint32_t> Machine::Code() const {
  return memory_.regions()[0].pages.As<uint32_t>();
}

uint32_t Machine::CurrentInstruction() const { return Code()[WordIndex(position_.address)]; }

uint32_t Machine::Register(int name) const {
  uint32_t value = 0;
  uc_reg_read(engine_, name, &value);
  return value;
}

void Machine::SetRegister(int name, uint32_t value) { uc_reg_write(engine_, name, &value); }

}  // namespace okk
