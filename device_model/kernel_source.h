// What a program was compiled from. A launch that has it quotes the lines that its messages name,
// and can build the kernel a second time with its OKK_DUMPs in.

#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "device_model/control_cpu/compiler/compiler.h"

namespace okk {

// Any number of threads may share one. Making it costs only the copy.
class KernelSource {
 public:
  // The arguments of Compile.
  KernelSource(Source source, CompileOptions options)
      : source_(std::move(source)), options_(std::move(options)) {}

  // Puts the source's text under each line of a message that starts with a place, such as "k.c:3:".
  std::string Quoted(std::string_view message) const;

  bool HasDumps() const;

  // It is built once, for the first caller's target. Throws as Compile does.
  const Program& BuildWithDumps(CompileTarget target) const;

 private:
  std::string QuoteFor(std::string_view message_line) const;

  // Decoded. Empty if the file's line numbers do not say where its text is.
  const std::string& TextToQuote(const std::string& path) const;

  Source source_;
  CompileOptions options_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> texts_;
  mutable std::optional<bool> has_dumps_;
  mutable std::optional<Program> with_dumps_;
};

}  // namespace okk
