#pragma once

/// A small project is laid out for a build tool or an IDE: CMake, Maven, Cargo, Go's modules. judge
/// runs none of those, since their files are programs too. It works out from the files what the
/// tool would have told the compiler.

#include <optional>
#include <string>
#include <vector>

#include "engine/submission/sources.hpp"

namespace judge::engine {

struct Layout {
  /// A part that is compiled first, by the same command.
  struct Library {
    std::string source;
    std::vector<std::string> options;
    /// The name under which the program's compiler finds it in sandbox::program_folder.
    std::string file;
  };

  /// What the compiler's folder holds.
  std::vector<File> files;
  /// What {sources} and {main} stand for, and the options that go before them.
  std::vector<std::string> sources;
  std::string main;
  std::vector<std::string> options;
  std::optional<Library> library;
  /// What the program finds beside its compiled code.
  std::vector<File> resources;
  std::vector<Doubt> doubts;
};

Layout lay_out(const Language& language, const Sources& sources);

/// g++ compiles a .c file as C++, whereas make and the IDEs compile it as C. This returns a layout
/// that compiles such files as C. It is empty unless the program has sources in both languages and
/// joins them with `extern "C"`.
std::optional<Layout> with_c_as_c(const Layout& layout);

}  // namespace judge::engine
