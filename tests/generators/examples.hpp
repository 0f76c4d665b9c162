#pragma once

#include <string>

#include "generators/schema/schema.hpp"
#include "tests/generators/example_schemas.hpp"
#include "tests/support/scratch.hpp"

namespace judge::gen {

/// The schema with these lines under "input:".
inline Schema schema_of(const std::string& lines) {
  return Schema::parse("input:\n" + lines, "input.yaml");
}

inline std::string schema_error(const std::string& lines) {
  return test::error_of([&] { schema_of(lines); });
}

inline std::string input_error(const Schema& schema, const std::string& text) {
  return test::error_of([&] { schema.validate(text, "x.in"); });
}

}  // namespace judge::gen
