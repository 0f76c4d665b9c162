#include "engine/unit/test_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/build/builder.hpp"
#include "engine/build/misfit.hpp"
#include "engine/diagnose/instruments.hpp"
#include "engine/unit/fitting.hpp"
#include "engine/unit/test_source.hpp"
#include "language/outline.hpp"

namespace judge::engine {
namespace {

using package::UnitSide;
using package::UnitTests;

constexpr size_t most_recent_objects = 32;

bool has_failed(const Compiled& compiled) { return !compiled.report.failure.empty(); }

std::vector<File> in_folder(std::string_view folder, std::vector<File> files) {
  for (File& file : files) file.name.insert(0, folder);
  return files;
}

/// The adapter's headers that go before each test source.
std::vector<File> adapter_prefixes(const language::Framework& framework) {
  std::vector<File> headers = framework.adapter;
  std::erase_if(headers, [](const File& file) { return !file.name.ends_with("_prefix.hpp"); });
  return headers;
}

bool is_for_linker(const std::string& option) { return option.starts_with("-Wl,"); }

/// The sources without the student's files that only try the code out. Empty if there are no such
/// files, if no other code would be left, or if the language is interpreted.
std::optional<Sources> without_own_mains(Sources sources) {
  const size_t count = std::erase_if(sources.files, [&](const File& file) {
    if (!contains(sources.compiled, file.name) || contains(sources.included, file.name) ||
        file.name.starts_with('.') || is_expected_file(*sources.unit_tests, file.name) ||
        !language::outline_of(file).defines_main) {
      return false;
    }
    std::erase(sources.compiled, file.name);
    return true;
  });
  const auto is_own_code = [&](const File& file) {
    return !contains(sources.included, file.name) && !file.name.starts_with('.') &&
           (language::is_header_file(file.name) || contains(sources.compiled, file.name));
  };
  if (count == 0 || runs_from_source(*sources.language) ||
      std::ranges::none_of(sources.files, is_own_code)) {
    return std::nullopt;
  }
  return sources;
}

}  // namespace

/// One try with one choice of the student's files.
class TestBuilder::Attempt {
 public:
  Attempt(TestBuilder& builder, const Sources& sources, const Language& language,
          const Limits& limits)
      : builder_(builder),
        sources_(sources),
        tests_(*sources.unit_tests),
        language_(language),
        limits_(limits),
        is_native_(!runs_from_source(*sources.language) && !sources.language->java_classes) {}

  Compiled compile() {
    Compiled whole = is_native_ ? compile_own() : Compiled{};
    if (has_failed(whole)) return whole;
    own_object_ = std::exchange(whole.files, {});
    auto [sample, secret] = compile_sides();
    sample.report.log.insert(has_failed(sample) ? sample.report.log.size() : 0,
                             contains(sample.report.log, whole.report.log) ? "" : whole.report.log);
    whole = std::move(sample);
    if (has_failed(whole)) return whole;
    whole.files = in_folder("sample/", std::move(whole.files));
    if (tests_.secret.tests.empty()) return whole;
    if (has_failed(secret)) return without_secrets(secret);
    append(whole.files, in_folder("secret/", std::move(secret.files)));
    whole.report.static_size = std::max(whole.report.static_size, secret.report.static_size);
    return whole;
  }

 private:
  /// Compiles the sample program, the adapter and the secret program, in parallel if workers are
  /// free. The adapter is second, so that it is compiled while the first part precompiles the
  /// framework's header.
  std::pair<Compiled, Compiled> compile_sides() {
    Compiled sample;
    Compiled secret;
    std::atomic<bool> needs_secret = !tests_.secret.tests.empty();
    builder_.workers_.for_each(3, [&](size_t part) {
      if (part == 0) sample = compile_side(tests_.sample);
      if (part == 0 && has_failed(sample)) needs_secret = false;
      if (part == 1 && is_native_) compile_adapter();
      if (part == 2 && needs_secret) secret = compile_side(tests_.secret);
    });
    return {std::move(sample), std::move(secret)};
  }

  /// Whether these sources are the reference. It is built before any other program, so more builds
  /// are sure to follow.
  bool is_reference() const {
    const auto is_here = [&](const File& file) {
      return std::ranges::find(sources_.files, file.content, &File::content) !=
             sources_.files.end();
    };
    return !tests_.reference.empty() && !language_.is_instrumented &&
           std::ranges::all_of(tests_.reference, is_here);
  }

