# What every target of ours but the supervisor is built with.
add_library(judge_options INTERFACE)
target_include_directories(judge_options INTERFACE
  "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}")
if(JUDGE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
elseif(JUDGE_SANITIZE_THREADS)
  set(sanitizers -fsanitize=thread)
endif()
target_compile_options(judge_options INTERFACE ${sanitizers})
target_link_options(judge_options INTERFACE ${sanitizers})
if(JUDGE_FUZZ)
  # AddressSanitizer misses an index that is out of range but within a container's capacity.
  target_compile_options(judge_options INTERFACE
    -fsanitize=fuzzer-no-link -gline-tables-only -D_GLIBCXX_ASSERTIONS)
endif()

# judge_sources(TARGET FOLDER [EXCLUDE regex])
# Adds the sources in and below FOLDER. In a unity build, those of each folder are compiled as one.
function(judge_sources target folder)
  cmake_parse_arguments(ARG "" "EXCLUDE" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    "${folder}/*.cpp")
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${ARG_EXCLUDE}")
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    get_filename_component(source_folder "${target}/${source}" DIRECTORY)
    string(MAKE_C_IDENTIFIER "${source_folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# judge_check_includes(NAME libraries...)
# Fails if a file in or below the current folder includes a header of a library of ours that NAME
# does not link, directly or through another. The linker alone would miss a struct or a template.
function(judge_check_includes name)
  set(reach ${name})
  foreach(library ${ARGN})
    get_property(further GLOBAL PROPERTY reach_of_${library})
    list(APPEND reach ${further})
  endforeach()
  set_property(GLOBAL PROPERTY reach_of_judge_${name} ${reach})
  file(GLOB_RECURSE files "${CMAKE_CURRENT_SOURCE_DIR}/*.[ch]pp")
  foreach(file ${files})
    file(STRINGS "${file}" includes REGEX "^#include \"[a-z]+/")
    foreach(include ${includes})
      string(REGEX MATCH "\"([a-z]+)/" ignored "${include}")
      if(NOT CMAKE_MATCH_1 IN_LIST reach)
        message(SEND_ERROR "${file} has ${include}, but ${name} does not link ${CMAKE_MATCH_1}. "
                           "docs/contributor/architecture.md says which way includes may point.")
      endif()
    endforeach()
  endforeach()
endfunction()

# judge_library(NAME [EXCLUDE regex] [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the sources in and below the current folder the library judge_NAME.
function(judge_library name)
  cmake_parse_arguments(ARG "" "EXCLUDE" "PUBLIC;PRIVATE" ${ARGN})
  add_library(judge_${name} STATIC)
  judge_sources(judge_${name} "${CMAKE_CURRENT_SOURCE_DIR}" EXCLUDE "${ARG_EXCLUDE}")
  target_link_libraries(judge_${name} PUBLIC judge_options ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  judge_check_includes(${name} ${ARG_PUBLIC})
endfunction()

# judge_embed(TARGET FUNCTION FILE)
# Defines `std::string_view judge::embedded::FUNCTION()`, which returns the bytes of FILE.
function(judge_embed target function file)
  get_filename_component(input "${file}" ABSOLUTE)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${output}" "-DFUNCTION=${function}"
            -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS "${input}" "${PROJECT_SOURCE_DIR}/cmake/embed.cmake" VERBATIM)
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# judge_embed_files(TARGET FUNCTION FOLDER patterns...)
# Defines `std::vector<File> judge::embedded::FUNCTION()`, which returns the files below FOLDER that
# the patterns match. One that ends in /* takes subfolders too.
function(judge_embed_files target function folder)
  foreach(pattern ${ARGN})
    if(pattern MATCHES "/\\*$")
      file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/${pattern}")
    else()
      file(GLOB found CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/${pattern}")
    endif()
    list(APPEND files ${found})
  endforeach()
  list(FILTER files EXCLUDE REGEX "__pycache__|/\\.[^/]*\\.sw.$|~$")
  list(TRANSFORM files PREPEND "${folder}/" OUTPUT_VARIABLE inputs)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DFILES=${files}" "-DOUTPUT=${output}"
            "-DFUNCTION=${function}" -P "${script}"
    DEPENDS ${inputs} "${script}" VERBATIM)
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${output}")
endfunction()
