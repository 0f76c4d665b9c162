#include "generators/draft/write/roles.hpp"

#include <set>

#include "base/strings.hpp"

namespace judge::gen::drafting {
namespace {

using Type = Role::Type;

constexpr Int longest_part = 18;
constexpr Int longest_pattern = 100;

bool is_number_with_fixed_spelling(const Run& run) {
  return run.length.high <= longest_part && (!run.is_padded || !run.length.varies());
}

bool are_parts(const std::vector<Run>& runs) {
  return runs.size() > 1 && runs.front().kind == '0' && runs.back().kind == '0' &&
         std::ranges::all_of(runs, [](const Run& run) {
           return run.kind == '0' ? is_number_with_fixed_spelling(run) : run.marks.size() == 1;
         });
}

class Casting {
 public:
  explicit Casting(const Facts& facts) : facts_(facts), roles_(facts.fields.size()) {}

  std::vector<Role> run() {
    for (const Item& item : facts_.layout) {
      for (const Ref& ref : item.count.value_or(Count{}).refs())
        roles_[facts_.field_at(ref)].is_counter = true;
    }
    // In the order of the input, which need not be the order in which the fields were first seen.
    std::vector<size_t> order;
    for (const ItemFacts& item : facts_.items) {
      for (const std::vector<size_t>& shape : item.shapes) append(order, shape);
    }
    for (const size_t id : order) roles_[id].type = type_of(id);
    for (const size_t id : order) {
      roles_[id].bounds_indexes = roles_[id].type == Type::integer && bounds_indexes(id);
      // The shapes of a line do not see each other's names.
      const bool is_shared =
          roles_[id].type == Type::key && facts_.items[facts_.fields[id].item].shapes.size() > 1;
      roles_[id].name = is_shared ? "type" : unused(names_for(id));
    }
    return std::move(roles_);
  }

 private:
  /// Finds an earlier field that the length always equals. It prefers one that counts nothing else
  /// yet.
  std::optional<size_t> source_of(const FieldFacts& field, const Quantity& length) const {
    std::optional<size_t> found;
    if (!length.range.varies() && length.range.high < 3) return {};
    for (size_t place = 0; place < field.partners.size(); ++place) {
      const size_t partner = field.partners[place];
      const Type type = roles_[partner].type;
      const bool is_usable = type == Type::integer || type == Type::round ||
                             (type == Type::string && length.range.varies() &&
                              !facts_.fields[partner].tokens.has_integer);
      if (!is_usable || length.relations[place].gap != Range{0, 0}) continue;
      if (!found || (roles_[*found].is_counter && type != Type::string)) found = partner;
    }
    return found;
  }

  Type measured(size_t id, Type type, std::optional<size_t> source) {
    roles_[id].length_from = source;
    if (source) roles_[*source].is_counter = true;
    return type;
  }

  Type type_of(size_t id) {
    const FieldFacts& field = facts_.fields[id];
    const TokenFacts& tokens = field.tokens;
    const Item::Kind kind = facts_.layout[field.item].kind;
    if (kind == Item::Kind::repeat) return Type::round;
    if (kind == Item::Kind::keyed && starts_shape(id)) return Type::key;
    if (roles_[id].is_counter || tokens.count == 0) return Type::integer;
    const std::optional<size_t> source = source_of(field, field.length);
    if (kind == Item::Kind::text) return measured(id, Type::string, source);
    if (tokens.are_integers()) {
      // Digits that an earlier number counts are a string, even if none starts with a zero.
      const bool is_string = source && field.length.range.high >= 3 && !field.is_list &&
                             (field.length.range.varies() || is_binary(tokens));
      if (is_string) return measured(id, Type::string, source);
      return looks_binary(field) ? Type::string : Type::integer;
    }
    if (tokens.reals()) return Type::real;
    const Characters signs = character_bit('-') | character_bit('.');
    if (tokens.look_like_numbers && (tokens.characters.seen & signs) != 0 &&
        field.length.range.high <= longest_pattern) {
      return Type::numeral;
    }
    if (tokens.are_balanced) return measured(id, Type::brackets, source);
    if (source) return measured(id, Type::string, source);
    return type_of_spelling(id);
  }

