#pragma once

/// The parts of a request that have a syntax of their own. The functions that read throw an
/// std::invalid_argument where that is broken.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "serve/http/message.hpp"

namespace judge::serve {

struct Form {
  /// In the order in which they came.
  std::vector<std::pair<std::string, std::string>> fields;
  std::vector<File> files;

  /// The first value of this field, or an empty text.
  std::string field(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
};

struct Address {
  /// Decoded, and without empty ones.
  std::vector<std::string> segments;
  Form query;

  /// If the path has a pattern such as "/submissions/*/files", this is the segment that stands
  /// where the star does. It is an empty text for a pattern without a star.
  std::optional<std::string> match(std::string_view pattern) const;
};

Address read_address(const std::string& target);

/// Reads the body that an HTML form sent. Any other body gives an empty Form.
Form read_form(const Request& request);

/// Empty if there is none.
std::string cookie_in(const Request& request, const std::string& name);

/// The text as one segment of a path, or as one value in a query.
std::string in_address(const std::string& text);

}  // namespace judge::serve
