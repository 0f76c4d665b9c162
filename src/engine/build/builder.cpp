#include "engine/build/builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "engine/host/host.hpp"
#include "engine/run/ceilings.hpp"
#include "engine/run/execute.hpp"
#include "engine/run/file_io.hpp"
#include "engine/submission/included.hpp"
#include "engine/submission/tools.hpp"
#include "engine/unit/framework_probe.hpp"
#include "language/compiler_log.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

/// A shim, such as pyenv's, may switch to another version without a change to any file that we
/// watch.
constexpr std::chrono::minutes find_tools_every{1};
constexpr Limits self_test_limits{.time = std::chrono::seconds(10), .memory = mib(512)};

Digest files_key(const Digest& build) { return Hasher().add("files").add(build).finish(); }

std::vector<fs::path> without_links(std::vector<fs::path> paths) {
  std::erase(paths, fs::path());
  for (fs::path& path : paths) path = fs::weakly_canonical(fs::absolute(path));
  return paths;
}

/// Everywhere that the problem's secrets lie: its archive, its folder, and the folders of tests
/// that were generated elsewhere.
std::vector<fs::path> places_of(const Problem& problem) {
  std::vector<fs::path> places{problem.archive, problem.folder};
  // Paths are compared as plain strings for speed, since this is done for every submission and
  // there may be many tests.
  std::string covered = problem.folder / "";
  for (const Test& test : problem.tests) {
    for (const fs::path* file : {&test.input, &test.answer}) {
      if (!covered.empty() && file->native().starts_with(covered)) continue;
      if (file->empty() || file->native() == package::no_test_data) continue;
      covered = places.emplace_back(file->parent_path()) / "";
    }
  }
  return without_links(std::move(places));
}

}  // namespace

/// Lets a thread wait for another that is compiling the same sources, and share its program.
/// It lives as long as somebody builds or holds that program.
struct Builder::Slot {
  LongMutex mutex;
  std::optional<Program> program;
};

Digest build_key(const Sources& sources, const Digest& toolchain, const Limits& limits,
                 sandbox::Level level) {
  Hasher hasher;
  hasher.add("build").add(toolchain).add(to_string(level));
  hash_limits(limits, hasher);
  hasher.add(sources.compiled).add(sources.main).add(sources.main_class);
  hasher.add(sources.options).add(sources.included);
  hasher.add(sources.own_main).add(hash_files(sources.data)).add(hash_files(sources.files));
  if (sources.unit_tests) hasher.add(sources.unit_tests->digest);
  return hasher.finish();
}

Builder::Builder(std::vector<Language> languages, std::vector<fs::path> private_paths,
                 Runner& runner, Store& store, Workers& workers)
    : languages_(std::move(languages)),
      scripts_(script_language(languages_)),
      runner_(runner),
      store_(store),
      test_builder_(
          languages_, [this](const Language& language) { return toolchain(language); }, runner,
          store, headers_, workers),
      private_paths_(without_links(std::move(private_paths))) {}

void Builder::set_private_paths(std::vector<fs::path> paths) {
  paths = without_links(std::move(paths));
  const std::lock_guard lock(mutex_);
  private_paths_ = std::move(paths);
}

Builder::Tools Builder::toolchain(const Language& language) {
  std::unique_lock map_lock(mutex_);
  Installed& installed = installed_[language.id];
  map_lock.unlock();
  const std::lock_guard lock(installed.mutex);
  Tools& tools = installed.tools;
  if (!tools || tools->has_changed() ||
      std::chrono::steady_clock::now() > tools->found_at + find_tools_every) {
    language::Toolchain found = language::find_toolchain(language, runner_.level());
    // judge is one of the tools: another build of it may give other results.
    Hasher hasher;
    hasher.add(found.identity).add(host::build_id()).add(read_file(sandbox::supervisor_path()));
    found.identity = hasher.add(describe_ceilings()).finish();
    tools = std::make_shared<language::Toolchain>(std::move(found));
  }
  return tools;
}

