#include "engine/diagnose/trace.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <regex>
#include <utility>

#include "base/strings.hpp"
#include "engine/diagnose/instruments.hpp"
#include "sandbox/pipes.hpp"

namespace judge::engine {
namespace {

// A program can print anything, so these limits bound the work that its report can cause.
constexpr size_t longest_heading = 1500;
constexpr size_t most_places = 64;
constexpr size_t largest_source = 256 << 10;

/// A comprehension or a lambda puts its own line on the stack a second or a third time.
constexpr std::ptrdiff_t least_recursion = 4;

/// Valgrind starts each line with its process id, as in "==12== ".
std::string_view without_process_id(std::string_view line) {
  const size_t end = line.starts_with("==") ? line.find("==", 2) : line.npos;
  return trim(end == line.npos ? line : line.substr(end + 2));
}

class OwnFiles {
 public:
  explicit OwnFiles(const Sources& sources) : sources_(sources) {}

  /// Reads a frame such as "at /own/sum.c:7", or Valgrind's "at 0x40: main (/own/sum.c:7)". The
  /// sanitizers leave out /own/ before a file that lies in a folder.
  Place place_in(std::string_view frame) {
    const size_t bracket = frame.find(" (" + std::string(own_folder));
    frame.remove_prefix(bracket != frame.npos ? bracket + 2 : std::string_view("at ").size());
    if (frame.starts_with(own_folder)) frame.remove_prefix(own_folder.size());
    const size_t colon = frame.rfind(':');
    if (colon == frame.npos) return {};
    const std::string path(frame.substr(0, colon));
    const auto [known, is_new] = files_.try_emplace(path);
    if (is_new) known->second = find(fs::path(path).lexically_normal());
    Place place{known->second.file};
    std::from_chars(frame.data() + colon + 1, frame.data() + frame.size(), place.line);
    return place.line >= 1 && place.line <= known->second.line ? place : Place{};
  }

 private:
  /// Finds the student's file with this path, and returns its last line. For Java the end of the
  /// path is enough, because the JVM knows a class's package but not the folder of its source.
  Place find(const fs::path& path) const {
    const auto having = [&](const auto& fits) {
      std::vector<const File*> found;
      for (const File& file : sources_.files) {
        if (fits(file.name)) found.push_back(&file);
      }
      return found;
    };
    auto found = having([&](const std::string& name) { return name == path; });
    for (const fs::path& tail : {path, path.filename()}) {
      if (!found.empty() || !sources_.language->java_classes) break;
      found = having(
          [&](const std::string& name) { return ("/" + name).ends_with("/" + tail.native()); });
    }
    if (found.size() != 1 || contains(sources_.included, found[0]->name) ||
        found[0]->content.size() > largest_source) {
      return {};
    }
    return {found[0], split_lines(found[0]->content).size()};
  }

  const Sources& sources_;
  std::map<std::string, Place> files_;
};

}  // namespace

std::string_view Place::text() const {
  std::string_view rest = file->content;
  for (size_t skipped = 1; skipped < line; ++skipped) rest.remove_prefix(rest.find('\n') + 1);
  return trim(rest.substr(0, rest.find('\n')));
}

std::vector<Trace> read_traces(std::string_view report, const Sources& sources) {
  OwnFiles own(sources);
  std::vector<Trace> traces(1);
  bool is_in_stack = false;
  const std::vector<std::string> lines = split_lines(report);
  for (size_t index = 0; index < lines.size(); ++index) {
    // Half a line could name a wrong place or fault, and what follows the gap is another report.
    if (index + 1 < lines.size() && lines[index + 1] == sandbox::dropped_middle) {
      traces.emplace_back();
      is_in_stack = false;
      continue;
    }
    const std::string_view line = without_process_id(lines[index]);
    if (line.starts_with("at ") || line.starts_with("by 0x")) {
      is_in_stack = true;
      if (traces.back().places.size() == most_places) continue;
      if (const Place place = own.place_in(line); place.file != nullptr) {
        traces.back().places.push_back(place);
      }
      continue;
    }
    if (std::exchange(is_in_stack, false)) traces.emplace_back();
    std::string& heading = traces.back().heading;
    for (const std::string& word : split_words(line))
      heading += (heading.empty() ? "" : " ") + word;
    heading.erase(0, heading.size() - std::min(heading.size(), longest_heading));
  }
  return traces;
}

std::vector<Trace> without_small_leaks(std::vector<Trace> traces) {
  static const std::regex small(R"((^| )[\d,]{1,8} (\([^)]*\) )?bytes in [\d,]+ blocks)");
  std::erase_if(traces, [](const Trace& trace) { return std::regex_search(trace.heading, small); });
  return traces;
}

Place recursive_call(const std::vector<Place>& places) {
  const auto count = [&](const Place& place) { return std::ranges::count(places, place); };
  const auto most = std::ranges::max_element(places, {}, count);
  return most != places.end() && count(*most) >= least_recursion ? *most : Place{};
}

}  // namespace judge::engine
