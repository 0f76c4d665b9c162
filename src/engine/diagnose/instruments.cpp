#include "engine/diagnose/instruments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"

namespace judge::embedded {
std::string_view watch_c();
std::string_view watch_java();
std::string_view watch_python();
std::string_view watch_scanf();
}  // namespace judge::embedded

namespace judge::engine {
namespace {

using language::Instruments;

std::string id_with(const Language& language, Instrument instrument) {
  constexpr const char* names[] = {"sanitizers", "valgrind", "watcher", "address sanitizer",
                                   "full valgrind"};
  return fmt::format("{} with {}", language.id, names[static_cast<int>(instrument)]);
}

/// The copy has no self-test, because a failure under an instrument says nothing about the
/// language.
Language copy_for(const Language& language, Instrument instrument) {
  Language copy = language;
  copy.id = id_with(language, instrument);
  copy.self_test.clear();
  copy.is_instrumented = true;
  return copy;
}

void insert_before(language::Command& command, std::string_view word, std::string_view words) {
  const std::vector<std::string> added = split_words(words);
  command.insert(std::ranges::find(command, word), added.begin(), added.end());
}

/// The course's flags stay, except for those that would hide a fault's line or stop the build.
Language native_copy(const Language& language, Instrument instrument, std::string_view flags) {
  Language copy = copy_for(language, instrument);
  std::erase_if(copy.compile, [](const std::string& word) {
    return contains(split_words("-s -w -pedantic-errors"), word) || word.starts_with("-static") ||
           word.starts_with("-O") || word.starts_with("-Werror") || word.starts_with("-flto") ||
           word.starts_with("-fsanitize") || word.starts_with("-D_FORTIFY_SOURCE");
  });
  std::erase_if(copy.environment,
                [](const std::string& entry) { return contains(entry, "SAN_OPTIONS="); });
  // The compiler's folder has a different path each time. A compiler records $PWD as that path if
  // $PWD leads there, which gives one fixed prefix to map to /own. -no-pie gives the program a
  // fixed address, clear of the sanitizers' own memory.
  copy.environment.emplace_back("PWD=/proc/self/cwd");
  insert_before(copy.compile, "{sources}",
                fmt::format("-g1 -fdebug-prefix-map=/proc/self/cwd=/own -no-pie {}", flags));
  // These two build so few programs that a precompiled header would not pay.
  if (instrument == Instrument::valgrind || instrument == Instrument::watcher) {
    copy.precompile.clear();
  }
  return copy;
}

void add_sanitizer_options(Language& language, int fill_byte) {
  // The leak checker needs ptrace, which the sandbox refuses. A report ends the program, because
  // only the start and the end of stderr are kept.
  const std::string_view format = "stack_trace_format='at %s:%l'";
  append(language.environment,
         std::vector{fmt::format("ASAN_OPTIONS={}:detect_leaks=0:detect_stack_use_after_return=1:"
                                 "handle_abort=1:handle_sigill=1:malloc_fill_byte={}:"
                                 "max_malloc_fill_size=16777216:quarantine_size_mb=32:"
                                 "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
                                 "print_legend=0",
                                 format, fill_byte),
                     fmt::format("UBSAN_OPTIONS={}:print_stacktrace=1:halt_on_error=1", format)});
}

/// Fresh memory is filled with a pattern, so that a program which reads it behaves differently here
/// than when it was judged. -Og is used because only an optimising compiler notices a variable that
/// may be unset.
Language with_sanitizers(const Language& language) {
  Language copy = native_copy(
      language, Instrument::sanitizers,
      "-Og -fsanitize=address,undefined,float-cast-overflow "
      "-fno-sanitize=vptr,alignment,nonnull-attribute -fno-omit-frame-pointer -D_GLIBCXX_DEBUG "
      "-Wuninitialized");
  // GCC 11 lacks this flag, and a compiler that refuses one of these is run again without them.
  copy.warning_flags.emplace_back("-ftrivial-auto-var-init=pattern");
  add_sanitizer_options(copy, 254);
  return copy;
}

/// Fresh memory holds zeros, as it mostly did when the program was judged. The library's debug mode
/// is left out, since it makes a binary search look at every element.
Language with_address_sanitizer(const Language& language) {
  Language copy =
      native_copy(language, Instrument::address_sanitizer,
                  "-Og -fsanitize=address,bounds -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS");
  add_sanitizer_options(copy, 0);
  return copy;
}

/// Without optimisation, because an optimiser replaces an unset variable by any value it likes.
Language with_valgrind(const Language& language, Instrument instrument) {
  Language copy = native_copy(language, instrument, "-O0 -DJUDGE_ONLY_STOP");
  copy.name = "Valgrind";
  copy.package = "valgrind";
  const std::string program = copy.run.front();
  insert_before(copy.run, program,
                "valgrind --quiet --vgdb=no --read-inline-info=no --demangle=no --num-callers=24 "
                "--fullpath-after= --error-exitcode=1 --leak-check=full --show-leak-kinds=definite "
                "--main-stacksize={stack_kib}000 --max-stackframe={stack_kib}000");
  insert_before(copy.run, program,
                instrument == Instrument::valgrind
                    ? "--exit-on-first-error=yes --errors-for-leak-kinds=none"
                    : "--track-origins=yes --errors-for-leak-kinds=definite");
  return copy;
}

/// Optimisation is off, because it can reduce an endless loop to one jump that belongs to no line.
/// The cheap check vla-bound is there only to link the sanitizers' library, which turns addresses
/// into lines.
Language with_native_watcher(const Language& language) {
  return native_copy(language, Instrument::watcher,
                     "-O0 -fsanitize=vla-bound -fstack-clash-protection");
}

Language with_python_watcher(const Language& language) {
  Language copy = copy_for(language, Instrument::watcher);
  copy.compile.clear();
  copy.support_files.push_back({".start/watch.py", std::string(embedded::watch_python())});
  return copy;
}

/// The JVM's second, optimising compiler is turned off, because the loops that it makes cannot be
/// interrupted for a sample.
Language with_java_watcher(const Language& language) {
  Language copy = copy_for(language, Instrument::watcher);
  insert_before(copy.compile, "{sources}", "-g");
  std::erase(copy.compile, "-Werror");
  insert_before(copy.run, "{class}", "-XX:TieredStopAtLevel=1 judge_watch.Watch");
  return copy;
}

}  // namespace

std::vector<Language> instrumented_languages(const std::vector<Language>& languages) {
  std::vector<Language> all;
  for (const Language& language : languages) {
    // A command of another shape, such as a script, has no place for our flags.
    const bool names_sources = contains(language.compile, "{sources}");
    if (language.instruments == Instruments::native && names_sources) {
      append(all,
             std::vector{with_sanitizers(language), with_valgrind(language, Instrument::valgrind),
                         with_native_watcher(language), with_address_sanitizer(language),
                         with_valgrind(language, Instrument::full_valgrind)});
    } else if (language.instruments == Instruments::python) {
      all.push_back(with_python_watcher(language));
    } else if (language.instruments == Instruments::java && names_sources &&
               contains(language.run, "{class}")) {
      all.push_back(with_java_watcher(language));
    }
  }
  return all;
}

const Language* find_instrumented(const std::vector<Language>& instrumented,
                                  const Language& language, Instrument instrument) {
  return language::find_language(instrumented, id_with(language, instrument));
}

Language instrumented_like(const Language& model, const Language& language) {
  for (Language& each : instrumented_languages({language})) {
    if (model.id.ends_with(each.id.substr(language.id.size()))) return std::move(each);
  }
  return language;
}

Sources instrumented_sources(Sources sources, const Language& instrumented, Instrument instrument) {
  sources.language = &instrumented;
  const auto add = [&](std::string_view name, std::string_view content) {
    const std::string path =
        fmt::format("{}{}{}", watcher_folder, name, instrumented.extensions.at(0));
    sources.files.push_back({path, std::string(content)});
    sources.compiled.push_back(path);
  };
  const auto names_scanf = [](const File& file) { return contains(file.content, "scanf"); };
  if (instrumented.instruments == Instruments::java) {
    add("Watch", embedded::watch_java());
  } else if (instrumented.instruments == Instruments::python ||
             instrument == Instrument::address_sanitizer) {
    return sources;
  } else if (instrument != Instrument::sanitizers) {
    add("watch", embedded::watch_c());
  } else if (std::ranges::any_of(sources.files, names_scanf)) {
    add("scanf", embedded::watch_scanf());
    // In the language's command, this would make precompiling a header call the linker and fail.
    sources.options.emplace_back("-Wl,--wrap=scanf,--wrap=__isoc99_scanf,--wrap=__isoc23_scanf");
  }
  return sources;
}

}  // namespace judge::engine
