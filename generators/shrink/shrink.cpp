#include "generators/shrink/shrink.hpp"

#include "generators/shrink/search.hpp"

namespace judge::gen {

Shrunk shrink(const Schema& schema, const std::string& input, const BatchTest& still_fails,
              const ShrinkOptions& options) {
  Search search(schema, input, still_fails, options);
  const auto gains = [&](const auto& passes) {
    const size_t before = search.improvements();
    passes();
    return search.improvements() > before;
  };
  const auto cut_and_clear = [&] {
    delete_runs(search, Effort::quick);
    simplify_fields(search);
    zero_runs(search, Effort::quick);
  };
  const auto cut_anywhere = [&] { delete_runs(search, Effort::thorough); };
  const auto lower = [&] {
    zero_runs(search, Effort::thorough);
    sort_parts(search);
    lower_equal_values(search);
    lower_values(search);
    adjust_pairs(search);
    relabel_vertices(search);
  };

  // The passes that gain much for few runs come first, and those that gain little for many come
  // last.
  for (size_t turn = 1; !search.is_spent();) {
    if (gains(cut_and_clear) || gains(cut_anywhere)) continue;
    // If the failing values are scattered, bisection keeps making small gains. So the edge values
    // get a turn after every second gain.
    const bool has_lowered = gains(lower);
    if (has_lowered && turn++ % 2 == 1) continue;
    if (!gains([&] { try_edge_values(search); }) && !has_lowered) break;
  }
  return search.result();
}

}  // namespace judge::gen
