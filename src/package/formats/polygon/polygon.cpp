#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/polygon/descriptor.hpp"

namespace judge::package::polygon {
namespace {

std::string stream_file(const Descriptor& xml, Node judging, const char* attribute) {
  const std::string name(trim(judging.attribute(attribute).value()));
  if (contains(name, '/') || name == "." || name == ".." || printable_line(name) != name) {
    xml.fail(judging, fmt::format("{} is not the name of a file", attribute),
             "Write a name such as input.txt, or leave it empty.");
  }
  return name == "stdin" || name == "stdout" ? "" : name;
}

Node main_testset(const Descriptor& xml, Node judging, Problem& problem) {
  Node chosen = judging.find_child_by_attribute("testset", "name", "tests");
  if (chosen.empty()) chosen = judging.child("testset");
  if (chosen.empty()) xml.fail(xml.root(), "this problem has no <testset> under <judging>");
  for (const Node other : judging.children("testset")) {
    if (other == chosen || other.child("tests").child("test").empty()) continue;
    warn(problem, xml.where(other),
         fmt::format("the testset '{}' is not judged, only '{}'",
                     printable_line(other.attribute("name").value()),
                     printable_line(chosen.attribute("name").value())));
  }
  return chosen;
}

}  // namespace

Descriptor::Descriptor(PackageTree& tree) : tree_(tree) {
  const fs::path path = file({}, "problem.xml");
  name_ = shown_path(tree.root() / "problem.xml");
  text_ = read_typed_file(path.empty() ? tree.root() / "problem.xml" : path);
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status != pugi::status_ok) {
    throw Error(place_at(parsed.offset), "this is not valid XML: " + to_lower(parsed.description()),
                "Download the package again.");
  }
  if (root().empty()) {
    fail(document_.document_element(), "this is not Polygon's problem.xml, whose root is <problem>",
         "Export the problem in another format, or give a folder of its tests.");
  }
}

Location Descriptor::place_at(std::ptrdiff_t offset) const {
  if (offset < 0) return {name_};
  const std::string_view before = std::string_view(text_).substr(0, static_cast<size_t>(offset));
  return {name_, 1 + static_cast<int>(std::ranges::count(before, '\n'))};
}

Location Descriptor::where(Node node) const { return place_at(node.offset_debug()); }

void Descriptor::fail(Node node, const std::string& message, const std::string& remedy) const {
  throw Error(where(node), message, remedy);
}

double Descriptor::number(Node node, const std::string& text, double least) const {
  const std::optional<double> value = parse_number(trim(text));
  if (value && *value >= least && *value <= 1e12) return *value;
  fail(node, fmt::format("<{}> cannot have the number '{}'", node.name(), printable_line(text, 60)),
       fmt::format("Write a number from {} up, without a unit.", least));
}

fs::path Descriptor::file(Node node, const std::string& name) const {
  const auto found = tree_.find_named(name, where(node));
  return found ? found->path : fs::path();
}

void load(PackageTree& tree, Problem& problem) {
  const Descriptor xml(tree);
  const Node names = xml.root().child("names");
  Node name = names.find_child_by_attribute("name", "language", "english");
  if (name.empty()) name = names.child("name");
  if (const auto title = trim(name.attribute("value").value()); !title.empty()) {
    problem.title = printable_line(title);
  }

  const Node judging = xml.root().child("judging");
  if (judging.attribute("run-count").as_int(1) > 1) {
    xml.fail(judging, "Polygon problems that run a solution more than once are not supported",
             "Multi-pass problems can be judged as ICPC packages.");
  }
  problem.points_scale =
      judging.attribute("treat-points-from-checker-as-percent").as_bool() ? 100 : 0;
  const std::vector<std::string> flags = load_programs(xml, problem);
  if (!problem.interactor) {
    problem.files = {stream_file(xml, judging, "input-file"),
                     stream_file(xml, judging, "output-file")};
  }
  load_testset(xml, main_testset(xml, judging, problem), problem);
  if (problem.checker) return;
  for (Test& test : problem.tests) test.checker_args = flags;
}

}  // namespace judge::package::polygon