  Compiled compile_side(const UnitSide& side) {
    return is_native_ ? link(side) : compile_together(side);
  }

  /// For Java and Python.
  Compiled compile_together(const UnitSide& side) const {
    Sources all = sources_;
    std::vector<File> added = side.files;
    std::vector<File> ours = in_folder(adapter_folder, tests_.framework.adapter);
    if (tests_.runs_disabled) append(ours, tests_.framework.enabling_files);
    append(added, ours);
    for (const File& file : added) {
      put_over(all.files, file);
      all.included.push_back(file.name);
      if (!compiles(*all.language, file.name)) put_over(all.data, file);
    }
    for (const auto& names : {side.tests, transformed(ours, &File::name)}) {
      for (const std::string& name : names) {
        if (!contains(all.compiled, name)) all.compiled.push_back(name);
      }
    }
    const sandbox::Bundle jars(sandbox::views_of(side.jars));
    CompileExtras extras;
    if (!side.jars.empty()) {
      extras = {{"-cp", fmt::format(".:.jars/*:{}/.jars/*", sandbox::program_folder)}, &jars};
    }
    return engine::compile(builder_.runner_, *builder_.find_tools_(*all.language), all, limits_,
                           extras);
  }

  /// The options of every C or C++ source. The library's debug mode changes the layout of its
  /// containers, which a framework that is already compiled would not know.
  std::vector<std::string> common_options() const {
    std::vector<std::string> options{"-U_GLIBCXX_DEBUG"};
    if (sources_.language->is_instrumented) options.emplace_back("-D_GLIBCXX_ASSERTIONS");
    for (const std::string& define : tests_.defines) options.push_back("-D" + define);
    return options;
  }

  /// The start of any source's build: the framework's headers and the options that find them.
  Sources with_framework(const Language& language) const {
    Sources part{.language = &language, .options = common_options()};
    const std::string folder = std::string(adapter_folder) + "include/";
    part.files = in_folder(folder, adapter_prefixes(tests_.framework));
    if (!tests_.framework_header.empty()) {
      part.files.push_back({folder + tests_.framework.single_header, tests_.framework_header});
    }
    if (!part.files.empty()) append(part.options, std::vector<std::string>{"-isystem", folder});
    return part;
  }

  /// The files that a source of this side may include.
  std::vector<File> pool_of(const UnitSide& side) const {
    std::vector<File> pool = sources_.files;
    for (const File& file : side.files) put_over(pool, file);
    for (File& file : pool) {
      const bool is_code = language::is_header_file(file.name) || compiles(language_, file.name);
      if (is_code && is_teachers(file.name, side)) file = adapted(std::move(file), tests_);
    }
    return pool;
  }

  bool is_teachers(const std::string& name, const UnitSide& side) const {
    return contains(sources_.included, name) ||
           std::ranges::find(side.files, name, &File::name) != side.files.end();
  }

  /// Whether a test includes this source as text, so that it must not be compiled by itself too.
  bool is_included_by_tests(const std::string& name) const {
    for (const UnitSide* side : {&tests_.sample, &tests_.secret}) {
      for (const File& test : side->files) {
        const std::vector<File> used = with_its_includes(test, sources_.files);
        if (test.name != name && std::ranges::find(used, name, &File::name) != used.end())
          return true;
      }
    }
    return false;
  }

  /// Compiles all the student's sources into one object file, so that a name defined twice among
  /// them is still an error. The final link would allow it.
  Compiled compile_own() const {
    Sources own{.language = sources_.language,
                .files = sources_.files,
                .data = sources_.data,
                .included = sources_.included,
                .options = common_options()};
    for (const std::string& name : sources_.compiled) {
      if (!contains(sources_.included, name) && !is_included_by_tests(name)) {
        own.compiled.push_back(name);
      }
    }
    if (own.compiled.empty()) return {};
    // The linker then drops a main of the student's, with whatever only that needs.
    append(own.options, split_words("-r -nostdlib -ffunction-sections"));
    return compile_object(own);
  }

  /// The student's object is of no use to anybody else, so it is not kept.
  Compiled compile_object(const Sources& part) const {
    return engine::compile(builder_.runner_, *builder_.find_tools_(*part.language), part, limits_);
  }

