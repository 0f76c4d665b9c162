namespace validator {

enum Rule : unsigned {
  distinct = 1,
  ascending = 2,
  descending = 4,
  ends_line = 8,
  until_end = 16,
  weighted = 32,
  directed = 64,
  connected = 128,
  acyclic = 256,
  no_loops = 512,
  no_parallel_edges = 1024,
  balanced = 2048,
  symmetric = 4096,
  on_one_line = 8192,
  spare_zeros = 16384,
  ends_by_length = 32768,
};

inline bool exists(Number index, Number last) {
  return index.value >= 1 && index.value <= last.value;
}

// A named part of the input. As a number, it is its latest value, its length, or its round.
class Field : public Number {
 public:
  explicit Field(const char* name) : name_(name) {}

  // What its values are.

  Field& numbers(Number low, Number high, int decimals = 0) {
    low_ = bound(low);
    high_ = bound(high);
    decimals_ = decimals;
    return *this;
  }

  Field& words(std::vector<std::string> words) {
    words_ = std::move(words);
    return numbers(0, static_cast<Int>(words_.size()) - 1);
  }

  // The last `once` of them occur exactly once.
  Field& characters(std::string alphabet, int once = 0) {
    alphabet_ = std::move(alphabet);
    separator_.clear();
    once_ = once;
    return numbers(0, static_cast<Int>(alphabet_.size()) - 1);
  }

  Field& padded(size_t digits) {
    digits_ = digits;
    return *this;
  }

  Field& diagonal(Number cell) {
    diagonal_ = cell.value;
    return *this;
  }

  Field& border(Number cell) {
    border_ = cell.value;
    return *this;
  }

  // How they are laid out.

  // What comes before the first value of a line's later field, and what between two values.
  Field& parted(std::string first, std::string separator) {
    first_gap_ = std::move(first);
    separator_ = std::move(separator);
    return *this;
  }

  // Besides white space, a value ends at one of these characters, or after that many.
  Field& ending(std::string stops, size_t width) {
    stops_ = std::move(stops);
    width_ = width;
    return *this;
  }

  // The characters that end a list in the middle of a line.
  Field& closed_by(std::string characters) {
    list_ends_ = std::move(characters);
    return *this;
  }

  // The word that ends an array, or the line that ends a repeat.
  Field& until(std::string text) {
    until_ = std::move(text);
    has_until_ = true;
    return *this;
  }

  void read() {
    place_ = -1;
    value = next_value();
    elements_.assign(1, value);
  }

  void read_array(Number fewest, Number most, unsigned rules = 0) {
    const bool is_counted = rules & ends_line || has_until_ || !list_ends_.empty();
    const std::string line = is_counted && !separator_.empty() ? text_before("\r\n") : "";
    const std::string gaps = " \t\v\f" + separator_;
    Int count = 0;
    for (size_t at = 0; (at = line.find_first_not_of(gaps, at)) != std::string::npos; ++count) {
      const size_t start = std::exchange(at, end_of_token(line, at));
      if (list_ends_.find(line[start]) != std::string::npos) break;
      if (has_until_ && line.substr(start, at - start) == until_) break;
    }
    set_length(count, fewest, most);
    read_values(1, rules, false);
    if (!has_until_) return;
    skip_gap(place_ == 0);
    expect(until_);
  }

  void read_string(Number shortest, Number longest, unsigned rules = 0) {
    const bool has_spaces = alphabet_.find(' ') != std::string::npos;
    set_length(
        rules & ends_by_length ? 0 : text_before((has_spaces ? "\r\n" : " \r\n") + stops_).size(),
        max(bound(shortest), rules & ends_line ? 0 : 1), longest);
    read_values(1, rules, false);
    if (rules & balanced) require_balanced();
  }

  void read_grid(Number rows, Number columns, unsigned rules = 0) {
    value = size(rows);
    if (rules & symmetric && size(columns) != value) reject(name_ + " must be square");
    read_values(size(columns), rules, true);
  }

  void read_parents(Number vertices, Int first) {
    value = size(vertices, 1);
    for (place_ = 0; place_ + 1 < value; ++place_) next_number(first, first + place_, 0, 0);
    end_line();
  }

  void read_tree(Number vertices, Int first, unsigned rules = 0) {
    read_graph(size(vertices, 1), vertices - 1, first, rules | connected | no_loops);
  }

  void read_graph(Number vertices, Number edges, Int first, unsigned rules = 0) {
    value = size(vertices);
    // `place_` counts edges here, and not values.
    first_gap_ = separator_;
    std::vector<std::pair<size_t, size_t>> arcs;
    std::set<std::pair<size_t, size_t>> seen;
    const Int count = size(edges);
    for (place_ = 0; place_ < count; ++place_) {
      auto from = static_cast<size_t>(next_number(first, first + value - 1, 0, 0) - first);
      auto to = static_cast<size_t>(next_number(first, first + value - 1, 0, 0) - first);
      if (from == to && rules & no_loops) reject(label() + " joins a vertex to itself");
      arcs.emplace_back(from, to);
      if (!(rules & directed) && from > to) std::swap(from, to);
      if (rules & no_parallel_edges && !seen.emplace(from, to).second) {
        reject(label() + " repeats an earlier edge");
      }
      if (rules & weighted) next_value();
      end_line();
    }
    if (rules & connected) require_connected(arcs);
    if (rules & acyclic) require_acyclic(arcs);
  }

  void repeat(Number fewest, Number most, unsigned rules, const std::function<void()>& round) {
    const Int least = std::max<Int>(bound(fewest), 0);
    if (least > bound(most)) reject("the size of " + name_ + " cannot be " + text_of(most.value));
    const Int rounds = size(rules & until_end ? min(most, max(least, input.size())) : least);
    std::set<std::string> seen;
    keys_.clear();
    distinct_repeats += (rules & distinct) != 0;
    const auto has_ended = [&] {
      return at_end() || list_ends_.find(peek()) != std::string::npos ||
             ((has_until_ || rules & on_one_line) && line_is(until_));
    };
    for (value = 0; value < rounds && !(rules & until_end && has_ended());) {
      ++value;
      if (has_until_ && line_is(until_)) reject(name_ + " has too few rounds");
      const size_t from = position;
      const size_t gap = at_line_start() ? 0 : (value > 1 ? separator_ : first_gap_).size();
      const size_t start = spelling.size() + (rules & on_one_line ? gap : 0);
      round();
      if (has_until_ && position == from) reject(name_ + " has an empty round");
      if (rules & spare_zeros &&
          without_spare_zeros(input.substr(from, input.find('\n', from) - from)) ==
              without_spare_zeros(until_)) {
        reject("a round of " + name_ + " would be taken for its end");
      }
      if (!(rules & distinct)) continue;
      std::string text = spelling.substr(start);
      if (!(rules & on_one_line))
        text.erase(text.find_last_not_of(" \n") + 1).erase(0, text.find_first_not_of(" \n"));
      if (!seen.insert(text).second) reject("this came before, but " + name_ + " must be distinct");
    }
    distinct_repeats -= (rules & distinct) != 0;
    if (value < least) reject(name_ + " must have at least " + text_of(least) + " rounds");
    if (!has_until_) return;
    expect(until_);
    end_line();
  }

  void require_match(const Pattern& pattern) const {
    const auto length = static_cast<size_t>(value);
    const std::string token = input.substr(position - length, length);
    if (pattern.matches(token)) return;
    reject(name_ + " is " + quote(token) + ", but must match " + pattern.text);
  }

  void require_each(const std::function<bool()>& applies, const std::function<Number()>& holds,
                    const char* condition) {
    for (place_ = 0; place_ < static_cast<Int>(elements_.size()); ++place_) {
      if (applies() && holds().value != 1) reject(condition + (" does not hold at " + label()));
    }
  }

  void require_different(Number least, Number most) const {
    std::set<Int> values;
    for (size_t place = 0; place < elements_.size(); ++place) {
      if (!is_in_border(static_cast<Int>(place))) values.insert(elements_[place]);
    }
    const auto count = static_cast<Int>(values.size());
    if (count < bound(least)) reject(name_ + " has too few different values");
    if (count > bound(most)) reject(name_ + " has too many different values");
  }

  // These characters together occur so often. With none, each possible value does.
  void require_occurs(const std::string& characters, Number least, Number most) const {
    const Int fewest = bound(least);
    const Int greatest = bound(most);
    std::map<Int, Int> counts;
    for (size_t place = 0; place < elements_.size(); ++place) {
      if (is_in_border(static_cast<Int>(place))) continue;
      const Int element = elements_[place];
      if (characters.empty()) {
        ++counts[element];
      } else if (characters.find(symbol(element)) != std::string::npos) {
        ++counts[0];
      }
    }
    const std::string what = characters.empty() ? "a value" : quote(characters);
    const Int groups = characters.empty() ? high_ - low_ + 1 : 1;
    bool is_rare = fewest > 0 && static_cast<Int>(counts.size()) < groups;
    for (const auto& each : counts) {
      if (each.second > greatest) reject(name_ + " has " + what + " too often");
      is_rare = is_rare || each.second < fewest;
    }
    if (is_rare) reject(name_ + " has " + what + " too seldom");
  }

  // No earlier round of this repeat had the same values in all of these.
  void require_distinct(const std::vector<const Field*>& fields) {
    std::vector<std::vector<Int>> key;
    std::string names;
    for (const Field* field : fields) {
      key.push_back(field->elements_);
      names += (names.empty() ? "" : " and ") + field->name_;
    }
    if (!keys_.insert(key).second)
      reject("an earlier round of " + name_ + " has the same " + names);
  }

  // What conditions may ask of its values.

  Number place() const { return place_ / columns_ + 1; }
  Number column() const { return place_ % columns_ + 1; }
  Number width() const { return columns_; }
  Number sum() const { return sum_; }
  Number least() const { return value == 0 ? undefined : least_; }
  Number greatest() const { return value == 0 ? undefined : greatest_; }

  // From 1. Of a character or a word, its bytes as one number.
  Number at(Number place) const {
    if (place.value < 1 || place.value > static_cast<Int>(elements_.size())) return undefined;
    const Int element = elements_[static_cast<size_t>(place.value - 1)];
    if (alphabet_.empty() && words_.empty()) return element;
    Int code = 0;
    for (const unsigned char byte : symbol(element)) code = code * 256 + byte;
    return code;
  }

  Number at(Number row, Number column) const {
    if (!exists(row, value) || !exists(column, columns_)) return undefined;
    return at((row.value - 1) * columns_ + column.value);
  }

 private:
  std::string label() const {
    if (place_ < 0) return name_;
    if (columns_ <= 1) return name_ + "[" + text_of(place_ + 1) + "]";
    return name_ + "[" + text_of(place().value) + "][" + text_of(column().value) + "]";
  }

  bool is_in_border(Int place) const {
    return border_ != undefined && (place < columns_ || place >= (value - 1) * columns_ ||
                                    place % columns_ == 0 || place % columns_ == columns_ - 1);
  }

  std::string symbol(Int index) const {
    const auto place = static_cast<size_t>(index);
    return words_.empty() ? alphabet_.substr(place, 1) : words_[place];
  }

  std::string text_before(const std::string& ends) const {
    const bool has_gap =
        !at_line_start() && input.compare(position, first_gap_.size(), first_gap_) == 0;
    const size_t start = position + (has_gap ? first_gap_.size() : 0);
    return input.substr(start, input.find_first_of(ends, start) - start);
  }

  Int size(Number number, Int least = 0) const {
    if (bound(number) >= least && number.value <= 30000000) return number.value;
    reject("the size of " + name_ + " cannot be " + text_of(number.value));
  }

  // With nothing there, reading the first value gives the better message.
  void set_length(Int found, Number fewest, Number most) {
    const Int least = std::max<Int>(bound(fewest), 0);
    value = size(found == 0 ? least : found);
    if (value >= least && value <= bound(most)) return;
    throw Invalid{
        name_ + " has length " + text_of(value) + ", but must have " +
            (value < least ? "at least " + text_of(least) : "at most " + text_of(most.value)),
        position, position};
  }

  void skip_gap(bool is_first) const {
    const std::string& gap = is_first ? first_gap_ : separator_;
    if (at_line_start()) return;
    if (gap == " " && peek() != ' ') reject_missing(label());
    expect(gap);
  }

  // A first character may be a minus sign, whatever follows the value.
  size_t end_of_token(const std::string& text, size_t start) const {
    size_t end = start;
    while (end < text.size() && !is_blank(text[end]) && (width_ == 0 || end - start < width_) &&
           (end == start || stops_.find(text[end]) == std::string::npos)) {
      ++end;
    }
    return end;
  }

  std::string next_token() const {
    skip_gap(place_ <= 0);
    const size_t start = std::exchange(position, end_of_token(input, position));
    if (position == start) reject_missing(label());
    return input.substr(start, position - start);
  }

  Int next_number(Int low, Int high, int decimals, size_t padding) const {
    const std::string token = next_token();
    const auto refuse = [&](const std::string& why) {
      reject(label() + " is " + quote(token) + ", but " + why);
    };
    const bool is_negative = token[0] == '-';
    std::string digits = token.substr(is_negative);
    const size_t point = decimals > 0 ? std::min(digits.find('.'), digits.size()) : digits.size();
    const bool has_bare_point = point + 1 == digits.size();
    digits.erase(point, 1);
    if (point == 0 || has_bare_point || digits.find_first_not_of("0123456789") < digits.size()) {
      refuse(decimals > 0 ? "must be a number such as 0.25" : "must be a whole number");
    }
    if (digits.size() > point + decimals)
      refuse("may have at most " + text_of(decimals) + " decimals");
    if (point < padding) refuse("must be padded with zeros to " + text_of(padding) + " digits");
    if (digits[0] == '0' && point > 1 && point > padding) refuse("must not start with a zero");
    digits.resize(point + decimals, '0');
    Int number = 0;
    for (const char digit : digits) number = std::min(number * 10 + (digit - '0'), largest + 1);
    if (is_negative && number == 0) refuse("zero has no sign");
    if (is_negative) number = -number;
    if (number < low) refuse("must be at least " + text_of(low, decimals));
    if (number > high) refuse("must be at most " + text_of(high, decimals));
    if (distinct_repeats > 0) spelling += decimals > 0 ? text_of(number, decimals) : token;
    return number;
  }

  Int next_value(bool is_diagonal = false) const {
    if (alphabet_.empty() && words_.empty()) {
      return next_number(is_diagonal ? diagonal_ : low_, is_diagonal ? diagonal_ : high_, decimals_,
                         digits_);
    }
    size_t index = 0;
    if (words_.empty()) {
      skip_gap(place_ <= 0);
      index = alphabet_.find(peek());
      if (index > (is_diagonal ? std::max(high_, diagonal_) : high_))
        reject_missing(label() + ", one of " + quote(alphabet_));
      ++position;
    } else {
      const std::string token = next_token();
      index = std::find(words_.begin(), words_.end(), token) - words_.begin();
      if (index > high_) {
        std::string listed;
        for (const std::string& word : words_) listed += " " + word;
        reject(label() + " is " + quote(token) + ", but must be one of:" + listed);
      }
    }
    if (distinct_repeats > 0) spelling += symbol(index);
    return index;
  }

  void read_values(Int columns, unsigned rules, bool has_rows) {
    std::set<Int> seen;
    elements_.clear();
    columns_ = columns;
    sum_ = place_ = 0;
    least_ = high_;
    greatest_ = low_;
    for (Int row = 0; row < value; ++row) {
      for (Int column = 0; column < columns; ++column, ++place_) {
        const bool is_diagonal = row == column && diagonal_ != undefined;
        const Int next = next_value(is_diagonal);
        if (is_diagonal && next != diagonal_) reject(label() + " is wrong for the diagonal");
        if (is_in_border(place_) && next != border_) reject(label() + " is wrong for the border");
        if (rules & symmetric && column < row &&
            next != elements_[static_cast<size_t>(column * columns + row)]) {
          reject(label() + " breaks the symmetry");
        }
        if (place_ > 0 && ((rules & ascending && next < elements_.back()) ||
                           (rules & descending && next > elements_.back()))) {
          reject(label() + " is out of order");
        }
        if ((rules & distinct || (once_ > 0 && next > high_ - once_)) &&
            !seen.insert(next).second) {
          reject(label() + " repeats a value that may occur only once");
        }
        elements_.push_back(next);
        sum_ += next;
        least_ = std::min(least_, next);
        greatest_ = std::max(greatest_, next);
      }
      if (has_rows) end_line();
    }
    for (Int index = high_; index > high_ - once_; --index) {
      if (seen.count(index) == 0) reject(name_ + " has no " + quote(symbol(index)));
    }
  }

  // In the alphabet, each opening bracket is followed by its closing one.
  void require_balanced() const {
    std::vector<Int> open;
    for (const Int bracket : elements_) {
      if (bracket % 2 == 0) {
        open.push_back(bracket);
        continue;
      }
      if (open.empty() || open.back() + 1 != bracket) reject(name_ + " is not balanced");
      open.pop_back();
    }
    if (!open.empty()) reject(name_ + " is not balanced");
  }

  void require_connected(const std::vector<std::pair<size_t, size_t>>& arcs) const {
    std::vector<size_t> leaders(static_cast<size_t>(value));
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto root_of = [&](size_t vertex) {
      while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
      return vertex;
    };
    size_t parts = leaders.size();
    for (const auto& arc : arcs) {
      const size_t from = root_of(arc.first);
      const size_t to = root_of(arc.second);
      parts -= from != to;
      leaders[from] = to;
    }
    if (parts > 1) reject(name_ + " has " + text_of(parts) + " parts, but must be connected");
  }

  void require_acyclic(const std::vector<std::pair<size_t, size_t>>& arcs) const {
    std::vector<std::vector<size_t>> leaving(static_cast<size_t>(value));
    std::vector<size_t> entering(leaving.size());
    for (const auto& arc : arcs) {
      leaving[arc.first].push_back(arc.second);
      ++entering[arc.second];
    }
    std::vector<size_t> order;
    for (size_t vertex = 0; vertex < leaving.size(); ++vertex) {
      if (entering[vertex] == 0) order.push_back(vertex);
    }
    for (size_t done = 0; done < order.size(); ++done) {
      for (const size_t next : leaving[order[done]]) {
        if (--entering[next] == 0) order.push_back(next);
      }
    }
    if (order.size() < leaving.size()) reject(name_ + " has a cycle, but must be acyclic");
  }

  std::string name_;
  Int low_ = 0;
  Int high_ = 0;
  int decimals_ = 0;
  std::vector<std::string> words_;
  std::string alphabet_;
  int once_ = 0;
  size_t digits_ = 0;
  Int diagonal_ = undefined;
  Int border_ = undefined;
  Int columns_ = 1;
  std::string first_gap_ = " ";
  std::string separator_ = " ";
  std::string stops_;
  size_t width_ = 0;
  std::string list_ends_;
  std::string until_;
  bool has_until_ = false;
  // Of the value being read, or -1 for a single one.
  Int place_ = -1;
  std::vector<Int> elements_;
  std::set<std::vector<std::vector<Int>>> keys_;
  Int sum_ = 0;
  Int least_ = 0;
  Int greatest_ = 0;
};

}  // namespace validator
