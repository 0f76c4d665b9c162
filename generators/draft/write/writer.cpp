// The structure of a draft as YAML: its lines, shapes and repeats, with their comments.

#include "generators/draft/write/writer.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/strings.hpp"
#include "generators/draft/write/blocks.hpp"
#include "generators/recipe/text.hpp"

namespace judge::gen::drafting {
namespace {

constexpr size_t comment_column = 44;

std::string indented(const std::string& text, size_t by) {
  std::string result;
  for (const std::string& line : split_lines(text)) result += std::string(by, ' ') + line + '\n';
  return result;
}

class Writer {
 public:
  Writer(const Facts& facts, const Decisions& decisions, const std::vector<Layout>& rivals)
      : desk_(facts, decisions), facts_(facts), layout_(facts.layout), rivals_(rivals) {}

  Draft write() {
    desk_.draft.text =
        "# A failing input cannot shrink below the lower bounds, so widen those first.\ninput:\n" +
        indented(items(0, layout_.size()), 2);
    return std::move(desk_.draft);
  }

 private:
  std::string items(size_t first, size_t end) {
    std::string text;
    for (size_t id = first; id < end; id = layout_[id].is_repeat() ? layout_[id].end : id + 1) {
      doubt_count(id);
      text += layout_[id].is_repeat() ? repeat(id) : line(id);
    }
    return text;
  }

  /// The comments that have come up since the last call.
  std::string comments() {
    std::string text;
    for (const std::string& comment : desk_.take_comments()) text += as_comment(comment, 88);
    return text;
  }

  void doubt_count(size_t id) {
    const Item& item = layout_[id];
    if (item.kind == Item::Kind::text && layout_.size() == 2 && id == 1 && layout_[0].is_repeat() &&
        !layout_[0].count->is_stated()) {
      desk_.doubt("No layout was found that fits all tests, so their lines are taken as text.");
    }
    if (!item.count) return;
    const std::string what =
        item.is_repeat() ? "the lines that repeat" : desk_.name(facts_.items[id].shapes[0].back());
    const size_t counted =
        item.is_repeat() ? facts_.field_at({id}) : facts_.items[id].shapes[0].back();
    if (item.count->rule == Count::Rule::open && doubt_slip(facts_.fields[counted], what)) return;
    const auto is_unused_number = [&](const Ref& ref) {
      const Role& role = desk_.roles[facts_.field_at(ref)];
      return role.type == Role::Type::integer && !role.is_counter;
    };
    if (item.count->rule == Count::Rule::open &&
        std::ranges::any_of(visible_from(layout_, id), is_unused_number)) {
      return desk_.doubt(fmt::format("No earlier number was found that counts {}.", what));
    }
    for (Layout rival : rivals_) {
      if (rival.size() != layout_.size() || !item.count->is_stated()) continue;
      const std::optional<Count> other = std::exchange(rival[id].count, item.count);
      if (rival != layout_ || !other || other->refs().empty() || other == item.count) continue;
      const auto is_integer = [&](const Ref& ref) {
        return desk_.roles[facts_.field_at(ref)].type == Role::Type::integer;
      };
      if (!std::ranges::all_of(other->refs(), is_integer)) continue;
      const std::string chosen = desk_.expression(*item.count);
      return desk_.doubt(fmt::format("The tests do not tell whether {} or {} counts {}.", chosen,
                                     desk_.expression(*other), what));
    }
    const Extremes& lengths = facts_.fields[counted].count.range;
    if (lengths.varies() || facts_.fields[counted].count.count >= enough_support) return;
    desk_.doubt(fmt::format("The count of {} is {} in every test, so what decides it is a guess.",
                            what, number_text(lengths.low)));
  }

  /// Names an earlier number that is the count in all places but one, if there is such a number.
  bool doubt_slip(const FieldFacts& field, const std::string& what) {
    constexpr size_t fewest_counts = 4;
    if (field.count.count < fewest_counts || !field.count.range.varies()) return false;
    for (size_t place = 0; place < field.partners.size(); ++place) {
      const size_t partner = field.partners[place];
      const Relation& relation = field.count.relations[place];
      if (relation.misses != 1 || desk_.roles[partner].type != Role::Type::integer) continue;
      // One end of the gap is 0, and the other is that of the miss.
      const Int stated = relation.last_miss - relation.gap.low - relation.gap.high;
      desk_.doubt(fmt::format(
          "{0} counts {1} in every test but one, where {0} is {2} and the count is {3}. If that is "
          "a "
          "slip, correct the test and draft again.",
          desk_.name(partner), what, number_text(stated), number_text(relation.last_miss)));
      return true;
    }
    return false;
  }

  std::string as_item(WrittenLine line) {
    std::vector<Entry>& entries = line.entries;
    for (const Entry& entry : entries)
      append(line.conditions, desk_.guessed(entry.key, Guess::Place::require));
    if (!line.conditions.empty()) {
      const std::string listed = join(transformed(line.conditions, yaml_quoted), ", ");
      entries.push_back({"require", line.conditions.size() == 1 ? listed : "[" + listed + "]"});
    }
    if (!line.updates.empty()) entries.push_back({"set", in_braces(line.updates)});
    append(starts_, line.starts);
    std::string text = comments();
    for (const Entry& entry : entries) {
      std::string row =
          fmt::format("{} {}: {}", &entry == &entries.front() ? '-' : ' ', entry.key, entry.value);
      if (!entry.comment.empty()) {
        row.resize(std::max(row.size() + 2, comment_column), ' ');
        row += "# " + entry.comment;
      }
      text += row + '\n';
    }
    return text;
  }

