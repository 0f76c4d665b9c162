#include "engine/host/doctor_instruments.hpp"

#include <fmt/core.h>

#include "engine/diagnose/diagnose.hpp"

namespace judge::engine {
namespace {

bool finds(Engine& engine, const Language& language, std::string_view kind, const char* source) {
  const Problem problem{.limits = {.time = std::chrono::seconds(2), .memory = mib(256)}};
  const File file{"Main" + language.extensions.at(0), source};
  const Sources sources =
      prepare_sources({.files = {file}, .language = language.id}, engine.builder.languages(), "");
  const Build build = engine.builder.build(problem, sources);
  const FailedRun run{.input = "", .verdict = Verdict::rte};
  return build.program && diagnose(engine, problem, sources, *build.program, {run}).kind == kind;
}

}  // namespace

Finding try_instruments(Engine& engine, const Language& language) {
  using language::Instruments;
  using Status = Finding::Status;
  if (language.instruments != Instruments::native) {
    const char* source = language.instruments == Instruments::python
                             ? "print(1 // 0)\n"
                             : "public class Main {\n"
                               "  public static void main(String[] a) { a[1 / a.length] = null; }\n"
                               "}\n";
    if (finds(engine, language, "division-by-zero", source)) {
      return {language.id, Status::ok, "exceptions and loops are found"};
    }
    return {language.id, Status::warning, "a test program's exception was not found",
            "Look at what judge.yaml changes in this language, or give it 'instruments: none'."};
  }
  if (!finds(engine, language, "division-by-zero",
             "volatile int zero;\nint main(void) { return 7 / zero; }\n")) {
    return {language.id, Status::missing, "the sanitizers do not work, so most faults get no line",
            fmt::format("They need libasan and libubsan, and no limit on the "
                        "address space. Install them with: sudo apt install {}",
                        language.package)};
  }
  const char* const unset =
      "int main(void) {\n#pragma GCC diagnostic warning \"-Wuninitialized\"\n"
      "  int x;\n  if (x > 5) return 1;\n  return 2;\n}\n";
  if (!finds(engine, language, "uninitialised", unset)) {
    return {language.id, Status::missing,
            "Valgrind is missing or does not work, so unset values and leaks are not found",
            "Install it with: sudo apt install valgrind"};
  }
  return {language.id, Status::ok, "the sanitizers and Valgrind work"};
}

}  // namespace judge::engine
