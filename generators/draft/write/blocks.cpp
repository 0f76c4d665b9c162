#include "generators/draft/write/blocks.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "generators/draft/write/spelling.hpp"

namespace judge::gen::drafting {
namespace {

class BlockWriter {
  using Type = Role::Type;

 public:
  BlockWriter(Desk& desk, size_t repeat, const std::vector<size_t>& line)
      : desk_(desk),
        facts_(desk.facts),
        repeat_(repeat),
        count_(*facts_.layout[repeat].count),
        item_(facts_.items[repeat]),
        line_(line),
        first_(facts_.fields[line.front()]) {}

  std::optional<WrittenLine> write() {
    if (!(line_.size() == 1 ? write_grid() : write_graph())) return {};
    desk_.finish_field(name_, {}, options_);
    written_.entries.push_back({name_, in_braces(options_), comment_});
    return std::move(written_);
  }

 private:
  Type type_at(size_t place) const { return desk_.roles[line_[place]].type; }

  /// Whether the number of rounds is that field, give or take a constant.
  bool is_counted_by(size_t field) const {
    return count_.rule == Count::Rule::multiple && count_.factor == 1 &&
           facts_.field_at(count_.first) == field;
  }

  /// Whether the field is ordered over the rounds or bounded by the round's number. The cells of a
  /// grid can be neither.
  bool depends_on_repeat(size_t id) const {
    const FieldFacts& field = facts_.fields[id];
    if (field.across.rises != field.across.falls && field.across.support > 0) return true;
    for (size_t place = 0; place < field.partners.size(); ++place) {
      const Range gap = field.value.relations[place].gap;
      if (facts_.fields[field.partners[place]].item >= repeat_ && (gap.high == 0 || gap.low == 0) &&
          field.value.least_by_test.size() >= enough_support) {
        return true;
      }
    }
    return false;
  }

  std::string cells_of(size_t id) {
    if (desk_.roles[id].type == Type::real) return in_braces({reals_of(desk_, id, name_)});
    const Subject subject{.term = name_,
                          .in_words = line_.size() == 1 ? name_ : "a weight of " + name_,
                          .field = name_,
                          .first_hidden_item = repeat_};
    return bounds_of(desk_, subject, id, facts_.fields[id].value).text();
  }

  bool write_grid() {
    const size_t id = line_.front();
    name_ = desk_.name(id);
    if (!(type_at(0) == Type::string ? write_picture(id) : write_table(id))) return false;
    if (const std::string cap = cap_on_cells(desk_, id); !cap.empty())
      written_.conditions.push_back(cap);
    return true;
  }

  /// `is_square` says whether the columns have the same count as the rows.
  void add_size(const std::string& columns, bool is_square) {
    options_.push_back("rows: " + desk_.expression(count_));
    options_.push_back("columns: " + columns);
    const Range rows = facts_.fields[facts_.field_at({repeat_})].count.range;
    is_symmetric_ = first_.is_symmetric && rows.high > 1 && is_square &&
                    desk_.offer({name_, rows.high >= 5 ? Belief::sure : Belief::possible,
                                 name_ + " is symmetric", "symmetric: true"},
                                options_);
  }

  /// Words of one length are no grid. They may have to differ, and so may the letters of each.
  bool are_rows_words() const {
    if (!first_.within.has_repeats && belief_in_distinct(first_.within, 26) == Belief::sure)
      return true;
    // Capitals are more often the cells of a map, whose wide rows never repeat anyway.
    constexpr Int longest_word_in_capitals = 6;
    const Tally& characters = first_.tokens.characters;
    return !item_.rounds.has_repeats && (characters.are_all_from('a', 'z') ||
                                         (characters.are_all_from('A', 'Z') &&
                                          first_.length.range.high <= longest_word_in_capitals));
  }

