#pragma once

#include <string>
#include <utility>

#include "base/error.hpp"

namespace judge::gen {

/// A recipe asks for something that only a schema can give, and the problem has none.
class MissingSchema : public Error {
 public:
  MissingSchema(Location where, std::string message)
      : Error(std::move(where), std::move(message),
              "Describe the input in generators/input.yaml.") {}
};

}  // namespace judge::gen
