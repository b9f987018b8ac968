// The little of HTTP that a contest needs, as plain values.

#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

using HttpFields = std::map<std::string, std::string>;

struct FormPart {
  std::string name;
  std::string filename;  // Any bytes.
  std::string contents;

  bool operator==(const FormPart&) const = default;
};

struct HttpRequest {
  std::string path;
  HttpFields query;
  HttpFields headers;          // A server gets their names in lower case.
  std::vector<FormPart> form;  // In the order sent.
  bool is_post = false;
  std::chrono::system_clock::time_point arrived;  // When the server received its last byte.
};

struct HttpResponse {
  int status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  HttpFields headers;  // A client gets their names in lower case.
};

// Empty if it is missing.
std::string FieldOf(const HttpFields& fields, const std::string& name);

// In lower case, because HTTP compares names without regard to it.
std::string CaseFolded(std::string_view text);

// The headers of a message of Beast's. Of two with one name, the first stays.
HttpFields LowerCaseHeaders(const auto& message) {
  HttpFields headers;
  for (const auto& field : message) {
    headers.emplace(CaseFolded(std::string(field.name_string())), std::string(field.value()));
  }
  return headers;
}

}  // namespace okk