  bool write_picture(size_t id) {
    const std::optional<size_t> source = desk_.roles[id].length_from;
    const Characters seen = first_.tokens.characters.seen;
    if (first_.is_list || (seen & character_bit(' ')) != 0 || first_.length.range.low == 0)
      return false;
    if (source ? facts_.fields[*source].item >= repeat_ : first_.length.range.varies())
      return false;
    if (are_rows_words()) return false;
    options_.push_back("grid: " + alphabet_of(desk_, name_, first_.tokens.characters));
    const Int width = first_.length.range.high;
    add_size(source ? desk_.term(*source) : number_text(width),
             source ? is_counted_by(*source) && count_.offset == 0
                    : count_ == Count{.rule = Count::Rule::constant, .offset = width});
    const Quantity& rows = facts_.fields[facts_.field_at({repeat_})].count;
    if (!is_symmetric_ && first_.border != seen && (first_.border & (first_.border - 1)) == 0) {
      const std::string border = quoted_characters(first_.border);
      desk_.offer({name_, rows.count >= enough_support ? Belief::sure : Belief::likely,
                   fmt::format("the border of {} is all {}", name_, border), "border: " + border},
                  options_);
    }
    if (is_symmetric_ || first_.once_across == 0 || first_.once_across == seen ||
        rows.range.low == 0) {
      return true;
    }
    const std::string once = quoted_characters(first_.once_across);
    desk_.offer({name_, rows.count >= enough_support ? Belief::sure : Belief::likely,
                 fmt::format("{} has each of {} exactly once", name_, once), "once: " + once},
                options_);
    return true;
  }

  bool write_table(size_t id) {
    if (type_at(0) != Type::integer && type_at(0) != Type::real) return false;
    const bool may_be_distinct = type_at(0) == Type::integer && !first_.across.has_repeats;
    const Belief belief = belief_in_distinct(first_.across, first_.value.range.size());
    const std::optional<Count>& columns = facts_.layout[repeat_ + 1].count;
    if (first_.is_list) {
      if (!columns->is_stated() || contains(columns->refs(), Ref{repeat_})) return false;
      // What holds within each row needs a list on each line.
      const SequenceFacts& row = first_.within;
      if (row.support >= enough_support && !may_be_distinct &&
          (row.rises != row.falls ||
           (!row.has_repeats && !first_.is_symmetric &&
            belief_in_distinct(row, first_.value.range.size()) == Belief::sure))) {
        return false;
      }
    } else if (!may_be_distinct || belief != Belief::sure || depends_on_repeat(id)) {
      // One number on each line is a grid only because a grid draws distinct values well.
      return false;
    }
    options_.push_back("grid: " + cells_of(id));
    add_size(first_.is_list ? desk_.expression(*columns) : "1", columns == count_);
    if (may_be_distinct && !is_symmetric_)
      desk_.offer({name_, never_sure(belief), "nothing comes twice in " + name_, "distinct: true"},
                  options_);
    if (type_at(0) == Type::integer) comment_ = seen_in_tests(first_.value.range);
    return true;
  }

  struct Vertices {
    size_t field = 0;
    int first = 1;
    bool are_connected = false;
    Int slack = 0;
    bool are_mostly_touched = false;
  };

  /// The earlier number that bounds both ends most closely.
  std::optional<Vertices> find_vertices() const {
    const FieldFacts& second = facts_.fields[line_[1]];
    const int first = std::min(first_.value.range.low, second.value.range.low) == 0 ? 0 : 1;
    std::optional<Vertices> best;
    for (size_t place = 0; place < first_.partners.size(); ++place) {
      const size_t partner = first_.partners[place];
      const auto same = std::ranges::find(second.partners, partner);
      if (same == second.partners.end() || desk_.roles[partner].type != Type::integer) continue;
      const Range range = facts_.fields[partner].value.range;
      const Relation& other =
          second.value.relations[static_cast<size_t>(same - second.partners.begin())];
      const Int slack =
          first - 1 - std::max(first_.value.relations[place].gap.high, other.gap.high);
      if (slack < 0 || range.low < 1 || range.high > most_values / 3) continue;
      const Vertices found{partner, first, item_.connects[place], slack, item_.touches_most[place]};
      if (!best ||
          std::pair(!found.are_connected, slack) < std::pair(!best->are_connected, best->slack))
        best = found;
    }
    return best;
  }

