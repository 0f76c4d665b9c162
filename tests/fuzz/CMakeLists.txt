# judge_fuzzer(NAME LIBRARIES libraries... [SOURCES files...])
# SOURCES are taken out of the large libraries, which take minutes to build with sanitizers.
function(judge_fuzzer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  list(TRANSFORM ARG_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/src/")
  add_executable(fuzz_${name} libfuzzer.cpp ${name}.cpp ${ARG_SOURCES})
  target_compile_definitions(fuzz_${name} PRIVATE JUDGE_FUZZ_TARGET=${name})
  target_link_libraries(fuzz_${name} PRIVATE ${ARG_LIBRARIES} -fsanitize=fuzzer)
endfunction()

judge_fuzzer(comparison LIBRARIES judge_checker)
judge_fuzzer(draft LIBRARIES judge_generators)
judge_fuzzer(elf LIBRARIES judge_base SOURCES engine/submission/file_kind.cpp)
judge_fuzzer(expression LIBRARIES judge_generators)
judge_fuzzer(pattern LIBRARIES judge_generators)
judge_fuzzer(reader LIBRARIES judge_generators)
judge_fuzzer(schema LIBRARIES judge_generators)

judge_fuzzer(lms_names LIBRARIES judge_package
  SOURCES classroom/download/downloads.cpp classroom/download/gradescope.cpp
          classroom/download/item.cpp classroom/download/site_name.cpp
          classroom/match/file_names.cpp classroom/roster/names.cpp)

pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
judge_fuzzer(texts LIBRARIES judge_package PkgConfig::MD4C OpenSSL::Crypto
  SOURCES authoring/mutate/mutants/drops.cpp authoring/mutate/mutants/mutations.cpp
          authoring/mutate/mutants/narrowing.cpp authoring/mutate/mutants/operators.cpp
          authoring/mutate/mutants/tokens.cpp
          export/statement/comments.cpp export/statement/latex.cpp export/statement/markdown.cpp
          export/statement/markup.cpp export/statement/prices.cpp export/statement/statement.cpp
          report/html/highlight.cpp)

judge_fuzzer(labels LIBRARIES judge_checker)
judge_fuzzer(git_pointers LIBRARIES judge_base SOURCES classroom/git/git_folders.cpp)

judge_fuzzer(code LIBRARIES judge_package
  SOURCES engine/submission/entry_point.cpp engine/submission/file_kind.cpp
          engine/submission/own_main.cpp engine/submission/sources.cpp
          engine/unit/namesakes.cpp engine/unit/test_source.cpp)
judge_fuzzer(logs LIBRARIES judge_package
  SOURCES engine/build/misfit.cpp engine/build/misfit_clues.cpp engine/build/mismatch.cpp
          engine/run/driver_quotes.cpp engine/unit/python_misfit.cpp)
judge_fuzzer(reports LIBRARIES judge_package
  SOURCES engine/diagnose/faults.cpp engine/diagnose/spin.cpp
          engine/diagnose/trace.cpp engine/unit/namesakes.cpp engine/unit/unit_report.cpp)
judge_embed(fuzz_reports faults "${PROJECT_SOURCE_DIR}/src/engine/diagnose/faults.yaml")

judge_fuzzer(sheets LIBRARIES judge_package "${CSV_LIBRARY}"
  SOURCES classroom/marks/overrides.cpp classroom/marks/overrides_sheet.cpp
          classroom/roster/names.cpp classroom/roster/roster.cpp classroom/roster/sheet.cpp
          classroom/roster/worksheet.cpp)
judge_fuzzer(results LIBRARIES judge_package
  SOURCES classroom/marks/earlier_results.cpp report/json/json.cpp)
foreach(name requests routes)
  judge_fuzzer(${name} LIBRARIES judge_base "${POCO_NET_LIBRARY}" "${POCO_FOUNDATION_LIBRARY}"
    SOURCES serve/http/forms.cpp)
endforeach()
