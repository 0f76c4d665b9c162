#pragma once

#include <optional>

#include "generators/draft/write/fields.hpp"

namespace judge::gen::drafting {

/// The repeat as one field, where the schema has one for it: a tree, a graph or a grid.
std::optional<WrittenLine> as_one_field(Desk& desk, std::size_t repeat);

}  // namespace judge::gen::drafting
