#include "base/error.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace judge::inline base {
namespace {

std::string compose(const Location& where, const std::string& message, const std::string& remedy) {
  std::string text = to_string(where);
  if (!text.empty()) text += ": ";
  text += message;
  if (!remedy.empty()) text += "\n  " + remedy;
  return text;
}

std::string remedy_for(int code) {
  switch (code) {
    case ENOENT:
    case ENOTDIR:
      return "Check the path.";
    case EACCES:
    case EROFS:
      return "Check the permissions, or choose another place.";
    case ENOSPC:
    case EDQUOT:
      return "Free some disk space and run the command again.";
    case EMFILE:
      return "Use fewer --jobs, or raise the limit with ulimit -n.";
    default:
      return {};
  }
}

}  // namespace

std::string to_string(const Location& where) {
  std::string text = where.file;
  if (where.line > 0) text += fmt::format("{}{}", text.empty() ? "line " : ":", where.line);
  if (where.line > 0 && where.column > 0) {
    text += fmt::format("{}{}", where.file.empty() ? ", column " : ":", where.column);
  }
  return text;
}

Error::Error(std::string message, std::string remedy)
    : Error(Location{}, std::move(message), std::move(remedy)) {}

Error::Error(Location where, std::string message, std::string remedy)
    : std::runtime_error(compose(where, message, remedy)),
      where_(std::move(where)),
      message_(std::move(message)),
      remedy_(std::move(remedy)) {}

void throw_errno(std::string_view action) {
  const int code = errno;
  throw Error(fmt::format("cannot {}: {}", action, std::generic_category().message(code)),
              remedy_for(code));
}

}  // namespace judge::inline base
