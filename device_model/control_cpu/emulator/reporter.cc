#include "device_model/control_cpu/emulator/reporter.h"

#include <fmt/core.h>

#include <cstring>

#include "device_model/control_cpu/kernel_limits.h"

namespace okk {

std::optional<uint32_t> Reporter::Call(uint32_t stub, const CallRegisters& registers) {
  if (stub < kBuiltinNames.size()) {
    CallBuiltin(static_cast<Builtin>(stub), registers);
    return std::nullopt;
  }
  stub -= kBuiltinNames.size();
  words_.clear();
  uint32_t slot = 0;  // The first four are registers, and the rest are on the stack.
  const auto take_word = [&] {
    if (slot < 4) {
      words_.push_back(registers.arguments[slot]);
    } else {
      CopyWords(registers.stack_pointer + 4 * (slot - 4), 1);
    }
    ++slot;
  };
  for (const ParameterLayout& parameter : setup_.parameters[stub]) {
    if (parameter.kind == ParameterLayout::Kind::kDoubleWord) {
      slot += slot % 2;
      take_word();
    }
    take_word();
    if (parameter.kind != ParameterLayout::Kind::kPointer) continue;
    if (const uint32_t pointer = words_.back()) {
      CopyWords(pointer, parameter.pointee_words);
    } else {
      words_.resize(words_.size() + parameter.pointee_words);
    }
  }
  Post(Report::Kind::kCall, stub);
  grader_.WriteBytes(std::as_bytes(std::span(words_)));
  if (!setup_.returns_value[stub]) return std::nullopt;
  return grader_.Read<uint32_t>();
}

uint32_t Reporter::Load(uint32_t address, uint32_t bytes) {
  Post(Report::Kind::kLoad, address);
  grader_.Write(bytes);
  return grader_.Read<uint32_t>();
}

void Reporter::Store(uint32_t address, uint32_t bytes, uint32_t value) {
  Post(Report::Kind::kStore, address);
  grader_.Write(std::array{bytes, value});
}

void Reporter::Post(Report::Kind kind, uint32_t subject) {
  grader_.Write(Report{kind, subject, position_.call_stack.SiteAt(position_.address),
                       position_.instructions});
}

void Reporter::Fault(std::string_view cause) {
  Post(Report::Kind::kFault);
  grader_.WriteList(cause.substr(0, kMaxReportText));
  Flush();
  _exit(0);
}

void Reporter::Stop(Report::Kind reason) {
  Post(reason);
  Flush();
  _exit(0);
}

void Reporter::CallBuiltin(Builtin builtin, const CallRegisters& registers) {
  const uint32_t first = registers.arguments[0];
  const uint32_t second = registers.arguments[1];
  switch (builtin) {
    case Builtin::kReturn:
      return;
    case Builtin::kRegister: {
      const std::string_view name = TextAt(first);
      Post(Report::Kind::kRegister, second);
      return grader_.WriteList(name);
    }
    case Builtin::kDumpRegistered:
      return Post(Report::Kind::kDumpRegistered);
    case Builtin::kLog:
      // One piece too many tells the grader that the log was cut.
      for (std::string_view rest = BytesAt(first, second);
           !rest.empty() && logged_bytes_ <= kMaxLogBytes;) {
        const std::string_view piece = rest.substr(0, kMaxReportText);
        Post(Report::Kind::kLog);
        grader_.WriteList(piece);
        logged_bytes_ += piece.size();
        rest.remove_prefix(piece.size());
      }
      return;
    case Builtin::kAbort:
      Fault(fmt::format("{}{}", TextAt(first), TextAt(second)));
    case Builtin::kFailedAssertion: {
      const std::string_view condition = TextAt(first);
      Post(Report::Kind::kFailedAssertion);
      return grader_.WriteList(condition);
    }
    case Builtin::kHeapSize:
      return Post(Report::Kind::kHeapSize, first);
  }
}

void Reporter::CopyWords(uint32_t address, int count) {
  const std::string_view bytes = BytesAt(address, 4 * count);
  words_.resize(words_.size() + count);
  std::memcpy(&words_[words_.size() - count], bytes.data(), bytes.size());
}

std::string_view Reporter::BytesAt(uint32_t address, uint32_t count) {
  const std::string_view bytes = memory_.From(address);
  if (bytes.size() < count) {
    Fault(
        fmt::format("wild pointer: this call reads its argument at {:#x}, which is not in the "
                    "kernel's own memory",
                    address));
  }
  return bytes.substr(0, count);
}

std::string_view Reporter::TextAt(uint32_t address) {
  BytesAt(address, 1);
  const std::string_view bytes = memory_.From(address).substr(0, kMaxReportText);
  return bytes.substr(0, bytes.find('\0'));
}

}  // namespace okk
