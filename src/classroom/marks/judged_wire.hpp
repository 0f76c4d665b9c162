#pragma once

/// What judging found out about a hand-in, in the form of base/wire.hpp. `each` is a wire::Writer
/// or a wire::Reader.

#include "base/wire.hpp"
#include "classroom/marks/grading.hpp"

namespace judge::classroom {

/// Writes or reads a list whose items have no `fields` of their own.
void transfer_list(auto& items, auto& each, const auto& transfer_item) {
  std::size_t count = items.size();
  each(count);
  if constexpr (requires { items.resize(count); }) items.resize(count);
  for (auto& item : items) transfer_item(item);
}

void transfer_result(auto& result, auto& each) {
  // Names every member, so that a new one cannot be forgotten here. The tests are packed apart.
  auto& [problem, language, sandbox, verdict, message, score, max_score, groups, titled_groups,
         time_limit, memory_limit, files, compile_log, notes, doubts, tests, judge_log,
         student_notes, is_on_samples_only, diagnosis, gave_up, penalty] = result;
  each(problem, language, sandbox, verdict, message, score, max_score, time_limit, memory_limit);
  each(files.input, files.output, files.is_lenient, compile_log, notes, doubts, judge_log);
  each(student_notes, is_on_samples_only, gave_up);
  each(titled_groups, diagnosis, penalty);
  transfer_list(groups, each, [&](auto& group) {
    each(group.name, group.depth, group.score, group.max_score, group.unmet_need);
  });
}

/// All of a JudgedHandIn but its `hand_in`.
void transfer_judged(auto& work, auto& each) {
  transfer_result(work.result, each);
  bool is_stressed = work.stress.has_value();
  each(work.tests, work.digest, work.cpu, is_stressed);
  if (!is_stressed) return;
  if constexpr (requires { work.stress.reset(); }) work.stress.emplace();
  if (work.stress) each(*work.stress);
}

}  // namespace judge::classroom
