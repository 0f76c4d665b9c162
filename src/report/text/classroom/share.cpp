#include "report/text/classroom/share.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/json/builder.hpp"

namespace judge::report {
namespace {

std::vector<std::string> ids_in_shard(classroom::Shard shard, const classroom::Class& students) {
  std::vector<std::string> ids;
  for (const classroom::Student& student : students.students) {
    if (shard.holds(student)) ids.push_back(student.id);
  }
  return ids;
}

}  // namespace

std::string render_share(const classroom::Share& share, const classroom::Class& students,
                         const fs::path& out) {
  return printable(fmt::format(
      "Graded share {}: {} of {}, {}. Wrote {}.\nWhen every share is done, run: judge merge {}\n",
      share.shard.name(), ids_in_shard(share.shard, students).size(),
      count_of(students.students.size(), "student"), count_of(share.results.size(), "submission"),
      display_path(share.file), shell_quote(display_path(out))));
}

std::string share_json(const classroom::Share& share, const classroom::Class& students) {
  Json json = json_document();
  json["shard"] = share.shard.number;
  json["shards"] = share.shard.count;
  json["file"] = display_path(share.file);
  json["student_ids"] = ids_in_shard(share.shard, students);
  json["submissions"] = share.results.size();
  json["judge_errors"] = share.count_judge_errors();
  return json_text(std::move(json));
}

}  // namespace judge::report
