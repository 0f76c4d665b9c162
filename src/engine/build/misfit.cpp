#include "engine/build/misfit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/build/misfit_clues.hpp"

namespace judge::engine {
namespace {

using language::Declaration;
using language::TracedError;
using Declared = Declaration::Kind;

constexpr size_t most_errors_read = 100;
constexpr size_t longest_quote = 200;

/// A declaration of the student's, or one of the reference's that the student lacks.
struct Suspect {
  const Declaration* declared = nullptr;
  bool is_missing = false;
  bool has_counterpart = false;
  std::vector<Mismatch> differences;
};

/// How strong the evidence for a mismatch is. The compiler may have said it, the declaration may
/// differ from the reference's, or both. Nearness to the error is counted separately.
enum Support { guessed = 0, only_said = 1, only_differs = 3, said_of_it = 5, said_and_differs = 8 };

struct Accusation {
  MisfitFinding finding;
  Support support = guessed;
  int nearness = 0;
  size_t distance = 0;

  bool beats(const Accusation& other) const {
    return std::tuple(support + nearness, other.distance) >
           std::tuple(other.support + other.nearness, distance);
  }
};

/// Whether a declaration that differs in this way could cause an error that the compiler words as
/// `said`.
bool explains(Mismatch difference, Mismatch said) {
  using enum Mismatch;
  if (said == other_type || said == parameters) {
    if (difference == parameters || difference == result) return true;
  }
  if (said == defined_otherwise) return difference == parameters || difference == elsewhere;
  return difference == said || (said == missing && difference == elsewhere);
}

class MisfitExplainer {
 public:
  explicit MisfitExplainer(const Misfit& misfit)
      : misfit_(misfit),
        own_(language::declarations_in(misfit.own)),
        right_(language::declarations_in(misfit.reference)),
        finder_(misfit.own, misfit.hidden) {
    for (const Declaration& declared : own_) {
      by_name_[declared.name].push_back(suspects_.size());
      suspects_.push_back({&declared});
    }
    for (const Declaration& right : right_) {
      if (is_offered(right)) compare_with(right);
    }
  }

  std::vector<MisfitFinding> findings() const {
    std::vector<TracedError> errors = language::trace_errors(misfit_.log);
    if (errors.size() > most_errors_read) errors.resize(most_errors_read);
    std::vector<MisfitFinding> sure;
    std::vector<MisfitFinding> unsure;
    for (const TracedError& error : errors) {
      const std::optional<Accusation> best = accuse(error);
      if (!best) continue;
      std::vector<MisfitFinding>& found = best->support >= only_differs ? sure : unsure;
      if (!contains(found, best->finding)) found.push_back(best->finding);
      // If a whole header, class or namespace is missing, the later errors only follow from that.
      if (lacks_a_scope(best->finding)) break;
    }
    // An error that leads to nothing certain is often only a consequence of another.
    if (!sure.empty()) return sure;
    if (!unsure.empty()) return {unsure.front()};
    return {};
  }

 private:
  /// Whether the hidden code may use this declaration of the reference. Only such names are ever
  /// shown, so the reference's helpers stay secret.
  bool is_offered(const Declaration& right) const {
    if (right.access == Declaration::Access::itself || right.name == "main") return false;
    if (right.kind == Declared::macro) return finder_.is_used(right.name);
    return right.name.starts_with("operator") || finder_.is_used(right.name);
  }

  void compare_with(const Declaration& right) {
    Suspect* closest = nullptr;
    std::vector<Mismatch> fewest;
    const auto weight = [](const std::vector<Mismatch>& all) {
      return std::tuple(contains(all, Mismatch::other_kind), contains(all, Mismatch::elsewhere),
                        contains(all, Mismatch::parameters), all.size());
    };
    for (const size_t index : by_name_[right.name]) {
      const Declaration& own = *suspects_[index].declared;
      const bool is_other_role =
          (own.kind == Declared::constructor) != (right.kind == Declared::constructor) ||
          (own.kind == Declared::space) != (right.kind == Declared::space);
      const bool is_other_member = own.is_member && right.is_member && own.scope != right.scope;
      if (is_other_role || is_other_member) continue;
      std::vector<Mismatch> found = differences(own, right);
      if (closest != nullptr && weight(found) >= weight(fewest)) continue;
      closest = &suspects_[index];
      fewest = std::move(found);
    }
    if (closest != nullptr) {
      closest->has_counterpart = true;
      append(closest->differences, fewest);
    } else if (right.kind != Declared::constructor) {
      suspects_.push_back({.declared = &right, .is_missing = true});
    }
  }

  bool lacks_a_scope(const MisfitFinding& finding) const {
    return finding.mismatch == Mismatch::missing_header ||
           finding.mismatch == Mismatch::missing_file ||
           std::ranges::any_of(suspects_, [&](const Suspect& suspect) {
             const Declaration& declared = *suspect.declared;
             const bool is_unusable = suspect.is_missing ||
                                      finding.mismatch == Mismatch::not_generic ||
                                      finding.mismatch == Mismatch::elsewhere;
             return is_unusable && declared.name == finding.name &&
                    (declared.kind == Declared::type || declared.kind == Declared::space);
           });
  }

