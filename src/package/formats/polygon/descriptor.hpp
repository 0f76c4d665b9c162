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
  /// Reads a number from `text`, which is the node's content or one of its attributes. Fails at the
  /// node if it is below `least`.
  double number(Node node, const std::string& text, double least) const;
  /// The path of a file that the node names, or an empty path if the package lacks it.
  fs::path file(Node node, const std::string& name) const;

 private:
  Location place_at(std::ptrdiff_t offset) const;

  PackageTree& tree_;
  std::string name_;
  std::string text_;
  pugi::xml_document document_;
};

/// Loads the checker, interactor, validators, generators, solutions and graders. If no checker
/// program is needed, returns the flags of the default comparison.
std::vector<std::string> load_programs(const Descriptor& xml, Problem& problem);

/// The limits, tests, groups and points of one testset.
void load_testset(const Descriptor& xml, Node testset, Problem& problem);

}  // namespace judge::package::polygon
