#include "grader/leaderboard/server/http.h"

#include <fmt/core.h>
#include <httplib.h>
#include <poll.h>

#include <chrono>

#include "base/arithmetic.h"

namespace okk {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr int kThreads = 16;
constexpr int kWaitingConnections = 64;
constexpr int64_t kMaxHeadBytes = 16 * kKiB;
constexpr size_t kMaxFormParts = 1024;
constexpr time_t kSilenceSeconds = 5;
constexpr auto kTimeForHead = 10s;
constexpr auto kTimeForRest = 60s;
constexpr auto kLinger = 10s;
constexpr int kLingerSilenceMs = 2000;

HttpFields LowerCaseHeaders(const httplib::Headers& headers) {
  HttpFields fields;
  for (const auto& header : headers) {
    std::string name = header.first;
    for (char& letter : name) letter = std::tolower(static_cast<unsigned char>(letter));
    fields.emplace(name, header.second);
  }
  return fields;
}

// httplib reads a line, or a list of headers, of any length and for any time. This stream ends
// when its ration of either is spent.
class RationedStream : public httplib::Stream {
 public:
  explicit RationedStream(httplib::Stream& inner) : inner_(inner) {}

  void Grant(int64_t bytes, Clock::duration time) {
    bytes_left_ = bytes;
    deadline_ = Clock::now() + time;
  }

  ssize_t read(char* data, size_t size) override {
    if (bytes_left_ <= 0 || Clock::now() > deadline_) return -1;
    const ssize_t count = inner_.read(data, std::min<size_t>(size, bytes_left_));
    bytes_left_ -= std::max<ssize_t>(count, 0);
    return count;
  }
  ssize_t write(const char* data, size_t size) override {
    return Clock::now() > deadline_ ? -1 : inner_.write(data, std::min<size_t>(size, 64 * kKiB));
  }
  bool is_readable() const override { return inner_.is_readable(); }
  bool is_writable() const override { return inner_.is_writable(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_local_ip_and_port(ip, port);
  }
  socket_t socket() const override { return inner_.socket(); }

 private:
  httplib::Stream& inner_;
  int64_t bytes_left_ = 0;
  Clock::time_point deadline_;
};

// httplib's pool accepts connections without end. This one makes the accepting thread wait.
class BoundedPool : public httplib::ThreadPool {
 public:
  BoundedPool() : ThreadPool(kThreads) {}

  void enqueue(std::function<void()> task) override {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [this] { return taken_ < kThreads + kWaitingConnections; });
    ++taken_;
    ThreadPool::enqueue([this, task = std::move(task)] {
      task();
      const std::lock_guard finished(mutex_);
      --taken_;
      has_room_.notify_one();
    });
  }

 private:
  std::mutex mutex_;
  std::condition_variable has_room_;
  int taken_ = 0;
};

// Closing a socket with unread bytes resets it, and the sender of a refused upload would lose the
// reason. So its bytes are dropped for a moment first.
void Linger(socket_t socket) {
  std::array<char, 16 * kKiB> dropped;
  pollfd readable = {.fd = socket, .events = POLLIN};
  const Clock::time_point deadline = Clock::now() + kLinger;
  shutdown(socket, SHUT_WR);
  while (Clock::now() < deadline && poll(&readable, 1, kLingerSilenceMs) > 0 &&
         recv(socket, dropped.data(), dropped.size(), 0) > 0) {
  }
}

HttpRequest HeadOf(const httplib::Request& request) {
  return {.path = request.path,
          .query = {request.params.begin(), request.params.end()},
          .headers = LowerCaseHeaders(request.headers),
          .is_post = request.method == "POST"};
}

void Reply(HttpResponse from, httplib::Response& to) {
  to.status = from.status;
  to.body = std::move(from.body);
  to.set_header("Content-Type", from.content_type);
  for (const auto& [name, value] : from.headers) to.set_header(name, value);
}

bool ReadForm(const httplib::ContentReader& read, std::vector<FormPart>& form) {
  return read(
      [&](const httplib::MultipartFormData& part) {
        form.push_back({part.name, httplib::detail::decode_url(part.filename, false)});
        return form.size() <= kMaxFormParts;
      },
      [&](const char* data, size_t size) {
        form.back().contents.append(data, size);
        return true;
      });
}

}  // namespace

