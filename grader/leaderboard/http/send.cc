#include "grader/leaderboard/http/send.h"

#include <fmt/core.h>

#include <boost/asio/ssl.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/ssl.hpp>

#include "base/arithmetic.h"
#include "grader/leaderboard/http/multipart.h"
#include "grader/leaderboard/http/url.h"

namespace okk {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

constexpr std::chrono::seconds kTimeToConnect{10};
constexpr std::chrono::seconds kTimeForEachMessage{60};
constexpr uint64_t kMaxAnswerBytes = 256 * kMiB;

using Message = http::request<http::string_body>;

Message MessageOf(const ServerUrl& server, const HttpRequest& request) {
  Message message(request.is_post ? http::verb::post : http::verb::get,
                  server.folder + TargetOf(request), /*version=*/11);
  message.set(http::field::host, server.authority);
  message.set(http::field::user_agent, "okk-grader");
  message.keep_alive(false);
  for (const auto& [name, value] : request.headers) message.set(name, value);
  if (request.is_post) {
    EncodedForm form = EncodeForm(request.form);
    message.set(http::field::content_type, form.content_type);
    message.body() = std::move(form.body);
  }
  message.prepare_payload();
  return message;
}

// Only Beast's asynchronous operations can time out, so each is started and then waited for.
class Exchange {
 public:
  HttpResponse Run(const ServerUrl& server, const Message& message) {
    stream_.expires_after(kTimeToConnect);
    stream_.async_connect(asio::ip::tcp::resolver(network_).resolve(server.host, server.port),
                          Outcome{&error_});
    Await();
    if (!server.is_secure) return Converse(stream_, message);

    asio::ssl::context context(asio::ssl::context::tls_client);
    context.set_default_verify_paths();
    beast::ssl_stream<beast::tcp_stream&> secure(stream_, context);
    secure.set_verify_mode(asio::ssl::verify_peer);
    secure.set_verify_callback(asio::ssl::host_name_verification(server.host));
    SSL_set_tlsext_host_name(secure.native_handle(), server.host.c_str());
    secure.async_handshake(asio::ssl::stream_base::client, Outcome{&error_});
    Await();
    return Converse(secure, message);
  }

 private:
  struct Outcome {
    beast::error_code* error;
    void operator()(beast::error_code outcome, const auto&... /*results*/) const {
      *error = outcome;
    }
  };

  void RunUntilDone() {
    network_.restart();
    network_.run();
  }

  void Await() {
    RunUntilDone();
    if (error_) throw beast::system_error(error_);
  }

  template <class Stream>
  HttpResponse Converse(Stream& stream, const Message& message) {
    stream_.expires_after(kTimeForEachMessage);
    http::async_write(stream, message, Outcome{&error_});
    RunUntilDone();  // A server that stops an upload may still have said why.
    if (error_ == beast::error::timeout) throw beast::system_error(error_);

    beast::flat_buffer buffer;
    buffer.reserve(64 * kKiB);
    http::response_parser<http::string_body> parser;
    parser.body_limit(kMaxAnswerBytes);
    stream_.expires_after(kTimeForEachMessage);
    http::async_read(stream, buffer, parser, Outcome{&error_});
    Await();
    http::response<http::string_body>& answer = parser.get();
    return {static_cast<int>(answer.result_int()), std::move(answer.body()),
            std::string(answer[http::field::content_type]), LowerCaseHeaders(answer)};
  }

  asio::io_context network_{1};
  beast::tcp_stream stream_{network_};
  beast::error_code error_;
};

}  // namespace

HttpResponse SendHttp(const std::string& url, const HttpRequest& request) {
  const ServerUrl server = ParseServerUrl(url);
  try {
    return Exchange().Run(server, MessageOf(server, request));
  } catch (const beast::system_error& error) {
    throw UnreachableError(fmt::format("no answer from {} ({})", url, error.code().message()));
  }
}

}  // namespace okk
