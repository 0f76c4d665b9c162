#include "generators/draft/guess/conditions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"

namespace judge::gen::drafting {
namespace {

constexpr size_t most_earlier_fields = 7;
/// With more characters, a rule on any one of them is unlikely.
constexpr size_t most_characters_at_ends = 8;

/// A number that an expression can name.
struct NamedNumber {
  std::string text;
  /// Whether it is worked out from a list.
  bool is_of_list = false;
  /// Whether it can be -1 but no lower, which often stands for "unknown".
  bool may_be_unknown = false;
};

bool holds_integers(const Model& model, const Node& field) {
  return field.notation == Notation::number && field.decimals == 0 &&
         model.widest(field.values).size() > 1;
}

std::vector<const Node*> fields_before(const Model& model, const Node& node) {
  std::vector<const Node*> fields;
  for (size_t id = 0; id < node.id; ++id) {
    if (model.nodes[id].is_field() && model.is_inside(model.block_of(node.id), model.block_of(id)))
      fields.push_back(&model.nodes[id]);
  }
  while (fields.size() > most_earlier_fields) fields.erase(fields.begin() + 3);
  return fields;
}

std::vector<NamedNumber> terms_of(const Model& model, const Node& field) {
  std::vector<NamedNumber> terms;
  const auto add = [&](const char* function) {
    terms.push_back({fmt::format("{}({})", function, field.name), true});
  };
  if (field.kind == Kind::scalar && holds_integers(model, field))
    terms.push_back({field.name, false, model.widest(field.values).low == -1});
  if ((field.kind == Kind::array || field.kind == Kind::string) && !field.length.is_fixed)
    add("len");
  if (field.kind == Kind::array && holds_integers(model, field) && !field.is_permutation) {
    for (const char* function : {"sum", "max", "min"}) add(function);
  }
  return terms;
}

class ConditionLister {
 public:
  ConditionLister(const Model& model, const Node& field)
      : model_(model), field_(field), before_(fields_before(model, field)) {
    for (const Node* other : before_) append(earlier_, terms_of(model, *other));
  }

  PossibleConditions list() {
    for (const NamedNumber& own : terms_of(model_, field_)) {
      if (own.is_of_list) {
        found_.bounded.push_back(own.text);
        add(found_.plain, {"{0} % 2 == 0"}, {own});
      }
      add(found_.compound,
          {"{0} % 3 == 0", "{0} % 4 == 0", "{0} % 5 == 0", "{0} % 8 == 0", "{0} % 10 == 0"}, {own});
      for (size_t first = 0; first < earlier_.size(); ++first) {
        add_for_pair(own, earlier_[first]);
        for (size_t second = first + 1; second < earlier_.size(); ++second)
          add_for_triple(earlier_[first], earlier_[second], own);
      }
    }
    add_for_points();
    add_for_named_cell();
    if (field_.kind == Kind::array && holds_integers(model_, field_)) add_for_array();
    if (field_.kind == Kind::string) add_for_string();
    if (field_.kind == Kind::grid && field_.decimals == 0 && has_free_indices()) add_for_grid();
    return std::move(found_);
  }

 private:
  /// Each form also comes in a weaker version that holds only where none of its terms is unknown.
  static void add(std::vector<std::string>& conditions, std::initializer_list<const char*> forms,
                  std::vector<NamedNumber> terms) {
    std::string unless_unknown;
    for (const NamedNumber& term : terms) {
      if (term.may_be_unknown) unless_unknown += term.text + " == -1 or ";
    }
    terms.resize(3);
    for (const char* form : forms) {
      const std::string text =
          fmt::format(fmt::runtime(form), terms[0].text, terms[1].text, terms[2].text);
      conditions.push_back(text);
      if (!unless_unknown.empty()) conditions.push_back(unless_unknown + text);
    }
  }

  void add_for_pair(const NamedNumber& own, const NamedNumber& other) {
    add(found_.plain,
        {"{0} != {1}", "{0} <= {1}", "{0} >= {1}", "{0} < {1}", "{0} > {1}", "{0} == {1}"},
        {own, other});
    for (const std::vector<NamedNumber>& pair : {std::vector{own, other}, {other, own}}) {
      add(found_.compound,
          {"2*{0} <= {1}", "2*{0} < {1}", "{0} <= 2*{1}", "{0} % {1} == 0", "{0} <= {1}*{1}",
           "{0} <= {1}*({1}-1)/2", "{0} <= {1}*({1}-1)", "{0} >= {1} - 1", "{0} >= {1} + 2"},
          pair);
    }
    if (own.is_of_list || other.is_of_list) return;
    add(found_.compound, {"({0} + {1}) % 2 == 0", "gcd({0}, {1}) == 1"}, {other, own});
    for (const char* sign : {" + ", "*", " - "})
      found_.bounded.push_back(other.text + sign + own.text);
  }

