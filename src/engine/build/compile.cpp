#include "engine/build/compile.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"
#include "engine/build/layout.hpp"
#include "engine/build/program.hpp"
#include "engine/host/host.hpp"
#include "engine/submission/file_kind.hpp"
#include "language/compiler_log.hpp"
#include "language/java.hpp"
#include "sandbox/protocol.hpp"

namespace judge::engine {
namespace {

using sandbox::Captured;

constexpr Bytes compiler_disk = mib(256);
constexpr Bytes likely_compiler_memory = mib(512);
constexpr size_t longest_compile_log = 16 << 10;
/// It must fit in one message to the sandbox's supervisor, beside the environment.
constexpr size_t longest_compile_command = sandbox::protocol::largest_packet - (8 << 10);

std::string why_compiling_failed(const Captured& run, const Limits& limits,
                                 const std::vector<language::CompilerMessage>& messages) {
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
  for (const language::CompilerMessage& message : messages) {
    if (message.kind == language::CompilerMessage::Kind::error && !message.headline.empty()) {
      return printable_line(message.headline, 200);
    }
  }
  for (const std::string& line : split_lines(run.errors)) {
    const std::string lowered = to_lower(line);
    if (contains(lowered, "error:") || lowered.starts_with("error[") ||
        contains(lowered, ") fatal:")) {
      return printable_line(trim(line), 200);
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

/// Adds a note and a doubt if the source uses a form that needs a newer Java than is installed.
void explain_old_java(const language::Toolchain& toolchain, const Sources& sources,
                      Compiled& compiled) {
  CompileReport& report = compiled.report;
  const auto is_compact = [&](const File& file) {
    return contains(sources.compiled, file.name) && language::is_compact_java(file.content);
  };
  const bool is_new_form =
      std::ranges::any_of(sources.files, is_compact) || contains(report.log, " variable IO\n") ||
      !language::java_main_classes(compiled.files, language::JavaMains::all).empty();
  if (!is_new_form || toolchain.language.compile.empty()) return;
  const int release = language::java_release(toolchain.language.compile.front());
  if (release >= language::java_with_short_mains) return;
  const std::string installed = release == 0 ? "an older one" : fmt::format("Java {}", release);
  report.notes.push_back(fmt::format(
      "Java {} is needed for the class IO, and for a main method that is outside a class, not "
      "static or without String[] args. This is {}.",
      language::java_with_short_mains, installed));
  report.doubts.push_back(
      {.cause = "A program needs a newer Java",
       .reason = fmt::format("is written for Java {}, and was compiled with {}",
                             language::java_with_short_mains, installed),
       .remedy = "If the course allows that, put a newer JDK first on PATH and grade again."});
}

/// One start of the compiler.
struct Compilation {
  const Layout& layout;
  CompileExtras extras;
  bool alone = false;
  bool warns = true;
};

Captured run_compiler(Runner& runner, const language::Toolchain& toolchain, const Limits& limits,
                      const Compilation& compilation) {
  const Layout& layout = compilation.layout;
  const std::string output_folder = std::string(build_folder) + "/";
  std::vector<sandbox::FileView> files = sandbox::views_of(layout.files);
  files.push_back({.name = output_folder});
  const sandbox::Bundle bundle(files);
  Placeholders values{.options = compilation.extras.arguments,
                      .sources = layout.sources,
                      .main = layout.main,
                      .memory = limits.memory};
  append(values.options, layout.options);
  language::Command command = toolchain.language.compile;
  if (compilation.warns) {
    // They come first, so that the command's own flags overrule them.
    const std::vector<std::string>& flags = toolchain.language.warning_flags;
    command.insert(command.begin() + 1, flags.begin(), flags.end());
  }
  Job job{.profile = toolchain.profile,
          .request = {.argv = fill_in(command, values),
                      .environment = fill_in(toolchain.language.environment, values),
                      .quota = {.cpu = limits.time,
                                .wall = limits.time,
                                .memory = limits.memory,
                                .disk = compiler_disk,
                                .files = 20'000},
                      .program = compilation.extras.files,
                      .files = &bundle,
                      .collect = std::string(build_folder)},
          .capture = {.output_limit = limits.output, .output_is_errors = true},
          .likely_memory = likely_compiler_memory};
  job.profile.may_fork = true;
  job.alone = compilation.alone;
  Captured run = runner.run(job);
  if (run.measurement.start_error != 0) {
    errno = run.measurement.start_error;
    throw_errno(fmt::format("start {} in the sandbox", toolchain.language.compile.front()));
  }
  return run;
}

/// gcc and its like exit with the same status whether the source or the host caused the failure.
/// These words in the log point to the host, but prove nothing, because a source can put any words
/// there.
constexpr const char* host_complaints[] = {"Killed signal terminated",
                                           "Terminated signal terminated",
                                           "terminated with signal 9",
                                           "signal: killed",
                                           "SIGKILL: kill",
                                           ": No space left on device",
                                           ": Disk quota exceeded",
                                           ": Resource temporarily unavailable"};

/// The first of host_complaints that a failed compiler's log holds, or nothing.
std::string_view host_complaint_in(const Captured& run) {
  if (run.measurement.succeeded() || run.measurement.stop != sandbox::Stop::none) return {};
  for (const std::string_view complaint : host_complaints) {
    if (contains(run.errors, complaint)) return complaint;
  }
  return {};
}

bool any_holds(const std::vector<File>& files, std::string_view words) {
  return std::ranges::any_of(files, [&](const File& file) {
    return contains(file.content, words) || contains(file.name, words);
  });
}

std::string line_with(std::string_view words, const std::string& log) {
  const size_t start = log.rfind('\n', log.find(words)) + 1;
  return printable_line(log.substr(start, log.find('\n', start) - start), 200);
}

/// At the namespaces level, the compiler's folder is in memory and has its whole quota.
bool lacks_room_to_compile(sandbox::Level level) {
  if (level == sandbox::Level::namespaces) return false;
  std::error_code unknown;
  return fs::space(temporary_place(), unknown).available < compiler_disk.count;
}

/// Whether the compiler also complains about the host when it compiles the language's self-test.
bool complains_of_any_source(Runner& runner, const language::Toolchain& toolchain,
                             const Limits& limits) {
  const Language& language = toolchain.language;
  if (language.extensions.empty()) return false;
  const File source{(language.java_classes ? "Main" : "sum") + language.extensions.front(),
                    language.self_test};
  const Layout layout{.files = {source}, .sources = {source.name}, .main = source.name};
  return !host_complaint_in(run_compiler(runner, toolchain, limits, {layout})).empty();
}

/// Whether the compiler may have failed only because it was asked for warnings: they took it past a
/// limit, the course's flags or a pragma made them errors, or it does not know one of the flags.
bool may_blame_warnings(const Captured& run, const Language& language) {
  if (language.warning_flags.empty()) return false;
  if (run.output_exceeded || run.measurement.stop != sandbox::Stop::none) return true;
  if (run.measurement.succeeded()) return false;
  const auto is_refusal = [](const std::string& line) {
    return contains(line, "-Werror") || contains(line, "unrecognized command") ||
           contains(line, "invalid flag") || (contains(line, "error: ") && contains(line, "[-W"));
  };
  return std::ranges::any_of(split_lines(run.errors), is_refusal);
}

/// Compiles, and throws if the host made the compiler fail. A complaint in the log only raises the
/// suspicion. It must be confirmed by something that a student cannot influence: the kernel's count
/// of kills, the free disk space, or the same kind of failure on the self-test.
Captured compile_unspoiled(Runner& runner, const language::Toolchain& toolchain,
                           const Limits& limits, Compilation compilation) {
  Captured run = run_compiler(runner, toolchain, limits, compilation);
  if (may_blame_warnings(run, toolchain.language)) {
    compilation.warns = false;
    run = run_compiler(runner, toolchain, limits, compilation);
  }
  if (host_complaint_in(run).empty()) return run;
  compilation.alone = true;
  const std::uint64_t kills_before = host::out_of_memory_kills();
  run = run_compiler(runner, toolchain, limits, compilation);
  const std::string_view complaint = host_complaint_in(run);
  if (complaint.empty()) return run;
  const bool is_quoted = any_holds(compilation.layout.files, complaint);
  const bool host_is_short =
      host::out_of_memory_kills() != kills_before || lacks_room_to_compile(runner.level());
  if ((host_is_short && !is_quoted) || complains_of_any_source(runner, toolchain, limits)) {
    throw Error("this machine failed the compiler: " + line_with(complaint, run.errors),
                "Free some memory or disk space, and run the command again.");
  }
  return run;
}

/// Compiles the layout's library, if it has one, and then the layout itself.
Captured compile_layout(Runner& runner, const language::Toolchain& toolchain, const Limits& limits,
                        const Layout& layout, CompileExtras extras) {
  if (!layout.library) return compile_unspoiled(runner, toolchain, limits, {layout, extras});
  const Layout library{.files = layout.files,
                       .sources = {layout.library->source},
                       .main = layout.library->source,
                       .options = layout.library->options};
  Captured made = compile_unspoiled(runner, toolchain, limits, {library});
  if (!made.measurement.succeeded() || made.collected.size() != 1) return made;
  const sandbox::Bundle bundle(
      std::vector<sandbox::FileView>{{layout.library->file, made.collected.front().content}});
  extras.files = &bundle;
  return compile_unspoiled(runner, toolchain, limits, {layout, extras});
}

/// Adds a doubt if the log blames the host in words that are not in the student's files, although
/// nothing showed that the host was at fault.
void doubt_host(const Captured& run, const Layout& layout, CompileReport& report) {
  const std::string_view complaint = host_complaint_in(run);
  if (complaint.empty() || any_holds(layout.files, complaint)) return;
  report.doubts.push_back(
      {.cause = "A compiler's log blames this machine",
       .reason =
           "did not compile, although a test program did: " + line_with(complaint, run.errors),
       .remedy = "If memory or disk space was short, free some and grade again with --no-cache."});
}

bool has_too_many_names(const Language& language, const Layout& layout) {
  const Placeholders values{.options = layout.options, .sources = layout.sources};
  size_t size = 0;
  for (const std::string& word : fill_in(language.compile, values)) {
    size += word.size() + sizeof(size_t);
  }
  return size > longest_compile_command;
}

/// In a program that mixes C and C++, the author may have compiled the .c files as either language.
/// They are tried as C first and then as C++. If both fail, the errors of the first try are kept.
Captured compile_either_way(Runner& runner, const language::Toolchain& toolchain,
                            const Limits& limits, const Layout& layout,
                            const CompileExtras& extras) {
  const std::optional<Layout> mixed = with_c_as_c(layout);
  if (!mixed || has_too_many_names(toolchain.language, *mixed))
    return compile_layout(runner, toolchain, limits, layout, extras);
  Captured as_c = compile_layout(runner, toolchain, limits, *mixed, extras);
  if (as_c.measurement.succeeded() || as_c.measurement.stop != sandbox::Stop::none) return as_c;
  Captured as_cpp = compile_layout(runner, toolchain, limits, layout, extras);
  return as_cpp.measurement.succeeded() ? std::move(as_cpp) : std::move(as_c);
}

}  // namespace

Compiled compile(Runner& runner, const language::Toolchain& toolchain, const Sources& sources,
                 const Limits& limits, const CompileExtras& extras) {
  const Language& language = toolchain.language;
  Layout layout = lay_out(language, sources);
  Compiled compiled{.report = {.doubts = layout.doubts}};
  CompileReport& report = compiled.report;
  if (has_too_many_names(language, layout)) {
    report.failure = "the sources are too many, or their names too long, for one command";
    return compiled;
  }
  if (!language.compile.empty()) {
    Captured run = compile_either_way(runner, toolchain, limits, layout, extras);
    const std::vector<language::CompilerMessage> messages =
        language::read_compiler_log(run.errors, layout.files);
    report.failure = why_compiling_failed(run, limits, messages);
    report.log = printable(shorten(language::arrange_messages(messages, language, sources.included),
                                   longest_compile_log));
    report.names_included_file = std::ranges::any_of(
        sources.included, [&](const std::string& name) { return contains(run.errors, name); });
    const bool is_rejected = !run.measurement.succeeded() && !run.output_exceeded &&
                             run.measurement.stop == sandbox::Stop::none;
    if (is_rejected && !sources.hidden.empty()) {
      report.whole_log = shorten(run.errors, 16 * longest_compile_log);
    }
    doubt_host(run, layout, report);
    if (report.failure.empty()) compiled.files = std::move(run.collected);
    compiled.raw_log = std::move(run.errors);
  }
  if (report.failure.empty()) {
    if (runs_from_source(language)) append(compiled.files, layout.files);
    if (compiled.files.empty()) report.failure = "compiling produced no program";
    if (language.java_classes) choose_main_class(sources, compiled);
  }
  if (!report.failure.empty()) {
    if (language.java_classes) explain_old_java(toolchain, sources, compiled);
    return compiled;
  }
  add_where_free(compiled.files, language.support_files);
  add_where_free(compiled.files, layout.resources);
  for (const File& file : compiled.files) {
    if (!is_elf(file.content)) continue;
    compiled.report.static_size =
        std::max(compiled.report.static_size, elf_static_size(file.content));
  }
  return compiled;
}

}  // namespace judge::engine
