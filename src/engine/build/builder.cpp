#include "engine/build/builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "checker/header.hpp"
#include "engine/host/host.hpp"
#include "engine/run/ceilings.hpp"
#include "engine/run/execute.hpp"
#include "engine/run/file_io.hpp"
#include "engine/submission/included.hpp"
#include "engine/submission/resources.hpp"
#include "engine/submission/scripted.hpp"

namespace judge::engine {
namespace {

struct StoredFile {
  std::string name;
  std::string content;

  static void fields(auto& self, auto& each) { each(self.name, self.content); }
};

Digest files_key(const Digest& build) { return Hasher().add("files").add(build).finish(); }

void store_files(Store& store, const Digest& build, const std::vector<File>& files) {
  std::vector<StoredFile> stored;
  stored.reserve(files.size());
  for (const File& file : files) stored.push_back({file.name, file.content});
  store.put(files_key(build), wire::encode(stored));
}

std::optional<std::vector<File>> stored_files(Store& store, const Digest& build) {
  const std::optional<std::string> bytes = store.get(files_key(build));
  if (!bytes) return std::nullopt;
  std::vector<File> files;
  for (StoredFile& file : wire::decode<std::vector<StoredFile>>(*bytes)) {
    files.push_back({std::move(file.name), std::move(file.content)});
  }
  return files;
}

void add_checker_header(Submission& submission) {
  const std::string name = "judge_checker.hpp";
  bool is_included = false;
  for (const File& file : submission.files) {
    if (fs::path(file.name).filename() == name) return;
    is_included = is_included || file.content.find(name) != std::string::npos;
  }
  if (is_included) submission.files.push_back({name, std::string(checker::checker_header())});
}

}  // namespace

/// Lets a thread wait for another that is compiling the same sources, and share its program.
struct Builder::Slot {
  std::mutex mutex;
  std::weak_ptr<const Program> program;
};

Digest build_key(const Sources& sources, const Digest& toolchain, const Limits& limits,
                 sandbox::Level level) {
  static const Digest judge_build = Hasher()
                                        .add(host::build_id())
                                        .add(read_file(sandbox::supervisor_path()))
                                        .add(describe_ceilings())
                                        .finish();
  Hasher hasher;
  hasher.add("build").add(judge_build).add(toolchain).add(to_string(level));
  hash_limits(limits, hasher);
  hasher.add(sources.compiled).add(sources.main).add(sources.main_class);
  hasher.add(sources.own_main).add(sources.data.size());
  for (const File& file : sources.data) hasher.add(file.name).add(file.content);
  for (const File& file : sources.files) hasher.add(file.name).add(file.content);
  return hasher.finish();
}

Builder::Builder(std::vector<Language> languages, Runner& runner, Store& store)
    : languages_(std::move(languages)),
      scripts_(script_language(languages_)),
      runner_(runner),
      store_(store) {}

const language::Toolchain& Builder::toolchain(const Language& language) {
  return toolchains_.get(language.id,
                         [&] { return language::find_toolchain(language, runner_.level()); });
}

Build Builder::build(const Sources& sources, const Limits& limits) {
  headers_.count_build();
  if (!sources.refusal.empty()) return {.failure = sources.refusal, .notes = sources.notes};
  return build_once(sources, limits, Proof::on_failure);
}

Build Builder::build_once(const Sources& sources, const Limits& limits, Proof proof) {
  const bool prove = proof == Proof::on_failure;
  const language::Toolchain& tools = toolchain(*sources.language);
  const Digest key = build_key(sources, tools.identity, limits, runner_.level());
  std::unique_lock slots_lock(slots_mutex_);
  Slot& slot = *slots_.try_emplace(key, std::make_shared<Slot>()).first->second;
  slots_lock.unlock();
  const std::lock_guard lock(slot.mutex);

  Compiled compiled;
  if (const std::optional<std::string> stored = store_.get(key)) {
    compiled.report = wire::decode<CompileReport>(*stored);
  } else {
    compiled = headers_.compile(tools, sources, limits);
    if (prove && !compiled.report.failure.empty()) prove_toolchain(*sources.language);
    if (prove || compiled.report.failure.empty()) store_.put(key, wire::encode(compiled.report));
    if (compiled.report.failure.empty() && !tools.language.compile.empty()) {
      store_files(store_, key, compiled.files);
    }
  }

  const CompileReport& report = compiled.report;
  Build build{.program = slot.program.lock(),
              .failure = report.failure,
              .log = report.log,
              .notes = sources.notes};
  build.notes.insert(build.notes.end(), report.notes.begin(), report.notes.end());
  if (build.program || !build.failure.empty()) return build;

  auto fetch = [this, &tools, sources, limits, key, files = std::move(compiled.files)] {
    if (!files.empty()) return files;
    if (std::optional<std::vector<File>> stored = stored_files(store_, key)) return *stored;
    Compiled again = compile(runner_, tools, sources, limits);
    if (!again.report.failure.empty()) {
      throw Error("a program that compiled before no longer does: " + again.report.failure,
                  "Run the command again with --no-cache.");
    }
    if (!tools.language.compile.empty()) store_files(store_, key, again.files);
    return again.files;
  };
  build.program = std::make_shared<Program>(
      tools,
      Program::Facts{key, sources.main, report.main_class, report.static_size, sources.data,
                     opened_files(sources)},
      std::move(fetch));
  slot.program = build.program;
  return build;
}

const Program& Builder::package_program(const Problem& problem,
                                        const package::ProgramSource& source) {
  return *package_programs_.get(source.path, [&] {
    return package_program(problem, source, read_package_program(problem, source));
  });
}

std::shared_ptr<const Program> Builder::package_program(const Problem& problem,
                                                        const package::ProgramSource& source,
                                                        Submission files) {
  files.language = source.language;
  files.entry_point = source.entry_point;
  add_checker_header(files);
  std::optional<Sources> sources = source.is_solution
                                       ? prepare_solution(files, languages_, problem)
                                       : prepare_scripted(files, scripts_, languages_);
  if (!sources) sources = prepare_tool(files, source, languages_, problem.id);
  const Build built = build(*sources, problem.compile_limits);
  if (built.program) return built.program;
  if (lacks_testlib(*sources)) {
    throw Error({display_path(source.path)}, "this needs testlib.h, which the package lacks",
                "Get it from https://github.com/MikeMirzayanov/testlib and put it in the package, "
                "beside the package or judge.yaml, or in /usr/local/include.");
  }
  throw Error(
      {display_path(source.path)}, "this does not compile: " + built.failure,
      "Correct the package." + (built.log.empty() ? "" : "\n" + excerpt(built.log, 0, {20, 200})));
}

void Builder::prove_toolchain(const Language& language) {
  if (language.self_test.empty() || language.extensions.empty()) return;
  proofs_.get(language.id, [&] {
    const Submission test{.files = {{"sum" + language.extensions.front(), language.self_test}},
                          .language = language.id};
    const Build built =
        build_once(prepare_sources(test, languages_, ""), Problem().compile_limits, Proof::none);
    std::string fault = built.failure;
    if (built.program) {
      const Limits generous{.time = std::chrono::seconds(10), .memory = mib(512)};
      const Execution run =
          execute(runner_, *built.program, {.input = "20 22\n", .limits = generous});
      if (run.verdict == Verdict::ac && trim(run.output) == "42") return true;
      fault = run.verdict == Verdict::ac ? "it prints a wrong sum" : run.message;
    }
    throw Error(
        fmt::format("{} does not work here, even for a test program: {}", language.name, fault),
        language.package.empty()
            ? "Check its commands and folders in judge.yaml."
            : fmt::format(
                  "Check its settings in judge.yaml, or install it again with: sudo apt install {}",
                  language.package));
  });
}

}  // namespace judge::engine
