#include "engine/check/protocols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/submission/tools.hpp"

namespace judge::engine {
namespace {

using package::Protocol;

constexpr int testlib_gives_points = 7;
/// Wrong answer, wrong format, output left over, output cut short.
constexpr std::array testlib_rejections{1, 2, 4, 8};
constexpr std::string_view testlib_partial = "partially correct (";
constexpr std::string_view testlib_points = "points ";
constexpr std::string_view python_traceback = "Traceback (most recent call last):";

/// No import statement can name a module that has a hyphen.
constexpr std::string_view unimportable_prefix = "submitted-";

/// Whether the checker is a script that may start Python. Python would then import a solution's
/// random.py in place of the standard module.
bool may_import_from_folder(const Program& checker) {
  return checker.language().id == script_language_id &&
         std::ranges::any_of(checker.facts().sources, [](const File& own) {
           return own.name.ends_with(".py") || contains(own.content, "python") ||
                  contains(own.content, "pypy");
         });
}

std::string one_line(std::string_view text) {
  return printable_line(replace_all(trim(text), "\n", " "), 400);
}

std::string whole_feedback_of(const Execution& run) {
  for (const std::string_view name : {"judgemessage.txt", "teammessage.txt"}) {
    const std::string* text = run.find_collected(name);
    if (text != nullptr && !trim(*text).empty()) return *text;
  }
  // Of a Python traceback, only the last line says what happened.
  if (contains(run.errors, python_traceback)) return split_lines(trim(run.errors)).back();
  return trim(run.errors).empty() ? run.output : run.errors;
}

/// A checker names the broken rule by ending its feedback with "(rule: ...)", as judge_checker.hpp
/// does.
std::string rule_named_by(const Execution& run) {
  constexpr std::string_view opening = "(rule: ";
  const std::string feedback = whole_feedback_of(run);
  std::string_view text = trim(feedback);
  const size_t start = text.rfind(opening);
  if (start == std::string_view::npos || !text.ends_with(')')) return {};
  text.remove_prefix(start + opening.size());
  text.remove_suffix(1);
  return one_line(text);
}

/// Python and Java exit with 1 after an exception, which some protocols read as a rejection.
bool died_of_exception(const Execution& run) {
  // A real rejection may quote anything that the solution printed.
  if (run.errors.starts_with("wrong ")) return false;
  return std::ranges::any_of(split_lines(run.errors), [](const std::string& line) {
    return line.starts_with(python_traceback) || line.starts_with("Exception in thread \"") ||
           line.starts_with("SyntaxError: ");
  });
}

std::string lemon_full_score(const Outputs& outputs) {
  return outputs.checker_args.empty() ? "100" : outputs.checker_args.front();
}

std::string_view rule_of(Protocol protocol) {
  switch (protocol) {
    case Protocol::icpc:
      return "exit with 42 to accept and 43 to reject";
    case Protocol::testlib:
      return "exit with 0 to accept, 1 or 2 to reject and 7 to give points";
    case Protocol::lemon:
      return "write a score to the file that is its fifth argument, and exit with 0";
    case Protocol::syzoj:
      return "print a score from 0 to 100, and exit with 0";
    default:
      return "exit with 0 to accept and 1 to reject";
  }
}

/// What a testlib program on Hydro may state in its message, as in "score(30)" or "status(1)".
struct HydroOrders {
  std::optional<std::int64_t> score;
  std::optional<std::int64_t> status;

