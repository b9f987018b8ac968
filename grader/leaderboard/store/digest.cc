#include "grader/leaderboard/store/digest.h"

#include <fmt/core.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>
#include <span>
#include <stdexcept>

namespace okk {
namespace {

std::string Hexadecimal(std::span<const unsigned char> bytes) {
  std::string text;
  for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
  return text;
}

auto Sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest;
  if (!SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data())) {
    throw std::runtime_error("OpenSSL cannot compute SHA-256");
  }
  return digest;
}

}  // namespace

std::string Digest(std::string_view bytes) { return Hexadecimal(Sha256(bytes)); }

std::string Base64Digest(std::string_view bytes) {
  std::array<unsigned char, 2 * SHA256_DIGEST_LENGTH> text;
  const int length = EVP_EncodeBlock(text.data(), Sha256(bytes).data(), SHA256_DIGEST_LENGTH);
  return {text.begin(), text.begin() + length};
}

DigestBuilder& DigestBuilder::Add(std::string_view text) {
  digests_ += Digest(text);
  return *this;
}

std::string DigestBuilder::Short() const { return Digest(digests_).substr(0, 16); }

std::string RandomToken() {
  std::array<unsigned char, 24> bytes;
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) {
    throw std::runtime_error("OpenSSL has no source of random numbers");
  }
  return Hexadecimal(bytes);
}

}  // namespace okk
