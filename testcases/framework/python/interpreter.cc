#include "testcases/framework/python/interpreter.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <chrono>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/host_fault.h"
#include "testcases/framework/python/python_limits.h"

namespace okk {
namespace {

constexpr int kStartCpuSeconds = 10;
constexpr size_t kMaxAnswerBytes = kMiB;

// One exchange with a process, within a limit on its CPU time.
class Exchange {
 public:
  Exchange(ChildProcess& python, int cpu_seconds)
      : python_(python),
        socket_(python.channel().socket().get()),
        cpu_seconds_(cpu_seconds),
        cpu_at_start_(python.CpuSeconds().value_or(0)) {}

  void Send(std::string_view text) { Send(std::as_bytes(std::span(text))); }

  void Send(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
      Await(POLLOUT);
      const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0) ReportEnding();
      bytes = bytes.subspan(sent);
    }
  }

  void Receive(std::span<std::byte> bytes) {
    while (!bytes.empty()) bytes = bytes.subspan(ReceiveSome(bytes, 0));
  }

  std::string ReceiveLine() {
    std::string line;
    for (std::array<char, 4096> block; !line.ends_with('\n');) {
      const std::span room = std::as_writable_bytes(std::span(block));
      std::string_view part(block.data(), ReceiveSome(room, MSG_PEEK));
      if (part.contains('\n')) part = part.substr(0, part.find('\n') + 1);
      Receive(room.first(part.size()));
      line += part;
      if (line.size() > kMaxAnswerBytes) throw PythonFailure("it floods the grader");
    }
    line.pop_back();
    return line;
  }

 private:
  size_t ReceiveSome(std::span<std::byte> room, int flags) {
    Await(POLLIN);
    const ssize_t count = recv(socket_, room.data(), room.size(), flags | MSG_DONTWAIT);
    if (count <= 0) ReportEnding();
    return count;
  }

  void Await(int16_t event) {
    const auto patience = std::chrono::seconds(cpu_seconds_ * kPythonWallFactor);
    for (pollfd ready{socket_, event};;) {
      const double used = python_.CpuSeconds().value_or(0) - cpu_at_start_;
      if (used > cpu_seconds_ + kPythonGraceCpuSeconds ||
          std::chrono::steady_clock::now() > start_ + patience)
        throw PythonFailure(fmt::format("it ran for longer than its limit of {} s", cpu_seconds_));
      if (poll(&ready, 1, 100) > 0) return;
    }
  }

  [[noreturn]] void ReportEnding() {
    const std::optional<Ending> ending = python_.FindEnding();
    if (!ending) throw PythonFailure("it closed Python's connection to the grader");
    if (ending->was_killed()) throw HostFault("Python was killed: " + ending->Describe());
    throw PythonFailure("it ended Python: " + ending->Describe());
  }

  ChildProcess& python_;
  int socket_;
  int cpu_seconds_;
  double cpu_at_start_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Never from the PATH: a wrapper script there could not run confined.
std::string PythonProgram() {
  const char* const chosen = std::getenv("OKK_PYTHON");
  return chosen && *chosen != '\0' ? std::filesystem::absolute(chosen) : "/usr/bin/python3";
}

std::unique_ptr<ChildProcess> StartPython(bool is_trusted) {
  const std::filesystem::path folder = ResourcePath("testcases/framework/python");
  auto python = std::make_unique<ChildProcess>(folder / "okk-python");
  std::string complaint;
  try {
    Exchange exchange(*python, kStartCpuSeconds);
    exchange.Send(fmt::format("{1}{0}{2}{0}{3}{0}", '\0', PythonProgram(),
                              (folder / "worker.py").string(), is_trusted ? "trusted" : ""));
    complaint = exchange.ReceiveLine();
  } catch (const PythonFailure& failure) {
    complaint = failure.what();
  }
  if (complaint.empty()) return python;
  throw UsageError(fmt::format(
      "this problem's reference needs {}, but {}. Install python3-numpy, or set OKK_PYTHON to a "
      "Python 3.10 or later that has NumPy",
      PythonProgram(), complaint));
}

}  // namespace

void Interpreters::Ask(const std::string& request, std::span<const TensorView> tensors,
                       int cpu_seconds,
                       const std::function<void(const std::string&, const ReceiveBytes&)>& read) {
  std::unique_ptr<ChildProcess> python = idle_.Take("");
  if (!python) python = StartPython(is_trusted_);
  Exchange exchange(*python, cpu_seconds);
  exchange.Send(request + '\n');
  for (const TensorView& tensor : tensors) exchange.Send(tensor.bytes);
  read(exchange.ReceiveLine(), [&](std::span<std::byte> bytes) { exchange.Receive(bytes); });
  if (python->CpuSeconds() < kPythonLifeCpuSeconds / 2.0) idle_.Keep("", std::move(python));
}

}  // namespace okk
