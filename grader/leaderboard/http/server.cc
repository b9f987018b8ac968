#include "grader/leaderboard/http/server.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <thread>
#include <utility>

#include "base/arithmetic.h"
#include "base/usage_error.h"
#include "grader/leaderboard/http/multipart.h"
#include "grader/leaderboard/http/occupancy.h"
#include "grader/leaderboard/http/spool.h"
#include "grader/leaderboard/http/url.h"

namespace okk {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using namespace std::chrono_literals;
using asio::ip::tcp;

constexpr int kAnsweringThreads = 16;
constexpr rlim_t kMostConnections = 2048;
constexpr rlim_t kDescriptorsForOtherWork = 512;
constexpr int64_t kMostHeldBytes = 512 * kMiB;  // Of uploads on the disk, and of unsent answers.
constexpr uint32_t kMaxHeadBytes = 16 * kKiB;
constexpr size_t kBlockBytes = 8 * kKiB;
constexpr auto kTimeForHead = 10s;
constexpr auto kTimeForBody = 60s;  // In either direction.
constexpr auto kLinger = 10s;
constexpr auto kPauseAfterFailedAccept = 50ms;

// Each may need a socket and a file. The usual soft limit on those is lower than the hard one.
size_t MakeRoomForConnections() {
  rlimit limit = {};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlim_t wanted = 2 * kMostConnections + kDescriptorsForOtherWork;
  limit.rlim_cur = std::clamp(wanted, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
  return std::max<rlim_t>(kMostConnections * std::min(limit.rlim_cur, wanted) / wanted, 1);
}

// A handler reports its own faults. This is for when it cannot even do that.
HttpResponse AnswerOrFailure(const std::function<HttpResponse()>& answer) {
  try {
    return answer();
  } catch (const std::exception&) {
    return {500, "the server failed\n"};
  }
}

// Connections are destroyed with the two that run their handlers, so those come last.
struct ServerState {
  HttpHandlers handlers;
  Occupancy occupancy{MakeRoomForConnections(), kMostHeldBytes};
  asio::io_context network{1};
  asio::thread_pool answering{kAnsweringThreads};
};

// It lives as long as an operation on it is pending. Its methods are in the order of its life.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, ServerState& server)
      : server_(server),
        stream_(std::move(socket)),
        ticket_(server.occupancy.Enter([this] { stream_.close(); })) {}
  ~Connection() { server_.occupancy.Leave(ticket_); }

  void ReadHead() {
    parser_.header_limit(kMaxHeadBytes);
    parser_.body_limit(std::numeric_limits<uint64_t>::max());  // OnHead words its own refusal.
    stream_.expires_after(kTimeForHead);
    http::async_read_header(stream_, buffer_, parser_, Then(&Connection::OnHead));
  }

 private:
  using Step = void (Connection::*)(beast::error_code);

  std::function<void(beast::error_code, size_t)> Then(Step step) {
    return [self = shared_from_this(), step](beast::error_code error, size_t /*bytes*/) {
      (*self.*step)(error);
    };
  }

  void OnHead(beast::error_code error) {
    if (error == http::error::end_of_stream) return;
    const auto& head = parser_.get();
    request_ = RequestForTarget(std::string(head.target()));
    request_.headers = LowerCaseHeaders(head);
    request_.is_post = head.method() == http::verb::post;
    const bool is_unmeasured =
        error ? error == http::error::bad_content_length ||
                    error == http::error::bad_transfer_encoding
              : request_.is_post &&
                    (!parser_.content_length() || request_.headers.contains("transfer-encoding"));
    if (is_unmeasured) return Refuse(411, "an upload must state its length");
    if (error) return Refuse(400, "the request is malformed, or its headers are too long");
    if (request_.is_post) return BeginUpload();
    if (head.method() == http::verb::get || head.method() == http::verb::head) return OnComplete();
    Refuse(405, "the server takes only GET and POST");
  }

  void BeginUpload() {
    const int64_t most = server_.handlers.max_body_bytes;
    if (*parser_.content_length() > static_cast<uint64_t>(most)) {
      return Refuse(413, fmt::format("the upload is larger than the limit of {} KiB", most / kKiB));
    }
    if (request_.headers.contains("content-encoding") ||
        !IsForm(FieldOf(request_.headers, "content-type"))) {
      return Refuse(415, "an upload must be multipart/form-data, and not compressed");
    }
    server_.occupancy.Hold(ticket_, static_cast<int64_t>(*parser_.content_length()));
    buffer_.reserve(kBlockBytes);
    stream_.expires_after(kTimeForBody);
    if (CaseFolded(FieldOf(request_.headers, "expect")) != "100-continue") return ReadBlock({});
    constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(stream_, asio::buffer(kContinue.data(), kContinue.size()),
                      Then(&Connection::ReadBlock));
  }

  void ReadBlock(beast::error_code error) {
    if (error) return;
    if (parser_.is_done()) return OnComplete();
    parser_.get().body().data = block_.data();
    parser_.get().body().size = block_.size();
    http::async_read(stream_, buffer_, parser_, Then(&Connection::OnBlock));
  }

  void OnBlock(beast::error_code error) {
    if (error && error != http::error::need_buffer) return Refuse(400, "the upload is cut short");
    try {
      body_.Append({block_.data(), block_.size() - parser_.get().body().size});
    } catch (const std::system_error& failure) {
      return Refuse(503, failure.what());
    }
    ReadBlock({});
  }

  void OnComplete() {
    request_.arrived = std::chrono::system_clock::now();
    AnswerWith(
        [this] { return request_.is_post ? AnswerUpload() : server_.handlers.respond(request_); });
  }

  HttpResponse AnswerUpload() {
    std::optional<std::vector<FormPart>> form;
    try {
      form = DecodeForm(
          {FieldOf(request_.headers, "content-type"), std::exchange(body_, {}).Contents()});
    } catch (const std::system_error& failure) {
      return server_.handlers.refuse(request_, 503, failure.what());
    }
    if (!form) return server_.handlers.refuse(request_, 400, "the upload is malformed");
    HttpRequest whole = request_;  // A copy, so that the form is freed before the answer is sent.
    whole.form = std::move(*form);
    return server_.handlers.respond(whole);
  }

  void Refuse(int status, const std::string& cause) {
    if (!stream_.socket().is_open()) return;  // It timed out, or was dropped.
    AnswerWith([this, status, cause] { return server_.handlers.refuse(request_, status, cause); });
  }

  // Nothing else touches the connection until Send.
  void AnswerWith(std::function<HttpResponse()> answer) {
    server_.occupancy.SetKept(ticket_, true);
    asio::post(server_.answering, [self = shared_from_this(),
                                   answer = std::move(answer)]() mutable {
      asio::io_context& network = self->server_.network;
      // The last reference must end on the network's thread.
      asio::post(network, [self = std::move(self), response = AnswerOrFailure(answer)]() mutable {
        self->Send(std::move(response));
      });
    });
  }

  void Send(HttpResponse response) {
    server_.occupancy.SetKept(ticket_, false);
    server_.occupancy.Hold(ticket_, std::ssize(response.body));
    response_.result(response.status);
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    response_.set(http::field::content_type, response.content_type);
    response_.content_length(response.body.size());
    response_.keep_alive(false);
    if (parser_.get().method() != http::verb::head) response_.body() = std::move(response.body);
    stream_.expires_after(kTimeForBody);
    http::async_write(stream_, response_, Then(&Connection::OnSent));
  }

  // Closing a socket with unread bytes resets it, and the sender of a refused upload would lose the
  // reason. So its bytes are dropped for a while first.
  void OnSent(beast::error_code error) {
    if (error) return;
    (void)stream_.socket().shutdown(tcp::socket::shutdown_send, error);
    stream_.expires_after(kLinger);
    Linger(error);
  }

  void Linger(beast::error_code error) {
    if (!error) stream_.async_read_some(asio::buffer(block_), Then(&Connection::Linger));
  }

  ServerState& server_;
  beast::tcp_stream stream_;
  Occupancy::Ticket ticket_;
  beast::flat_buffer buffer_;
  http::request_parser<http::buffer_body> parser_;
  std::array<char, kBlockBytes> block_;
  Spool body_;
  HttpRequest request_;
  http::response<http::string_body> response_;
};

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const std::string& host, int port, HttpHandlers handlers)
      : server_{std::move(handlers)} {
    try {
      const auto addresses = tcp::resolver(server_.network)
                                 .resolve(host, std::to_string(port), tcp::resolver::passive);
      acceptor_ = tcp::acceptor(server_.network, addresses.begin()->endpoint());
    } catch (const beast::system_error& error) {
      throw UsageError(
          fmt::format("cannot listen on {} port {}: {}", host, port, error.code().message()));
    }
    fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
    port_ = acceptor_.local_endpoint().port();
    Accept();
    network_thread_ = std::thread([this] { server_.network.run(); });
  }

  ~Listener() {
    server_.network.stop();
    network_thread_.join();
    server_.answering.join();
  }

  int port() const { return port_; }

 private:
  void Accept() {
    acceptor_.async_accept([this](beast::error_code error, tcp::socket socket) {
      if (error) {
        pause_.expires_after(kPauseAfterFailedAccept);
        pause_.async_wait([this](beast::error_code /*cancelled*/) { Accept(); });
        return;
      }
      fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
      (void)socket.set_option(tcp::no_delay(true), error);
      std::make_shared<Connection>(std::move(socket), server_)->ReadHead();
      Accept();
    });
  }

  ServerState server_;
  tcp::acceptor acceptor_{server_.network};
  asio::steady_timer pause_{server_.network};
  int port_ = 0;
  std::thread network_thread_;
};

HttpServer::HttpServer(const std::string& host, int port, HttpHandlers handlers)
    : listener_(std::make_unique<Listener>(host, port, std::move(handlers))) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

}  // namespace okk
