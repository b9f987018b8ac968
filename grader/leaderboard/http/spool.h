// The body of a request while it arrives. A small one stays in memory and a large one goes to a
// temporary file, so the server can read from every sender at once and none has to wait.

#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace okk {

// Its methods throw std::system_error, for example if the temporary folder is full.
class Spool {
 public:
  void Append(std::string_view bytes);
  std::string Contents() const;

 private:
  std::string in_memory_;  // What came before the file was needed.
  std::unique_ptr<FILE, int (*)(FILE*)> file_{nullptr, std::fclose};
  size_t file_bytes_ = 0;
};

}  // namespace okk
