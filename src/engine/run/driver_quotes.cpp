#include "engine/run/driver_quotes.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

std::set<std::string> lines_of_hidden(const std::vector<File>& sources,
                                      const std::vector<std::string>& hidden) {
  std::set<std::string> found;
  std::set<std::string> own;
  for (const File& file : sources) {
    for (const std::string& line : split_lines(file.content)) {
      (contains(hidden, file.name) ? found : own).emplace(trim(line));
    }
  }
  std::erase_if(found, [&](const std::string& line) { return line.empty() || own.contains(line); });
  return found;
}

bool gives_hidden_place(const std::string& line, const std::vector<std::string>& hidden) {
  return std::ranges::any_of(hidden, [&](const std::string& name) {
    return contains(line, "/" + name + ":") || contains(line, " " + name + ":");
  });
}

}  // namespace

std::string without_driver_quotes(std::string_view errors, const std::vector<File>& sources,
                                  const std::vector<std::string>& hidden) {
  if (hidden.empty() || errors.empty()) return std::string(errors);
  const std::set<std::string> quotable = lines_of_hidden(sources, hidden);
  const std::vector<std::string> lines = split(errors, '\n');
  std::vector<std::string> kept;
  bool follows_quote = false;
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string& line = lines[at];
    const bool is_underlining = contains(line, '^') && line.find_first_not_of(" \t^~") == line.npos;
    // Python's watcher quotes the list that was indexed, and gives the place on the next line.
    const bool is_watchers = line.starts_with("judge: index ") && at + 1 < lines.size() &&
                             gives_hidden_place(lines[at + 1], hidden);
    follows_quote = quotable.contains(std::string(trim(line))) || (follows_quote && is_underlining);
    if (follows_quote || is_watchers) continue;
    kept.push_back(line);
    // Rust gives the place in the line before.
    const bool is_rusts = at > 0 && contains(lines[at - 1], " panicked at ");
    const size_t claim = std::min(line.find("Assertion `"), line.find("assertion failed: "));
    if (claim != line.npos && gives_hidden_place(lines[is_rusts ? at - 1 : at], hidden)) {
      kept.back() = line.substr(0, claim) + "Assertion failed in the problem's own code.";
    }
  }
  return join(kept, "\n");
}

}  // namespace judge::engine
