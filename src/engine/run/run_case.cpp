#include "engine/run/run_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/run/file_io.hpp"
#include "engine/submission/sources.hpp"
#include "engine/unit/run_unit_case.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view next_pass_file = "nextpass.in";

std::string marked_lines(char mark, std::string_view text) {
  std::string lines;
  for (const std::string& line : split_lines(text)) lines += mark + line + "\n";
  return lines;
}

class Passes {
 public:
  Passes(Engine& engine, const Problem& problem, const Program& program, const Case& test)
      : engine_(engine), problem_(problem), program_(program), test_(test), input_(test.input) {}

  CaseRun run() {
    if (problem_.unit_tests) return run_unit_case(engine_, program_, test_.settings, invocation());
    if (!is_conversation(problem_)) return run_alone();
    const package::ProgramSource& tool =
        problem_.interactor ? *problem_.interactor : problem_.checker.value();
    std::string transcript;
    sandbox::Measurement most;
    for (pass_ = 1;; ++pass_) {
      next_input_.reset();
      CaseRun run = problem_.interactor ? run_with_interactor(tool) : run_and_check(tool);
      transcript += (pass_ > 1 ? "---\n" : "") + run.transcript;
      most.cpu = run.measurement.cpu = std::max(most.cpu, run.measurement.cpu);
      most.peak_memory = run.measurement.peak_memory =
          std::max(most.peak_memory, run.measurement.peak_memory);
      if (run.verdict == Verdict::ac && next_input_) {
        input_ = held_input_ = std::move(*next_input_);
        continue;
      }
      run.transcript = std::move(transcript);
      name_the_pass(run);
      return run;
    }
  }

 private:
  Invocation invocation() const {
    Invocation call{.input = input_,
                    .args = test_.settings.args,
                    .limits = limits_for(problem_, program_.language(), test_.settings.limits),
                    .files = sandbox::views_of(test_.files)};
    if (test_.instrumentation) {
      call.limits = test_.instrumentation->limits;
      call.environment = test_.instrumentation->environment;
    }
    return call;
  }

  CaseRun run_alone() const {
    Invocation call = invocation();
    if (problem_.checker && problem_.checker_sees_files) call.collect = ".";
    offer_input_file(problem_.files, program_, call);
    CaseRun run{execute(engine_.runner, program_, call)};
    if (problem_.checker && problem_.checker_sees_source) {
      run.written = source_for_checker(
          problem_, engine_.builder.package_program(problem_, *problem_.checker), program_);
    }
    if (call.collect.empty() || run.verdict != Verdict::ac) return run;

    std::vector<File> written = written_files(program_, call, run);
    FoundOutput found = find_output(problem_.files, program_, written, std::move(run.output));
    if (found.text.size() > call.limits.output.count) {
      run.verdict = Verdict::ole;
      run.message = fmt::format("wrote more than the {} allowed", to_string(call.limits.output));
    } else if (!found.counts) {
      run.check = {.message = found.slip};
    } else {
      run.slip = found.slip;
    }
    run.output = std::move(found.text);
    if (!problem_.checker_sees_files) return run;
    std::erase_if(run.written, [&](const File& source) {
      return std::ranges::any_of(
          written, [&](const File& file) { return names_clash(file.name, source.name); });
    });
    std::ranges::move(written, std::back_inserter(run.written));
    return run;
  }

  CaseRun run_and_check(const package::ProgramSource& checker) {
    CaseRun run = run_alone();
    run.transcript = marked_lines('<', input_) + marked_lines('>', run.output);
    if (run.verdict != Verdict::ac || run.check) return run;
    const Program& program = engine_.builder.package_program(problem_, checker);
    const Outputs outputs = outputs_for_tool(run.output, visible_to(program, run.written));
    Execution answer = execute(engine_.runner, program,
                               tool_invocation(problem_, checker, Role::checker, outputs));
    run.check = read_check(problem_, checker, Role::checker, outputs, answer);
    take_feedback(checker, *run.check, std::move(answer.collected));
    return run;
  }

