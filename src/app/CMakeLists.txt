pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

judge_library(app EXCLUDE /starter/ PUBLIC judge_export PRIVATE PkgConfig::sodium)
target_compile_definitions(judge_app PUBLIC JUDGE_VERSION="${PROJECT_VERSION}")

# What judge init and judge new write. Generated data is left out, and made again from the recipes.
judge_embed_files(judge_app example_course "${PROJECT_SOURCE_DIR}"
  judge.yaml examples/class/* examples/canvas/* examples/roster.csv
  problems/*/problem.yaml problems/*/statement/* problems/*/generators/* problems/*/data/sample/*
  problems/*/hints.yaml problems/*/output_validator/* problems/*/submissions/*)
judge_embed_files(judge_app starter_problem "${CMAKE_CURRENT_SOURCE_DIR}/scaffold/starter"
  problem.yaml statement/* data/test_group.yaml data/sample/* generators/* submissions/*)
judge_embed_files(judge_app starter_exercises "${CMAKE_CURRENT_SOURCE_DIR}/scaffold/starter/exercises"
  cpp/* python/* java/*)
