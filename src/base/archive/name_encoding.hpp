#pragma once

#include <string>
#include <vector>

namespace judge::inline base {

struct NameEncoding {
  /// As iconv knows it. Empty if the names are UTF-8 already.
  std::string name;
  /// Nothing but the look of the bytes speaks for it.
  bool is_guess = false;
  bool is_multibyte = false;
};

/// The one encoding of those `names` that are not UTF-8. GBK and CP949 are valid as each other, so
/// the encoding that yields most of the `expected` texts wins.
NameEncoding find_name_encoding(const std::vector<std::string>& names,
                                const std::vector<std::string>& expected);

/// A name that is UTF-8, or is not valid in the encoding, stays as it is.
std::string decode_name(const std::string& name, const std::string& encoding);

}  // namespace judge::inline base