  std::optional<Accusation> accuse(const TracedError& error) const {
    const Clues clues = finder_.clues_in(error);
    const std::vector<Mismatch> said = mismatches_in(error);
    if (contains(said, Mismatch::missing_header)) {
      return Accusation{blame_header(error), said_of_it};
    }
    if (clues.own_error) return Accusation{blame_line(*clues.own_error, said, clues), said_of_it};
    if (contains(said, Mismatch::standard_header)) {
      return Accusation{{Mismatch::standard_header}, said_of_it};
    }
    std::optional<Accusation> best;
    for (const Suspect& suspect : suspects_) {
      const std::optional<Accusation> next = suspect.is_missing
                                                 ? weigh_missing(*suspect.declared, said, clues)
                                                 : weigh(suspect, said, clues);
      if (next && (!best || next->beats(*best))) best = next;
    }
    if (contains(said, Mismatch::missing) && (!best || best->support < only_differs)) {
      return Accusation{{Mismatch::missing}, only_said};
    }
    return best;
  }

  MisfitFinding blame_header(const TracedError& error) const {
    for (const File& file : misfit_.reference) {
      const std::string name = fs::path(file.name).filename();
      if (contains(split_words(replace_all(replace_all(error.text, "'", " "), ":", " ")), name)) {
        return {Mismatch::missing_file, name};
      }
    }
    return {Mismatch::missing_header};
  }

  /// The student's files compile by themselves, so the fault lies in how this line is used.
  MisfitFinding blame_line(const OwnLine& place, const std::vector<Mismatch>& said,
                           const Clues& clues) const {
    MisfitFinding finding{Mismatch::line, "", place.first, place.second};
    if (contains(said, Mismatch::no_guard) && clues.noted.contains(place)) {
      return {.mismatch = Mismatch::no_guard, .file = place.first};
    }
    for (const Declaration& own : own_) {
      if (OwnLine(own.file, own.line) != place) continue;
      if (own.kind == Declared::macro) return {Mismatch::macro, own.name, own.file, own.line};
      if (contains(said, Mismatch::name_taken) && clues.named.contains(own.name)) {
        return {Mismatch::name_taken, own.name, own.file, own.line};
      }
    }
    return finding;
  }

  std::optional<Accusation> weigh_missing(const Declaration& right,
                                          const std::vector<Mismatch>& said,
                                          const Clues& clues) const {
    const bool is_said = contains(said, Mismatch::missing) ||
                         contains(said, Mismatch::no_operator) ||
                         contains(said, Mismatch::never_defined);
    const bool is_package = right.kind == Declared::space && contains(right.name, '.');
    if (!clues.named.contains(right.name) && !(is_package && contains(clues.text, right.name))) {
      return {};
    }
    return Accusation{where_it_belongs(right), is_said ? said_and_differs : only_differs,
                      clues.named.contains(right.scope) ? 7 : 6};
  }

  /// Says that the declaration is missing. The finding points at a name of the student's that is
  /// nearly the same, or else at the class that lacks it.
  MisfitFinding where_it_belongs(const Declaration& right) const {
    MisfitFinding finding{Mismatch::missing, right.name};
    for (const Suspect& suspect : suspects_) {
      const Declaration& own = *suspect.declared;
      if (suspect.is_missing) continue;
      if (own.kind == right.kind && own.scope == right.scope && !suspect.has_counterpart &&
          own.access != Declaration::Access::itself && is_misspelling(own.name, right.name)) {
        return {Mismatch::misspelt, right.name, own.file, own.line};
      }
      if (own.kind == Declared::type && own.name == right.scope) {
        finding = {Mismatch::missing, right.name, own.file, own.line};
      }
    }
    return finding;
  }

