#pragma once

#include <string>
#include <string_view>

namespace okk {

// SHA-256, in hexadecimal.
std::string Digest(std::string_view bytes);

// The same in Base64, as a content policy names a script.
std::string Base64Digest(std::string_view bytes);

// A digest of a sequence of texts, in which "ab", "c" differs from "a", "bc".
class DigestBuilder {
 public:
  DigestBuilder& Add(std::string_view text);

  // 64 bits: short enough to print, and ample where nobody gains by a collision.
  std::string Short() const;

 private:
  std::string digests_;
};

// 192 random bits, in hexadecimal.
std::string RandomToken();

}  // namespace okk