  void add_for_triple(const NamedNumber& first, const NamedNumber& second, const NamedNumber& own) {
    const std::vector terms{first, second, own};
    if (std::ranges::count(terms, true, &NamedNumber::is_of_list) > 1) return;
    for (const std::vector<NamedNumber>& order :
         {terms, {first, own, second}, {second, own, first}}) {
      add(found_.compound,
          {"{0} + {1} <= {2} + 1", "{0} + {1} <= {2}", "{0} + {1} < {2}", "{0} + {1} >= {2}",
           "{0} + {1} > {2}", "{0} + {1} == {2}", "{0}*{1} >= {2}", "{0}*{1} > {2}",
           "{0}*{1} <= {2}"},
          order);
    }
    if (std::ranges::none_of(terms, &NamedNumber::is_of_list))
      found_.bounded.push_back(join({first.text, second.text, own.text}, " + "));
  }

  /// The field and the number before it may be a point that differs from an earlier one.
  void add_for_points() {
    std::vector<std::string> numbers = numbers_before(model_, field_);
    if (field_.kind != Kind::scalar || !holds_integers(model_, field_)) return;
    for (size_t first = 0; first + 2 < numbers.size(); ++first) {
      found_.compound.push_back(fmt::format("{} != {} or {} != {}", numbers[first], numbers.back(),
                                            numbers[first + 1], field_.name));
    }
  }

  /// The field and the number before it may name a cell of an earlier grid, counted from 1 or 0.
  void add_for_named_cell() {
    const std::vector<std::string> numbers = numbers_before(model_, field_);
    if (field_.kind != Kind::scalar || !holds_integers(model_, field_) || numbers.empty()) return;
    const char* shift = model_.widest(field_.values).low == 0 ? "+1" : "";
    const std::string places[] = {numbers.back() + shift, field_.name + shift};
    for (const Node* grid : before_) {
      if (grid->kind != Kind::grid || grid->decimals > 0) continue;
      for (const std::string& value : special_cells(*grid)) {
        for (const size_t row : {0U, 1U}) {
          for (const char* sign : {"==", "!="}) {
            found_.compound.push_back(fmt::format("{}[{}][{}] {} {}", grid->name, places[row],
                                                  places[1 - row], sign, value));
          }
        }
      }
    }
  }

  std::string element_of(const Node& list) const { return list.name + "[i]"; }

  /// The earlier fields of the same kind and length.
  std::vector<const Node*> twins() const {
    std::vector<const Node*> found = before_;
    std::erase_if(found, [&](const Node* other) {
      return other->kind != field_.kind || other->notation != field_.notation ||
             other->decimals > 0 || !other->length.is_fixed || !field_.length.is_fixed ||
             other->length.low.fields() != field_.length.low.fields();
    });
    return found;
  }

  void add_for_array() {
    const NamedNumber own{element_of(field_), true, model_.widest(field_.values).low == -1};
    const NamedNumber last{field_.name + "[i-1]"};
    add(found_.on_elements,
        {"{0} != i", "{0} != i - 1", "{0} <= i", "{0} < i", "{0} < i - 1", "{0} >= i"}, {own});
    for (const Node* twin : twins()) {
      add(found_.on_elements, {"{0} != {1}", "{0} <= {1}", "{0} >= {1}", "{0} < {1}", "{0} > {1}"},
          {own, {element_of(*twin)}});
    }
    for (const std::string& number : numbers_before(model_, field_))
      add(found_.on_elements, {"{0} != {1}"}, {own, {number}});
    found_.bounded_elements.push_back(fmt::format("{} - {}", own.text, last.text));
    found_.bounded_elements.push_back(fmt::format("abs({} - {})", own.text, last.text));
    for (const std::string& end : ends()) {
      found_.bounded.push_back(end);
      for (const std::string& number : numbers_before(model_, field_))
        found_.compound.push_back(fmt::format("{} == {}", end, number));
    }
  }