  /// Takes one order from the start of the line, if it has one.
  bool take(std::string_view& line) {
    const size_t open = line.find('(');
    const size_t close = line.find(')');
    if (close == std::string::npos || open > close || !is_digit(line[open + 1])) return false;
    const std::string_view name = line.substr(0, open);
    const auto number = parse_integer(line.substr(open + 1, close - open - 1));
    if (!number || (name != "score" && name != "status")) return false;
    (name == "score" ? score : status) = number;
    line = trim(line.substr(close + 1));
    return true;
  }
};

/// Finds the orders as Hydro does. They count only at the start of a line, after Hydro has removed
/// the words that testlib puts before a rejection, a "partially correct" or full points. It does
/// not remove "ok", or the words before other points.
HydroOrders find_hydro_orders(std::string_view text) {
  const auto cut_through = [&](std::string_view end, size_t from = 0) {
    const size_t at = text.find(end, from);
    text.remove_prefix(at == std::string::npos ? text.size() : at + end.size());
  };
  if (text.starts_with("wrong answer ")) {
    cut_through("answer ");
  } else if (text.starts_with("wrong output format ")) {
    cut_through("format ");
  } else if (text.starts_with(testlib_partial)) {
    cut_through(")");
  } else if (text.starts_with(testlib_points)) {
    const std::string_view rest = text.substr(testlib_points.size());
    const double points = parse_number(rest.substr(0, rest.find(' '))).value_or(0);
    if (points == 1 || points == 100) cut_through(" ", testlib_points.size());
  }
  HydroOrders orders;
  while (!(text = trim(text)).empty()) {
    if (orders.take(text)) continue;
    if (orders.score || orders.status) break;
    cut_through("\n");
  }
  return orders;
}

class AnswerReader {
 public:
  AnswerReader(const Problem& problem, const package::ProgramSource& tool, Role role,
               const Execution& run)
      : problem_(problem),
        tool_(tool),
        role_(role == Role::checker ? "checker" : "interactor"),
        run_(run),
        status_(run.measurement.exit_code),
        said_(feedback_of(run)) {}

  Check read(const Outputs& outputs) const {
    Check check = read_verdict(outputs);
    if (!check.accepted) check.rule = rule_named_by(run_);
    if (const std::string* team = run_.find_collected("teammessage.txt")) {
      check.has_team_message = true;
      check.team_message = trim(excerpt(trim(*team), 0, {.lines = 24, .line_bytes = 400}));
    }
    if (problem_.expects_messages()) {
      const std::string* whole = run_.find_collected("judgemessage.txt");
      check.judge_message = whole != nullptr ? *whole : run_.errors + run_.output;
    }
    return check;
  }

 private:
  bool is_on_hydro() const { return problem_.format == package::Format::hydro; }

  Check read_verdict(const Outputs& outputs) const {
    if (!run_.exited_with(status_)) fail("failed: " + run_.message);
    if (tool_.protocol == Protocol::icpc) return read_icpc();
    if (status_ == 1 && died_of_exception(run_)) fail_with_status();
    if (tool_.protocol == Protocol::testlib) {
      return is_on_hydro() ? with_hydro_orders(read_testlib()) : read_testlib();
    }
    if (tool_.protocol == Protocol::hustoj) return plain(status_ == 0);
    if (tool_.protocol == Protocol::qduoj && status_ <= 1) return plain(status_ == 0);
    if (status_ != 0) fail_with_status();
    if (tool_.protocol == Protocol::syzoj) {
      return scored({Award::Kind::share, number_in(run_.output) / 100}, one_line(run_.errors));
    }
    const std::string* score = run_.find_collected("score");
    if (score == nullptr) fail("wrote no score");
    const double full = number_in(lemon_full_score(outputs));
    return scored({Award::Kind::share, full > 0 ? number_in(*score) / full : 1}, said_);
  }

  [[noreturn]] void fail(const std::string& what) const {
    fail(what, fmt::format("{} {} must {}, whatever the output is.",
                           role_ == "checker" ? "A" : "An", role_, rule_of(tool_.protocol)));
  }

  [[noreturn]] void fail_with_status() const {
    fail(fmt::format("exited with status {}{}{}", status_, said_.empty() ? "" : ": ", said_));
  }

  [[noreturn]] void fail(const std::string& what, const std::string& remedy) const {
    throw Error({display_path(tool_.path)}, fmt::format("the {} {}", role_, what), remedy);
  }

  double number_in(std::string_view text) const {
    const std::optional<double> number = parse_number(trim(text));
    if (number) return *number;
    fail(fmt::format("gave the score '{}'", one_line(shorten(text, 40))), "A score is one number.");
  }

  Check plain(bool accepted) const {
    if (accepted || !said_.empty()) return {accepted, said_};
    return {.message = fmt::format("the {} rejected the output", role_)};
  }

