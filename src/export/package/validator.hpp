#pragma once

#include <string>
#include <vector>

#include "generators/schema/schema.hpp"

namespace judge::exporting {

/// The schema with tighter bounds, which the validator applies when it is given `--group NAME`.
struct NarrowedSchema {
  std::string name;
  gen::Schema schema;
};

/// One C++ source that exits with 42 if the schema accepts its input, and with 43 otherwise.
std::string validator_source(const gen::Schema& schema, const std::vector<NarrowedSchema>& groups);

}  // namespace judge::exporting
