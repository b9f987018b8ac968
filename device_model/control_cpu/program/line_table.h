// From code addresses to the contestant's lines. Most runs never ask, so the process that reads the
// DWARF starts only when one does. Any number of threads may share a table.

#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "device_model/control_cpu/calls/call.h"
#include "device_model/control_cpu/process/idle_children.h"

namespace okk {

class LineTable {
 public:
  // Lines outside `source_files`, such as those of the API's headers, are left out.
  LineTable(std::string elf, std::set<std::string> source_files)
      : elf_(std::move(elf)), source_files_(std::move(source_files)) {}

  // The instruction's line, then those of the calls by which it was inlined.
  std::vector<SourceLine> LinesAt(CodeAddress address);

  const std::string& elf() const { return elf_; }

 private:
  std::vector<SourceLine> Ask(CodeAddress address);

  std::string elf_;
  std::set<std::string> source_files_;
  std::mutex mutex_;
  IdleChildren idle_reader_;
  bool reader_failed_ = false;
  std::map<CodeAddress, std::vector<SourceLine>> known_;
};

}  // namespace okk
