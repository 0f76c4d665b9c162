#include "engine/check/protocols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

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

std::string one_line(std::string_view text) {
  return printable_line(replace_all(trim(text), "\n", " "), 400);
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
    if (!run_.exited_with(status_)) fail("failed: " + run_.message);
    if (tool_.protocol == Protocol::icpc) return read_icpc();
    if (status_ == 1 && died_of_exception(run_)) fail_with_status();
    if (tool_.protocol == Protocol::testlib) return read_testlib();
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

 private:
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
    const std::string* share = run_.find_collected("score_multiplier.txt");
    if (points != nullptr && share != nullptr) {
      fail("wrote both score.txt and score_multiplier.txt", "It must keep to one of them.");
    }
    if (points != nullptr) check.award = {Award::Kind::points, number_in(*points)};
    if (share != nullptr) check.award = {Award::Kind::share, number_in(*share)};
    return check;
  }

  Check read_testlib() const {
    // This old form's status is its score, which collides with every other status.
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

  Check with_points(std::string_view text, std::string_view number_end) const {
    const double points = number_in(text.substr(0, text.find(number_end)));
    const double scale = problem_.points_scale;
    if (scale == 0) return scored({Award::Kind::points, points}, said_);
    // Judges that count in shares read a larger number as a percentage.
    return scored({Award::Kind::share, points / (scale == 1 && points > 1 ? 100 : scale)}, said_);
  }

  /// These protocols have no verdict beside the score.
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

std::vector<sandbox::FileView> visible_to(const Program& checker,
                                          const std::vector<File>& written) {
  if (written.empty()) return {};
  std::vector<std::string_view> taken{feedback_folder, "test.in", "test.ans", "test.out"};
  for (const File& own : checker.facts().data) taken.emplace_back(own.name);
  // Scripts run in the working folder, among their own files, and runtimes import from there.
  const bool is_scripted = checker.language().id == script_language_id;
  if (is_scripted) append(taken, checker.file_names());
  const std::vector<std::string> code = split_words(is_scripted ? ".py .pyc .so .class .jar" : "");
  std::vector<sandbox::FileView> visible = sandbox::views_of(written);
  std::erase_if(visible, [&](const sandbox::FileView& file) {
    const auto clashes = [&](std::string_view name) { return names_clash(name, file.name); };
    // They also load code from hidden folders of HOME, which is the working folder.
    return file.name.starts_with('.') || contains(code, fs::path(file.name).extension().native()) ||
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
    call.files.insert(call.files.end(), {{"input", outputs.input},
                                         {"answer", outputs.answer},
                                         {"user_out", outputs.output},
                                         {"code", ""}});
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

std::string feedback_of(const Execution& run) {
  for (const std::string_view name : {"judgemessage.txt", "teammessage.txt"}) {
    const std::string* text = run.find_collected(name);
    if (text != nullptr && !trim(*text).empty()) return one_line(*text);
  }
  // Of a Python traceback, only the last line says what happened.
  if (contains(run.errors, python_traceback)) {
    return one_line(split_lines(trim(run.errors)).back());
  }
  return one_line(trim(run.errors).empty() ? run.output : run.errors);
}

}  // namespace judge::engine
