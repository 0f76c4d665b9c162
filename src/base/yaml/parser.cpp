// Builds Yaml values from yaml-cpp's events. yaml-cpp's own tree is not used, because it accepts
// duplicate keys and aliases that contain themselves.

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "base/yaml/node.hpp"
#include "base/yaml/text.hpp"

namespace judge::inline base {
namespace {

constexpr size_t most_yaml_values = 1'000'000;
constexpr size_t deepest_yaml_nesting = 64;
constexpr Bytes most_aliased_text = mib(64);

class TreeBuilder : public YAML::EventHandler {
 public:
  using Node = Yaml::Node;

  /// If `spaces` is not null, it is told where each scalar that holds a space starts.
  TreeBuilder(std::string_view text, std::string file, PlainSpaces* spaces)
      : text_(text), file_(std::move(file)), spaces_(spaces) {}

  Yaml root() const {
    return root_ ? *root_ : Yaml(std::make_shared<Node>(Node{.where{file_, 1}}));
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (std::exchange(follows_decimals_, false)) return;
    Node node = make(Node::Kind::null, mark);
    // yaml-cpp places a missing value at the next token, which may be lines away.
    if (!open_.empty() && open_.back().key) node.where = open_.back().key->where();
    finish(std::move(node), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    follows_decimals_ = join_decimals(static_cast<size_t>(mark.pos), value);
    if (follows_decimals_) return;
    Node node = make(Node::Kind::scalar, mark);
    node.text = value;
    node.text_size = value.size();
    node.quoted = tag == "!";
    // yaml-cpp accepts a quote that is still open at the end of the file, so we check that here.
    if (node.quoted) require_closed_quote(text_, static_cast<size_t>(mark.pos), file_);
    if (spaces_ != nullptr && contains(value, ' '))
      spaces_->keep_in_scalar(static_cast<size_t>(mark.pos));
    finish(std::move(node), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw Error(locate(mark), "this alias is inside the value it names", "Write the value out.");
    }
    require_room_to_nest(found->second->height, locate(mark));
    aliased_text_.count += found->second->text_size;
    if (aliased_text_ > most_aliased_text) {
      throw Error(locate(mark),
                  "this file's aliases stand for more than " + to_string(most_aliased_text),
                  "Use fewer aliases of long values.");
    }
    attach(found->second);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(make(Node::Kind::list, mark), anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(make(Node::Kind::map, mark), anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Yaml> key;
    std::map<std::string, int> key_lines;
    std::shared_ptr<const Node> last_value;
  };

  Location locate(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }

  Node make(Node::Kind kind, const YAML::Mark& mark) const {
    Node node{.kind = kind, .where = locate(mark)};
    if (!open_.empty()) node.key = open_.back().key ? open_.back().key->text() : "";
    return node;
  }

  void require_room_to_nest(size_t height, const Location& where) const {
    if (open_.size() + height <= deepest_yaml_nesting) return;
    throw Error(where, fmt::format("nested more than {} deep", deepest_yaml_nesting),
                "Check the brackets and the indentation.");
  }

  void open(Node node, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    node.height = 1;
    require_room_to_nest(node.height, node.where);
    node.flow = style == YAML::EmitterStyle::Flow;
    open_.push_back({.node = std::move(node), .anchor = anchor});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    finish(std::move(closed.node), closed.anchor);
  }

  void finish(Node node, YAML::anchor_t anchor) {
    const auto shared = std::make_shared<const Node>(std::move(node));
    if (anchor != YAML::NullAnchor) anchors_[anchor] = shared;
    attach(shared);
  }

  void attach(const std::shared_ptr<const Node>& node) {
    const Yaml value(node);
    if (open_.empty()) {
      if (root_ && value) value.fail("a second YAML document starts here", "Remove the '---'.");
      if (value) root_ = value;
      return;
    }
    Open& parent = open_.back();
    parent.node.weight += node->weight;
    parent.node.text_size += node->text_size;
    parent.node.height = std::max(parent.node.height, node->height + 1);
    if (parent.node.weight > most_yaml_values) {
      value.fail(fmt::format("this file holds more than {}", count_of(most_yaml_values, "value")),
                 "Use fewer values, or fewer aliases of aliases.");
    }
    if (parent.node.kind == Node::Kind::list) {
      parent.node.items.push_back(value);
    } else if (parent.key) {
      if (!value) refuse_split_number(parent.node, *parent.key);
      parent.node.entries.push_back({*parent.key, value});
      parent.last_value = node;
      parent.key.reset();
    } else {
      take_key(parent, value);
    }
  }

  /// In braces, YAML reads "points: 12,5" as the value 12 and then a key 5 without a value. This
  /// joins such a key to the value before it, and returns whether it did.
  bool join_decimals(size_t offset, const std::string& decimals) {
    if (open_.empty() || !is_decimal_comma(text_, offset - 1)) return false;
    Open& map = open_.back();
    const size_t next = text_.find_first_not_of(" \n", offset + decimals.size());
    if (!map.node.flow || map.key || !map.last_value || next == std::string_view::npos ||
        (text_[next] != ',' && text_[next] != '}')) {
      return false;
    }
    Node whole = *map.last_value;
    const auto commas = std::ranges::count(whole.text, ',');
    // A range such as "1,5-2,5" has two decimal commas. A value with more is taken for a list.
    if (!text_.substr(0, offset - 1).ends_with(whole.text) || whole.text.empty() || commas > 1) {
      return false;
    }
    whole.text += "," + decimals;
    map.last_value = std::make_shared<const Node>(std::move(whole));
    map.node.entries.back().value = Yaml(map.last_value);
    return true;
  }

  /// Refuses a number that YAML split at a comma and join_decimals did not join, such as "points:
  /// 1,000".
  static void refuse_split_number(const Node& map, const Yaml& key) {
    if (!map.flow || map.entries.empty() || !is_digit(key.text()[0])) return;
    const Yaml& before = map.entries.back().value;
    if (!before.is_scalar() || before.is_quoted() || !parse_integer(before.text())) return;
    before.fail(fmt::format("YAML splits this value at the comma after '{}'", before.text()),
                "Write numbers without commas, and decimals with a point, such as 12.5.");
  }

  static void take_key(Open& map, const Yaml& key) {
    if (!key.is_scalar()) key.fail("a key must be text", "Put it in quotes.");
    const auto [first, is_new] = map.key_lines.emplace(key.text(), key.where().line);
    if (!is_new) {
      key.fail(fmt::format("'{}' is given twice, first on line {}", printable_line(key.text()),
                           first->second),
               "Remove one of the two.");
    }
    map.key = key;
  }

  std::string_view text_;
  std::string file_;
  PlainSpaces* spaces_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, std::shared_ptr<const Node>> anchors_;
  std::optional<Yaml> root_;
  Bytes aliased_text_;
  /// Whether join_decimals has just used up a key. The null value that follows it is then skipped.
  bool follows_decimals_ = false;
};

std::string syntax_remedy(const std::string& text, int line_index) {
  const std::vector<std::string> lines = split_lines(text);
  for (int i = 0; i <= line_index && static_cast<size_t>(i) < lines.size(); ++i) {
    const std::string& line = lines[static_cast<size_t>(i)];
    if (line.find('\t') < line.find_first_not_of(" \t")) {
      return fmt::format("Indent with spaces: line {} starts with a tab.", i + 1);
    }
  }
  return "Check the indentation, the brackets and the quotes up to here, and quote any value that "
         "holds : # , [ or {.";
}

Yaml build_tree(const std::string& text, const std::string& file, PlainSpaces* spaces = nullptr) {
  std::istringstream stream(text);
  TreeBuilder builder(text, file, spaces);
  try {
    YAML::Parser parser(stream);
    // For some broken files yaml-cpp yields empty documents for ever.
    constexpr int most_documents = 8;
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == most_documents) {
        throw Error({file, 1}, "this is not valid YAML", "Look for a stray comma or '---'.");
      }
    }
  } catch (const YAML::Exception& failure) {
    // If the text ends with a line feed, yaml-cpp reports the unclosed value as an event. Parsing
    // again with one lets the error point at the opening quote.
    if (failure.msg == YAML::ErrorMsg::EOF_IN_SCALAR && !text.ends_with('\n')) {
      build_tree(text + '\n', file);
    }
    throw Error({file, failure.mark.line + 1, failure.mark.column + 1},
                "this is not valid YAML: " + printable_line(failure.msg),
                syntax_remedy(text, failure.mark.line));
  }
  return builder.root();
}

}  // namespace

Yaml Yaml::parse(const std::string& typed, const std::string& file) {
  PlainSpaces spaces(typed);
  refuse_markdown_fence(spaces.text(), file);
  const Yaml plain = build_tree(spaces.text(), file, &spaces);
  const std::optional<std::string> exact = spaces.with_kept_spaces();
  return exact ? build_tree(*exact, file) : plain;
}

Yaml Yaml::load(const std::filesystem::path& path) {
  return parse(read_typed_file(path), display_path(path));
}

}  // namespace judge::inline base