  bool write_graph() {
    if (!item_.graph || first_.tokens.count == 0 || type_at(0) != Type::integer ||
        type_at(1) != Type::integer) {
      return false;
    }
    const bool is_weighted = line_.size() == 3;
    if (is_weighted && type_at(2) != Type::integer && type_at(2) != Type::real) return false;
    const std::optional<Vertices> vertices = find_vertices();
    if (!vertices || vertices->slack > 0) return false;
    const GraphFacts& graph = *item_.graph;
    const bool counts_itself = is_counted_by(vertices->field);
    const bool is_tree = vertices->are_connected && counts_itself && count_.offset == -1;
    const Range gap = facts_.fields[line_[1]].value.relations.back().gap;
    const bool is_ordered = gap.low >= 0 || gap.high <= 0;
    const bool is_well_seen = graph.support >= enough_support;
    // Pairs that are always in order are more likely intervals. But intervals seldom touch most
    // places without a pair coming twice, and their n mostly counts a list.
    const bool are_intervals =
        is_ordered && (graph.has_parallel_edges || !vertices->are_mostly_touched ||
                       desk_.roles[vertices->field].is_counter);
    if (!is_tree && !(vertices->are_connected && is_well_seen) &&
        (are_intervals || graph.has_loops || counts_itself)) {
      return false;
    }
    name_ = desk_.new_name("edges");
    const Belief belief = is_well_seen ? Belief::sure : Belief::likely;
    const std::string size = desk_.term(vertices->field);
    const std::string kind = is_tree ? "tree" : "graph";
    options_.push_back(kind + ": " + size);
    if (!is_tree) options_.push_back("edges: " + desk_.expression(count_));
    if (!desk_.believes(
            {.subject = name_,
             .belief = belief,
             .in_words = fmt::format("{} is a {} on {} vertices", name_, kind, size),
             .in_schema = options_.front(),
             .has_other_form = is_ordered,
             .to_state = fmt::format("replace the repeat by a field of the kind '{}'", kind),
             .to_drop = fmt::format("change {} to '{}'", name_, as_repeat(*vertices))})) {
      return false;
    }
    if (is_ordered && !graph.has_loops) {
      desk_.doubt(fmt::format(
          "In every test, each edge in {} has its {} end first. The draft does not demand that.",
          name_, gap.low >= 0 ? "lower" : "higher"));
    }
    if (!is_tree) write_graph_rules(*vertices, belief, is_ordered);
    if (vertices->first == 0) options_.emplace_back("from: 0");
    if (is_weighted) options_.push_back("weight: " + cells_of(line_[2]));
    return true;
  }

  /// The edges as plain lines of numbers.
  std::string as_repeat(const Vertices& vertices) {
    std::string fields = fmt::format("u: {0}..{1}, v: {0}..{1}", vertices.first,
                                     plus(desk_.term(vertices.field), vertices.first - 1));
    if (line_.size() == 3) {
      const FieldFacts& weight = facts_.fields[line_[2]];
      const int decimals = weight.tokens.decimals;
      const Range seen = decimals > 0 ? *weight.tokens.reals() : Range{weight.value.range};
      const std::string range =
          number_text(seen.low, decimals) + ".." + number_text(seen.high, decimals);
      fields += decimals > 0 ? fmt::format(", weight: {{real: {}, decimals: {}}}", range, decimals)
                             : ", weight: " + range;
    }
    return fmt::format("{{repeat: {}, lines: [{{{}}}]}}", desk_.expression(count_), fields);
  }

  void write_graph_rules(const Vertices& vertices, Belief belief, bool is_ordered) {
    const GraphFacts& graph = *item_.graph;
    if (vertices.are_connected)
      desk_.offer({name_, belief, name_ + " is connected", "connected: true"}, options_);
    const bool is_acyclic =
        !graph.has_directed_cycles &&
        desk_.offer(
            {name_, belief == Belief::sure || is_ordered ? Belief::likely : Belief::far_fetched,
             name_ + " has no directed cycle", "directed: true, acyclic: true"},
            options_);
    if (!graph.has_loops && !graph.has_parallel_arcs) {
      if (desk_.offer({name_, belief, name_ + " has no loop and no edge twice", "simple: true"},
                      options_) &&
          graph.has_parallel_edges && !is_acyclic) {
        options_.emplace_back("directed: true");
      }
    } else if (!graph.has_loops && !is_acyclic) {
      desk_.offer({name_, belief, name_ + " has no loop", "loops: false"}, options_);
    } else if (!graph.has_parallel_edges) {
      desk_.offer({name_, belief, name_ + " has no edge twice", "parallel_edges: false"}, options_);
    }
  }

  Desk& desk_;
  const Facts& facts_;
  const size_t repeat_;
  const Count& count_;
  const ItemFacts& item_;
  const std::vector<size_t>& line_;
  const FieldFacts& first_;
  bool is_symmetric_ = false;

  WrittenLine written_;
  std::string name_;
  std::vector<std::string> options_;
  std::string comment_;
};

}  // namespace

std::optional<WrittenLine> as_one_field(Desk& desk, size_t repeat) {
  const std::vector<size_t>* line = desk.facts.only_line_of(repeat);
  const Count& count = *desk.facts.layout[repeat].count;
  if (line == nullptr || line->empty() || !count.is_stated() || count.is_at_most_one) return {};
  return BlockWriter(desk, repeat, *line).write();
}

}  // namespace judge::gen::drafting