  CaseRun run_with_interactor(const package::ProgramSource& tool) {
    const Program& interactor = engine_.builder.package_program(problem_, tool);
    const std::vector<File> source = source_for_checker(problem_, interactor, program_);
    const Outputs outputs = outputs_for_tool({}, visible_to(interactor, source));
    Interaction talk =
        interact(engine_.runner, program_, invocation(), interactor,
                 tool_invocation(problem_, tool, Role::interactor, outputs),
                 [&](const Execution& ended) { return is_acceptance(tool.protocol, ended); });
    const Check check = read_check(problem_, tool, Role::interactor, outputs, talk.interactor);
    CaseRun run{std::move(talk.program)};
    run.transcript = std::move(talk.transcript);
    if (!check.accepted && talk.interactor_ended_first) {
      // The interactor rejected first, so a crash or a timeout after that is not held against the
      // program. `check` gives the verdict.
      run.verdict = Verdict::ac;
      run.message = run.error_line = "";
      run.measurement.cpu = std::min(run.measurement.cpu, invocation().limits.time);
    }
    if (run.verdict == Verdict::tle && run.measurement.stop == sandbox::Stop::wall) {
      run.message += ". An interactive program must flush its output before it reads the reply";
    }
    run.check = check;
    if (tool.protocol == package::Protocol::icpc) {
      take_feedback(tool, check, std::move(talk.interactor.collected));
    } else if (check.accepted) {
      take_log(talk.interactor, check, run);
    }
    return run;
  }

  Outputs outputs_for_tool(std::string_view output, std::vector<sandbox::FileView> files) const {
    for (const File& file : feedback_) files.push_back({file.name, file.content});
    return {input_, test_.answer, output, test_.settings.checker_args, std::move(files)};
  }

  /// The log of a testlib interactor is for the checker.
  void take_log(const Execution& interactor, const Check& check, CaseRun& run) const {
    const std::string* log = interactor.find_collected(interactor_log);
    run.output = log != nullptr ? *log : "";
    if (problem_.checker && check.award.kind == Award::Kind::none) run.check.reset();
  }

  void take_feedback(const package::ProgramSource& tool, const Check& check,
                     std::vector<File> files) {
    feedback_.clear();
    for (File& file : files) {
      if (file.name == next_pass_file) {
        next_input_ = std::move(file.content);
      } else {
        feedback_.push_back(
            {fmt::format("{}/{}", feedback_folder, file.name), std::move(file.content)});
      }
    }
    if (next_input_ && !check.accepted) {
      throw Error({display_path(tool.path)}, "it rejected the output, and asked for another pass",
                  "It may write nextpass.in only when it exits with 42.");
    }
    if (next_input_ && pass_ >= problem_.most_passes) {
      throw Error({display_path(tool.path)},
                  fmt::format("it asked for pass {}, and the package allows {}", pass_ + 1,
                              problem_.most_passes),
                  "Make the problem's type multi-pass, and raise limits.validation_passes.");
    }
  }

  void name_the_pass(CaseRun& run) const {
    if (problem_.most_passes == 1) return;
    const std::string prefix = fmt::format("in pass {}: ", pass_);
    if (run.verdict != Verdict::ac) run.message.insert(0, prefix);
    if (run.check && !run.check->accepted) run.check->message.insert(0, prefix);
  }

  Engine& engine_;
  const Problem& problem_;
  const Program& program_;
  const Case& test_;
  size_t pass_ = 1;
  std::string_view input_;
  std::string held_input_;
  std::optional<std::string> next_input_;
  /// What the checker or the interactor wrote in earlier passes.
  std::vector<File> feedback_;
};

}  // namespace

std::vector<File> read_test_files(const fs::path& folder) {
  std::vector<File> files;
  if (folder.empty()) return files;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
    if (!entry.is_regular_file()) continue;
    files.push_back({entry.path().lexically_relative(folder), read_file(entry.path())});
  }
  std::ranges::sort(files, {}, &File::name);
  return files;
}

bool is_conversation(const Problem& problem) {
  return problem.interactor || (problem.checker && problem.most_passes > 1);
}

CaseRun run_case(Engine& engine, const Problem& problem, const Program& program, const Case& test) {
  CaseRun run = Passes(engine, problem, program, test).run();
  if (run.verdict != Verdict::ac) engine.builder.prove_runtime(program);
  return run;
}

}  // namespace judge::engine