  /// One build of the adapter serves programs with and without instruments, because for Catch2 it
  /// takes long to compile.
  Compiled compile_adapter() const {
    const language::Framework& framework = tests_.framework;
    Sources part = with_framework(builder_.language_of(tests_));
    std::erase(part.options, "-D_GLIBCXX_ASSERTIONS");
    append(part.files, framework.adapter);
    part.compiled = {framework.adapter.front().name};
    append(part.options, split_words("-c -w -O0 -fno-sanitize=all"));
    Compiled adapter = builder_.object(part, Problem().compile_limits);
    if (!has_failed(adapter)) return adapter;
    throw Error(fmt::format("{} does not work here: {}", framework.name, adapter.report.failure),
                fmt::format("Install it with: sudo apt install {}\n{}", framework.package,
                            excerpt(adapter.report.log, 0, {20, 200})));
  }

  Compiled compile_test(const File& test, const std::vector<File>& pool,
                        const UnitSide& side) const {
    const bool is_c = test.name.ends_with(".c") && sources_.language->id != language_.id;
    Sources part = with_framework(is_c ? *sources_.language : language_);
    const bool holds_cases = contains(side.tests, test.name) && !is_c;
    File prefix{std::string(adapter_folder) + "prefix.hpp", tests_.framework.prefix};
    for (const File& header : adapter_prefixes(tests_.framework)) {
      prefix.content += fmt::format("\n#include <{}>\n", header.name);
    }
    Prefix prefix_alone{part, is_reference()};
    prefix_alone.sources.files.push_back(
        {prefix.name, tests_.framework.shortcut + "\n" + prefix.content});
    prefix_alone.sources.compiled = {prefix.name};

    append(part.files, with_its_includes(holds_cases ? unoptimised(test) : test, pool));
    for (const File& file : part.files) {
      if (is_teachers(file.name, side)) part.included.push_back(file.name);
    }
    part.compiled = {test.name};
    append(part.options, split_words("-c -ffunction-sections"));
    // Nobody is shown these warnings, so the course's flags must not make errors of them.
    if (&side == &tests_.secret && holds_cases) part.options.emplace_back("-w");
    if (is_c) return builder_.object(part, limits_);
    part.files.push_back(prefix);
    append(part.options, std::vector<std::string>{"-include", prefix.name});
    Compiled object = builder_.object(part, limits_, &prefix_alone);
    if (!holds_cases || !has_failed(object)) return object;
    // GCC quotes a line by its number, so its log is right only for the source as it was written.
    put_over(part.files, test);
    return builder_.object(part, limits_, &prefix_alone);
  }

  Compiled link(const UnitSide& side) const {
    if (side.tests.empty()) return {};
    std::vector<File> objects;
    std::string warnings;
    const std::vector<File> pool = pool_of(side);
    for (const File& file : pool) {
      const bool is_support = contains(sources_.included, file.name) &&
                              compiles(language_, file.name) && !is_included_by_tests(file.name);
      if (!is_support && !contains(side.tests, file.name)) continue;
      Compiled object = compile_test(file, pool, side);
      if (has_failed(object)) return object;
      if (!contains(warnings, object.report.log)) warnings += object.report.log;
      append(objects, object.files);
    }
    append(objects, own_object_);
    // The adapter comes first, so that it takes its orders before any other code runs.
    objects.insert(objects.begin(), compile_adapter().files.front());

    // A header that defines functions links with one test source, and must also link with several.
    // So multiple definitions are allowed.
    Sources all{.language = &language_,
                .options = {"-Wl,--wrap=main,--gc-sections,--allow-multiple-definition"}};
    std::ranges::copy_if(sources_.options, std::back_inserter(all.options), is_for_linker);
    for (File& object : objects) {
      all.files.push_back({fmt::format("{}.o", all.files.size()), std::move(object.content)});
      all.options.push_back(all.files.back().name);
    }
    append(all.options, tests_.framework.libraries);
    Compiled program = compile_object(all);
    // After a successful link, the linker's remarks are only about the framework, so the compiler's
    // warnings are shown instead.
    if (!has_failed(program)) program.report.log = warnings;
    return program;
  }

