#include "generators/draw/stress_inputs.hpp"

#include <utility>

namespace judge::gen {
namespace {

/// Most mistakes show on small inputs, which are also quick. So most sizes grow slowly, and every
/// sixteenth input is from a series that doubles, to reach a million within a thousand inputs.
Range sizes_for(size_t index) {
  if (index % 16 != 15) return {0, std::min<Int>(3 + index / 24, 200)};
  const Int top = Int{16} << (index / 48 % 20);
  return {top / 2, top};
}

}  // namespace

StressInputs::StressInputs(Schema schema, std::uint64_t seed)
    : schema_(std::move(schema)),
      seed_(seed),
      edges_(edge_cases(schema_, {Size::Rule::within, {6, 6}})) {
  const std::vector<Node>& nodes = schema_.model().nodes;
  if (std::ranges::none_of(nodes, &Node::is_size)) return;
  const auto length_of = [&](const EdgeCase& edge) {
    return edge.pin && nodes[edge.pin->first].is_size ? edge.pin->second : 0;
  };
  std::ranges::stable_sort(edges_, {}, length_of);
  for (EdgeCase& edge : edge_cases(schema_)) {
    if (!edge.is_pinned() && edge.name != "min") edges_.push_back(std::move(edge));
  }
}

std::optional<std::string> StressInputs::at(size_t index) const {
  const std::uint64_t seed = seed_for(seed_, std::to_string(index));
  try {
    if (index < edges_.size()) return draw_edge_case(schema_, edges_[index], seed);
    const Size size{Size::Rule::within, sizes_for(index - edges_.size())};
    return draw(schema_, seed, {size, {{"", Shape::any}}});
  } catch (const TooLarge&) {
    return {};
  }
}

}  // namespace judge::gen
