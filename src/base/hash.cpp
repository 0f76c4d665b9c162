#include "base/hash.hpp"

#include <openssl/evp.h>

#include "base/error.hpp"

namespace judge::inline base {

std::string Digest::hex() const {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    text += digits[byte >> 4];
    text += digits[byte & 15];
  }
  return text;
}

Digest sha256(std::string_view bytes) {
  // Looking the algorithm up costs more than hashing a small test.
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  Digest digest;
  if (algorithm == nullptr ||
      EVP_Digest(bytes.data(), bytes.size(), reinterpret_cast<unsigned char*>(digest.bytes.data()),
                 nullptr, algorithm, nullptr) != 1) {
    throw Error("OpenSSL cannot compute SHA-256", "Check its configuration (OPENSSL_CONF).");
  }
  return digest;
}

Hasher& Hasher::add(std::string_view text) {
  add(text.size());
  constexpr size_t longest_copied = 1024;
  if (text.size() > longest_copied) return add(sha256(text));
  framed_ += text;
  return *this;
}

Hasher& Hasher::add(std::uint64_t number) {
  for (int shift = 0; shift < 64; shift += 8) framed_ += static_cast<char>(number >> shift);
  return *this;
}

Hasher& Hasher::add(const Digest& digest) {
  framed_ += digest.view();
  return *this;
}

Hasher& Hasher::add(const std::vector<std::string>& texts) {
  add(texts.size());
  for (const std::string& text : texts) add(text);
  return *this;
}

std::string base64_of(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(static_cast<size_t>(EVP_EncodeBlock(
      reinterpret_cast<unsigned char*>(text.data()),
      reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()))));
  return text;
}

}  // namespace judge::inline base