  /// What the student may know of a failure to build the secret program.
  Compiled without_secrets(const Compiled& secret) const {
    std::vector<File> own = sources_.files;
    std::erase_if(own, [&](const File& file) {
      return contains(sources_.included, file.name) || file.name.starts_with('.');
    });
    Compiled shown = is_native_ ? compile_headers_alone(own) : Compiled{};
    if (!has_failed(shown)) {
      const std::string log = explain_misfit(
          {secret.raw_log, own, tests_.secret.files, tests_.reference, "the secret tests"});
      shown = {.report = {.failure = log.substr(0, log.find('\n')), .log = log}};
    }
    shown.report.doubts = secret.report.doubts;
    shown.report.teacher_log =
        secret.report.log.empty() ? secret.report.failure : secret.report.log;
    return shown;
  }

  /// Compiles the student's headers that the secret tests include, without any secret file. A
  /// header may have an error of its own that no sample test met, and that log is safe to show.
  Compiled compile_headers_alone(const std::vector<File>& own) const {
    File probe{"headers.cpp"};
    for (const File& file : own) {
      const auto includes_it = [&](const File& test) {
        return contains(includes_of(test), fs::path(file.name).filename().native());
      };
      if (std::ranges::any_of(tests_.secret.files, includes_it)) {
        probe.content += fmt::format("#include \"{}\"\n", file.name);
      }
    }
    return compile_test(probe, pool_of(tests_.sample), tests_.sample);
  }

  TestBuilder& builder_;
  const Sources& sources_;
  const UnitTests& tests_;
  /// The language of the tests.
  const Language& language_;
  const Limits& limits_;
  bool is_native_;
  /// Empty if the student has only headers.
  std::vector<File> own_object_;
};

const Language& TestBuilder::language_of(const UnitTests& tests) const {
  return *language::find_language(languages_, tests.framework.language);
}

Compiled TestBuilder::compile(const Sources& sources, const Limits& limits) {
  const Language& own = *sources.language;
  const Language& usual = language_of(*sources.unit_tests);
  // C is tested from C++.
  const Language language =
      compiles(own, "a" + usual.extensions.front()) ? own : instrumented_like(own, usual);
  if (!runs_from_source(language) && !contains(language.compile, "{sources}")) {
    throw Error(fmt::format("the compile command of {} has no place for unit tests", language.name),
                "Give it the word {sources} in judge.yaml.");
  }
  const std::optional<Sources> fewer = without_own_mains(sources);
  Compiled compiled = Attempt(*this, fewer ? *fewer : sources, language, limits).compile();
  if (!fewer || !has_failed(compiled)) return compiled;
  // The file with the main may hold a part of the work too.
  Compiled with_all = Attempt(*this, sources, language, limits).compile();
  if (!has_failed(with_all)) return with_all;
  if (!contains(compiled.report.log, with_all.report.log)) {
    compiled.report.log +=
        "\nThat was without your files that have a main function. With them, the messages are:\n" +
        with_all.report.log;
  }
  return compiled;
}

Compiled TestBuilder::object(const Sources& sources, const Limits& limits, const Prefix* prefix) {
  const auto tools = find_tools_(*sources.language);
  const Digest key = Hasher()
                         .add("object")
                         .add(build_key(sources, tools->identity, limits, runner_.level()))
                         .finish();
  std::unique_lock map_lock(mutex_);
  std::shared_ptr<Object>& known = recent_[key];
  if (!known) known = std::make_shared<Object>();
  const std::shared_ptr<Object> object = known;
  object->last_use = ++uses_;
  if (recent_.size() > most_recent_objects) {
    recent_.erase(std::ranges::min_element(recent_, {},
                                           [](const auto& each) { return each.second->last_use; }));
  }
  map_lock.unlock();

  const std::lock_guard lock(object->making);
  if (object->compiled) return *object->compiled;
  Compiled compiled;
  if (const std::optional<std::string> stored = store_.get(key)) {
    wire::Reader read(*stored);
    read(compiled.report, compiled.files);
  } else {
    compiled = headers_.compile(*tools, sources, limits, prefix);
    if (has_failed(compiled)) return compiled;
    wire::Writer write;
    write(compiled.report, compiled.files);
    store_.put(key, write.take());
  }
  return object->compiled.emplace(std::move(compiled));
}

}  // namespace judge::engine
