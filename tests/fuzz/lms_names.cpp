// The bytes are the paths in a download, one on a line, then a bar and the text of each receipt.
// That text is also the metadata of an export from Gradescope.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/archive/name_encoding.hpp"
#include "base/strings.hpp"
#include "classroom/download/downloads.hpp"
#include "classroom/match/file_names.hpp"
#include "classroom/roster/names.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

/// As the listing of a folder or an archive gives them, which has no empty part in a path.
std::vector<classroom::Item> items_at(const std::vector<std::string>& paths,
                                      const std::string& content) {
  const auto spool = std::make_shared<Spool>();
  // Making the spool's file takes longer than all the rest.
  if (!content.empty()) spool->append(content);
  std::vector<classroom::Item> items;
  for (const std::string& path : paths) {
    if (path.empty() || ("/" + path).find("//") != std::string::npos) continue;
    classroom::Item& item = items.emplace_back(classroom::Item{.path = path, .shown = path});
    if (path.ends_with('/')) item.kind = classroom::Item::Kind::folder;
    *item.content = {.spool = spool, .size = {content.size()}};
  }
  return items;
}

void check_download(classroom::Layout layout, const classroom::Children& children) {
  classroom::Class found{.layout = layout};
  const std::vector<classroom::Portfolio> portfolios = classroom::read_named_download(
      children, "", [](const std::vector<classroom::Content*>& /*receipts*/) {}, found);
  require(!classroom::looks_like(layout, children) || !portfolios.empty(),
          "a download that is recognised has a student");

  std::set<std::string> ids;
  std::set<std::string> kept;
  for (const classroom::Portfolio& portfolio : portfolios) {
    require(!portfolio.student.id.empty(), "each student has an id");
    require(ids.insert(portfolio.student.id).second, "no two students share an id");
    for (const classroom::Upload& upload : portfolio.uploads) {
      for (const classroom::Item& item : upload.items) kept.insert(item.shown);
    }
  }
  for (const classroom::Remark& remark : found.unmatched) kept.insert(remark.path);
  for (const Doubt& doubt : found.doubts) kept.insert(doubt.path);
  for (const auto& [name, items] : children) {
    const bool may_be_receipt = layout == classroom::Layout::blackboard && name.ends_with(".txt");
    const bool may_be_empty_text =
        layout == classroom::Layout::moodle && contains(name, "_assignsubmission_onlinetext");
    require(may_be_receipt || may_be_empty_text || kept.contains(name) ||
                kept.contains(items.front()->shown),
            "each file is a student's or is reported");
  }
}

void check_file_name(const std::string& name) {
  static const Course course{.languages = language::load_languages(Yaml::parse("", "judge.yaml")),
                             .problems = {{.id = "sum"}, {.id = "ex-1"}}};
  static const classroom::FileNames names(course, {course.problems.front()});
  const std::string single = names.with_one_extension(name);
  require(names.with_one_extension(single) == single, "a second extension goes at the first try");
  require(names.original(name).size() <= name.size(), "only marks are taken from a copy's name");
  const std::optional<size_t> problem = names.problem_of(name);
  require(problem ? to_lower(name).starts_with(names.ids().at(*problem))
                  : is_short_line(names.why_unmatched(name)),
          "a name starts with its problem's id, or there is a reason why it has none");
}

void check_persons_name(const std::string& name) {
  require(classroom::id_key(name) == classroom::id_key(" " + name + " "),
          "spaces around an id do not count");
  // A longer one is cut.
  if (name.size() > 200) return;
  const std::vector<std::string> keys = classroom::name_keys("Doe, " + name);
  const std::vector<std::string> turned = classroom::name_keys(name + " DOE");
  require(std::ranges::find_first_of(keys, turned) != keys.end(),
          "the family name may be at either end");
}

void check_name_encoding(const std::vector<std::string>& names) {
  const std::string encoding = find_name_encoding(names, {"é", "李"}).name;
  for (const std::string& name : names) {
    const std::string decoded = decode_name(name, encoding);
    require(!is_utf8(name) || decoded == name, "a name in UTF-8 stays as it is");
    require(decode_name(decoded, encoding) == decoded, "a name is decoded only once");
    const std::vector<std::string> before = split(name, '/');
    const std::vector<std::string> after = split(decoded, '/');
    require(before.size() == after.size(), "decoding adds no folder and removes none");
    for (size_t at = 0; at < before.size(); ++at) {
      require(after[at] == before[at] ||
                  (is_utf8(after[at]) && after[at].find_first_not_of('.') != std::string::npos),
              "a decoded part is text, and does not lead to another folder");
    }
  }
}

