#include "classroom/doubts.hpp"

#include <fmt/core.h>

#include <map>
#include <tuple>

#include "base/strings.hpp"
#include "base/yaml/writing.hpp"

namespace judge::classroom {
namespace {

std::string override_line(const Doubt& doubt, const std::string& student) {
  const auto quoted = [](const std::string& text) {
    return std::string(trim(YamlDraft(text).text()));
  };
  return fmt::format("- {{student: {}, {}{}}}", quoted(student),
                     doubt.problem.empty() ? "" : "problem: " + quoted(doubt.problem) + ", ",
                     doubt.override_keys);
}

std::vector<Doubt> merge_repeats(const std::vector<Doubt>& doubts) {
  std::vector<Doubt> merged;
  std::map<std::tuple<std::string, std::string, std::string>, size_t> places;
  for (const Doubt& doubt : doubts) {
    const auto [place, is_new] =
        places.try_emplace({doubt.path, doubt.reason, doubt.problem}, merged.size());
    if (is_new) merged.push_back(doubt);
    Doubt& kept = merged[place->second];
    kept.may_change_mark = kept.may_change_mark || doubt.may_change_mark;
    for (const std::string& id : doubt.students) {
      if (!contains(kept.students, id)) kept.students.push_back(id);
    }
  }
  return merged;
}

}  // namespace

std::vector<DoubtGroup> list_doubts(const std::vector<Doubt>& doubts, const Class& students) {
  std::map<std::string, std::string> labels;
  for (const Student& student : students.students) labels[student.id] = student.label();
  std::vector<DoubtGroup> groups;
  for (const Doubt& doubt : merge_repeats(doubts)) {
    auto group = std::ranges::find_if(groups, [&](const DoubtGroup& each) {
      return each.cause == doubt.cause && each.may_change_mark == doubt.may_change_mark;
    });
    if (group == groups.end()) group = groups.insert(group, {doubt.cause, doubt.may_change_mark});
    ListedDoubt& listed = group->entries.emplace_back(ListedDoubt{doubt});
    for (const std::string& id : doubt.students) {
      listed.names.push_back(labels.try_emplace(id, id).first->second);
      if (!doubt.override_keys.empty()) listed.override_lines.push_back(override_line(doubt, id));
    }
  }
  std::ranges::stable_sort(groups, std::greater(), &DoubtGroup::may_change_mark);
  return groups;
}

}  // namespace judge::classroom
