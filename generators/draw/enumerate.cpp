#include "generators/draw/enumerate.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "generators/draw/walk.hpp"

namespace judge::gen {
namespace {

constexpr size_t most_listed_bytes = size_t{256} << 20;

/// Gives every sequence of choices in turn, as an odometer does. A walk that fails has used only
/// the first few choices, so every sequence that starts with those is skipped.
class Odometer : public Source {
 public:
  Odometer(const Model& model, size_t most_steps) : Source(model), steps_left_(most_steps) {}

  std::optional<Int> choose(const Node& node, Range range) override {
    Lookahead ahead = walk_.look_ahead(node);
    return turn(range, [&](Int value) { return ahead.allows(value); });
  }

  std::optional<Int> next(const Node& node, Range range) override {
    return turn(range,
                [&](Int value) { return node.has_edges() || walk_.sequence().allows(value); });
  }

  /// Moves to the next sequence, or returns false after the last one.
  bool advance() {
    wheels_.resize(used_);
    used_ = 0;
    while (!wheels_.empty() && wheels_.back().rank + 1 >= wheels_.back().size) wheels_.pop_back();
    if (wheels_.empty()) return false;
    ++wheels_.back().rank;
    return true;
  }

  bool is_spent() const { return steps_left_ == 0; }

 private:
  struct Wheel {
    Int rank = 0;
    Int size = 0;
  };

  template <typename Allows>
  std::optional<Int> turn(Range range, const Allows& allows) {
    if (used_ == wheels_.size()) wheels_.push_back({0, range.size()});
    Wheel& wheel = wheels_[used_++];
    for (; wheel.rank < wheel.size && steps_left_ > 0; ++wheel.rank) {
      --steps_left_;
      const Int value = range.at_rank(wheel.rank);
      if (allows(value)) return value;
    }
    return {};
  }

  std::vector<Wheel> wheels_;
  size_t used_ = 0;
  size_t steps_left_;
};

}  // namespace

std::vector<std::string> all_inputs(const Schema& schema, size_t most) {
  const Model& model = schema.model();
  const auto refuse = [&](const std::string& reason) {
    throw Error({model.nodes.front().where.file}, reason, "Try random inputs instead.");
  };
  const std::string limit = grouped_text(most);
  const DomainSize size = domain_size(schema);
  if (size.inputs > most) {
    refuse(fmt::format("there are {}, and at most {} can be tried", size.text(), limit));
  }

  // The inputs are later sorted by their number of choices. Among those with the same number, the
  // odometer already gives the simplest first.
  std::vector<std::pair<size_t, std::string>> found;
  Odometer odometer(model, 100 * (most + 10'000));
  Walk& walk = odometer.walk();
  size_t bytes = 0;
  size_t dead_ends = 0;
  do {
    if (walk.run()) {
      bytes += found.emplace_back(walk.size(), walk.take_text()).second.size();
    } else {
      ++dead_ends;
    }
    if (found.size() > most) refuse(fmt::format("there are more than {} inputs to try", limit));
    if (bytes > most_listed_bytes || odometer.is_spent() || dead_ends > 10 * (most + 10'000)) {
      refuse("the inputs are too long, or too thinly spread, to list them all");
    }
  } while (odometer.advance());
  std::ranges::stable_sort(found, {}, &std::pair<size_t, std::string>::first);

  std::vector<std::string> inputs;
  // `seen` points into the strings, which therefore must not move.
  inputs.reserve(found.size());
  std::unordered_set<std::string_view> seen;
  for (auto& [choices, text] : found) {
    // The shapes of a one_of may overlap, so a text can come twice, or be read as another shape.
    if (!is_read_alike(schema, text)) continue;
    if (!seen.insert(inputs.emplace_back(std::move(text))).second) inputs.pop_back();
  }
  return inputs;
}

}  // namespace judge::gen
