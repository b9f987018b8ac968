#include "testcases/framework/python/interpreter.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <array>
#include <chrono>
#include <cstring>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/host_fault.h"
#include "testcases/framework/python/python_limits.h"

namespace okk {
namespace {

constexpr int kStartCpuSeconds = 10;
constexpr int kInputAlignment = 64;
constexpr size_t kMaxAnswerBytes = kMiB;

// One exchange with a process, within a limit on its CPU time.
class Exchange {
 public:
  Exchange(ChildProcess& python, int cpu_seconds)
      : python_(python),
        socket_(python.channel().socket().get()),
        cpu_seconds_(cpu_seconds),
        cpu_at_start_(python.CpuSeconds().value_or(0)) {}

  void Send(std::string_view text, const Descriptor* file = nullptr) {
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    for (; !text.empty(); file = nullptr) {
      Await(POLLOUT);
      iovec part{const_cast<char*>(text.data()), text.size()};
      msghdr message{.msg_iov = &part, .msg_iovlen = 1};
      if (file) {
        message.msg_control = control.data();
        message.msg_controllen = control.size();
        cmsghdr* const header = CMSG_FIRSTHDR(&message);
        *header = {
            .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        const int number = file->get();
        std::memcpy(CMSG_DATA(header), &number, sizeof number);
      }
      const ssize_t sent = sendmsg(socket_, &message, MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0) ReportEnding();
      text.remove_prefix(sent);
    }
  }

  std::string ReceiveLine() {
    std::string line;
    for (std::array<char, 4096> block; !line.ends_with('\n');) {
      Await(POLLIN);
      const ssize_t count = recv(socket_, block.data(), block.size(), MSG_DONTWAIT);
      if (count <= 0) ReportEnding();
      line.append(block.data(), count);
      if (line.size() > kMaxAnswerBytes) throw PythonFailure("it floods the grader");
    }
    line.pop_back();
    return line;
  }

 private:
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

TensorFile::TensorFile() : file_(memfd_create("okk-tensors", MFD_CLOEXEC)) {
  if (file_.get() < 0) throw HostFault(fmt::format("memfd_create: {}", std::strerror(errno)));
  Append(std::array{std::byte{}});  // Python cannot map an empty file.
}

int64_t TensorFile::Append(std::span<const std::byte> bytes) {
  const int64_t start = end_ = RoundUp(end_, kInputAlignment);
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(pwrite(file_.get(), bytes.data(), bytes.size(), end_));
    if (count < 0)
      throw HostFault(fmt::format("cannot pass a tensor to Python: {}", std::strerror(errno)));
    bytes = bytes.subspan(count);
    end_ += count;
  }
  return start;
}

void TensorFile::Read(int64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(pread(file_.get(), bytes.data(), bytes.size(), offset));
    if (count <= 0) throw PythonFailure("it damaged the tensors on their way to the grader");
    bytes = bytes.subspan(count);
    offset += count;
  }
}

std::string Interpreters::Ask(const std::string& request, const TensorFile& tensors,
                              int cpu_seconds) {
  std::unique_ptr<ChildProcess> python = idle_.Take("");
  if (!python) python = StartPython(is_trusted_);
  Exchange exchange(*python, cpu_seconds);
  exchange.Send(request + '\n', &tensors.file());
  std::string answer = exchange.ReceiveLine();
  if (python->CpuSeconds() < kPythonLifeCpuSeconds / 2.0) idle_.Keep("", std::move(python));
  return answer;
}

}  // namespace okk
