#include "engine/build/precompiled.hpp"

#include <gmock/gmock.h>

#include "course/course.hpp"
#include "engine/engine.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

class Precompiled : public testing::Test {
 protected:
  engine::Sources sources_of(std::vector<File> files) const {
    return engine::prepare_sources({.files = std::move(files)}, engine.builder.languages(), "sum");
  }
  std::string header_of(const std::string& source) const {
    return engine::leading_header(sources_of({{"a.cpp", source}}));
  }

  Scratch scratch;
  Engine engine{course::load_course({}, scratch.path()).languages, {}};
};

TEST_F(Precompiled, OnlyAHeaderThatComesFirstIsTaken) {
  EXPECT_EQ(header_of("// Sum\n/* of\n two */ # include<bits/stdc++.h> // all\n"), "bits/stdc++.h");
  EXPECT_EQ(header_of("#include <iostream>\n#include <bits/stdc++.h>\n"), "iostream");
  for (const char* source :
       {"#define int long long\n#include <bits/stdc++.h>\n", "#include <cstdio>\nint y1;\n",
        "// C:\\\n#include <iostream>\n", "/* #include <iostream>\n*/", "#include \"iostream\"\n",
        "#include <iostream>\n#pragma GCC target(\"avx2\")\n"}) {
    EXPECT_EQ(header_of(source), "") << source;
  }
  const File main{"main.cpp", "#include <bits/stdc++.h>\nint main() {}\n"};
  EXPECT_EQ(leading_header(sources_of({{"bits/stdc++.h", "int y1;"}, main})), "");
  EXPECT_EQ(leading_header(sources_of({main, {"more.cpp", "int y1;"}})), "");
}

TEST_F(Precompiled, GivesTheProgramAndTheMessagesOfPlainCompiling) {
  const Limits limits = Problem().compile_limits;
  const language::Toolchain gcc =
      *engine.builder.toolchain(*language::find_language(engine.builder.languages(), "cpp"));
  // This copy of the compiler's command shows whether a precompiled header was read.
  language::Toolchain telling = gcc;
  telling.language.compile.emplace_back("-H");
  const engine::Sources probe = sources_of({{"a.cpp", "#include <iostream>\nint main() {}\n"}});
  const auto is_read = [&](engine::PrecompiledHeaders& headers) {
    return headers.compile(telling, probe, limits).report.log.find(".gch") != std::string::npos;
  };
  engine::PrecompiledHeaders headers(engine.runner);
  EXPECT_FALSE(is_read(headers));
  EXPECT_FALSE(is_read(headers)) << "Nothing more is due.";
  headers.expect(100);
  EXPECT_TRUE(is_read(headers));

  const engine::Sources warned =
      sources_of({{"a.cpp", "#include <iostream>\nint main() { long x; std::cout << x; }\n"}});
  EXPECT_THAT(headers.compile(telling, warned, limits).report.log,
              testing::AllOf(testing::HasSubstr(".gch"), testing::HasSubstr("uninitialized")));

  language::Toolchain silent = gcc;
  silent.language.warning_flags.clear();
  for (const std::string body :
       {"int y1; int main() { std::cout << y1; }", "int f() {} int main() { return f(); }",
        "int main() { std::cout << std::cin; }"}) {
    const engine::Sources sources = sources_of({{"a.cpp", "#include <iostream>\n" + body}});
    const engine::Compiled quick = headers.compile(gcc, sources, limits);
    const engine::Compiled plain = engine::compile(engine.runner, gcc, sources, limits);
    EXPECT_EQ(quick.report.failure, plain.report.failure);
    EXPECT_EQ(quick.report.log, plain.report.log);
    ASSERT_EQ(quick.files.size(), plain.files.size());
    EXPECT_TRUE(plain.files.empty() || quick.files[0].content == plain.files[0].content) << body;
    const engine::Compiled unwarned = engine::compile(engine.runner, silent, sources, limits);
    EXPECT_EQ(engine::hash_files(unwarned.files), engine::hash_files(plain.files)) << body;
  }
}

}  // namespace
}  // namespace judge::test
