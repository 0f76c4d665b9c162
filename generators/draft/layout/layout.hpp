#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/draft/layout/lines.hpp"

namespace judge::gen::drafting {

/// A token of an earlier line, or the number of the round if the item is a repeat.
struct Ref {
  std::size_t item = 0;
  std::size_t place = 0;

  bool operator==(const Ref&) const = default;
};

/// What tells the length of a list or a repeat.
struct Count {
  enum class Rule {
    /// The end of the line, or of the input.
    open,
    until,
    /// The rest are worked out, and `offset` is added.
    constant,
    multiple,
    power_of_two,
    sum,
    difference,
    product,
  };

  Rule rule = Rule::open;
  Ref first;
  Ref second;
  int factor = 1;
  Int offset = 0;
  std::string terminator;
  /// Whether any result above 1 counts as 1, as for a line that is left out when its list is empty.
  bool is_at_most_one = false;

  bool operator==(const Count&) const = default;
  bool is_stated() const { return rule >= Rule::constant; }
  std::vector<Ref> refs() const;
};

struct Item {
  enum class Kind {
    /// A line of single values, and then perhaps a list.
    fields,
    /// A line that is taken whole, with its spaces.
    text,
    /// A line of several shapes, which its first token tells apart.
    keyed,
    /// A line of several shapes, which only their outlines tell apart.
    varied,
    repeat,
  };

  Kind kind = Kind::fields;
  std::size_t singles = 0;
  /// What tells the length of the line's list, or the number of a repeat's rounds. Empty for a line
  /// without a list.
  std::optional<Count> count;
  Places never_words = 0;
  Places never_numbers = 0;
  /// The item that follows a repeat's last. It is 0 while the search has not found that.
  std::size_t end = 0;

  bool operator==(const Item&) const = default;
  bool is_repeat() const { return kind == Kind::repeat; }
};

/// The lines and repeats of an input, with nothing about their values. A repeat is followed by
/// what it holds.
using Layout = std::vector<Item>;

/// The repeats that hold this item, from the outermost. It may be the one that comes next.
std::vector<std::size_t> repeats_around(const Layout& layout, std::size_t item);
/// What a count or a bound of this item may use, in the order of the input.
std::vector<Ref> visible_from(const Layout& layout, std::size_t item);

/// One of the shapes of a keyed or varied line.
struct LineShape {
  std::string key;
  Outline outline;
  std::size_t uses = 0;
};

class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void on_line(std::size_t item, std::size_t shape, std::string_view text) = 0;
  virtual void on_round(std::size_t repeat, std::size_t round) = 0;
  virtual void on_repeat_end(std::size_t repeat, std::size_t rounds) = 0;
};

/// A place in a test.
struct Cursor {
  const Lines* lines = nullptr;
  std::size_t at = 0;
  /// For each item, the line that it last took. For a repeat, it is the number of the round
  /// instead.
  std::vector<std::size_t> last;

  std::size_t lines_left() const { return lines->size() - at; }
  /// Empty if it uses what is no integer, or comes to no possible length.
  std::optional<std::size_t> evaluate(const Layout& layout, const Count& count) const;
};

/// Reads tests by a layout. The shapes of a line must agree among all tests that it reads.
class Matcher {
 public:
  enum class Outcome {
    fits,
    misfits,
    /// An unfinished repeat has no round in this test.
    is_absent,
  };

  /// What the layout leaves unexplained about an item.
  struct Variety {
    std::vector<LineShape> shapes;
    /// How often its length was not the one before, where no count tells it.
    std::size_t changes = 0;
    std::optional<std::size_t> last_length;
    /// How many lines with odd spaces it has taken for fields.
    std::size_t odd_lines = 0;
  };

  explicit Matcher(const Layout& layout, Watcher* watcher = nullptr)
      : layout_(layout), watcher_(watcher), variety_(layout.size()) {}

  /// Reads as far as the layout goes, and only the first round of an unfinished repeat.
  Outcome read_start(const Lines& lines);
  bool read_whole(const Lines& lines);

  const Cursor& cursor() const { return cursor_; }
  const std::vector<Variety>& variety() const { return variety_; }
  std::size_t steps() const { return steps_; }

 private:
  Outcome read_items(std::size_t first, std::size_t end);
  Outcome read_repeat(std::size_t id);
  bool has_room_for_rounds(std::size_t repeat, std::size_t rounds) const;
  bool read_line(std::size_t id);
  bool has_fields(std::size_t id);
  std::optional<std::size_t> shape_of_line(std::size_t id);
  void note_length(std::size_t id, std::size_t length);

  const Layout& layout_;
  Watcher* watcher_;
  Cursor cursor_;
  std::vector<Variety> variety_;
  std::size_t steps_ = 0;
};

}  // namespace judge::gen::drafting
