#include "device_model/control_cpu/program/line_table.h"

#include "base/files.h"
#include "device_model/control_cpu/kernel_limits.h"

namespace okk {
namespace {

constexpr uint32_t kMaxNameBytes = 4 * kKiB;

}  // namespace

std::vector<SourceLine> LineTable::LinesAt(CodeAddress address) {
  const std::scoped_lock lock(mutex_);
  if (const auto lines = known_.find(address); lines != known_.end()) return lines->second;
  if (address == 0 || reader_failed_) return {};
  try {
    return known_[address] = Ask(address);
  } catch (const ChannelError&) {
    reader_failed_ = true;
    return {};
  }
}

std::vector<SourceLine> LineTable::Ask(CodeAddress address) {
  std::unique_ptr<ChildProcess> reader = idle_reader_.Take({});
  if (!reader) {
    reader =
        std::make_unique<ChildProcess>(ResourcePath("device_model/control_cpu/lines/okk-lines"));
    reader->channel().WriteList(elf_);
  }
  Channel& channel = reader->channel();
  channel.Write(address);
  const auto count = channel.Read<uint32_t>();
  if (count > kMaxScopeDepth) throw ChannelError("it sent too many lines");
  std::vector<SourceLine> lines;
  for (uint32_t i = 0; i < count; ++i) {
    SourceLine line{channel.ReadList<std::string>(kMaxNameBytes), channel.Read<int>(),
                    channel.ReadList<std::string>(kMaxNameBytes)};
    if (line.line > 0 && source_files_.contains(line.file)) lines.push_back(std::move(line));
  }
  idle_reader_.Keep({}, std::move(reader));
  return lines;
}

}  // namespace okk
