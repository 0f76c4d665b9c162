#include "engine/diagnose/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <regex>
#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "language/scanner.hpp"

namespace judge::embedded {
std::string_view faults();
}  // namespace judge::embedded

namespace judge::engine {
namespace {

struct Phrasing {
  std::string title;
  std::string happened;
  std::string check;
};

struct Rule {
  std::regex when;
  std::optional<std::regex> after;
  std::optional<std::regex> then;
  std::optional<std::regex> line;
  std::string kind;
  Phrasing wording;
  bool is_recursion = false;
};

Phrasing read_phrasing(const Yaml& entry, Phrasing wording = {}) {
  if (entry["title"]) wording.title = entry["title"].text();
  if (entry["says"]) wording.happened = entry["says"].text();
  if (entry["check"]) wording.check = entry["check"].text();
  return wording;
}

Yaml faults_file() { return Yaml::parse(std::string(embedded::faults()), "built-in faults"); }

const Phrasing& phrasing_of(const std::string& kind) {
  static const std::map<std::string, Phrasing> kinds = [] {
    const Yaml file = faults_file();
    std::map<std::string, Phrasing> read;
    for (const auto& [name, entry] : file["kinds"].entries())
      read[name.text()] = read_phrasing(entry);
    return read;
  }();
  return kinds.at(kind);
}

Rule read_fault_rule(const Yaml& entry) {
  entry.allow_keys({"when", "after", "then", "line", "kind", "says", "check", "recursion"});
  const auto pattern = [&](const char* key) {
    return entry[key] ? std::optional(std::regex(entry[key].text())) : std::nullopt;
  };
  const std::string kind = entry["kind"] ? entry["kind"].text() : "";
  return {pattern("when").value(),
          pattern("after"),
          pattern("then"),
          pattern("line"),
          kind,
          kind.empty() ? Phrasing{} : read_phrasing(entry, phrasing_of(kind)),
          static_cast<bool>(entry["recursion"])};
}

/// The rules are loaded separately from the kinds, because compiling their patterns is slow and a
/// report needs only the kinds.
const std::vector<Rule>& fault_rules() {
  static const std::vector<Rule> rules =
      transformed(faults_file()["rules"].items(), read_fault_rule);
  return rules;
}

/// The one thing that the line indexes, or nothing. With a[i][j], either index may be at fault.
std::string indexed_name(const Place& place) {
  std::set<std::string> names;
  language::for_each_line(place.text(), language::Syntax::c, [&](language::Line line) {
    for (size_t at = 1; at < line.size(); ++at) {
      const bool calls_at = at > 1 && line[at].is("at charAt get") && line[at - 1].is(".");
      if (!line[at].is("[") && !calls_at) continue;
      const language::Token& before = line[at - (calls_at ? 2 : 1)];
      names.emplace(before.kind == language::Token::Kind::word ? before.text : "");
    }
  });
  return names.size() == 1 ? *names.begin() : "";
}

using Values = std::map<std::string, std::string>;

bool add_matches(const std::string& text, const std::regex& pattern, Values& values,
                 size_t& count) {
  std::smatch match;
  if (!std::regex_search(text, match, pattern)) return false;
  for (size_t group = 1; group < match.size(); ++group) {
    const std::string value = match.str(group);
    values[std::to_string(++count)] = value;
    values[fmt::format("{} elements", count)] = value + (value == "1" ? " element" : " elements");
  }
  return true;
}

/// Replaces each {name} by its value, or returns nothing if a value is missing. It makes one pass,
/// so that braces in a value stay as they are.
std::string filled_in(std::string_view wording, const Values& values) {
  std::string text;
  for (size_t open = 0; (open = wording.find('{')) != wording.npos;) {
    const size_t close = wording.find('}', open);
    const auto value = values.find(std::string(wording.substr(open + 1, close - open - 1)));
    if (value == values.end() || value->second.empty()) return {};
    text.append(wording.substr(0, open)).append(value->second);
    wording.remove_prefix(close + 1);
  }
  return text.append(wording);
}

Fault fault_in(const std::vector<Trace>& traces, size_t index) {
  const Trace& trace = traces[index];
  const Place innermost = trace.places.front();
  const Place recursion = recursive_call(trace.places);
  Values known{{"name", indexed_name(innermost)}};
  std::string following;
  for (size_t next = index + 1; next < std::min(index + 3, traces.size()); ++next) {
    following += traces[next].heading + " ";
  }
  if (index + 1 < traces.size() && !traces[index + 1].places.empty()) {
    const Place other = traces[index + 1].places.front();
    known["other line"] = fmt::format("line {}", other.line);
    if (other.file != innermost.file) known["other line"] += " of " + other.file->name;
  }
  for (const Rule& rule : fault_rules()) {
    Values values = known;
    size_t count = 0;
    if ((rule.is_recursion && recursion.file == nullptr) ||
        (rule.after &&
         (index == 0 || !std::regex_search(traces[index - 1].heading, *rule.after))) ||
        (rule.line && !std::regex_search(shorten(innermost.text(), 200), *rule.line)) ||
        !add_matches(trace.heading, rule.when, values, count) ||
        (rule.then && !add_matches(following, *rule.then, values, count))) {
      continue;
    }
    if (rule.kind.empty()) break;
    const std::string message = filled_in(rule.wording.happened + " " + rule.wording.check, values);
    if (message.empty()) continue;
    return {rule.kind, rule.is_recursion ? recursion : innermost, printable_line(message),
            rule.line.has_value()};
  }
  return {};
}

}  // namespace

Fault first_fault(const std::vector<Trace>& traces, bool (*counts)(const Fault&)) {
  // A program could print thousands of traces, and each is tried against every rule.
  size_t tries_left = 50;
  for (size_t index = 0; index < traces.size() && tries_left > 0; ++index) {
    if (traces[index].places.empty()) continue;
    --tries_left;
    Fault fault = fault_in(traces, index);
    if (fault && (counts == nullptr || counts(fault))) return fault;
  }
  return {};
}

Diagnosis diagnosis_of(const Fault& fault) {
  if (!fault) return {};
  return {.kind = fault.kind,
          .file = fault.place.file->name,
          .line = fault.place.line,
          .code = printable_line(replace_all(fault.place.text(), "\t", " "), 200),
          .message = fault.message};
}

Fault fault_of_kind(const std::string& kind, Place place, std::string_view happened) {
  const Phrasing& wording = phrasing_of(kind);
  return {kind, place,
          fmt::format("{} {}", happened.empty() ? wording.happened : happened, wording.check)};
}

Diagnosis for_student(Diagnosis diagnosis) {
  if (!diagnosis || !diagnosis.is_secret) return diagnosis;
  diagnosis.test.clear();
  diagnosis.message = fault_of_kind(diagnosis.kind, {}).message;
  return diagnosis;
}

std::string title_of(const Diagnosis& diagnosis) { return phrasing_of(diagnosis.kind).title; }

}  // namespace judge::engine
