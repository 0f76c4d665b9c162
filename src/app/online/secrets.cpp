#include "app/online/secrets.hpp"

#include <sodium.h>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge::app {
namespace {

void start_sodium() {
  static const int status = sodium_init();
  if (status < 0) throw Error("libsodium cannot start");
}

}  // namespace

std::string new_secret() {
  constexpr std::string_view letters = "abcdefghjkmnpqrstuvwxyz23456789";
  start_sodium();
  std::string secret(26, ' ');
  for (char& letter : secret) letter = letters[randombytes_uniform(letters.size())];
  return secret;
}

std::string hash_of_secret(std::string_view secret) {
  start_sodium();
  Digest hash;
  crypto_generichash(reinterpret_cast<unsigned char*>(hash.bytes.data()), hash.bytes.size(),
                     reinterpret_cast<const unsigned char*>(secret.data()), secret.size(), nullptr,
                     0);
  return hash.hex();
}

bool are_same_secret(std::string_view left, std::string_view right) {
  return left.size() == right.size() && sodium_memcmp(left.data(), right.data(), left.size()) == 0;
}

}  // namespace judge::app
