#include "classroom/marks/mistakes.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace judge::classroom {
namespace {

using MistakeKey = std::pair<SharedMistake::Kind, std::string>;

std::optional<MistakeKey> mistake_of(const JudgedHandIn& graded) {
  using Kind = SharedMistake::Kind;
  const SubmissionResult& result = graded.result;
  if (const auto& finding = graded.stress; finding && finding->has_counterexample()) {
    return MistakeKey{Kind::counterexample,
                      finding->input.hex().append(to_string(finding->verdict))};
  }
  if (result.verdict == Verdict::ac || result.verdict == Verdict::je) return {};
  if (result.verdict == Verdict::ce) return MistakeKey{Kind::compile_error, ""};
  MistakeKey key{Kind::failing_set, ""};
  for (const TestResult& test : graded.tests.unpack()) {
    key.second += test.verdict ? to_string(*test.verdict).front() : '-';
    if (!test.verdict) key.first = Kind::failing_start;
  }
  return key;
}

std::set<MistakeKey> mistakes_of(const JudgedHandIn& graded) {
  using Kind = SharedMistake::Kind;
  std::set<MistakeKey> keys;
  if (const std::optional<MistakeKey> key = mistake_of(graded)) keys.insert(*key);
  const SubmissionResult& result = graded.result;
  if (result.diagnosis) keys.emplace(Kind::diagnosis, result.diagnosis.kind);
  if (result.verdict == Verdict::ac) return keys;
  for (const TestResult& test : graded.tests.unpack()) {
    if (test.verdict == Verdict::wa) keys.emplace(Kind::rule, test.rule);
  }
  keys.erase({Kind::rule, ""});
  return keys;
}

}  // namespace

std::vector<SharedMistake> shared_mistakes(const Grading& grading, std::size_t problem) {
  std::vector<SharedMistake> mistakes;
  std::map<MistakeKey, size_t> places;
  for (size_t student = 0; student < grading.students.size(); ++student) {
    const auto& graded = grading.students[student].submissions[problem];
    if (!graded) continue;
    for (const MistakeKey& key : mistakes_of(*graded)) {
      const auto [place, is_new] = places.emplace(key, mistakes.size());
      const bool is_named =
          key.first == SharedMistake::Kind::rule || key.first == SharedMistake::Kind::diagnosis;
      if (is_new) mistakes.push_back({.kind = key.first, .name = is_named ? key.second : ""});
      mistakes[place->second].students.push_back(student);
    }
  }
  const auto size_of = [](const SharedMistake& mistake) { return mistake.students.size(); };
  std::erase_if(mistakes, [&](const SharedMistake& mistake) { return size_of(mistake) < 2; });
  std::ranges::stable_sort(mistakes, std::greater(), size_of);
  return mistakes;
}

}  // namespace judge::classroom