  Check read_icpc() const {
    if (status_ != icpc_accepts && status_ != icpc_rejects) fail_with_status();
    Check check = plain(status_ == icpc_accepts);
    const std::string* points = run_.find_collected("score.txt");
    if (is_on_hydro()) {
      // On Hydro an accepted output earns full points, and score.txt gives points to a rejected
      // one.
      if (!check.accepted && points != nullptr) {
        check.award = {Award::Kind::points, number_in(*points)};
      }
      return check;
    }
    const std::string* share = run_.find_collected("score_multiplier.txt");
    if (points != nullptr && share != nullptr) {
      fail("wrote both score.txt and score_multiplier.txt", "It must keep to one of them.");
    }
    if (points != nullptr) check.award = {Award::Kind::points, number_in(*points)};
    if (share != nullptr) check.award = {Award::Kind::share, number_in(*share)};
    return check;
  }

  Check read_testlib() const {
    // In this old form the exit status is the score, so it could be mistaken for any other status.
    // The message is therefore looked at first.
    if (const std::string_view text = run_.errors; text.starts_with(testlib_partial)) {
      return with_points(text.substr(testlib_partial.size()), ")");
    }
    // Copies of testlib that were patched for DOMjudge use the ICPC statuses.
    if (status_ == icpc_accepts || status_ == icpc_rejects) return read_icpc();
    if (status_ == 0 || contains(testlib_rejections, status_)) return plain(status_ == 0);
    if (status_ != testlib_gives_points) fail_with_status();
    for (const std::string& line : split_lines(run_.errors)) {
      if (line.starts_with(testlib_points)) {
        return with_points(std::string_view(line).substr(testlib_points.size()), " ");
      }
    }
    fail("gave points without a number", "Its message must start with 'points NUMBER'.");
  }

  Check with_hydro_orders(Check check) const {
    constexpr int accepted = 1;
    // Hydro's numbers for WA, TLE, MLE, OLE, RTE, CE and a wrong format. It ignores others.
    constexpr std::array rejected{2, 3, 4, 5, 6, 7, 31};
    const HydroOrders orders = find_hydro_orders(run_.errors);
    if (orders.score) {
      // On Hydro, partial points mean a rejection, and that stays so whatever score is ordered.
      if (check.award.kind != Award::Kind::none) check.accepted = false;
      check.award = {Award::Kind::points, static_cast<double>(*orders.score)};
    }
    if (orders.status != accepted && !contains(rejected, orders.status)) return check;
    // A status changes the verdict, and leaves the points as they were.
    const bool was_accepted = std::exchange(check.accepted, orders.status == accepted);
    if (check.award.kind == Award::Kind::none && check.accepted != was_accepted) {
      check.award = {was_accepted ? Award::Kind::share : Award::Kind::points,
                     was_accepted ? 1. : 0.};
    }
    return check;
  }

  Check with_points(std::string_view text, std::string_view number_end) const {
    const double points = number_in(text.substr(0, text.find(number_end)));
    const double scale = problem_.points_scale;
    if (scale == 0) return scored({Award::Kind::points, points}, said_);
    // Judges that count in shares read a larger number as a percentage.
    return scored({Award::Kind::share, points / (scale == 1 && points > 1 ? 100 : scale)}, said_);
  }

  /// Derives the verdict from a score, for the protocols that give nothing else.
  Check scored(Award award, const std::string& said) const {
    const bool is_share = award.kind == Award::Kind::share;
    if (award.value < 0 || (is_share && award.value > 1)) {
      fail("gave a score outside the test's range: " + said_, "Correct the " + role_ + ".");
    }
    if (is_share && award.value == 1) return {true, said};
    if (award.value > 0 && problem_.scoring) return {true, said, award};
    if (award.value > 0 && !is_share) {
      fail("gave points, and the package's tests have none", "Give the tests points.");
    }
    const std::string given = award.value > 0 ? "only a part of the points" : "no points";
    return {.message = said.empty() ? fmt::format("the {} gave {}", role_, given) : said,
            .award = is_share ? Award{} : award};
  }