  static std::optional<Accusation> weigh(const Suspect& suspect, const std::vector<Mismatch>& said,
                                         const Clues& clues) {
    const Declaration& own = *suspect.declared;
    // Tests are full of comparisons, mostly with built-in operators. So a member operator is
    // suspected only if the error names its class or is about const.
    if (own.name.starts_with("operator") && own.is_member && !clues.named.contains(own.scope) &&
        !contains(said, Mismatch::not_const)) {
      return {};
    }
    const bool is_named = names(clues, own);
    const bool is_noted = clues.noted.contains({own.file, own.line});
    const auto used = clues.used.find(own.name);
    const bool is_used = used != clues.used.end();
    // Nearly every message names a class, so its members come first.
    const bool is_scope = own.kind == Declared::type || own.kind == Declared::space;
    Accusation accusation{
        .finding = {Mismatch::unknown, own.name, own.file, own.line},
        .nearness = (is_named ? (is_scope ? 2 : 4) : 0) + (is_noted ? 1 : 0) + (is_used ? 2 : 0),
        .distance = is_used ? used->second : SIZE_MAX};
    const auto as = [&](Mismatch mismatch, Support support) {
      accusation.finding.mismatch = mismatch;
      accusation.support = support;
      return accusation;
    };
    if (!is_named && !is_used && !(is_noted && own.kind == Declared::macro)) {
      // A result may have been kept in a variable, and a class may lack a virtual function.
      if (clues.used_before.contains(own.name) && contains(suspect.differences, Mismatch::result)) {
        return as(Mismatch::result, only_differs);
      }
      if (contains(clues.text, "vtable for " + own.scope) &&
          may_have(own, Mismatch::never_defined)) {
        return as(Mismatch::never_defined, said_and_differs);
      }
      return {};
    }
    for (const Mismatch each : said) {
      for (const Mismatch difference : suspect.differences) {
        if (explains(difference, each)) return as(difference, said_and_differs);
      }
    }
    for (const Mismatch each : said) {
      if (!may_have(own, each)) continue;
      const bool is_meant =
          is_noted || (each != Mismatch::macro && (is_named || !names_its_subject(each)));
      if (!is_meant) continue;
      const bool is_as_in_reference = suspect.has_counterpart && shows_in_declaration(each);
      const bool is_vague = each == Mismatch::other_type || each == Mismatch::defined_otherwise;
      return as(each, is_as_in_reference ? only_said : is_vague ? only_differs : said_of_it);
    }
    if (!suspect.differences.empty()) return as(suspect.differences.front(), only_differs);
    if (own.kind == Declared::macro && !suspect.has_counterpart)
      return as(Mismatch::macro, guessed);
    if (own.access == Declaration::Access::itself || own.kind == Declared::space) return {};
    return accusation;
  }

  /// Whether the error names this declaration. A constructor has its class's name, so the error
  /// must also speak of a call, a constructor or a conversion.
  static bool names(const Clues& clues, const Declaration& own) {
    if (!clues.named.contains(own.name)) return false;
    return own.kind != Declared::constructor || contains(clues.text, "::" + own.name + "(") ||
           contains(clues.text, "constructor") || contains(clues.text, "conver") ||
           contains(clues.text, own.name + "(");
  }

  /// Whether compilers name the declaration in such an error, and not only the place of its use.
  static bool names_its_subject(Mismatch mismatch) {
    return mismatch != Mismatch::returns_nothing && mismatch != Mismatch::other_type &&
           mismatch != Mismatch::exceptions && mismatch != Mismatch::not_const &&
           mismatch != Mismatch::not_static;
  }

  /// Whether `differences` finds this kind of mismatch, by comparing two declarations.
  static bool shows_in_declaration(Mismatch mismatch) {
    return !names_its_subject(mismatch) || mismatch == Mismatch::parameters;
  }

  const Misfit& misfit_;
  std::vector<Declaration> own_;
  std::vector<Declaration> right_;
  ClueFinder finder_;
  std::vector<Suspect> suspects_;
  std::map<std::string, std::vector<size_t>> by_name_;
};

std::string render_finding(MisfitFinding finding, const Misfit& misfit) {
  const auto file = std::ranges::find(misfit.own, finding.file, &File::name);
  if (file == misfit.own.end()) finding.file.clear();
  const std::vector<std::string> lines = split_lines(finding.file.empty() ? "" : file->content);
  if (finding.line > lines.size()) finding.line = 0;
  const std::string headline = headline_of(finding, misfit.what);
  if (finding.line == 0) return headline + "\n";
  return fmt::format("{}\n{:5} | {}\n", headline, finding.line,
                     printable(shorten(trim(lines[finding.line - 1]), longest_quote)));
}

}  // namespace

bool is_misspelling(const std::string& own, const std::string& right) {
  const auto plain = [](const std::string& name) { return replace_all(to_lower(name), "_", ""); };
  return plain(own) == plain(right) ||
         (own.size() > 4 && !own.starts_with("operator") && !did_you_mean(own, {right}).empty());
}

std::string headline_of(const MisfitFinding& finding, std::string_view what) {
  std::string text = describe(finding.mismatch, printable_line(finding.name, 80), what);
  if (finding.mismatch == Mismatch::missing && finding.name.empty()) {
    text = fmt::format("something that is needed by {} is missing from your code", what);
  }
  if (finding.file.empty()) return text;
  const std::string name = printable_line(finding.file);
  return finding.line == 0 ? fmt::format("{}: {}", name, text)
                           : fmt::format("{}:{}: {}", name, finding.line, text);
}

std::string explain_misfit(const Misfit& misfit) {
  std::vector<MisfitFinding> findings = MisfitExplainer(misfit).findings();
  if (findings.size() > most_findings) findings.resize(most_findings);
  std::string log;
  for (const MisfitFinding& finding : findings) log += render_finding(finding, misfit);
  if (log.empty()) log = fmt::format("your code does not compile with {}\n", misfit.what);
  return log + fmt::format(
                   "The compiler's own messages are not shown, since they quote {}.\nCompare the "
                   "names and types in your code with those that the problem asks for.\n",
                   misfit.what);
}

}  // namespace judge::engine
