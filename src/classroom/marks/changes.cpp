#include "classroom/marks/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "classroom/marks/earlier_results.hpp"

namespace judge::classroom {
namespace {

using Json = nlohmann::json;

std::optional<double> stored_number(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

std::string as_stored(const std::string& bytes) {
  return is_utf8(bytes) ? bytes : printable(bytes);
}

/// "'encoding' changed from GBK to BIG5", or nothing. Older results do not record it.
std::string encoding_change(const Json& stored, const std::string& now) {
  if (!stored.contains("encoding")) return {};
  const std::string before = stored["encoding"].is_null() ? "" : stored["encoding"];
  if (to_lower(before) == to_lower(now)) return {};
  if (before.empty()) return "'encoding' is now " + now;
  return now.empty() ? "'encoding' is no longer " + before
                     : fmt::format("'encoding' changed from {} to {}", before, now);
}

/// How `give_up_after` bears on the change of a score, or nothing.
std::string giving_up_change(const Json& old, const SubmissionResult& now) {
  const size_t before = old.value(Json::json_pointer("/gave_up/after"), size_t{0});
  if (before == now.gave_up.after || !now.score || old.at("score").is_null()) return {};
  if (!now.gave_up) return "it is no longer given up after " + count_of(before, "timeout");
  return fmt::format("it is now given up after {}{}", count_of(now.gave_up.after, "timeout"),
                     before > 0 ? fmt::format(" in place of {}", before) : "");
}

/// A clause to append to another reason if the penalty for a memory error has changed, or nothing.
std::string penalty_change(const Json& old, const std::optional<JudgedHandIn>& now) {
  const bool had_one = old.contains("penalty");
  if (!now || !now->result.score) return {};
  const engine::Penalty& penalty = now->result.penalty;
  if (!penalty) return had_one ? "; the penalty for a memory error no longer applies" : "";
  if (had_one && old["penalty"].at("points") == penalty.points) return {};
  return fmt::format("; the memory error in {}, line {} now costs {:.6g}", penalty.error.file,
                     penalty.error.line, penalty.points);
}

/// By the problem's id: what changed in its settings, or nothing.
using ChangedSettings = std::map<std::string, std::string>;

/// Compares one student's marks with those that were stored.
class Comparison {
 public:
  Comparison(const Json& before, const StudentMarks& after) : before_(before), after_(after) {}

  void compare_problem(size_t index, const CourseProblem& problem, const std::string& setting) {
    const Json& result = before_.at("problems").at(problem.id);
    const auto score = result.is_null() ? std::optional(0.0) : stored_number(result.at("score"));
    const auto mark = stored_number(before_.at("marks").at(problem.id));
    if (mark == after_.mark(index)) return;
    const size_t known = reasons.size();
    const std::string prefix = problem.id + ": ";
    if (score != after_.score(index)) {
      reasons.push_back(prefix + why_score_changed(result, after_.submissions[index], setting) +
                        penalty_change(result, after_.submissions[index]));
    }
    compare_adjustments(problem.id, index, prefix);
    if (reasons.size() == known) reasons.push_back(prefix + "its adjustment changed");
  }

  void compare_adjustments(const Json& id, std::optional<size_t> index, const std::string& prefix) {
    for (const auto kind : {Adjustment::Kind::extension, Adjustment::Kind::late,
                            Adjustment::Kind::manual, Adjustment::Kind::excused}) {
      const Json* old = nullptr;
      for (const Json& each : before_.at("adjustments")) {
        if (each.at("problem") == id && each.at("kind") == to_string(kind)) old = &each;
      }
      const auto now = std::ranges::find_if(after_.adjustments, [&](const Adjustment& each) {
        return each.problem == index && each.kind == kind;
      });
      constexpr std::string_view nouns[] = {"extension", "late penalty", "manual score", "excusal"};
      const std::string_view noun = nouns[static_cast<int>(kind)];
      if (now == after_.adjustments.end()) {
        if (old != nullptr)
          reasons.push_back(fmt::format("{}the {} no longer applies", prefix, noun));
      } else if (old == nullptr || old->at("reason") != as_stored(now->reason) ||
                 (now->kind != Adjustment::Kind::extension && old->at("points") != now->points)) {
        reasons.push_back(fmt::format("{}{} {}: {}", prefix, old == nullptr ? "a new" : "a changed",
                                      noun, now->reason));
      }
    }
    compare_added_points(id, index, prefix);
  }

  /// Compares the `adjust` entries. Unlike the other kinds, a mark may have any number of them.
  void compare_added_points(const Json& id, std::optional<size_t> index,
                            const std::string& prefix) {
    const auto in_words = [](double given, const std::string& reason) {
      return fmt::format("adjustment of {:+}{}{}", given, reason.empty() ? "" : ": ", reason);
    };
    std::multiset<std::string> old;
    for (const Json& each : before_.at("adjustments")) {
      if (each.at("problem") == id && each.at("kind") == to_string(Adjustment::Kind::adjust))
        old.insert(in_words(each.at("given"), each.at("reason")));
    }
    for (const Adjustment& each : after_.adjustments) {
      if (each.problem != index || each.kind != Adjustment::Kind::adjust || !each.origin) continue;
      const std::string text = in_words(each.origin->given, as_stored(each.reason));
      if (old.extract(text).empty()) reasons.push_back(fmt::format("{}a new {}", prefix, text));
    }
    for (const std::string& text : old)
      reasons.push_back(fmt::format("{}no longer the {}", prefix, text));
  }

  std::vector<std::string> reasons;

 private:
  static std::string why_score_changed(const Json& old, const std::optional<JudgedHandIn>& now,
                                       const std::string& setting) {
    const std::string since = setting.empty() ? "" : "; " + setting;
    if (!now) return "no submission is found any more" + since;
    const std::string_view verdict = to_string(now->result.verdict);
    if (old.is_null())
      return fmt::format("there was no submission, and now there is one ({}){}", verdict, since);
    const std::string was = old.at("verdict");
    const std::string verdicts =
        was == verdict ? "still " + was : fmt::format("was {}, now {}", was, verdict);
    const std::string digest = old.value("digest", "");
    const bool is_comparable = !digest.empty() && !now->digest.empty();
    if (is_comparable && digest != now->digest) {
      return fmt::format("a different submission was judged ({})", verdicts);
    }
    if (old.at("max_score") != now->result.max_score) {
      return fmt::format("the problem's points changed ({})", verdicts);
    }
    if (const std::string change = giving_up_change(old, now->result); !change.empty()) {
      return fmt::format("{} ({}){}", change, verdicts, since);
    }
    if (!setting.empty()) return fmt::format("{} ({})", setting, verdicts);
    if (was == "JE") return fmt::format("the judge error is gone (now {})", verdict);
    if (verdict == "JE") return fmt::format("there is now a judge error (was {})", was);
    if (old.value(Json::json_pointer("/penalty/score_before"), old.at("score")) ==
        (now->result.penalty ? now->result.penalty.score_before : now->result.score.value_or(0))) {
      return fmt::format("the tests give the same score ({})", verdicts);
    }
    return fmt::format("{} scores differently, as after a change to the tests or limits ({})",
                       is_comparable ? "the same submission" : "the submission", verdicts);
  }

  const Json& before_;
  const StudentMarks& after_;
};

/// The students of the earlier results.
class StoredStudents {
 public:
  StoredStudents(const Json& stored, const Grading& now) {
    std::set<std::string> present;
    for (const StudentMarks& student : now.students) present.insert(student.id);
    for (const Json& each : stored) {
      const std::string id = each.at("id");
      by_id_.emplace(id, &each);
      if (!present.contains(id)) gone_by_name_.emplace(each.at("name").get<std::string>(), &each);
    }
  }

  /// Looks by id, and then by name. Someone whom only the roster knew gets another id once they
  /// hand in work.
  const Json* find(const StudentMarks& student) const {
    if (const auto same = by_id_.find(as_stored(student.id)); same != by_id_.end()) {
      return same->second;
    }
    return gone_by_name_.count(student.name) == 1 ? gone_by_name_.find(student.name)->second
                                                  : nullptr;
  }

 private:
  std::map<std::string, const Json*> by_id_;
  std::multimap<std::string, const Json*> gone_by_name_;
};

std::vector<MarkChange> list_changes(const Json& results, const ChangedSettings& problems,
                                     const Grading& grading) {
  const Json& stored = results.at("students");
  const std::string encoding = encoding_change(results, grading.encoding);
  // Names that are read in another encoding are spelt differently.
  const auto or_respelt = [&](const std::string& reason, const std::string& name) {
    const bool is_ascii = std::ranges::none_of(name, [](char c) { return (c & 0x80) != 0; });
    return encoding.empty() || is_ascii
               ? reason
               : fmt::format("{} under this spelling, since {}", reason, encoding);
  };
  std::vector<MarkChange> changes;
  const StoredStudents earlier(stored, grading);
  std::set<const Json*> seen;
  for (const StudentMarks& student : grading.students) {
    const Json* before = earlier.find(student);
    if (before == nullptr) {
      changes.push_back({student.id,
                         student.name,
                         {},
                         student.total(),
                         {or_respelt("new in the class", student.id + student.name)}});
      continue;
    }
    seen.insert(before);
    Comparison comparison(*before, student);
    for (size_t index = 0; index < grading.problems.size(); ++index) {
      const CourseProblem& problem = grading.problems[index];
      if (problems.contains(problem.id))
        comparison.compare_problem(index, problem, problems.at(problem.id));
    }
    const std::optional<double> total = stored_number(before->at("total"));
    if (total != student.total()) comparison.compare_adjustments(nullptr, std::nullopt, "");
    if (comparison.reasons.empty()) continue;
    changes.push_back({student.id, student.name, total, student.total(), comparison.reasons});
  }
  for (const Json& gone : stored) {
    if (seen.contains(&gone)) continue;
    changes.push_back(
        {gone.at("id"),
         gone.at("name"),
         stored_number(gone.at("total")),
         {},
         {or_respelt("no longer in the class", gone.value("id", "") + gone.value("name", ""))}});
  }
  return changes;
}

/// Results of the first release have neither `given` nor `work`, so those are worked out from the
/// mark and the digests.
EarlierDecision read_decision(const Json& adjustment, const Json& student, const Grading& grading) {
  const Json& id = adjustment.at("problem");
  EarlierDecision decision{.reason = adjustment.at("reason")};
  if (adjustment.at("kind") != "manual") decision.kind = Adjustment::Kind::adjust;
  std::vector<std::string> digests;
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const std::string& problem = grading.problems[index].id;
    if (id == problem) decision.problem = index;
    if (!id.is_null() && id != problem) continue;
    const Json result = student.at("problems").value(problem, Json());
    digests.push_back(result.is_null() ? "" : result.value("digest", ""));
  }
  const Json& mark =
      id.is_null() ? student.at("total") : student.at("marks").at(id.get<std::string>());
  decision.given = adjustment.value("given", stored_number(mark).value_or(0));
  decision.work = adjustment.value("work", work_code(digests));
  return decision;
}

std::vector<EarlierDecision> list_decisions(const Json& stored, const Grading& grading) {
  std::vector<EarlierDecision> decisions;
  const StoredStudents earlier(stored.at("students"), grading);
  for (size_t place = 0; place < grading.students.size(); ++place) {
    const Json* student = earlier.find(grading.students[place]);
    if (student == nullptr) continue;
    for (const Json& each : student->at("adjustments")) {
      if (each.at("kind") != "manual" && each.at("kind") != "adjust") continue;
      EarlierDecision decision = read_decision(each, *student, grading);
      decision.student = place;
      if (decision.problem || each.at("problem").is_null())
        decisions.push_back(std::move(decision));
    }
  }
  return decisions;
}

std::string changed_settings(const Json& stored, const CourseProblem& problem) {
  std::vector<std::string> changes{encoding_change(stored, problem.encoding)};
  if (stored.contains("prompts") != problem.ignores_prompts) {
    changes.emplace_back(problem.ignores_prompts ? "prompts are now ignored"
                                                 : "prompts are no longer ignored");
  }
  const std::string penalty = course::as_percentage(problem.penalties.memory_errors.value_or(0));
  const std::string before = stored.value(Json::json_pointer("/penalties/memory_errors"), "0%");
  if (penalty != before) {
    changes.push_back(
        fmt::format("the penalty for memory errors changed from {} to {}", before, penalty));
  }
  std::erase(changes, "");
  return join(changes, ", and ");
}

Changes compare_with_stored(const Json& stored, const std::string& file, const Grading& grading) {
  ChangedSettings kept;
  std::vector<std::string> dropped;
  for (const Json& problem : stored.at("problems")) {
    const std::string id = problem.at("id");
    const auto now = std::ranges::find(grading.problems, id, &CourseProblem::id);
    if (now == grading.problems.end()) {
      dropped.push_back(id);
    } else {
      kept[id] = changed_settings(problem, *now);
    }
  }
  Changes changes;
  if (!dropped.empty()) {
    changes.warnings.push_back(
        fmt::format("The marks for {} were in {}, and this grading replaces it without them. Grade "
                    "them again, or give each grading its own --out.",
                    join(dropped, ", "), file));
  }
  if (kept.empty()) return changes;
  changes.marks = list_changes(stored, kept, grading);
  changes.decisions = list_decisions(stored, grading);
  return changes;
}

}  // namespace

Changes find_changes(const fs::path& earlier_results, const Grading& grading) {
  if (!file_exists(earlier_results)) return {};
  const std::string file = display_path(earlier_results);
  Changes unreadable{
      .warnings = {fmt::format(
          "Changed marks are not listed, since the earlier {} could not be read.", file)}};
  try {
    const Json stored = Json::parse(read_earlier_results(earlier_results));
    return compare_with_stored(stored, file, grading);
  } catch (const Json::exception&) {
    return unreadable;
  } catch (const Error&) {
    return unreadable;
  }
}

}  // namespace judge::classroom
