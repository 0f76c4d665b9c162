# `cmake --install`, and `cpack` for a .deb. Templates, the checker's header and the starter course
# are inside the program, so it needs only its supervisor, which it finds from its own place.
include(GNUInstallDirs)

add_custom_command(OUTPUT judge.1 judge.bash
  COMMAND judge --print-man-page > judge.1
  COMMAND judge --print-completion > judge.bash
  DEPENDS judge)
add_custom_target(manual ALL DEPENDS judge.1 judge.bash)

install(TARGETS judge DESTINATION bin)
install(TARGETS judge-supervisor DESTINATION libexec/judge)
install(FILES checker/judge_checker.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${PROJECT_BINARY_DIR}/judge.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${PROJECT_BINARY_DIR}/judge.bash" RENAME judge
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(DIRECTORY schemas DESTINATION "${CMAKE_INSTALL_DATADIR}/judge")
# These copies are only for people to read. The program has its own inside.
install(FILES src/language/languages.yaml src/language/frameworks.yaml
  DESTINATION "${CMAKE_INSTALL_DATADIR}/judge")
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The judge authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Online judge for courses")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Grades programming assignments in a sandbox that needs no root, from a course\n\
site's download or through its own web page. It shows a student the smallest\n\
input that breaks a program, and the line at fault.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Checkers are C++, and the starter course has solutions in Python.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, python3, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless, fonts-katex, libjs-katex, valgrind, \
catch2, doctest-dev, junit4, junit5, libgmock-dev, libgtest-dev, librapidcheck-dev, python3-pytest")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "caddy, fp-compiler, golang-go, libassertj-core-java, \
libhamcrest-java, nodejs, pypy3, rustc, slurm-client, sqlite3")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/package_permissions.cmake")
include(CPack)
