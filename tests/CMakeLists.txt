find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(judge_test_support STATIC ${support_sources})
target_link_libraries(judge_test_support
  PUBLIC judge_sandbox GTest::gmock GTest::gtest nlohmann_json::nlohmann_json rapidcheck)
target_compile_options(judge_test_support PRIVATE -O0)
target_compile_definitions(judge_test_support PRIVATE
  JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" JUDGE_BINARY_DIR="${PROJECT_BINARY_DIR}")

include(GoogleTest)

# judge_test(NAME [ONE_PROCESS] SOURCES files... [LIBRARIES libraries...])
function(judge_test name)
  cmake_parse_arguments(ARG "ONE_PROCESS" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  # Optimising the tests would cost more time than running them.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} judge_test_support GTest::gmock_main)
  set(properties PROPERTIES TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1")
  if(ARG_ONE_PROCESS)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} ${properties})
  else()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
      ${properties})
  endif()
endfunction()

# tests/NAME/ tests the library judge_NAME.
foreach(name base checker generators sandbox language course package engine authoring classroom
             report export app)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  judge_test(${name}_tests SOURCES ${sources} LIBRARIES judge_${name})
endforeach()

# The fuzz targets, on their seeds only. scripts/fuzz builds them with libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER sources EXCLUDE REGEX "/libfuzzer.cpp$")
judge_test(fuzz_tests SOURCES ${sources} LIBRARIES judge_serve)

# tests/cli/ drives the real binary.
judge_test(cli_tests LIBRARIES judge_engine)
judge_sources(cli_tests "${CMAKE_CURRENT_SOURCE_DIR}/cli")
add_dependencies(cli_tests judge manual)

# tests/serve/ drives the real server, and asks the library only for its list of routes.
judge_test(serve_tests LIBRARIES judge_serve)
judge_sources(serve_tests "${CMAKE_CURRENT_SOURCE_DIR}/serve")
add_dependencies(serve_tests judge)

# The generators once more, from the other compiler, which evaluates arguments in the other order,
# and with the unsigned char of ARM. A test compares the bytes.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  find_program(OTHER_COMPILER clang++ REQUIRED)
else()
  find_program(OTHER_COMPILER g++ REQUIRED)
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/generators/*.cpp")
list(FILTER sources EXCLUDE REGEX "/generators/draft/|/(shrink/|enumerate|stress)[^/]*$")
list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
list(JOIN sources "" includes)
file(CONFIGURE OUTPUT other_generators.cpp CONTENT "${includes}")
add_custom_command(OUTPUT other_generators.o
  COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} "${OTHER_COMPILER}" -std=c++20 -O0 -funsigned-char -fPIE
          "-I${PROJECT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/src" -MD -MF other_generators.d
          -c other_generators.cpp -o other_generators.o
  DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/other_generators.cpp" DEPFILE other_generators.d VERBATIM)
add_executable(other_compiler other_compiler/main.cpp other_generators.o)
target_link_libraries(other_compiler PRIVATE judge_base)
add_dependencies(cli_tests other_compiler)

# The bundled problems and the example class, through the real binary.
judge_test(problems_tests SOURCES problems/course_test.cpp problems/moodle_test.cpp)
add_dependencies(problems_tests judge)

# Each problem's own properties. In one process, its reference and checker are compiled only once.
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/problems/*/properties.cpp")
judge_test(problem_properties ONE_PROCESS
  SOURCES problems/bundled.cpp ${sources} LIBRARIES judge_engine)
