#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "base/usage_error.h"
#include "grader/leaderboard/http/multipart.h"
#include "grader/leaderboard/http/url.h"

namespace okk {
namespace {

// Mostly of the pieces that the parsers look for.
std::string AwkwardText(std::mt19937& random) {
  constexpr std::array kPieces = {"\r\n", "--", "%", "%22", "%20", "\"",      ";",
                                  "=",    "\\", "&", "+",   "?",   " ",       "[",
                                  "]",    ":",  "/", "a",   "80",  "filename"};
  std::string text;
  for (size_t count = random() % 8; count > 0; --count) {
    if (random() % 4 == 0) {
      text += static_cast<char>(random());
    } else {
      text += kPieces[random() % kPieces.size()];
    }
  }
  return text;
}

std::vector<FormPart> AwkwardForm(std::mt19937& random) {
  std::vector<FormPart> form(random() % 4);
  for (FormPart& part : form) part = {"file", AwkwardText(random), AwkwardText(random)};
  return form;
}

std::string NameIn(const std::string& parameters) {
  return DecodeForm(
             {"Multipart/Form-Data; charset=utf-8; Boundary=\"x\"",
              "preamble\r\n--x\r\nContent-Type: text/plain\r\ncontent-disposition: form-data; " +
                  parameters + "\r\n\r\n\r\n--x--"})
      .value()
      .at(0)
      .filename;
}

TEST(Multipart, TakesNamesAsBrowsersAndCurlSendThem) {
  EXPECT_EQ(NameIn(R"(name="f"; filename="a%20b.c")"), "a%20b.c");
  EXPECT_EQ(NameIn(R"(filename="核 %221%22; name=\.c"; name="f")"), R"(核 "1"; name=\.c)");
  EXPECT_EQ(NameIn("name=f; filename=plain.c "), "plain.c");
  EXPECT_EQ(NameIn("filename=\"?.c\"; filename*=utf-8''%E6%A0%B8.c"), "核.c");
}

TEST(Multipart, KeepsAnyFormAndRefusesOneThatIsCutShort) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::vector<FormPart> form = AwkwardForm(random);
    EncodedForm encoded = EncodeForm(form);
    ASSERT_TRUE(IsForm(encoded.content_type));
    ASSERT_EQ(DecodeForm(encoded), form);
    encoded.body.resize(random() % (encoded.body.size() - 2));
    ASSERT_FALSE(DecodeForm(encoded));
  }
  EXPECT_TRUE(DecodeForm(EncodeForm(std::vector<FormPart>(kMaxFormParts))));
  EXPECT_FALSE(DecodeForm(EncodeForm(std::vector<FormPart>(kMaxFormParts + 1))));
}

TEST(Multipart, ADamagedFormGivesOnlyBytesThatWereSent) {
  std::mt19937 random(2);
  int decoded = 0;
  for (int round = 0; round < 20'000; ++round) {
    EncodedForm encoded = EncodeForm(AwkwardForm(random));
    for (size_t count = 1 + random() % 3; count > 0; --count) {
      std::string& text = random() % 8 == 0 ? encoded.content_type : encoded.body;
      const size_t at = random() % (text.size() + 1);
      const size_t removed = random() % 10;
      text.replace(at, removed, AwkwardText(random));
    }
    for (const FormPart& part : DecodeForm(encoded).value_or(std::vector<FormPart>())) {
      ASSERT_NE(encoded.body.find(part.contents), std::string::npos);
      ++decoded;
    }
  }
  EXPECT_GT(decoded, 1000) << "the damage is too heavy to reach the parts";
}

TEST(Url, KeepsAnyQuery) {
  std::mt19937 random(3);
  for (int round = 0; round < 5000; ++round) {
    const HttpRequest request{"/team", {{AwkwardText(random), AwkwardText(random)}, {"a", ""}}};
    ASSERT_EQ(RequestForTarget(TargetOf(request)).query, request.query);
    const std::string any = AwkwardText(random);
    ASSERT_LE(RequestForTarget(any).path.size(), any.size());
  }
  EXPECT_EQ(RequestForTarget("/?team=a+b%2b%zz%4&copies").query,
            (HttpFields{{"team", "a b+%zz%4"}, {"copies", ""}}));
}

TEST(Url, SplitsAServersAddressOrRefusesIt) {
  const auto parts = [](const std::string& url) {
    const ServerUrl parsed = ParseServerUrl(url);
    return parsed.host + " " + parsed.port + " " + parsed.folder;
  };
  EXPECT_EQ(parts("https://contest.example/okk//"), "contest.example 443 /okk");
  EXPECT_EQ(parts("http://[::1]:8684/"), "::1 8684 ");
  for (const char* url : {"host:1", "http://", "http://a:b", "http://a:65536", "http://a/b\r\nC: d",
                          "http://a@b", "http://a/?team=b"}) {
    EXPECT_THROW(ParseServerUrl(url), UsageError) << url;
  }
  std::mt19937 random(4);
  for (int round = 0; round < 20'000; ++round) {
    try {
      ASSERT_EQ(parts("http://" + AwkwardText(random)).find_first_of("\r\n"), std::string::npos);
    } catch (const UsageError&) {
      continue;
    }
  }
}

}  // namespace
}  // namespace okk