  Type type_of_spelling(size_t id) {
    const FieldFacts& field = facts_.fields[id];
    const TokenFacts& tokens = field.tokens;
    if (field.length.range.high == 1) return Type::character;
    const bool is_joined = tokens.are_joined && !field.is_list && ends_shape(id);
    const std::optional<size_t> count = is_joined ? source_of(field, field.count) : std::nullopt;
    if (!count && !field.is_list && tokens.runs && are_parts(*tokens.runs)) return Type::parts;
    if (is_joined) return measured(id, Type::joined, count);
    if (tokens.runs && tokens.runs->size() == 1 && tokens.runs->front().kind == '0') {
      const bool is_padded =
          !field.length.range.varies() && field.length.range.high <= 4 && !is_binary(tokens);
      return is_padded ? Type::padded : Type::string;
    }
    if (tokens.words && tokens.count >= 2 * tokens.words->size() && has_letter(tokens))
      return Type::word;
    // A single token would fit some pattern whatever it is, and one of signs alone is more likely a
    // row of a picture.
    const bool has_pattern =
        tokens.runs && tokens.runs->size() > 1 && tokens.count > 1 &&
        field.length.range.high <= longest_pattern &&
        std::ranges::any_of(*tokens.runs, [](const Run& run) { return run.kind != '.'; });
    return has_pattern ? Type::pattern : Type::string;
  }

  static bool is_binary(const TokenFacts& tokens) {
    return tokens.characters.are_all_from('0', '1');
  }

  /// People also type 1, 10 and 1000 for numbers, so the greatest must be no power of ten.
  static bool looks_binary(const FieldFacts& field) {
    const Int digits = field.length.range.high;
    return !field.is_list && is_binary(field.tokens) && field.tokens.count >= 3 && digits >= 4 &&
           field.value.range.high != power_of_ten(static_cast<int>(digits) - 1);
  }

  static bool has_letter(const TokenFacts& tokens) {
    return std::ranges::any_of(join(*tokens.words, ""), is_ascii_letter);
  }

  const std::vector<size_t>& shape_with(size_t id) const {
    return *std::ranges::find_if(facts_.items[facts_.fields[id].item].shapes,
                                 [&](const auto& shape) { return contains(shape, id); });
  }
  bool starts_shape(size_t id) const { return shape_with(id).front() == id; }
  bool ends_shape(size_t id) const { return shape_with(id).back() == id; }

  /// Whether the field is never below the one before it on its line.
  bool ends_interval(size_t id) const {
    if (id >= roles_.size()) return false;
    const FieldFacts& field = facts_.fields[id];
    return !starts_shape(id) && !field.is_list && contains(field.partners, id - 1) &&
           field.value.count > facts_.tests && field.value.relations.back().gap.low >= 0 &&
           field.value.range.low < facts_.fields[id - 1].value.range.high;
  }

  bool bounds_indexes(size_t id) const {
    if (facts_.fields[id].value.count > facts_.tests) return false;
    return std::ranges::any_of(facts_.fields, [&](const FieldFacts& field) {
      const auto place =
          static_cast<size_t>(std::ranges::find(field.partners, id) - field.partners.begin());
      return place < field.partners.size() && field.tokens.count > facts_.tests &&
             Range{-1, 0}.contains(field.value.relations[place].gap.high);
    });
  }

  bool counts_cases(size_t id) const {
    for (size_t item = 0; item < facts_.layout.size(); ++item) {
      const Item& repeat = facts_.layout[item];
      if (repeat.is_repeat() && repeat.end > item + 2 && !repeat.count->refs().empty() &&
          facts_.field_at(repeat.count->first) == id) {
        return true;
      }
    }
    return false;
  }

  std::string names_for(size_t id) const {
    const Type type = roles_[id].type;
    if (type == Type::round) return "j round";
    if (type == Type::key) return "key";
    if (type == Type::integer && (roles_[id].is_counter || roles_[id].bounds_indexes))
      return counts_cases(id) ? "t n m k q" : "n m k q";
    if (type == Type::word) return "w";
    if (type == Type::parts) return "p";
    if (type == Type::character) return "ch";
    if (type >= Type::pattern) return "s";
    if (facts_.fields[id].is_list || type == Type::joined) return "a b c";
    if (ends_interval(id)) return "r";
    return ends_interval(id + 1) ? "l" : "x y z d e f g h";
  }

  std::string unused(const std::string& choices) {
    for (const std::string& name : split_words(choices)) {
      if (taken_.insert(name).second) return name;
    }
    for (size_t number = 2;; ++number) {
      std::string name = split_words(choices).front() + std::to_string(number);
      if (taken_.insert(name).second) return name;
    }
  }

  const Facts& facts_;
  std::vector<Role> roles_;
  std::set<std::string> taken_;
};

}  // namespace

std::vector<Role> assign_roles(const Facts& facts) { return Casting(facts).run(); }

std::string as_term(const Facts& facts, const std::vector<Role>& roles, size_t field) {
  const Role& role = roles[field];
  if (role.type == Type::integer || role.type == Type::round) return role.name;
  const bool is_length = role.type == Type::string && !facts.fields[field].tokens.has_integer;
  return is_length ? "len(" + role.name + ")" : "";
}

}  // namespace judge::gen::drafting
