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
  SOURCES classroom/download/downloads.cpp classroom/download/item.cpp
          classroom/download/site_name.cpp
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
