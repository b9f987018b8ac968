// From code addresses to the contestant's lines, by DWARF. Most runs never ask, so nothing is read
// until one does. Any number of threads may share a table.

#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "device_model/control_cpu/program.h"

namespace okk {

class LineTable {
 public:
  // Lines outside `source_files`, such as those of the API's headers, are left out.
  LineTable(std::string elf, std::set<std::string> source_files);
  ~LineTable();

  // The instruction's line, then those of the calls by which it was inlined.
  std::vector<SourceLine> LinesAt(CodeAddress address) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace okk