class HttpServer::Implementation : public httplib::Server {
 public:
  Implementation(const std::string& host, int port, HttpHandlers handlers)
      : handlers_(std::move(handlers)) {
    new_task_queue = [] { return new BoundedPool; };
    // The default, SO_REUSEPORT, would let a second server share the port without a word.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
      fcntl(socket, F_SETFD, FD_CLOEXEC);
    });
    set_tcp_nodelay(true);
    AddRoutes();
    errno = 0;
    port_ = port == 0 ? bind_to_any_port(host) : (bind_to_port(host, port) ? port : -1);
    if (port_ < 0) {
      throw UsageError(fmt::format("cannot listen on {} port {}: {}", host, port,
                                   errno == 0 ? "unknown address" : std::strerror(errno)));
    }
    ::listen(svr_sock_, SOMAXCONN);  // The library was compiled with a backlog of 5.
    listener_ = std::thread([this] { listen_after_bind(); });
    // Until then, stop() would do nothing.
    while (!is_running()) std::this_thread::sleep_for(1ms);
  }

  ~Implementation() override {
    stop();
    listener_.join();
  }

  int port() const { return port_; }

 private:
  void AddRoutes() {
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (RefuseEarly(request, response)) return HandlerResponse::Handled;
      if (request.method == "POST") return HandlerResponse::Unhandled;
      Reply(handlers_.respond(HeadOf(request)), response);
      return HandlerResponse::Handled;
    });
    Post(".{0,100}", [this](const httplib::Request& request, httplib::Response& response,
                            const httplib::ContentReader& read) {
      HttpRequest whole = HeadOf(request);
      Reply(ReadForm(read, whole.form)
                ? handlers_.respond(whole)
                : handlers_.refuse(HeadOf(request), 400, "the upload is cut short or malformed"),
            response);
    });
    // The default would tell the client what went wrong.
    set_exception_handler([](const httplib::Request&, httplib::Response& response,
                             const std::exception_ptr&) { response.status = 500; });
  }

  // httplib's own limit reads an oversized body to its end, and misses chunked and compressed ones.
  bool RefuseEarly(const httplib::Request& request, httplib::Response& response) const {
    const auto refuse = [&](int status, std::string_view cause) {
      Reply(handlers_.refuse(HeadOf(request), status, cause), response);
      return true;
    };
    if (request.method == "GET" || request.method == "HEAD") return false;
    if (request.method != "POST") return refuse(405, "the server takes only GET and POST");
    if (request.has_header("Transfer-Encoding") || !request.has_header("Content-Length")) {
      return refuse(411, "an upload must state its length");
    }
    const auto most = static_cast<uint64_t>(handlers_.max_body_bytes);
    if (request.get_header_value<uint64_t>("Content-Length") > most) {
      return refuse(413, fmt::format("the upload is larger than the limit of {} KiB", most / kKiB));
    }
    if (request.has_header("Content-Encoding") || !request.is_multipart_form_data()) {
      return refuse(415, "an upload must be multipart/form-data, and not compressed");
    }
    return false;
  }

  static void AfterHead(httplib::Request& request, RationedStream& stream) {
    stream.Grant(std::numeric_limits<int64_t>::max(), kTimeForRest);
    // Ranges could multiply a page, and httplib's Brotli takes seconds for a large one.
    request.ranges.clear();
    const bool takes_gzip =
        request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos;
    request.headers.erase("Accept-Encoding");
    if (takes_gzip) request.set_header("Accept-Encoding", "gzip");
  }

  bool process_and_close_socket(socket_t socket) override {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    const bool served = httplib::detail::process_client_socket(
        socket, kSilenceSeconds, 0, kSilenceSeconds, 0, [this](httplib::Stream& inner) {
          RationedStream stream(inner);
          stream.Grant(kMaxHeadBytes, kTimeForHead);
          bool closed = false;
          return process_request(stream, /*close_connection=*/true, closed,
                                 [&](httplib::Request& request) { AfterHead(request, stream); });
        });
    if (served) Linger(socket);
    close(socket);
    return served;
  }

  HttpHandlers handlers_;
  int port_ = 0;
  std::thread listener_;
};

HttpServer::HttpServer(const std::string& host, int port, HttpHandlers handlers)
    : implementation_(std::make_unique<Implementation>(host, port, std::move(handlers))) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return implementation_->port(); }

std::string FieldOf(const HttpFields& fields, const std::string& name) {
  const auto field = fields.find(name);
  return field == fields.end() ? "" : field->second;
}

HttpResponse SendHttp(const std::string& url, const HttpRequest& request) {
  const size_t scheme_end = url.find("://");
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw UsageError(fmt::format("the server's URL must start with http:// or https://: {}", url));
  }
  const size_t folder_start = std::min(url.find('/', scheme_end + 3), url.size());
  std::string folder = url.substr(folder_start);
  while (folder.ends_with('/')) folder.pop_back();
  std::string target = folder + request.path;
  if (!request.query.empty()) {
    target = httplib::append_query_params(target, {request.query.begin(), request.query.end()});
  }
  httplib::MultipartFormDataItems form;
  for (const FormPart& part : request.form) {
    form.push_back({part.name, part.contents, httplib::detail::encode_query_param(part.filename)});
  }
  const httplib::Headers headers(request.headers.begin(), request.headers.end());

  std::signal(SIGPIPE, SIG_IGN);
  httplib::Client client(url.substr(0, folder_start));
  client.set_connection_timeout(10s);
  client.set_read_timeout(kTimeForRest);
  client.set_write_timeout(kTimeForRest);
  httplib::Result result =
      request.is_post ? client.Post(target, headers, form) : client.Get(target, headers);
  if (!result) {
    throw UnreachableError(
        fmt::format("no answer from {} ({})", url, httplib::to_string(result.error())));
  }
  return {result->status, std::move(result->body), result->get_header_value("Content-Type"),
          LowerCaseHeaders(result->headers)};
}

}  // namespace okk
