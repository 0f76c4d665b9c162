// The bytes are the paths in a download, one on a line, then a bar and the text of each receipt.

#include <algorithm>
#include <set>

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
