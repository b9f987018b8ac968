#include "grader/leaderboard/http/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/arithmetic.h"

namespace okk {
namespace {

constexpr size_t kMostBytesInMemory = 16 * kKiB;

void CheckSpooling(bool succeeded) {
  if (succeeded) return;
  throw std::system_error(errno, std::generic_category(),
                          "cannot keep an upload in the temporary folder");
}

FILE* OpenNamelessFile() {
  std::string path = std::filesystem::temp_directory_path() / "okk-upload-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  CheckSpooling(descriptor >= 0);
  unlink(path.c_str());
  FILE* file = fdopen(descriptor, "w+");
  if (file == nullptr) close(descriptor);
  CheckSpooling(file != nullptr);
  return file;
}

}  // namespace

void Spool::Append(std::string_view bytes) {
  if (!file_ && in_memory_.size() + bytes.size() <= kMostBytesInMemory) {
    in_memory_ += bytes;
    return;
  }
  if (!file_) file_.reset(OpenNamelessFile());
  CheckSpooling(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
  file_bytes_ += bytes.size();
}

std::string Spool::Contents() const {
  std::string contents = in_memory_;
  if (!file_) return contents;
  contents.resize(in_memory_.size() + file_bytes_);
  CheckSpooling(std::fseek(file_.get(), 0, SEEK_SET) == 0 &&
                std::fread(&contents[in_memory_.size()], 1, file_bytes_, file_.get()) ==
                    file_bytes_);
  return contents;
}

}  // namespace okk
