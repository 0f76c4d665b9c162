file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(judge_bench_support STATIC ${support_sources})
target_link_libraries(judge_bench_support PUBLIC judge_engine judge_generators)
target_compile_definitions(judge_bench_support PRIVATE
  JUDGE_PATH="$<TARGET_FILE:judge>" JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each source here is one benchmark: bench/NAME.cpp becomes bench/NAME in the build folder.
add_custom_target(benchmarks)
add_dependencies(benchmarks judge)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(bench_${name} "${source}")
  set_target_properties(bench_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  target_link_libraries(bench_${name} PRIVATE judge_bench_support)
  add_dependencies(benchmarks bench_${name})
endforeach()