  std::string shape(const std::vector<size_t>& fields) {
    WrittenLine line;
    for (const size_t field : fields) write_field(desk_, field, line);
    if (fields.empty()) line.entries.push_back({desk_.new_name("blank"), "\"\"", "an empty line"});
    return as_item(std::move(line));
  }

  std::string line(size_t id) {
    std::vector<std::vector<size_t>> shapes = facts_.items[id].shapes;
    if (shapes.size() == 1) return shape(shapes.front());
    if (layout_[id].kind == Item::Kind::keyed) {
      std::ranges::sort(shapes, {}, [&](const std::vector<size_t>& fields) {
        return facts_.fields[fields.front()].tokens.words->front();
      });
    }
    if (!repeats_around(layout_, id).empty()) {
      desk_.doubt(
          "The draft lets these kinds of line come in any order. If some may come only in some "
          "states, as a POP needs a stack that is not empty, see \"Running values\" in the "
          "manual's page on schemas.");
    }
    std::string text = comments() + "- one_of:\n";
    for (const std::vector<size_t>& fields : shapes) text += indented(shape(fields), 4);
    return text;
  }

  std::string repeat(size_t id) {
    if (const std::optional<WrittenLine> field = as_one_field(desk_, id)) return as_item(*field);
    const Item& item = layout_[id];
    const size_t round = facts_.field_at({id});
    const bool has_shapes = item.end == id + 2 && facts_.items[id + 1].shapes.size() > 1;
    const std::string name = desk_.new_name(has_shapes          ? "queries"
                                            : item.end > id + 2 ? "cases"
                                                                : "items");
    std::vector<std::string> options{"repeat: " +
                                     (item.count->is_stated()
                                          ? yaml_expression(desk_.expression(*item.count))
                                          : open_rounds(name, facts_.fields[round].count.range))};
    if (item.count->rule == Count::Rule::until)
      options.push_back("until: " + yaml_quoted(item.count->terminator));
    offer_distinct(id, name, options);
    std::string text = comments() + "- " + name + ":\n";

    std::vector<std::string> outer_starts = std::exchange(starts_, {});
    const std::string body = items(id + 1, item.end);
    if (desk_.is_used(round)) options.push_back("index: " + desk_.name(round));
    if (!starts_.empty()) options.push_back("running: " + in_braces(starts_));
    starts_ = std::move(outer_starts);
    options.emplace_back("lines:");
    return text + indented(join(options, "\n"), 4) + indented(body, 6);
  }

  /// It is always a range. A repeat with a single number would stop after that many rounds, and not
  /// at the end of the input or at a terminator.
  std::string open_rounds(const std::string& name, Range seen) {
    if (seen.size() == 1) seen.low = std::min<Int>(seen.high - 1, 1);
    seen.low = std::max<Int>(seen.low, 0);
    return constant_bounds(desk_, {name, "the rounds of " + name, name, true}, seen).text();
  }

  void offer_distinct(size_t id, const std::string& name, std::vector<std::string>& options) {
    const std::vector<std::string> by_fields = desk_.guessed(name, Guess::Place::option);
    if (!by_fields.empty()) return append(options, by_fields);
    const std::vector<size_t>* line = facts_.only_line_of(id);
    const SequenceFacts& rounds = facts_.items[id].rounds;
    if (line == nullptr || rounds.has_repeats || rounds.pairs == 0) return;
    Int choices = 1;
    for (const size_t field : *line) {
      // Two spellings of a real may be one value.
      if (desk_.roles[field].type == Role::Type::real) return;
      const FieldFacts& facts = facts_.fields[field];
      const bool is_number = desk_.roles[field].type == Role::Type::integer && !facts.is_list;
      choices = saturated_product(choices, is_number ? facts.value.range.size() : 100'000);
    }
    desk_.offer({name, never_sure(belief_in_distinct(rounds, choices)),
                 "no two rounds of " + name + " are the same", "distinct: true"},
                options);
  }

  Desk desk_;
  const Facts& facts_;
  const Layout& layout_;
  const std::vector<Layout>& rivals_;
  /// The running values of the repeat that is being written.
  std::vector<std::string> starts_;
};

}  // namespace

std::string as_comment(const std::string& sentences, size_t width) {
  std::string text;
  size_t line_start = 0;
  for (const std::string& word : split_words(sentences)) {
    if (!text.empty() && text.size() - line_start + word.size() >= width) {
      text += '\n';
      line_start = text.size();
    }
    text += (text.size() == line_start ? "# " : " ") + word;
  }
  return text + '\n';
}

Draft write_draft(const Facts& facts, const Decisions& decisions,
                  const std::vector<Layout>& rivals) {
  return Writer(facts, decisions, rivals).write();
}

}  // namespace judge::gen::drafting
