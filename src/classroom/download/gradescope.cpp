#include <set>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "classroom/download/downloads.hpp"

namespace judge::classroom {
namespace {

/// Blanks out the autograder's results, which make up most of a large export and are slow to parse.
/// Empty lines take their place, so that an error still names the right line.
std::string without_results(const std::string& text) {
  std::string kept;
  bool is_skipping = false;
  for (const std::string& line : split_lines(text)) {
    if (!line.empty() && !line.starts_with("   ") && !line.starts_with("  -")) {
      is_skipping = line == "  :results:" || line == "  :history:";
    }
    kept += is_skipping ? "\n" : line + "\n";
  }
  return kept;
}

Yaml parse_metadata(const Item& item) {
  const std::string text = decode_text(item.content->read()).text;
  try {
    return Yaml::parse(without_results(text), item.shown);
  } catch (const Error&) {
    // A YAML alias may refer to a part that was blanked out, so the whole text is tried too.
    return Yaml::parse(text, item.shown);
  }
}

/// Ruby writes a colon before each key.
Yaml metadata_field(const Yaml& map, const std::string& key) {
  const Yaml value = map[":" + key];
  return value ? value : map[key];
}

std::string metadata_text(const Yaml& map, const std::string& key) {
  const Yaml value = metadata_field(map, key);
  return value ? std::string(trim(value.text())) : "";
}

std::optional<course::Timestamp> time_of_submission(const Yaml& submission) {
  const Yaml value = metadata_field(submission, "created_at");
  const Yaml stamp = value.is_map() ? value["utc"] : value;
  if (!stamp) return std::nullopt;
  const std::optional<course::Timestamp> time = course::parse_timestamp(stamp.text());
  if (!time) stamp.fail("this is not a time", "Write it as 2026-10-31 20:00:00 -04:00.");
  return time;
}

/// Uses the sid as the id only where it is unique. Students type it themselves, so it may be
/// missing or be somebody else's too.
void settle_gradescope_ids(std::vector<Portfolio>& portfolios) {
  std::multiset<std::string> sids;
  for (const Portfolio& portfolio : portfolios) sids.insert(portfolio.student.lms_id);
  for (Portfolio& portfolio : portfolios) {
    Student& student = portfolio.student;
    if (!student.lms_id.empty() && sids.count(student.lms_id) == 1) student.id = student.lms_id;
    if (student.name.empty()) student.name = student.id;
  }
}

Doubt mismatch_doubt(const std::string& path, const std::string& reason) {
  return {.cause = "The export and its metadata disagree",
          .path = path,
          .reason = reason,
          .remedy = "Export the submissions again."};
}

}  // namespace

std::vector<Portfolio> read_gradescope_download(const Children& children, const std::string& root,
                                                const Fetch& fetch, Class& found) {
  const Item& metadata = *children.at(std::string(gradescope_metadata)).front();
  constexpr Bytes largest_metadata = mib(512);
  if (metadata.kind != Item::Kind::file && (metadata.content->size <= engine::largest_submission ||
                                            metadata.content->size > largest_metadata)) {
    throw Error({metadata.shown},
                "this is not a plain file of at most " + to_string(largest_metadata),
                "Export the submissions again.");
  }
  fetch({metadata.content.get()});
  const Yaml submissions = parse_metadata(metadata);
  std::map<std::string, Portfolio> by_person;
  std::set<std::string> claimed = {std::string(gradescope_metadata)};
  for (const auto& [key, submission] : submissions.entries()) {
    const std::string name = key.text() + (children.contains(key.text()) ? "" : "/");
    Upload upload{time_of_submission(submission)};
    if (const auto child = children.find(name); child != children.end()) {
      upload.items =
          items_below(child->second, root.size() + (name.ends_with('/') ? name.size() : 0));
    } else {
      found.doubts.push_back(
          mismatch_doubt(root + name, "is in the metadata, but not in the download"));
    }
    const Yaml submitters = metadata_field(submission, "submitters");
    for (const Yaml& submitter : submitters.items()) {
      Student student{.name = metadata_text(submitter, "name"),
                      .email = metadata_text(submitter, "email"),
                      .lms_id = metadata_text(submitter, "sid"),
                      .group = submitters.items().size() > 1 ? key.text() : ""};
      student.id = !student.email.empty()    ? to_lower(student.email)
                   : !student.lms_id.empty() ? student.lms_id
                                             : student.name + " " + key.text();
      Portfolio& portfolio = by_person[student.id];
      portfolio.student = std::move(student);
      portfolio.uploads.push_back(upload);
      claimed.insert(name);
    }
  }
  for (const auto& [name, items] : children) {
    if (claimed.contains(name)) continue;
    if (!name.starts_with("submission_") || !name.ends_with('/')) {
      found.unmatched.push_back({root + name, "not in a submission's folder"});
      continue;
    }
    const std::string id = name.substr(0, name.size() - 1);
    by_person[id] = {{.id = id}, {{.items = items_below(items, root.size() + name.size())}}};
    found.doubts.push_back(mismatch_doubt(root + name, "the metadata does not say whose this is"));
  }
  std::vector<Portfolio> portfolios = portfolios_in(std::move(by_person));
  settle_gradescope_ids(portfolios);
  return portfolios;
}

}  // namespace judge::classroom
