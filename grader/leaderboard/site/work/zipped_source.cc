#include "grader/leaderboard/site/work/zipped_source.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <set>

#include "base/encoding.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "grader/leaderboard/site/utf8_locale.h"
#include "grader/leaderboard/site/work/includes.h"
#include "grader/report/language.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

// macOS adds a twin of each file, whose name starts with "._".
bool IsCFile(const fs::path& path) {
  const std::string extension = path.extension();
  return (extension == ".c" || extension == ".h" || extension == ".inc") &&
         !path.filename().string().starts_with('.');
}

std::map<std::string, std::string> UnzipCFiles(std::string_view zip) {
  const Utf8Locale locale;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  const auto check = [&](auto status) {
    if (status >= 0 || status == ARCHIVE_WARN) return status;
    const char* const cause = archive_error_string(reader.get());
    throw UsageError(Say("the zip file cannot be read: {}", cause ? cause : "?"));
  };
  archive_read_support_format_zip_seekable(reader.get());
  check(archive_read_open_memory(reader.get(), zip.data(), zip.size()));
  std::map<std::string, std::string> files;
  std::string block(kMaxSourceBytes + 1, '\0');
  int64_t room = kMaxSourceBytes;
  for (archive_entry* entry = nullptr;
       check(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    const char* const name = archive_entry_pathname(entry);
    const std::string path = fs::path(DecodeText(name ? name : "").text).lexically_normal();
    if (archive_entry_filetype(entry) != AE_IFREG || !IsCFile(path)) continue;
    const int64_t bytes = archive_read_data(reader.get(), block.data(), room + 1);
    check(bytes < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);  // Here a wrong checksum is only a warning.
    if ((room -= bytes) < 0 || files.size() == kMaxSourceFiles) {
      throw UsageError(Say("the zip file may hold {} C files, with {} KiB in all", kMaxSourceFiles,
                           kMaxSourceBytes / kKiB));
    }
    files[path] = block.substr(0, bytes);
  }
  return files;
}

std::string MainFileOf(const std::map<std::string, std::string>& files) {
  std::vector<std::string> candidates;
  for (const auto& [path, text] : files) {
    if (path.ends_with(".c")) candidates.push_back(path);
  }
  if (candidates.empty()) throw UsageError(Tr("the zip file holds no .c file"));
  const auto narrow_to = [&](const auto& is_likely) {
    if (std::ranges::any_of(candidates, is_likely))
      std::erase_if(candidates, std::not_fn(is_likely));
  };
  std::set<std::string> included;
  for (const auto& [path, text] : files) {
    for (const std::string& name : CertainIncludes(text))
      included.insert((fs::path(path).parent_path() / name).lexically_normal());
  }
  narrow_to([&](const std::string& path) { return !included.contains(path); });
  narrow_to([&](const std::string& path) {
    return DecodeText(files.at(path)).text.contains("OKKERNEL_FUNC_REGISTER");
  });
  if (candidates.size() == 1) return candidates.front();
  throw UsageError(Say("the zip file holds several kernels ({}); keep one",
                       fmt::format("{}", fmt::join(candidates, ", "))));
}

}  // namespace

Source SourceOfZip(std::string_view zip) {
  std::map<std::string, std::string> files = UnzipCFiles(zip);
  const fs::path main = MainFileOf(files);
  const std::string folder = main.has_parent_path() ? (main.parent_path() / "").string() : "";
  Source source{.main = main.filename()};
  for (auto& [path, text] : files) {
    if (path.starts_with(folder)) source.files[path.substr(folder.size())] = std::move(text);
  }
  return source;
}

}  // namespace okk
