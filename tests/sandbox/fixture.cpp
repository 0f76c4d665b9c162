#include "tests/sandbox/fixture.hpp"

#include <stdexcept>

#include "base/strings.hpp"

namespace judge::test {
namespace {

std::string c_program(const std::string& body, const std::string& before_main) {
  std::string source = "#define _GNU_SOURCE\n";
  for (const std::string& header :
       split_words("dirent errno fcntl grp pthread sched semaphore signal stdio stdlib string time "
                   "unistd utime "
                   "netinet/in sys/file sys/inotify sys/ioctl sys/mman sys/mount sys/msg sys/prctl "
                   "sys/ptrace sys/resource sys/shm sys/socket sys/stat sys/syscall sys/uio sys/un "
                   "sys/wait sys/xattr")) {
    source += "#include <" + header + ".h>\n";
  }
  return source + "#define TRY(call) if ((long)(call) >= 0) puts(#call)\n" + before_main +
         "\nint main(int argc, char** argv) {\n" + body + "\n}\n";
}

}  // namespace

Confined::Confined() { fs::permissions(scratch.path(), fs::perms::all); }

const sandbox::Bundle& Confined::compile(const std::string& body, const std::string& before_main) {
  sandbox::Profile forking = GetParam().profile;
  forking.may_fork = true;
  sandbox::Sandbox compiler(forking);
  const std::string source = c_program(body, before_main);
  const sandbox::Bundle files({{"main.c", source}, {"out/"}});
  const sandbox::Captured built =
      capture(compiler,
              {.argv = split_words("/usr/bin/gcc -static -w -pthread -o out/main main.c"),
               .environment = {"PATH=/usr/bin"},
               .quota = {.cpu = std::chrono::seconds(30), .wall = std::chrono::seconds(60)},
               .files = &files,
               .collect = "out"},
              {});
  if (!built.measurement.succeeded()) throw std::runtime_error("no compile: " + built.errors);
  return *programs_.emplace_back(
      std::make_unique<sandbox::Bundle>(sandbox::views_of(built.collected)));
}

sandbox::Request Confined::request_for(const sandbox::Bundle& program,
                                       const std::vector<std::string>& args) const {
  sandbox::Request request{.argv = {"../program/main"}, .quota = quota, .program = &program};
  request.argv.insert(request.argv.end(), args.begin(), args.end());
  return request;
}

sandbox::Captured Confined::run(const sandbox::Bundle& program,
                                const std::vector<std::string>& args) {
  return capture(box(), request_for(program, args), streams);
}

std::string Confined::output_of(const std::string& body, const std::vector<std::string>& args) {
  const sandbox::Captured ended = run(body, args);
  EXPECT_TRUE(ended.measurement.succeeded())
      << "exit " << ended.measurement.exit_code << ", signal " << ended.measurement.signal
      << ", stop " << static_cast<int>(ended.measurement.stop) << ": " << ended.errors;
  return ended.output;
}

sandbox::Sandbox& Confined::box() {
  if (!box_) box_ = std::make_unique<sandbox::Sandbox>(profile);
  return *box_;
}

fs::path Confined::write_unprotected(const std::string& name, std::string_view content) const {
  fs::path path = scratch.write(name, content);
  fs::permissions(path, fs::perms::all);
  fs::permissions(path.parent_path(), fs::perms::all);
  return path;
}

INSTANTIATE_TEST_SUITE_P(
    Sandbox, Confined,
    testing::Values(Confinement{"namespaces", {.level = sandbox::Level::namespaces}},
                    Confinement{"landlock", {.level = sandbox::Level::landlock}},
                    Confinement{"first_landlock",
                                {.level = sandbox::Level::landlock, .newest_landlock_abi = 1}}),
    [](const auto& tested) { return tested.param.name; });

}  // namespace judge::test
