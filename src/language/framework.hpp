#pragma once

/// A test framework is data: how its tests are recognised, what they are built with, and an adapter
/// from the folder adapters/. The adapter is the program's entry point. It lists the cases or runs
/// one, and tells the outcome in the same words for every framework. docs/teacher/unit-tests.md
/// describes each key, and what an adapter reads and prints.

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/units.hpp"
#include "base/yaml/yaml.hpp"
#include "language/language.hpp"

namespace judge::language {

/// What tests need because of one framework, or of one library that is used with it.
struct TestLibrary {
  std::string name;
  std::string package;
  /// Regular expressions, for `marked_line`.
  std::vector<std::string> marks;
  /// A program that compiles and succeeds if this is installed.
  std::string probe;
  std::string prefix;
  std::vector<std::string> libraries;
  std::vector<std::string> jars;
  std::vector<std::string> environment;
  std::vector<std::string> chatter;
  bool may_fork = false;

  static void fields(auto& self, auto& each) {
    each(self.prefix, self.libraries, self.environment, self.chatter, self.may_fork);
  }
};

struct Framework : TestLibrary {
  std::string id;
  std::string language;
  /// The first file starts the program.
  std::vector<File> adapter;
  /// Goes before the prefix where that is precompiled, and leaves out what only the extras need.
  std::string shortcut;
  std::string single_header;
  bool calls_main = false;
  std::vector<File> enabling_files;
  std::vector<std::string> reserved;
  std::vector<std::string> tampering;
  Duration startup_time{};
  Bytes startup_memory;
  std::vector<TestLibrary> extras;

  /// What decides a build or a result.
  static void fields(auto& self, auto& each) {
    TestLibrary::fields(self, each);
    each(self.marks, self.adapter, self.single_header, self.calls_main, self.enabling_files);
    each(self.shortcut, self.startup_time, self.startup_memory);
  }
};

/// The built-in frameworks, changed and added to by the `frameworks` map of judge.yaml.
std::vector<Framework> load_frameworks(const Yaml& overrides);

/// The first line of code that one of the regular expressions matches, without its indentation and
/// its comments. It is a part of the file's content, and is empty if there is none.
std::string_view marked_line(const File& source, const std::vector<std::string>& marks);

/// The framework with everything that these sources need of its extras. Its `name` and `package`
/// then list theirs too, and it keeps its `shortcut` only if they need none. Its `extras` are those
/// that they need.
Framework with_extras(Framework framework, const std::vector<File>& sources);

}  // namespace judge::language
