// judge beside other sandboxes and judges, in one run: 500 tests of one number each, and one C
// program. A tool that is not on PATH is left out.

#include <fmt/core.h>

#include "base/strings.hpp"
#include "bench/support/workloads.hpp"
#include "sandbox/trusted_process.hpp"

namespace judge::bench {
namespace {

/// What a shell command prints, or nothing if it fails.
std::string output_of(const std::string& command) {
  const sandbox::TrustedOutput ended = sandbox::run_trusted({"/bin/sh", "-c", command});
  return ended.status == 0 ? std::string(trim(ended.output)) : "";
}

std::string find_peer(const std::string& tool) {
  std::string path = output_of("command -v " + tool);
  if (path.empty()) fmt::print("{} is not on PATH, and is left out.\n", tool);
  return path;
}

/// The last of the boxes that isolate has by default, so as not to disturb a judge on this machine.
const std::string isolate_box = "--box-id=999";

void measure_peers() {
  const TempFolder folder;
  const fs::path problem = folder.path() / "twice";
  const std::vector<fs::path> inputs = write_twice_problem(problem, 500);
  const fs::path source = problem / "submissions/accepted/twice.c";
  write_file(source,
             "#include <stdio.h>\nint main(void) {\n  long n;\n"
             "  if (scanf(\"%ld\", &n) == 1) printf(\"%ld\\n\", 2 * n);\n}\n");
  const fs::path program = folder.path() / "program";
  run_or_throw({"gcc", "-O2", "-static", "-s", "-o", program, source});
  const auto on_each_input = [&](const std::string& name, const std::vector<std::string>& command) {
    return Contender{name, [&inputs, command] {
                       for (const fs::path& input : inputs) bare_start(command, input);
                     }};
  };
  // The first run lets a judge build its own comparer, which it keeps.
  const auto whole_command = [](const std::string& name, const std::vector<std::string>& command) {
    run_or_throw(command);
    return Contender{name, [command] { run_or_throw(command); }};
  };

  std::vector<Contender> contenders{
      cold_judge("judge run, with compiling", {"run", problem, source, "--jobs", "1"})};
  if (const std::string bwrap = find_peer("bwrap"); !bwrap.empty()) {
    contenders.push_back(
        on_each_input("bubblewrap, comparing nothing",
                      {bwrap, "--unshare-all", "--ro-bind", program, "/program", "/program"}));
  }
  const std::string isolate = find_peer("isolate");
  const std::string box = isolate.empty() ? "" : output_of("isolate --init " + isolate_box);
  if (!box.empty()) {
    fs::copy_file(program, fs::path(box) / "box/program");
    contenders.push_back(on_each_input("isolate, comparing nothing",
                                       {isolate, isolate_box, "--silent", "--run", "program"}));
  } else if (!isolate.empty()) {
    fmt::print("'isolate --init' fails here, so isolate is left out.\n");
  }
  if (!find_peer("verifyproblem").empty()) {
    // problemtools reads the older version of the format.
    const fs::path legacy = folder.path() / "legacy";
    fs::copy(problem, legacy, fs::copy_options::recursive);
    write_file(legacy / "problem.yaml", "name: Twice\n");
    contenders.push_back(whole_command("problemtools, with compiling",
                                       {"verifyproblem", legacy, "-p", "submissions"}));
  }
  if (!find_peer("bt").empty()) {
    write_file(problem / "statement/problem.en.tex", "\\problemname{Twice}\n");
    contenders.push_back(
        whole_command("BAPCtools", {"env", "-C", problem, "bt", "run", "--no-bar", "--jobs", "0"}));
  }
  compare("500 tests on one core", on_one_core(on_each_input("posix_spawn and wait", {program})),
          transformed(contenders, on_one_core), 3);
  if (!box.empty()) run_or_throw({isolate, isolate_box, "--cleanup"});
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_peers); }
