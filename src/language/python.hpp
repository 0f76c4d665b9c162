#pragma once

#include <vector>

#include "language/declarations.hpp"

namespace judge::language {

/// The classes, functions and variables of a Python source, with the attributes that methods give
/// to `self`. It tells only their kinds, names, scopes and places.
std::vector<Declaration> python_declarations(const File& source);

}  // namespace judge::language
