#include "classroom/download/downloads.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/archive/archive.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "classroom/roster/names.hpp"
#include "course/calendar.hpp"

namespace judge::classroom {
namespace {

/// Reads <name>_<participant>_assignsubmission_<plugin>, followed by "/", "_/" or "_<file>".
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

/// Reads <assignment>_<username>_attempt_<time>, followed by "_<file>" or ".txt". Blackboard
/// translates the word "attempt", so any word is accepted there.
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
  if (layout == Layout::canvas) {
    const std::vector<SiteName> readings = canvas_readings(text);
    return readings.empty() ? std::nullopt : std::optional(readings.front());
  }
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

/// Cuts the assignment's name from each id. Both that name and a username may hold underscores, so
/// unless a receipt gives the username, the name is taken to be what all the ids start with.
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

/// For each child, the ways to read its name, with the likeliest first. The list is empty if the
/// name does not say whose it is.
std::vector<std::vector<SiteName>> read_site_names(Layout layout, const Children& children,
                                                   const KnownPeople& known) {
  const auto names = transformed(children, [](const auto& child) { return child.first; });
  if (layout == Layout::canvas) return read_canvas_names(names, known);
  return transformed(names, [&](const std::string& name) {
    const std::optional<SiteName> site = parse_site_name(layout, name);
    return site ? std::vector{*site} : std::vector<SiteName>();
  });
}

Doubt unclear_user_doubt(const std::string& path, const std::vector<SiteName>& readings) {
  return {.cause = "A file's name holds several numbers that may be its user id",
          .path = path,
          .reason = fmt::format("was taken to be from user {}, but may be from user {}",
                                readings[0].id, readings[1].id),
          .remedy =
              "Give Canvas's gradebook with --gradebook, or unpack the download and take the "
              "other number out of the name.",
          .students = {readings[0].id}};
}

/// Whether the page has nothing but the tags that an editor leaves behind.
bool is_empty_page(const Content& page) {
  std::string text;
  try {
    text = replace_all(replace_all(to_lower(page.read()), "&nbsp;", " "), "\u00a0", " ");
  } catch (const Error&) {
    return false;
  }
  const std::vector<std::string> bare =
      split_words("doctype html head meta body p br div span pre");
  for (std::string_view rest = trim(text); !rest.empty();) {
    const size_t end = rest.find('>');
    if (!rest.starts_with('<') || end == std::string_view::npos) return false;
    const std::vector<std::string> words = plain_words(rest.substr(0, end));
    if (words.empty() || !contains(bare, words.front())) return false;
    rest = trim(rest.substr(end + 1));
  }
  return true;
}

/// Where an assignment allows online text, Moodle writes a page for everyone, typed in or not.
std::set<std::string> find_empty_texts(const Children& children, const Fetch& fetch) {
  constexpr Bytes largest_empty_page = {4096};
  std::map<std::string, Content*> pages;
  for (const auto& [name, items] : children) {
    const std::optional<SiteName> site = parse_site_name(Layout::moodle, name);
    if (!site || site->kind != SiteName::Kind::typed_text) continue;
    std::vector<const Item*> files = items;
    std::erase_if(files, [](const Item* item) {
      return item->kind == Item::Kind::folder || is_junk(item->path);
    });
    if (files.size() == 1 && files[0]->kind == Item::Kind::file &&
        files[0]->content->size <= largest_empty_page) {
      pages[name] = files[0]->content.get();
    }
  }
  fetch(transformed(pages, [](const auto& page) { return page.second; }));
  std::set<std::string> empty;
  for (const auto& [name, page] : pages) {
    if (is_empty_page(*page)) empty.insert(name);
  }
  return empty;
}

/// How a file's name must start to reach this student through the site. Moodle takes the second
/// part of the name for the number of a participant or a group. Canvas takes the first two numbers
/// for the user and the attachment. Neither reads the student's name, so that is respelt where it
/// could be taken for one of those numbers.
std::string return_prefix(Layout layout, const SiteName& site) {
  if (layout == Layout::moodle) return moodle_prefix(site.name, site.lms_id);
  std::string name = printable_line(site.name);
  name.erase(0, name.find_first_not_of(".~"));
  if (layout != Layout::canvas || site.serial == 0) return {};
  if (site.lms_id.empty())
    return fmt::format("{}{}_{}_", site.late ? "LATE_" : "", name, site.serial);
  const std::vector<std::string> parts = split(name, '_');
  if (std::ranges::any_of(parts, is_site_number) || name == "anon")
    name = "for-" + join(parts, "-");
  return fmt::format("{}{}_{}_{}_", name, site.late ? "_LATE" : "", site.lms_id, site.serial);
}

void learn_return_address(Layout layout, const std::vector<SiteName>& readings, Student& student) {
  const SiteName& site = readings.front();
  ReturnAddress& address = student.return_address;
  const bool has_other_name =
      !student.name.empty() && plain_key(student.name) != plain_key(site.name);
  address.is_unsure = address.is_unsure || readings.size() > 1 || has_other_name;
  // The newest attachment is used, since an older one may no longer belong to the submission.
  if (site.serial < address.attachment) return;
  address.attachment = site.serial;
  address.prefix = return_prefix(layout, site);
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
                                           const Fetch& fetch, Class& found,
                                           const KnownPeople& known) {
  constexpr Bytes largest_receipt = mib(1);
  std::map<std::string, Portfolio> by_id;
  std::vector<Content*> receipts;
  std::vector<Student*> receipt_owners;
  const std::set<std::string> empty_texts =
      found.layout == Layout::moodle ? find_empty_texts(children, fetch) : std::set<std::string>();
  const std::vector<std::vector<SiteName>> names = read_site_names(found.layout, children, known);
  auto next_name = names.begin();
  for (const auto& [name, items] : children) {
    const std::vector<SiteName>& readings = *next_name++;
    if (readings.empty()) {
      found.unmatched.push_back({root + name, "its name does not say whose it is"});
      continue;
    }
    if (readings.size() > 1) found.doubts.push_back(unclear_user_doubt(root + name, readings));
    const SiteName* site = &readings.front();
    Portfolio& portfolio = by_id[site->id];
    Student& student = portfolio.student;
    learn_return_address(found.layout, readings, student);
    student.id = site->id;
    student.name = site->name;
    student.lms_id = site->lms_id;
    student.marked_late = student.marked_late || site->late;
    Upload& upload = upload_at(portfolio, site->time);
    if (empty_texts.contains(name)) continue;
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
