find_package(CLI11 REQUIRED)

add_executable(judge)
judge_sources(judge "${CMAKE_CURRENT_SOURCE_DIR}" EXCLUDE ^starter/)
target_link_libraries(judge PRIVATE judge_export CLI11::CLI11)
target_compile_definitions(judge PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile and is run once.
set_source_files_properties(command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

# What judge init and judge new write. Generated data is left out, and made again from the recipes.
judge_embed_files(judge example_course "${PROJECT_SOURCE_DIR}"
  judge.yaml examples/class/* examples/canvas/*
  problems/*/problem.yaml problems/*/statement/* problems/*/generators/* problems/*/data/sample/*
  problems/*/output_validator/* problems/*/submissions/*)
judge_embed_files(judge starter_problem "${CMAKE_CURRENT_SOURCE_DIR}/starter"
  problem.yaml statement/* data/sample/* generators/* submissions/* .gitignore)
