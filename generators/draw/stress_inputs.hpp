#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/draw/edges.hpp"

namespace judge::gen {

/// The endless series of inputs of a stress test: the edge cases, small ones first, and then random
/// inputs from small to large. Any thread may ask for any of them.
class StressInputs {
 public:
  StressInputs(Schema schema, std::uint64_t seed);

  std::size_t edge_count() const { return edges_.size(); }
  /// Empty for an edge case that the schema rules out, and for an input that would be too long. The
  /// same input may come at several places. Throws if the schema seems to allow no input.
  std::optional<std::string> at(std::size_t index) const;

 private:
  Schema schema_;
  std::uint64_t seed_;
  std::vector<EdgeCase> edges_;
};

}  // namespace judge::gen
