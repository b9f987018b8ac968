#include "grader/leaderboard/http/multipart.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "grader/leaderboard/http/url.h"

namespace okk {
namespace {

constexpr std::string_view kLineEnd = "\r\n";
constexpr std::string_view kHeadEnd = "\r\n\r\n";
constexpr std::string_view kExactNameStart = "UTF-8''";
constexpr size_t kMaxBoundaryBytes = 70;
constexpr size_t kMaxPartHeadBytes = 32'768;

std::string_view WithoutBlanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// Those of a header such as `form-data; name="a"; filename=b`, with their names in lower case.
HttpFields ParametersOf(std::string_view header) {
  HttpFields parameters;
  for (size_t start; (start = header.find(';')) != header.npos;) {
    header.remove_prefix(start + 1);
    const size_t equals = header.find_first_of("=;");
    if (equals == header.npos || header[equals] == ';') continue;
    const std::string name = CaseFolded(WithoutBlanks(header.substr(0, equals)));
    header = WithoutBlanks(header.substr(equals + 1));
    const bool is_quoted = header.starts_with('"');
    if (is_quoted) header.remove_prefix(1);
    const std::string_view value = header.substr(0, header.find(is_quoted ? '"' : ';'));
    parameters.emplace(name, is_quoted ? value : WithoutBlanks(value));
    header.remove_prefix(value.size());
  }
  return parameters;
}

std::string FileNameOf(const HttpFields& parameters) {
  if (const std::string exact = FieldOf(parameters, "filename*");
      CaseFolded(exact).starts_with(CaseFolded(kExactNameStart))) {
    return PercentDecoded(exact.substr(kExactNameStart.size()));
  }
  std::string name = FieldOf(parameters, "filename");
  for (const std::string_view escape : {"%22", "%0D", "%0A"}) {
    for (size_t at = 0; (at = name.find(escape, at)) != name.npos;) {
      name.replace(at, escape.size(), PercentDecoded(escape));
    }
  }
  return name;
}

// `text` starts with the line end after a boundary, and stops before the next.
std::optional<FormPart> DecodePart(std::string_view text) {
  const size_t head_end = text.find(kHeadEnd);
  if (!text.starts_with(kLineEnd) || head_end > kMaxPartHeadBytes) return std::nullopt;
  const std::string_view head = text.substr(0, head_end);
  const size_t start = CaseFolded(head).find("\r\ncontent-disposition:");
  if (start == head.npos) return std::nullopt;
  const std::string_view rest = head.substr(start + kLineEnd.size());
  const HttpFields parameters = ParametersOf(rest.substr(0, rest.find(kLineEnd)));
  return FormPart{FieldOf(parameters, "name"), FileNameOf(parameters),
                  std::string(text.substr(head_end + kHeadEnd.size()))};
}

}  // namespace

EncodedForm EncodeForm(const std::vector<FormPart>& form) {
  std::random_device random;
  const std::string boundary =
      fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
  std::string body;
  for (const FormPart& part : form) {
    body += fmt::format("--{}\r\nContent-Disposition: form-data; name=\"{}\"", boundary, part.name);
    if (!part.filename.empty()) {
      body += fmt::format("; filename=\"{0}\"; filename*={1}{0}", PercentEncoded(part.filename),
                          kExactNameStart);
    }
    body.append(kHeadEnd).append(part.contents).append(kLineEnd);
  }
  body += fmt::format("--{}--\r\n", boundary);
  return {"multipart/form-data; boundary=" + boundary, std::move(body)};
}

bool IsForm(std::string_view content_type) {
  return CaseFolded(WithoutBlanks(content_type.substr(0, content_type.find(';')))) ==
         "multipart/form-data";
}

std::optional<std::vector<FormPart>> DecodeForm(const EncodedForm& encoded) {
  const std::string boundary = FieldOf(ParametersOf(encoded.content_type), "boundary");
  if (boundary.empty() || boundary.size() > kMaxBoundaryBytes) return std::nullopt;
  const std::string delimiter = fmt::format("\r\n--{}", boundary);
  std::string_view rest = encoded.body;
  // The first one needs no line end before it.
  const std::string_view first = std::string_view(delimiter).substr(kLineEnd.size());
  const size_t start = rest.find(first);
  if (start == rest.npos) return std::nullopt;
  rest.remove_prefix(start + first.size());

  std::vector<FormPart> form;
  while (!rest.starts_with("--")) {
    const size_t end = rest.find(delimiter);
    if (end == rest.npos || form.size() == kMaxFormParts) return std::nullopt;
    std::optional<FormPart> part = DecodePart(rest.substr(0, end));
    if (!part) return std::nullopt;
    form.push_back(std::move(*part));
    rest.remove_prefix(end + delimiter.size());
  }
  return form;
}

}  // namespace okk