/// Who handed in what and when, by Gradescope's metadata. Throws if that cannot be read.
std::vector<std::string> read_metadata(const std::string& text) {
  const auto items = items_at({std::string(classroom::gradescope_metadata)}, text);
  classroom::Class found;
  std::vector<std::string> values;
  for (const classroom::Portfolio& portfolio : classroom::read_gradescope_download(
           classroom::children_of(items, ""), "",
           [](const std::vector<classroom::Content*>& /*files*/) {}, found)) {
    const classroom::Student& student = portfolio.student;
    values.insert(values.end(), {student.id, student.name, student.email, student.group});
    for (const classroom::Upload& upload : portfolio.uploads) {
      values.emplace_back(upload.time == course::parse_timestamp("2026-10-31 19:59:00 Z")
                              ? "on time"
                              : "at another time");
    }
  }
  return values;
}

/// Writes text in one of the ways that Ruby does. A tilde in the text stands for a line break.
std::string ruby_scalar(const std::string& text, unsigned style) {
  const std::string indent = "\n        ";
  if (style % 3 == 0) return "|2-" + replace_all("~" + text, "~", "\n      ");
  if (style % 3 == 1) {
    return '"' +
           replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "~",
                       "\\n\\" + indent) +
           '"';
  }
  const std::string quoted = replace_all(replace_all(text, "'", "''"), "~", "\n" + indent);
  // After a final line break, older versions put the closing quote at the start of its line.
  return "'" + quoted.substr(0, quoted.size() - (text.ends_with('~') ? indent.size() - 1 : 0)) +
         "'";
}

/// Metadata in the form that Gradescope writes, with a submission for each line. A line's first
/// byte chooses the form, and the rest is the student's name and the output of their program.
std::string metadata_from(const std::vector<std::string>& lines) {
  std::string text = "---\n";
  bool has_anchor = false;
  for (size_t number = 0; number < std::min<size_t>(lines.size(), 4); ++number) {
    if (lines[number].empty()) continue;
    const unsigned form = static_cast<unsigned char>(lines[number].front());
    const std::string value = ruby_scalar(printable_line(lines[number].substr(1)), form);
    const std::string time = "2026-10-31 19:59:00.000000000 Z\n";
    const std::string results =
        "  :results:\n    output: " + value + "\n    tests:\n    - score: 1\n";
    const std::string history =
        fmt::format("  :history:\n  - :created_at: &1 {}    :output: {}\n", time, value);
    text += "submission_" + std::to_string(number) + ":\n";
    if ((form & 8) != 0) text += results;
    text +=
        "  :submitters:\n  - :name: " + value + "\n    :sid: '" + std::to_string(number) + "'\n";
    if ((form & 8) == 0) text += results;
    if ((form & 16) != 0) text += history;
    has_anchor = has_anchor || (form & 16) != 0;
    text += "  :created_at: " + (has_anchor && (form & 32) != 0 ? "*1\n" : time);
  }
  return text;
}

void check_gradescope(const std::string& text) {
  if (text.empty()) return;
  succeeds([&] { read_metadata(text); });
  const std::string metadata = metadata_from(split_lines(text));
  // With a space after these keys, the reader does not know them, and so skips nothing.
  const std::string whole =
      replace_all(replace_all(metadata, "\n  :results:\n", "\n  :results: \n"), "\n  :history:\n",
                  "\n  :history: \n");
  require(read_metadata(metadata) == read_metadata(whole), "skipping the results changes no value");
}

}  // namespace

void lms_names(std::string_view bytes) {
  const auto [listing, receipt] = cut(bytes, "|");
  const std::vector<std::string> lines = split_lines(listing);
  const std::vector<classroom::Item> items = items_at(lines, receipt);
  const classroom::Children children = classroom::children_of(items, "");
  for (const classroom::Layout layout :
       {classroom::Layout::canvas, classroom::Layout::moodle, classroom::Layout::blackboard}) {
    check_download(layout, children);
  }
  check_gradescope(receipt);
  // No name of a file holds a zero byte.
  if (!contains(listing, '\0')) check_name_encoding(lines);
  if (items.empty()) return;
  // Any line can become the last, and to try them all is slow.
  const classroom::Item& last = items.back();
  require(last.path.starts_with(classroom::clutter_root(last.path)),
          "clutter is named by its path's start");
  check_file_name(last.name());
  check_persons_name(last.path);
  const std::optional<course::Timestamp> time = course::parse_timestamp(last.path);
  require(!time || time->is_instant || course::parse_timestamp(last.path.substr(0, 19)) == time,
          "a time without a zone is its first 19 characters");
}

}  // namespace judge::fuzz