  std::vector<std::string> ends() const {
    return {field_.name + "[1]", fmt::format("{0}[len({0})]", field_.name)};
  }

  /// An earlier number may say how many letters or digits are in use.
  void add_for_alphabet(const std::string& own) {
    for (const char* first : {"a", "A", "0", "1"}) {
      if (!contains(field_.symbols, first)) continue;
      for (const std::string& number : numbers_before(model_, field_))
        found_.on_elements.push_back(fmt::format("{} < '{}' + {}", own, first, number));
    }
  }

  /// A repeat around the grid may have taken the name of its column.
  bool has_free_indices() const {
    return std::ranges::none_of(model_.nodes, [&](const Node& node) {
      return node.name == field_.column_name ||
             (node.kind == Kind::repeat && node.index_name == field_.column_name);
    });
  }

  /// For each corner and each side of the grid, a condition that holds everywhere else.
  std::vector<std::string> outside_corners_and_sides() const {
    const std::string rows[] = {"i > 1", "i < " + field_.length.low.text()};
    const std::string columns[] = {"j > 1", "j < " + field_.width.text()};
    std::vector<std::string> all;
    for (const std::string& row : rows) {
      for (const std::string& column : columns) all.push_back(join({row, column}, " or "));
    }
    append(all, std::vector{rows[0], rows[1], columns[0], columns[1]});
    return all;
  }

  /// The values of a grid that may have a meaning of their own, as a condition spells them.
  static std::vector<std::string> special_cells(const Node& grid) {
    if (grid.notation == Notation::number) return {"0", "1"};
    if (grid.symbols.size() > most_characters_at_ends) return {};
    return transformed(grid.symbols, [](const std::string& each) { return "'" + each + "'"; });
  }

  void add_for_grid() {
    const std::string own = field_.name + "[i][j]";
    std::vector<std::string>& found = found_.on_elements;
    add_for_alphabet(own);
    for (const std::string& cell : special_cells(field_)) {
      for (const std::string& elsewhere : outside_corners_and_sides()) {
        for (const char* sign : {"==", "!="})
          found.push_back(fmt::format("{} or {} {} {}", elsewhere, own, sign, cell));
      }
      found.push_back(fmt::format("i != j or {} == {}", own, cell));
    }
    for (const char* neighbour : {"[i][j-1]", "[i-1][j]"}) {
      const std::string other = field_.name + neighbour;
      found.push_back(fmt::format("{} != {}", own, other));
      for (const std::string& cell : special_cells(field_)) {
        found.push_back(fmt::format("{0} != {2} or {1} != {2}", own, other, cell));
        // Walls may have to stand on walls, as a heap does.
        found.push_back(fmt::format("{0} == {2} or {1} != {2}", own, other, cell));
      }
      if (field_.notation != Notation::number) continue;
      found_.bounded_elements.push_back(fmt::format("{} - {}", own, other));
      found_.bounded_elements.push_back(fmt::format("abs({} - {})", own, other));
    }
  }

  void add_for_string() {
    const std::string own = element_of(field_);
    found_.on_elements.push_back(fmt::format("{} != {}[i-1]", own, field_.name));
    for (const Node* twin : twins())
      found_.on_elements.push_back(fmt::format("{} != {}", own, element_of(*twin)));
    add_for_alphabet(own);
    for (const std::string& symbol : field_.symbols) {
      if (field_.symbols.size() > most_characters_at_ends && symbol != " ") continue;
      found_.on_elements.push_back(
          fmt::format("{0} != '{1}' or {2}[i-1] != '{1}'", own, symbol, field_.name));
      for (const std::string& end : ends()) {
        for (const char* sign : {"==", "!="})
          found_.compound.push_back(fmt::format("{} {} '{}'", end, sign, symbol));
      }
    }
  }

  const Model& model_;
  const Node& field_;
  const std::vector<const Node*> before_;
  std::vector<NamedNumber> earlier_;
  PossibleConditions found_;
};

}  // namespace

PossibleConditions conditions_on(const Model& model, const Node& field) {
  return ConditionLister(model, field).list();
}

std::vector<std::string> numbers_before(const Model& model, const Node& node) {
  std::vector<std::string> names;
  for (const Node* field : fields_before(model, node)) {
    if (field->kind == Kind::scalar && holds_integers(model, *field)) names.push_back(field->name);
  }
  return names;
}

}  // namespace judge::gen::drafting
