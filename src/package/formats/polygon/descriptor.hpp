#pragma once

#include <cstddef>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "package/loaders.hpp"

namespace judge::package::polygon {

using Node = pugi::xml_node;

/// problem.xml, with the lines of its elements and the files that they name.
class Descriptor {
 public:
  explicit Descriptor(PackageTree& tree);

  Node root() const { return document_.child("problem"); }
  Location where(Node node) const;
  [[noreturn]] void fail(Node node, const std::string& message,
                         const std::string& remedy = "Download the package again.") const;
  /// `text` is the node's content or one of its attributes.
  double number(Node node, const std::string& text, double least) const;
  /// Empty if the package lacks it.
  fs::path file(Node node, const std::string& name) const;

 private:
  Location place_at(std::ptrdiff_t offset) const;

  PackageTree& tree_;
  std::string name_;
  std::string text_;
  pugi::xml_document document_;
};

/// The checker, interactor, validators, generators, solutions and graders. Returns the flags of the
/// comparison, where no program checks.
std::vector<std::string> load_programs(const Descriptor& xml, Problem& problem);

/// The limits, tests, groups and points of one testset.
void load_testset(const Descriptor& xml, Node testset, Problem& problem);

}  // namespace judge::package::polygon
