#include "tests/support/command.hpp"

#include <unistd.h>

#include "sandbox/trusted_process.hpp"

namespace judge::test {

std::ostream& operator<<(std::ostream& stream, const CommandResult& result) {
  return stream << "status " << result.status << "\n" << result.output << result.errors;
}

CommandResult run_command(const fs::path& folder, std::vector<std::string> argv) {
  argv.insert(argv.begin(), "/usr/bin/env");
  const sandbox::TrustedOutput ended = sandbox::run_trusted(argv, folder);
  return {ended.status, ended.output, ended.errors};
}

std::vector<std::string> as_ordinary_user(std::vector<std::string> argv) {
  if (::geteuid() != 0) return argv;
  argv.insert(argv.begin(), {"setpriv", "--reuid=61234", "--regid=61234", "--clear-groups", "env",
                             "PATH=/usr/bin:/bin", "TMPDIR=/tmp"});
  return argv;
}

fs::path judge_path() { return binary_folder() / "judge"; }

CommandResult run_judge(const Scratch& scratch, const std::vector<std::string>& args) {
  std::vector<std::string> argv{"XDG_CACHE_HOME=" + (scratch / ".cache").string(), judge_path()};
  argv.insert(argv.end(), args.begin(), args.end());
  return run_command(scratch.path(), argv);
}

CommandResult run_judge_as_ordinary_user(const Scratch& scratch, std::vector<std::string> args) {
  fs::permissions(scratch.path(), fs::perms::all);
  for (const fs::path& program : {judge_path(), binary_folder() / "judge-supervisor"}) {
    fs::copy_file(program, scratch / program.filename(), fs::copy_options::skip_existing);
  }
  args.insert(args.begin(),
              {"env", "XDG_CACHE_HOME=" + (scratch / ".user-cache").string(), "./judge"});
  return run_command(scratch.path(), as_ordinary_user(args));
}

fs::path write_sum_problem(const Scratch& scratch, const std::string& more_yaml) {
  scratch.write("sum/problem.yaml", "problem_format_version: 2025-09\nname: Sum\n" + more_yaml);
  scratch.write("sum/data/sample/1.in", "1 2\n");
  scratch.write("sum/data/sample/1.ans", "3\n");
  scratch.write("sum/data/secret/1.in", "20 22\n");
  scratch.write("sum/data/secret/1.ans", "42\n");
  scratch.write("sum/data/secret/2.in", "2000000000 2000000000\n");
  scratch.write("sum/data/secret/2.ans", "4000000000\n");
  return scratch / "sum";
}

}  // namespace judge::test
