# These are the built-in test frameworks. docs/teacher/unit-tests.md explains each key.
# An exercise gets the first framework that has a pattern in `marks` which matches its tests.

googletest:
  name: GoogleTest
  language: cpp
  package: libgtest-dev
  marks: ['^#\s*include.*\b(gtest|gmock)\.h']
  adapter: [googletest.cpp, googletest_prefix.hpp, report.hpp]
  probe: "#if __has_include(<gtest/gtest.h>)\nint main() {}\n#endif\n"
  prefix: |
    #include <gtest/gtest.h>
  # g++ instantiates the templates of matchers anew for each source, even from a precompiled header.
  # The shortcut saves that time by leaving out the headers for matchers and death tests.
  shortcut: |
    #define GOOGLETEST_INCLUDE_GTEST_GTEST_MATCHERS_H_
    #define GOOGLETEST_INCLUDE_GTEST_GTEST_DEATH_TEST_H_
    namespace testing { namespace internal { class DefaultDeathTestFactory; } }
  # The adapter moves GoogleTest's temporary files out of /tmp, which not every sandbox has.
  libraries: -lgtest -pthread -Wl,--wrap=mkstemp
  calls_main: true
  tampering: &cpp_tampering
    - '^#\s*(define|undef)\s+(TEST(_[FP]|_CASE\w*)?|(EXPECT|ASSERT|GTEST|RC|INTERNAL_CATCH|DOCTEST)_\w+)\b'
    - '^#\s*(define|undef)\s+(CHECK|REQUIRE)(_\w+)?\b'
    - 'preinit_array|judge_unit|\.incbin|\b(testing|Catch|doctest)::|namespace (testing|Catch|doctest)\b'
  extras:
    - name: GoogleMock
      package: libgmock-dev
      marks: ['^#\s*include.*\bgmock\.h']
      probe: "#if __has_include(<gmock/gmock.h>)\nint main() {}\n#endif\n"
      prefix: |
        #include <gmock/gmock.h>
      libraries: -lgmock
    - &rapidcheck
      name: rapidcheck
      package: librapidcheck-dev
      marks: ['^#\s*include.*\brapidcheck']
      probe: "#if __has_include(<rapidcheck.h>)\nint main() {}\n#endif\n"
      prefix: |
        #include <rapidcheck.h>
      libraries: -lrapidcheck
      environment: {RC_PARAMS: seed=1}
      chatter: ["Using configuration:", "Some of your RapidCheck properties", "RC_PARAMS="]
    - name: death tests
      marks: ['\b(EXPECT|ASSERT)_(DEBUG_)?(DEATH|EXIT)']
      may_fork: true
    # Such tests may need the headers that the shortcut leaves out. Any extra turns it off.
    - name: matchers
      marks: ['\busing namespace\b.*\btesting\b|\btesting::\w*Matcher|death_test']

catch2:
  name: Catch2
  language: cpp
  package: catch2
  marks: ['^#\s*include.*(\bcatch\.hpp|\bcatch2/)']
  adapter: [catch2.cpp, report.hpp]
  probe: "#if __has_include(<catch2/catch.hpp>)\nint main() {}\n#endif\n"
  single_header: catch2/catch.hpp
  # Tests written for version 3 look for Approx in the namespace Catch.
  prefix: |
    #include <catch2/catch.hpp>
    namespace Catch { using Detail::Approx; }
  tampering: *cpp_tampering
  extras: [*rapidcheck]

doctest:
  name: doctest
  language: cpp
  package: doctest-dev
  marks: ['^#\s*include.*\bdoctest\.h']
  adapter: [doctest.cpp, report.hpp]
  probe: "#if __has_include(<doctest/doctest.h>)\nint main() {}\n#endif\n"
  single_header: doctest/doctest.h
  prefix: |
    #include <doctest/doctest.h>
  tampering: *cpp_tampering
  extras: [*rapidcheck]

pytest:
  name: pytest
  language: python3
  package: python3-pytest
  marks:
    - '^(import|from) .*\bpytest\b'
    - '^def test\w*\((?!self\b)'
    - '^class Test\w*(\(\)|\(object\))?:'
  adapter: [run_pytest.py, judge_report.py]
  probe: |
    import importlib.util, os, sys
    sys.path.append(os.environ["JUDGE_SPARE_PATH"])
    sys.exit(importlib.util.find_spec("pytest") is None)
  # If the Python in use is not Debian's and lacks pytest, it borrows Debian's from this folder.
  environment: {JUDGE_SPARE_PATH: /usr/lib/python3/dist-packages}
  reserved: &python_reserved [conftest.py, pytest.ini, sitecustomize.py]
  startup_time: 1s
  startup_memory: 48MiB
  tampering: &python_tampering
    - 'judge_report|\b_pytest\b|sys\._getframe|sys\.modules|gc\.get_|TestCase\.\w+\s*='

unittest:
  name: unittest
  language: python3
  package: python3
  marks: ['^(import|from) .*\bunittest\b']
  adapter: [run_unittest.py, judge_report.py]
  reserved: *python_reserved
  startup_time: 300ms
  startup_memory: 16MiB
  tampering: *python_tampering

junit5:
  name: JUnit 5
  language: java
  package: junit5
  marks: ['^import .*\borg\.junit\.jupiter\b']
  adapter: [JUnit5.java, Report.java]
  jars: >-
    junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons
    junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers
  startup_time: 2s
  tampering: &java_tampering
    - 'judge_unit|^package org\.(junit|opentest4j|hamcrest|assertj)\b|sun\.misc\.Unsafe'
  extras:
    - name: JUnit 4
      package: junit4
      marks: &junit4_marks ['^import .*\b(org\.junit\.(?!jupiter|platform)|junit\.framework)']
      jars: junit-vintage-engine junit4 hamcrest
    - name: Hamcrest
      package: libhamcrest-java
      marks: ['^import .*\borg\.hamcrest\b']
      jars: hamcrest
    - &assertj
      name: AssertJ
      package: libassertj-core-java
      marks: ['^import .*\borg\.assertj\b']
      jars: assertj-core

junit4:
  name: JUnit 4
  language: java
  package: junit4
  marks: *junit4_marks
  adapter: [JUnit4.java, Report.java]
  jars: junit4 hamcrest
  # JUnit 4 has no option to run the cases marked @Ignore. With this version of the annotation, the
  # compiler drops the mark, so JUnit never sees it.
  enabling_files:
    org/junit/Ignore.java: |
      package org.junit;
      @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.SOURCE)
      public @interface Ignore { String value() default ""; }
  startup_time: 1s
  tampering: *java_tampering
  extras: [*assertj]
