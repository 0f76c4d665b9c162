#pragma once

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

/// Bad input or a failure of ours. A student's failure is a value, never an Error.
/// what() reads "file:line:column: message", with the remedy on a second line.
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
