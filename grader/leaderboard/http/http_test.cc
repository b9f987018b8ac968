#include <fmt/core.h>
#include <gtest/gtest.h>

#include <atomic>
#include <deque>
#include <future>
#include <thread>

#include "base/arithmetic.h"
#include "grader/leaderboard/http/raw_connection.h"
#include "grader/leaderboard/http/send.h"
#include "grader/leaderboard/http/server.h"

namespace okk {
namespace {

using std::chrono::system_clock;

constexpr std::string_view kBody =
    "--x\r\nContent-Disposition: form-data; name=a\r\n\r\nb\r\n--x--";

// It answers an upload with its first part, and anything else with "page".
class HttpTest : public testing::Test {
 protected:
  HttpResponse Respond(const HttpRequest& request) {
    if (request.path == "/throw") throw std::runtime_error("broken");
    if (request.path == "/block") {
      ++blocked_;
      released_.wait();
    }
    if (request.is_post) arrived_ = request.arrived;
    return {.body = request.is_post ? request.form.at(0).contents : "page"};
  }

  std::string Converse(std::string_view bytes) const {
    const RawConnection connection(server_.port());
    connection.Send(bytes);
    return connection.ReceiveAll();
  }

  std::string StatusFor(std::string_view bytes) const { return Converse(bytes).substr(9, 3); }

  std::atomic<int> blocked_ = 0;
  std::promise<void> release_;
  std::shared_future<void> released_ = release_.get_future();
  std::atomic<system_clock::time_point> arrived_;
  HttpServer server_{"127.0.0.1",
                     0,
                     {kMiB, [this](const HttpRequest& request) { return Respond(request); },
                      [](const HttpRequest&, int status, std::string_view cause) {
                        return HttpResponse{status, std::string(cause)};
                      }}};
  std::string url_ = fmt::format("http://127.0.0.1:{}", server_.port());
};

TEST_F(HttpTest, TakesBodiesOfEverySizeWhole) {
  for (const size_t size : {0, 8'000, 16'300, 17'000, 1'000'000}) {
    std::string contents;
    while (contents.size() < size) contents += std::to_string(contents.size());
    EXPECT_TRUE(
        SendHttp(url_, {.path = "/", .form = {{"a", "b", contents}}, .is_post = true}).body ==
        contents)
        << size;
  }
}

TEST_F(HttpTest, AnswersWhileHundredsOfConnectionsAreSilentOrDripping) {
  std::deque<RawConnection> slow;
  const std::string upload = UploadHead(kBody.size()) + std::string(kBody);
  const auto sent = [&](size_t index) { return index % upload.size(); };
  for (size_t index = 0; index < 500; ++index) {
    slow.emplace_back(server_.port()).Send(upload.substr(0, sent(index)));
  }
  EXPECT_EQ(SendHttp(url_, {.path = "/"}).body, "page");
  // None of them had to time out for that.
  for (size_t index = 0; index < slow.size(); ++index) {
    slow[index].Send(upload.substr(sent(index)));
    ASSERT_TRUE(slow[index].ReceiveAll().ends_with("\r\n\r\nb")) << index;
  }
}

TEST_F(HttpTest, AnUploadArrivesWithItsLastByte) {
  const RawConnection connection(server_.port());
  connection.Send(UploadHead(kBody.size(), "Expect: 100-continue\r\n"));
  EXPECT_EQ(connection.ReceiveSome(), "HTTP/1.1 100 Continue\r\n\r\n");
  connection.Send(kBody.substr(0, kBody.size() - 1));
  SendHttp(url_, {.path = "/"});
  const system_clock::time_point before_last_byte = system_clock::now();
  connection.Send("-");
  connection.ReceiveAll();
  EXPECT_GE(arrived_.load(), before_last_byte);
}

TEST_F(HttpTest, AnUploadArrivesEvenIfEveryHandlerIsBusy) {
  std::deque<RawConnection> busy;
  for (int count = 0; count < 32; ++count) {
    busy.emplace_back(server_.port()).Send("GET /block HTTP/1.1\r\n\r\n");
  }
  while (blocked_ < 16) std::this_thread::yield();
  const RawConnection upload(server_.port());
  upload.Send(UploadHead(kBody.size()) + std::string(kBody));
  // Each of these takes the reading thread through a further round of its connections.
  for (int round = 0; round < 10; ++round) {
    const RawConnection& probe = busy.emplace_back(server_.port());
    probe.Send(UploadHead(1, "Expect: 100-continue\r\n"));
    probe.ReceiveSome();
  }
  const system_clock::time_point still_busy = system_clock::now();
  release_.set_value();
  EXPECT_TRUE(upload.ReceiveAll().starts_with("HTTP/1.1 200"));
  EXPECT_LT(arrived_.load(), still_busy);
}

// No body is sent, so these answers cannot have waited for one.
TEST_F(HttpTest, RefusesAnOversizedOrUnmeasuredUploadFromItsHeaders) {
  const std::string start =
      "POST /submit HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=x\r\n";
  for (const auto& [headers, status] :
       HttpFields{{"Content-Length: 1048577\r\n", "413"},
                  {"Content-Length: 18446744073709551615\r\n", "413"},
                  {"Content-Length: many\r\n", "411"},
                  {"Transfer-Encoding: chunked\r\n", "411"},
                  {"Transfer-Encoding: chunked\r\nContent-Length: 5\r\n", "411"},
                  {"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n", "411"},
                  {"", "411"},
                  {"Content-Length: 5\r\nContent-Encoding: gzip\r\n", "415"}}) {
    EXPECT_EQ(StatusFor(start + headers + "\r\n"), status) << headers;
  }
}

TEST_F(HttpTest, RefusesWhatItCannotServe) {
  std::string many = "GET / HTTP/1.1\r\n";
  for (int count = 0; count < 5000; ++count) many += "A: b\r\n";
  EXPECT_EQ(StatusFor(many + "\r\n"), "400");
  EXPECT_EQ(StatusFor("\x16\x03\x01 not HTTP\r\n\r\n"), "400");
  EXPECT_EQ(StatusFor(UploadHead(0)), "400");
  EXPECT_EQ(StatusFor(UploadHead(3) + "--x"), "400");
  EXPECT_EQ(StatusFor("PUT / HTTP/1.1\r\n\r\n"), "405");
  EXPECT_EQ(StatusFor("GET /throw HTTP/1.1\r\n\r\n"), "500");
}

TEST_F(HttpTest, IgnoresRangesAndLeavesTheBodyOutOfHead) {
  const std::string whole = Converse("GET / HTTP/1.1\r\n\r\n");
  EXPECT_EQ(Converse("GET / HTTP/1.1\r\nRange: bytes=0-,0-\r\n\r\n"), whole);
  EXPECT_EQ(Converse("HEAD / HTTP/1.1\r\n\r\n") + "page", whole);
}

TEST_F(HttpTest, DoesNotShareItsPort) {
  EXPECT_THROW(HttpServer("127.0.0.1", server_.port(), {}), UsageError);
}

}  // namespace
}  // namespace okk
