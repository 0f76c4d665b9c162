#include "engine/build/compile.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/build/program.hpp"
#include "engine/submission/file_kind.hpp"
#include "language/java.hpp"

namespace judge::engine {
namespace {

using sandbox::Captured;

constexpr Bytes compiler_disk = mib(256);
constexpr Bytes likely_compiler_memory = mib(512);
constexpr size_t longest_compile_log = 16 << 10;

std::string why_compiling_failed(const Captured& run, const Limits& limits) {
  using sandbox::Stop;
  const sandbox::Measurement& measured = run.measurement;
  if (run.output_exceeded) return "the compiler printed too many messages";
  if (measured.stop == Stop::cpu || measured.stop == Stop::wall) {
    return fmt::format("compiling took longer than {}", to_string(limits.time));
  }
  if (measured.stop == Stop::memory) {
    return fmt::format("compiling needed more than {} of memory", to_string(limits.memory));
  }
  if (measured.stop == Stop::disk) {
    return fmt::format("the compiled program is larger than {}", to_string(compiler_disk));
  }
  if (measured.succeeded()) return {};
  for (const std::string& line : split_lines(run.errors)) {
    const std::string lowered = to_lower(line);
    if (contains(lowered, "error:") || lowered.starts_with("error[") ||
        contains(lowered, ") fatal:")) {
      return printable_line(trim(line), 200);
    }
    // The linker's own last line says only that it failed.
    for (const char* complaint :
         {"undefined reference", "multiple definition", "relocation truncated"}) {
      const size_t at = line.find(complaint);
      if (at != std::string::npos)
        return printable_line(line.substr(at, line.find(';', at) - at), 200);
    }
  }
  for (const std::string& line : split_lines(trim(run.errors))) {
    if (!line.starts_with('#')) return printable_line(line, 200);
  }
  return "it does not compile";
}

std::string simple_class_name(const std::string& full_name) {
  return full_name.substr(full_name.rfind('.') + 1);
}

void choose_main_class(const Sources& sources, Compiled& compiled) {
  CompileReport& report = compiled.report;
  const std::vector<std::string> classes = language::java_main_classes(compiled.files);
  if (classes.empty()) {
    report.failure = "no class has a method public static void main(String[] args)";
    return;
  }
  for (const std::string& wanted :
       {sources.main_class, fs::path(sources.main).stem().string(), std::string("Main")}) {
    for (const std::string& name : classes) {
      if (name != wanted && simple_class_name(name) != wanted) continue;
      report.main_class = name;
      return;
    }
  }
  report.main_class = classes.front();
  if (classes.size() > 1) {
    report.notes.push_back(fmt::format("Several classes have a main method. {} was run.",
                                       printable_line(report.main_class)));
  }
}

/// A compiler's driver exits in the same way whether the source or the host failed it. This is the
/// line of the log that blames the host, or nothing.
std::string host_failure_in(const Captured& run) {
  if (run.measurement.succeeded() || run.measurement.stop != sandbox::Stop::none) return {};
  for (const std::string& line : split_lines(run.errors)) {
    for (const char* mark :
         {"Killed signal terminated", "Terminated signal terminated", "terminated with signal 9",
          "signal: killed", "SIGKILL: kill", ": No space left on device", ": Disk quota exceeded",
          ": Resource temporarily unavailable"}) {
      if (contains(line, mark)) return printable_line(line, 200);
    }
  }
  return {};
}

Captured run_compiler(Runner& runner, const language::Toolchain& toolchain, const Sources& sources,
                      const Limits& limits, const CompileExtras& extras) {
  const std::string output_folder = std::string(build_folder) + "/";
  std::vector<sandbox::FileView> files = sandbox::views_of(sources.files);
  files.push_back({.name = output_folder});
  const sandbox::Bundle bundle(files);
  // An interpreter's compile step checks one file, which should not be the package's driver.
  const bool checks_own = !sources.own_main.empty() && runs_from_source(toolchain.language);
  std::vector<std::string> options = extras.arguments;
  append(options, sources.options);
  const Placeholders values{.options = std::move(options),
                            .sources = sources.compiled,
                            .main = checks_own ? sources.own_main : sources.main,
                            .memory = limits.memory};
  Job job{.profile = toolchain.profile,
          .request = {.argv = fill_in(toolchain.language.compile, values),
                      .environment = fill_in(toolchain.language.environment, values),
                      .quota = {.cpu = limits.time,
                                .wall = limits.time,
                                .memory = limits.memory,
                                .disk = compiler_disk,
                                .files = 20'000},
                      .program = extras.files,
                      .files = &bundle,
                      .collect = std::string(build_folder)},
          .capture = {.output_limit = limits.output, .output_is_errors = true},
          .likely_memory = likely_compiler_memory};
  job.profile.may_fork = true;
  Captured run = runner.run(job);
  if (!host_failure_in(run).empty()) {
    job.alone = true;
    run = runner.run(job);
  }
  if (const std::string line = host_failure_in(run); !line.empty()) {
    throw Error("this machine failed the compiler: " + line,
                "Free some memory or disk space, and run the command again.");
  }
  if (run.measurement.start_error != 0) {
    errno = run.measurement.start_error;
    throw_errno(fmt::format("start {} in the sandbox", toolchain.language.compile.front()));
  }
  return run;
}

}  // namespace

bool runs_from_source(const Language& language) {
  return join(language.run, " ").find("{main}") != std::string::npos;
}

Compiled compile(Runner& runner, const language::Toolchain& toolchain, const Sources& sources,
                 const Limits& limits, const CompileExtras& extras) {
  const Language& language = toolchain.language;
  Compiled compiled;
  if (!language.compile.empty()) {
    Captured run = run_compiler(runner, toolchain, sources, limits, extras);
    compiled.report.log = printable(shorten(run.errors, longest_compile_log));
    compiled.report.failure = why_compiling_failed(run, limits);
    if (!compiled.report.failure.empty()) return compiled;
    compiled.files = std::move(run.collected);
  }
  if (runs_from_source(language)) {
    append(compiled.files, sources.files);
  }
  if (compiled.files.empty()) compiled.report.failure = "compiling produced no program";
  if (language.java_classes) choose_main_class(sources, compiled);
  for (const File& file : compiled.files) {
    if (!is_elf(file.content)) continue;
    compiled.report.static_size =
        std::max(compiled.report.static_size, elf_static_size(file.content));
  }
  return compiled;
}

}  // namespace judge::engine
