// Builds Yaml values from yaml-cpp's events. Its own tree would accept duplicate keys and aliases
// that contain themselves.

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <sstream>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "base/yaml_node.hpp"

namespace judge {
namespace {

constexpr size_t most_yaml_values = 1'000'000;
constexpr size_t deepest_yaml_nesting = 64;

class TreeBuilder : public YAML::EventHandler {
 public:
  using Node = Yaml::Node;

  explicit TreeBuilder(std::string file) : file_(std::move(file)) {}

  Yaml root() const {
    return root_ ? *root_ : Yaml(std::make_shared<Node>(Node{.where{file_, 1}}));
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node = make(Node::Kind::null, mark);
    // yaml-cpp places a missing value at the next token, which may be lines away.
    if (!open_.empty() && open_.back().key) node.where = open_.back().key->where();
    finish(std::move(node), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = make(Node::Kind::scalar, mark);
    node.text = value;
    node.quoted = tag == "!";
    finish(std::move(node), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw Error(locate(mark), "this alias is inside the value it names", "Write the value out.");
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
  };

  Location locate(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }

  Node make(Node::Kind kind, const YAML::Mark& mark) const {
    Node node{.kind = kind, .where = locate(mark)};
    if (!open_.empty()) node.key = open_.back().key ? open_.back().key->text() : "";
    return node;
  }

  void open(Node node, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    if (open_.size() == deepest_yaml_nesting) {
      throw Error(node.where, fmt::format("nested more than {} deep", deepest_yaml_nesting),
                  "Check the brackets and the indentation.");
    }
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
    if (parent.node.weight > most_yaml_values) {
      value.fail(fmt::format("this file holds more than {}", count_of(most_yaml_values, "value")),
                 "Use fewer values, or fewer aliases of aliases.");
    }
    if (parent.node.kind == Node::Kind::list) {
      parent.node.items.push_back(value);
    } else if (parent.key) {
      parent.node.entries.push_back({*parent.key, value});
      parent.key.reset();
    } else {
      take_key(parent, value);
    }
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

  std::string file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, std::shared_ptr<const Node>> anchors_;
  std::optional<Yaml> root_;
};

std::string syntax_remedy(const std::string& text, int line_index) {
  const std::vector<std::string> lines = split_lines(text);
  for (int i = 0; i <= line_index && static_cast<size_t>(i) < lines.size(); ++i) {
    const std::string& line = lines[static_cast<size_t>(i)];
    if (line.find('\t') < line.find_first_not_of(" \t")) {
      return fmt::format("Indent with spaces: line {} starts with a tab.", i + 1);
    }
  }
  return "Check the indentation and the brackets up to here, and quote any value that holds "
         ": # , [ or {.";
}

}  // namespace

Yaml Yaml::parse(const std::string& text, const std::string& file) {
  std::istringstream stream(text);
  TreeBuilder builder(file);
  try {
    YAML::Parser parser(stream);
    // Some broken files yield empty documents without end.
    constexpr int most_documents = 8;
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == most_documents) {
        throw Error({file, 1}, "this is not valid YAML", "Look for a stray comma or '---'.");
      }
    }
  } catch (const YAML::Exception& failure) {
    throw Error({file, failure.mark.line + 1, failure.mark.column + 1},
                "this is not valid YAML: " + printable_line(failure.msg),
                syntax_remedy(text, failure.mark.line));
  }
  return builder.root();
}

Yaml Yaml::load(const std::filesystem::path& path) {
  return parse(decode_text(read_file(path)).text, display_path(path));
}

}  // namespace judge
