#include "engine/diagnose/spin.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "language/loops.hpp"

namespace judge::engine {
namespace {

/// The words that show that a line reads the input. Java's words have other uses too, but the Java
/// watcher checks for itself whether a reader was at work.
std::string_view reading_words(language::Syntax syntax) {
  if (syntax == language::Syntax::c) return "scanf getchar gets cin stdin";
  if (syntax == language::Syntax::python) return "input readline readlines read stdin";
  return "read readLine next nextInt nextLong nextDouble nextLine hasNext hasNextInt hasNextLong "
         "hasNextDouble hasNextLine";
}

/// A read that appears in fewer samples may just be the program's last read, followed by slow work.
constexpr size_t least_failed_reads = 5;

struct Sample {
  /// Outermost first.
  std::vector<Place> calls;
  size_t count = 0;
};

std::vector<Sample> samples_in(const std::vector<Trace>& traces) {
  constexpr std::string_view mark = "judge: sample ";
  std::vector<Sample> samples;
  for (size_t index = 0; index + 1 < traces.size(); ++index) {
    const std::string& heading = traces[index].heading;
    const size_t start = heading.rfind(mark);
    // The middle of a long report is left out, which may cut a stack short.
    const bool is_whole = traces[index + 1].heading.starts_with("judge: ");
    if (start == std::string::npos || !is_whole || traces[index].places.empty()) continue;
    Sample sample{{traces[index].places.rbegin(), traces[index].places.rend()}};
    std::from_chars(&heading[start + mark.size()], heading.data() + heading.size(), sample.count);
    samples.push_back(std::move(sample));
  }
  return samples;
}

bool reads_input(const Place& place) {
  const language::Syntax syntax = language::syntax_of(place.file->name);
  bool reads = false;
  language::for_each_line(place.text(), syntax, [&](language::Line line) {
    for (size_t at = 0; at < line.size(); ++at) {
      // `next` and `input` are also common names of variables.
      const bool is_called = at + 1 < line.size() && line[at + 1].is("(");
      reads |= line[at].is(reading_words(syntax)) && (is_called || line[at].is("cin stdin"));
    }
  });
  return reads;
}

/// The line that reads input and appears in the most samples, if it appears in at least `least`.
Place failing_read(const std::vector<Sample>& samples, size_t least) {
  std::map<Place, size_t> counts;
  for (const Sample& sample : samples) counts[sample.calls.back()] += sample.count;
  Place found;
  for (const auto& [place, count] : counts) {
    if (count < least || !reads_input(place)) continue;
    found = place;
    least = count + 1;
  }
  return found;
}

/// The start of the smallest loop around all the places.
Place loop_around(const std::set<Place>& places) {
  const Place first = *places.begin();
  const Place last = *places.rbegin();
  Place found;
  if (first.file != last.file) return found;
  for (const language::Loop& loop :
       language::loops_in(first.file->content, language::syntax_of(first.file->name))) {
    if (loop.first_line <= first.line && last.line <= loop.last_line) {
      found = {first.file, std::max(found.line, loop.first_line)};
    }
  }
  return found;
}

/// The lines seen in each call that never returned, outermost first.
std::vector<std::set<Place>> lasting_calls(const std::vector<Sample>& samples) {
  std::vector<std::set<Place>> calls;
  for (size_t depth = 0; calls.empty() || calls.back().size() == 1; ++depth) {
    std::set<Place> seen;
    for (const Sample& sample : samples) {
      if (depth == sample.calls.size()) return calls;
      seen.insert(sample.calls[depth]);
    }
    calls.push_back(std::move(seen));
  }
  return calls;
}

}  // namespace

Fault find_spin(const std::vector<Trace>& traces, bool is_idle) {
  const std::vector<Sample> samples = samples_in(traces);
  if (samples.empty()) return {};
  if (const Place read = failing_read(samples, 1); is_idle && read.file != nullptr) {
    Fault fault = fault_of_kind("waiting-for-input", read);
    fault.message += " In a dialogue, flush your output before you read the reply.";
    return fault;
  }

  std::set<Place> recursive;
  for (const Sample& sample : samples) recursive.insert(recursive_call(sample.calls));
  std::vector<std::set<Place>> calls = lasting_calls(samples);
  std::ranges::reverse(calls);
  for (const std::set<Place>& call : calls) {
    for (const Place& place : call) {
      if (recursive.contains(place)) return fault_of_kind("slow-recursion", place);
    }
    const Place loop = loop_around(call);
    if (loop.file == nullptr) continue;
    const Place read = failing_read(samples, least_failed_reads);
    if (read.file != nullptr && traces.back().heading.ends_with("judge: the input has ended")) {
      return fault_of_kind("waiting-for-input", read,
                           "The input has ended, but this line tries to read again and again.");
    }
    return fault_of_kind("endless-loop", loop);
  }
  // No loop holds the call that never returned, but a recursion may lie below it.
  return recursive.rbegin()->file != nullptr ? fault_of_kind("slow-recursion", *recursive.rbegin())
                                             : Fault{};
}

}  // namespace judge::engine
