#include "classroom/download/downloads.hpp"

#include <algorithm>

#include "base/archive/archive.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "course/calendar.hpp"

namespace judge::classroom {
namespace {

/// What a course site wrote into the name of a file or folder.
struct SiteName {
  enum class Kind { work, typed_text, link, receipt };

  /// For Blackboard, the assignment and the username together.
  std::string id;
  std::string name;
  std::string lms_id;
  bool late = false;
  std::uint64_t serial = 0;
  std::optional<course::Timestamp> time;
  /// Where the student's own name for the file starts.
  size_t file_start = 0;
  Kind kind = Kind::work;
};

bool is_site_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string join_first(const std::vector<std::string>& parts, size_t count) {
  return join({parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(count)}, "_");
}

/// <name>[_LATE]_<user>_<attachment>_<file>, or [LATE_]anon_<id>_<attachment>_<file>
std::optional<SiteName> parse_canvas_name(const std::string& text) {
  if (text.ends_with('/')) return std::nullopt;
  const std::vector<std::string> parts = split(text, '_');
  const size_t anon = parts[0] == "LATE" ? 1 : 0;
  std::optional<SiteName> found;
  for (size_t at = 1; at + 1 < parts.size(); ++at) {
    const bool is_anonymous = at == anon + 1 && parts[anon] == "anon";
    if (!is_anonymous && !is_site_number(parts[at])) continue;
    const std::string& next = parts[at + 1];
    const bool is_last = at + 2 == parts.size();
    if (is_last ? next != "text.html" && next != "link.html" : !is_site_number(next)) continue;
    SiteName site{.late = parts[at - 1] == "LATE" || (is_anonymous && anon == 1)};
    if (is_anonymous) {
      site.id = site.name = "anon_" + parts[at];
    } else {
      site.id = site.lms_id = parts[at];
      site.name = join_first(parts, at - (site.late ? 1 : 0));
    }
    if (is_last) {
      site.kind = next == "text.html" ? SiteName::Kind::typed_text : SiteName::Kind::link;
    } else {
      site.serial = static_cast<std::uint64_t>(parse_integer(next).value_or(0));
      site.file_start = join_first(parts, at + 2).size() + 1;
    }
    // A short number may be the end of a group's name: team_1_101_9001_Main.java.
    if (site.late || parts[at].size() > 2) return site;
    if (!found) found = site;
  }
  return found;
}

/// <name>_<participant>_assignsubmission_<plugin>, and then "/", "_/" or "_<file>"
std::optional<SiteName> parse_moodle_name(const std::string& text) {
  constexpr std::string_view mark = "_assignsubmission_";
  const size_t at = text.find(mark);
  if (at == std::string::npos || at == 0) return std::nullopt;
  SiteName site{.name = text.substr(0, at)};
  const size_t last = site.name.rfind('_');
  if (last != std::string::npos && is_site_number(site.name.substr(last + 1))) {
    site.lms_id = site.name.substr(last + 1);
    site.name.resize(last);
  }
  while (site.name.ends_with('_')) site.name.pop_back();
  site.id = site.lms_id.empty() ? site.name : site.lms_id;
  if (site.id.empty()) return std::nullopt;
  const std::string rest = text.substr(at + mark.size());
  if (rest.starts_with("onlinetext")) site.kind = SiteName::Kind::typed_text;
  const size_t end = rest.find_first_of("_/");
  if (end == std::string::npos) return std::nullopt;
  site.file_start = at + mark.size() + end + (rest.substr(end) == "_/" ? 2 : 1);
  return site;
}

/// <assignment>_<username>_attempt_<time>, and then "_<file>" or ".txt". The word is translated.
std::optional<SiteName> parse_blackboard_name(const std::string& text) {
  constexpr size_t stamp_size = std::string_view("2026-10-31-20-00-00").size();
  const std::vector<std::string> parts = split(text, '_');
  for (size_t at = 3; at < parts.size() && !text.ends_with('/'); ++at) {
    if (parts[at].size() < stamp_size) continue;
    const std::string rest = parts[at].substr(stamp_size);
    const auto time = course::parse_timestamp(parts[at].substr(0, stamp_size));
    if (!time || rest != (at + 1 == parts.size() ? ".txt" : "")) continue;
    return SiteName{.id = join_first(parts, at - 1),
                    .time = time,
                    .file_start = join_first(parts, at + 1).size() + 1,
                    .kind = rest.empty() ? SiteName::Kind::work : SiteName::Kind::receipt};
  }
  return std::nullopt;
}

std::optional<SiteName> parse_site_name(Layout layout, const std::string& text) {
  if (text.starts_with('.')) return std::nullopt;
  if (layout == Layout::canvas) return parse_canvas_name(text);
  return layout == Layout::moodle ? parse_moodle_name(text) : parse_blackboard_name(text);
}

/// A receipt starts "Name: Ada Example (ada1)".
void take_name_from_receipt(const Content& receipt, Student& student) {
  if (!receipt.failure.empty()) return;
  const std::string text = decode_text(receipt.read()).text;
  const std::string line(trim(text.substr(0, text.find('\n'))));
  const size_t colon = line.find(':');
  const size_t open = line.rfind('(');
  if (open == std::string::npos || colon > open || !line.ends_with(')')) return;
  const std::string username = line.substr(open + 1, line.size() - open - 2);
  student.name = trim(line.substr(colon + 1, open - colon - 1));
  if (student.id.ends_with("_" + username)) student.lms_id = username;
}

/// An underscore may be part of the assignment's name or of a username. Without a receipt to tell,
/// the assignment's name is what all files start with.
void settle_blackboard_ids(std::map<std::string, Portfolio>& portfolios) {
  if (portfolios.empty()) return;
  const std::string& first = portfolios.begin()->first;
  const std::string& last = portfolios.rbegin()->first;
  // A username may end in an underscore, and something must be left of it.
  std::string shared(first.begin(),
                     std::min(std::ranges::mismatch(first, last).in1, first.end() - 1));
  shared.resize(shared.rfind('_') + 1);
  for (const auto& [head, portfolio] : portfolios) {
    const size_t size = head.size() - portfolio.student.lms_id.size();
    if (size < shared.size()) shared.resize(size);
  }
  for (auto& [head, portfolio] : portfolios) {
    Student& student = portfolio.student;
    student.id = head.substr(shared.size());
    if (student.lms_id.empty()) student.lms_id = student.id;
    if (student.name.empty()) student.name = student.id;
  }
}

Upload& upload_at(Portfolio& portfolio, const std::optional<course::Timestamp>& time) {
  const auto same = std::ranges::find(portfolio.uploads, time, &Upload::time);
  return same != portfolio.uploads.end() ? *same : portfolio.uploads.emplace_back(Upload{time});
}

}  // namespace

bool looks_like(Layout layout, const Children& children) {
  if (layout == Layout::gradescope) return children.contains(std::string(gradescope_metadata));
  if (layout == Layout::lemon) {
    return children.contains("source/") && std::ranges::any_of(children, [](const auto& child) {
             return child.first == "data/" || child.first.ends_with(".cdf");
           });
  }
  size_t named = 0;
  size_t other_folders = 0;
  for (const auto& [name, items] : children) {
    if (parse_site_name(layout, name)) {
      ++named;
    } else if (parse_site_name(Layout::canvas, name) ||
               (!name.starts_with('.') && (name.ends_with('/') || archive_stem(name)))) {
      ++other_folders;
    }
  }
  return named > other_folders;
}

std::vector<Portfolio> read_named_download(const Children& children, const std::string& root,
                                           const Fetch& fetch, Class& found) {
  constexpr Bytes largest_receipt = mib(1);
  std::map<std::string, Portfolio> by_id;
  std::vector<Content*> receipts;
  std::vector<Student*> receipt_owners;
  for (const auto& [name, items] : children) {
    const std::optional<SiteName> site = parse_site_name(found.layout, name);
    if (!site) {
      found.unmatched.push_back({root + name, "its name does not say whose it is"});
      continue;
    }
    Portfolio& portfolio = by_id[site->id];
    Student& student = portfolio.student;
    student.id = site->id;
    student.name = site->name;
    student.lms_id = site->lms_id;
    student.marked_late = student.marked_late || site->late;
    Upload& upload = upload_at(portfolio, site->time);
    const Item& first = *items.front();
    const auto doubt_text = [&, path = root + name](const std::string& reason) {
      student.unjudged.push_back({path_in_own_folder(path, root), reason});
      found.doubts.push_back({.cause = "Text or a link was handed in on the course site",
                              .path = path,
                              .reason = reason,
                              .remedy = "Look whether it holds the work.",
                              .override_keys = engine::manual_score,
                              .students = {student.id}});
    };
    if (site->kind == SiteName::Kind::work) {
      for (Item& item : items_below(items, root.size() + site->file_start)) {
        item.serial = site->serial;
        upload.items.push_back(std::move(item));
      }
    } else if (site->kind != SiteName::Kind::receipt) {
      doubt_text(site->kind == SiteName::Kind::link
                     ? "a link was handed in, which is not fetched"
                     : "text typed into the course site is not judged");
    } else if (first.kind == Item::Kind::file && first.content->size <= largest_receipt) {
      receipts.push_back(first.content.get());
      receipt_owners.push_back(&student);
      const std::string files = name.substr(0, name.rfind('.')) + "_";
      const auto next = children.lower_bound(files);
      if (next == children.end() || !next->first.starts_with(files)) {
        doubt_text("an attempt without a file; text typed into the course site is not judged");
      }
    }
  }
  fetch(receipts);
  for (size_t index = 0; index < receipts.size(); ++index) {
    take_name_from_receipt(*receipts[index], *receipt_owners[index]);
  }
  if (found.layout == Layout::blackboard) settle_blackboard_ids(by_id);
  for (Doubt& doubt : found.doubts) {
    for (std::string& id : doubt.students) id = by_id.at(id).student.id;
  }
  return portfolios_in(std::move(by_id));
}

}  // namespace judge::classroom
