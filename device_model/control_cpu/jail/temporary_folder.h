#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace okk {

// A new private folder, which goes with this object.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(std::filesystem::path path);
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  // Why it cannot take that many more files of that size. Empty if it can.
  std::string FindLackOfRoom(int files, int64_t bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace okk