  const Problem& problem_;
  const package::ProgramSource& tool_;
  std::string role_;
  const Execution& run_;
  int status_;
  std::string said_;
};

}  // namespace

std::vector<File> source_for_checker(const Problem& problem, const Program& checker,
                                     const Program& solution) {
  if (!problem.checker_sees_source) return {};
  const Program::Facts& facts = solution.facts();
  if (problem.is_icpc()) {
    std::vector<File> files = facts.sources;
    if (!may_import_from_folder(checker)) return files;
    for (File& file : files) {
      if (!file.name.ends_with(".py")) continue;
      file.name = std::string(unimportable_prefix) + replace_all(file.name, "/", "-");
    }
    // Two paths may have come to one name.
    std::ranges::sort(files, {}, &File::name);
    const auto same_name = [](const File& left, const File& right) {
      return left.name == right.name;
    };
    files.erase(std::unique(files.begin(), files.end(), same_name), files.end());
    return files;
  }
  const auto own = std::ranges::find(
      facts.sources, facts.own_main.empty() ? facts.main : facts.own_main, &File::name);
  const bool is_syzoj = problem.checker && problem.checker->protocol == Protocol::syzoj;
  return {{is_syzoj ? "code" : "user_code", own == facts.sources.end() ? "" : own->content}};
}

std::vector<sandbox::FileView> visible_to(const Program& checker,
                                          const std::vector<File>& written) {
  if (written.empty()) return {};
  std::vector<std::string_view> taken{feedback_folder, "test.in", "test.ans", "test.out"};
  for (const File& own : checker.facts().data) taken.emplace_back(own.name);
  // Scripts run in the working folder, among their own files, and runtimes import from there.
  const bool is_scripted = checker.language().id == script_language_id;
  if (is_scripted) append(taken, checker.file_names());
  std::vector<std::string> code = split_words(is_scripted ? ".so .class .jar" : "");
  if (may_import_from_folder(checker)) code.insert(code.end(), {".py", ".pyc"});
  std::vector<sandbox::FileView> visible = sandbox::views_of(written);
  std::erase_if(visible, [&](const sandbox::FileView& file) {
    const auto clashes = [&](std::string_view name) { return names_clash(name, file.name); };
    // Runtimes also load code from hidden folders of HOME, which is the working folder.
    const std::string extension = fs::path(file.name).extension();
    const bool is_harmless = extension == ".py" && file.name.starts_with(unimportable_prefix);
    return file.name.starts_with('.') || (contains(code, extension) && !is_harmless) ||
           std::ranges::any_of(taken, clashes);
  });
  return visible;
}

Invocation tool_invocation(const Problem& problem, const package::ProgramSource& tool, Role role,
                           const Outputs& outputs) {
  Invocation call{.limits = problem.checker_limits,
                  .files = {{"feedback/"}},
                  .collect = std::string(feedback_folder),
                  .is_tool = true};
  append(call.files, outputs.files);
  if (tool.protocol == Protocol::syzoj) {
    call.files.insert(
        call.files.end(),
        {{"input", outputs.input}, {"answer", outputs.answer}, {"user_out", outputs.output}});
    if (std::ranges::count(call.files, "code", &sandbox::FileView::name) == 0) {
      call.files.push_back({"code", ""});
    }
    return call;
  }
  call.files.insert(call.files.end(), {{"test.in", outputs.input}, {"test.ans", outputs.answer}});
  if (tool.protocol == Protocol::icpc) {
    call.input = outputs.output;
    call.args = {"test.in", "test.ans", "feedback/"};
  } else if (role == Role::interactor) {
    call.args = {"test.in", fmt::format("{}/{}", feedback_folder, interactor_log), "test.ans"};
  } else {
    call.files.push_back({"test.out", outputs.output});
    call.args = {"test.in", "test.out", "test.ans"};
    if (tool.protocol == Protocol::hustoj) std::swap(call.args[1], call.args[2]);
    if (tool.protocol == Protocol::qduoj) call.args.pop_back();
  }
  if (tool.protocol == Protocol::lemon) {
    call.args.insert(call.args.end(),
                     {lemon_full_score(outputs), "feedback/score", "feedback/judgemessage.txt"});
  } else {
    append(call.args, outputs.checker_args);
  }
  return call;
}

bool is_acceptance(Protocol protocol, const Execution& run) {
  if (run.exited_with(icpc_accepts)) return true;
  if (protocol == Protocol::icpc || !run.exited_with(run.measurement.exit_code)) return false;
  return run.exited_with(0) || run.exited_with(testlib_gives_points) ||
         run.errors.starts_with(testlib_partial);
}

Check read_check(const Problem& problem, const package::ProgramSource& tool, Role role,
                 const Outputs& outputs, const Execution& run) {
  return AnswerReader(problem, tool, role, run).read(outputs);
}

std::string feedback_of(const Execution& run) { return one_line(whole_feedback_of(run)); }

}  // namespace judge::engine
