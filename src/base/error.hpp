#pragma once

// The base library holds what every other library needs: errors that carry a place and a remedy,
// files, units, hashes, text and its encodings, archives, and strict YAML. It knows nothing of
// problems or courses.
//
// It reads and writes the files that its callers name. It also makes temporary files and folders
// (see temporary.hpp), and removes those that a killed judge left behind. It starts no process,
// uses no network, reads no clock and prints nothing.

#include <stdexcept>
#include <string>
#include <string_view>

namespace judge::inline base {

/// A place in a file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
};

std::string to_string(const Location& where);

/// Reports bad input, or a failure of judge itself. A student's failure is returned as a value, and
/// is never an Error. what() reads "file:line:column: message", with the remedy on a second line.
/// The remedy's first line says what to do. Any further lines quote a log or an input.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string message, std::string remedy = {});
  Error(Location where, std::string message, std::string remedy = {});

  const Location& where() const { return where_; }
  const std::string& message() const { return message_; }
  const std::string& remedy() const { return remedy_; }

 private:
  Location where_;
  std::string message_;
  std::string remedy_;
};

/// Throws "cannot <action>: <errno in words>", with a remedy where errno suggests one.
[[noreturn]] void throw_errno(std::string_view action);

}  // namespace judge::inline base