Build Builder::build(const Problem& problem, const Sources& sources) {
  if (sources.language == nullptr || !sources.language->is_instrumented) headers_.count_build();
  if (!sources.refusal.empty()) return {.failure = sources.refusal, .notes = sources.notes};
  while (true) {
    const Tools tools = toolchain(*sources.language);
    require_private(*tools, problem);
    if (auto build = build_with(tools, sources, problem.compile_limits)) return std::move(*build);
  }
}

void Builder::require_private(const language::Toolchain& tools, const Problem& problem) {
  const auto require = [&](const fs::path& secret) {
    for (const fs::path& readable : tools.readable) {
      if (!is_within(secret, readable)) continue;
      throw Error({secret.string()},
                  "submissions could read this, since their toolchain needs " + readable.string(),
                  "Move it to a folder outside that one.");
    }
  };
  std::unique_lock lock(mutex_);
  std::ranges::for_each(private_paths_, require);
  lock.unlock();
  std::ranges::for_each(places_of(problem), require);
}

Compiled Builder::compile_anew(const language::Toolchain& tools, const Sources& sources,
                               const Limits& limits) {
  return sources.unit_tests ? test_builder_.compile(sources, limits)
                            : headers_.compile(tools, sources, limits);
}

std::optional<Build> Builder::build_with(const Tools& tools, const Sources& sources,
                                         const Limits& limits) {
  Digest identity = tools->identity;
  if (sources.unit_tests) {
    const Tools for_tests = toolchain(test_builder_.language_of(*sources.unit_tests));
    identity = Hasher().add(identity).add(for_tests->identity).finish();
  }
  const Digest key = build_key(sources, identity, limits, runner_.level());
  std::unique_lock map_lock(mutex_);
  std::erase_if(slots_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Slot> slot = slots_[key].lock();
  if (!slot) slots_[key] = slot = std::make_shared<Slot>();
  map_lock.unlock();
  const std::lock_guard lock(slot->mutex);

  const auto keep_files = [this, tools, key](const std::vector<File>& files) {
    if (!tools->language.compile.empty()) store_.put(files_key(key), wire::encode(files));
  };
  Compiled compiled;
  const CompileReport& report = compiled.report;
  if (const std::optional<std::string> stored = store_.get(key)) {
    compiled.report = wire::decode<CompileReport>(*stored);
  } else {
    compiled = compile_anew(*tools, sources, limits);
    if (report.failure.empty()) {
      keep_files(compiled.files);
    } else {
      // An earlier self-test says nothing of whether the compiler has broken since.
      prove_toolchain(*sources.language);
      if (tools->has_changed()) return std::nullopt;
      // A missing library is nobody's compile error, and must not be stored as one.
      if (sources.unit_tests) require_installed(*this, *sources.unit_tests);
    }
    store_.put(key, wire::encode(report));
  }

  Build build{.failure = language::with_file_names(report.failure, sources.handed_in_as),
              .log = language::with_file_names(report.log, sources.handed_in_as),
              .teacher_log = language::with_file_names(report.teacher_log, sources.handed_in_as),
              .whole_log = report.whole_log,
              .names_included_file = report.names_included_file,
              .notes = sources.notes,
              .doubts = report.doubts};
  append(build.notes, report.notes);
  if (!build.failure.empty()) return build;
  if (!slot->program) {
    auto fetch = [this, tools, sources, limits, key, keep_files,
                  files = std::move(compiled.files)] {
      if (!files.empty()) return files;
      if (const std::optional<std::string> stored = store_.get(files_key(key))) {
        return wire::decode<std::vector<File>>(*stored);
      }
      Compiled again = compile_anew(*tools, sources, limits);
      if (!again.report.failure.empty()) {
        throw Error("a program that compiled before no longer does: " + again.report.failure,
                    "Run the command again with --no-cache.");
      }
      keep_files(again.files);
      return again.files;
    };
    slot->program.emplace(tools,
                          Program::Facts{key, sources.main, report.main_class, report.static_size,
                                         sources.data, opened_files(sources), sources.files,
                                         sources.own_main, sources.hidden, sources.unit_tests},
                          std::move(fetch));
  }
  build.program = {slot, &*slot->program};
  return build;
}

const Program& Builder::package_program(const Problem& problem,
                                        const package::ProgramSource& source) {
  return *package_programs_.of(problem).get(source.path.native(), [&] {
    return package_program(problem, source, read_package_program(problem, source));
  });
}

std::shared_ptr<const Program> Builder::package_program(const Problem& problem,
                                                        const package::ProgramSource& source,
                                                        Submission files) {
  const Sources sources =
      source.is_solution ? prepare_solution(files, languages_, problem)
                         : prepare_tool(std::move(files), source, problem, languages_, scripts_);
  if (!source.cpp_options.empty() && sources.refusal.empty() && sources.language->id == "cpp") {
    // The options of the judge that the package came from are tried first. A site may have changed
    // them, so our own are tried if these fail.
    Sources as_at_home = sources;
    append(as_at_home.options, source.cpp_options);
    if (const Build built = build(problem, as_at_home); built.program) return built.program;
  }
  const Build built = build(problem, sources);
  if (built.program) return built.program;
  if (lacks_testlib(sources)) {
    throw Error({display_path(source.path)}, "this needs testlib.h, which the package lacks",
                "Get it from https://github.com/MikeMirzayanov/testlib and put it in the package, "
                "beside the package or judge.yaml, or in /usr/local/include.");
  }
  throw Error(
      {display_path(source.path)}, "this does not compile: " + built.failure,
      "Correct the package." + (built.log.empty() ? "" : "\n" + excerpt(built.log, 0, {20, 200})));
}

void Builder::prove_toolchain(const Language& language) {
  const Tools tools = toolchain(language);
  require_private(*tools, {});
  const std::optional<Sources> sources = self_test_of(language);
  if (!sources) return;
  const Compiled made = compile(runner_, *tools, *sources, Problem().compile_limits);
  const Program program(tools, {.main = sources->main, .main_class = made.report.main_class},
                        [&] { return made.files; });
  require_sum(language, made.report.failure.empty() ? &program : nullptr, made.report.failure);
}

void Builder::prove_runtime(const Program& program) {
  const Language& language = program.language();
  if (language.run.front().starts_with('{')) return;
  // An earlier self-test counts only while the interpreter is unchanged.
  if (program.record().is_runtime_proven && !program.toolchain().has_changed()) return;
  if (const std::optional<Sources> sources = self_test_of(language)) {
    const Build built = build({}, *sources);
    require_sum(language, built.program.get(), built.failure);
  }
  program.record().is_runtime_proven = true;
}

bool Builder::succeeds(const Language& language, const std::string& source,
                       const std::vector<std::string>& environment) {
  const Tools tools = toolchain(language);
  require_private(*tools, {});
  const File file{"Main" + language.extensions.at(0), source};
  const Sources sources =
      prepare_sources({.files = {file}, .language = language.id}, languages_, "");
  if (!sources.refusal.empty()) return false;
  const Compiled made = compile(runner_, *tools, sources, Problem().compile_limits);
  if (!made.report.failure.empty()) return false;
  const Program program(tools, {.main = sources.main, .main_class = made.report.main_class},
                        [&] { return made.files; });
  return execute(runner_, program, {.limits = self_test_limits, .environment = environment})
             .verdict == Verdict::ac;
}

std::optional<Sources> Builder::self_test_of(const Language& language) const {
  if (language.self_test.empty() || language.extensions.empty()) return std::nullopt;
  const File source{"sum" + language.extensions.front(), language.self_test};
  return prepare_sources({.files = {source}, .language = language.id}, languages_, "");
}

void Builder::require_sum(const Language& language, const Program* self_test, std::string fault) {
  if (self_test != nullptr) {
    const Execution run =
        execute(runner_, *self_test, {.input = "20 22\n", .limits = self_test_limits});
    if (run.verdict == Verdict::ac && trim(run.output) == "42") return;
    fault = run.verdict == Verdict::ac ? "it prints a wrong sum" : run.message;
  }
  throw Error(
      fmt::format("{} does not work here, even for a test program: {}", language.name, fault),
      language.package.empty()
          ? "Check its commands and folders in judge.yaml."
          : fmt::format(
                "Check its settings in judge.yaml, or install it again with: sudo apt install {}",
                language.package));
}

}  // namespace judge::engine
