#include <dlfcn.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Bombs : public testing::Test {
 protected:
  Bombs() {
    write_sum_problem(scratch);
    scratch.write("judge.yaml", "problems: {sum: {path: sum}}\n");
    scratch.write("class/ada/sum.py", sum_in_python);
  }

  /// What judge prints, with 512 MiB of memory. AddressSanitizer maps terabytes, so under it the
  /// cap is on what is resident.
  std::string capped(const std::string& command, int status = 2) const {
    std::vector<std::string> argv{"ASAN_OPTIONS=hard_rss_limit_mb=1024"};
    if (!is_sanitized()) argv = {"prlimit", "--as=" + std::to_string(512 << 20) + ":"};
    argv.push_back(judge_path());
    for (const std::string& word : split_words(command + " --jobs 1 --no-cache"))
      argv.push_back(word);
    const CommandResult run = run_command(scratch.path(), argv);
    EXPECT_EQ(run.status, status) << run;
    return run.errors + run.output;
  }

  static bool is_sanitized() { return ::dlsym(RTLD_DEFAULT, "__asan_init") != nullptr; }

  /// The line once for each number from 0, which takes the place of "#".
  static std::string numbered(const std::string& line, int count) {
    std::string text;
    for (int number = 0; number < count; ++number)
      text += replace_all(line, "#", std::to_string(number));
    return text;
  }

  /// It takes no room on the disk.
  void write_huge(const std::string& name) const {
    fs::resize_file(scratch.write(name, ""), std::uintmax_t{3} << 30);
  }

  void write_recipe(const std::string& field, const std::string& recipe) const {
    scratch.write("sum/submissions/accepted/a.py", sum_in_python);
    scratch.write("sum/generators/input.yaml", "input:\n  - " + field + "\n");
    scratch.write("sum/generators/tests.yaml", recipe);
  }

  /// Each file's header claims the size, as a bomb's would.
  void write_zip(const std::string& name, int files, int mebibytes) const {
    const CommandResult made =
        run_command(scratch.path(), {"python3", "-c", R"(
import struct, sys, zipfile
name, files, size = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]) << 20
with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as z:
    for n in range(files): z.writestr(f"s{n}/sum.py", "0" * 54321)
data = open(name, "rb").read().replace(struct.pack("<I", 54321), struct.pack("<I", size))
open(name, "wb").write(data)
)",
                                     name, std::to_string(files), std::to_string(mebibytes)});
    ASSERT_EQ(made.status, 0) << made;
  }

  Scratch scratch;
};

TEST_F(Bombs, EachYamlFileIsLimitedInValuesDepthAndSize) {
  std::string aliases = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 60; ++level) {
    aliases += replace_all(replace_all("a#: &a# [*a@, *a@]\n", "#", std::to_string(level)), "@",
                           std::to_string(level - 1));
  }
  write_recipe("n: 1..9", "cases: [edges]\n");
  scratch.write("bare/1.in", "");
  const std::pair<std::string, std::string> readers[] = {
      {"judge.yaml", "grade class"},
      {"overrides.yaml", "grade class"},
      {"sum/problem.yaml", "gen sum"},
      {"sum/data/secret/test_group.yaml", "gen sum"},
      {"sum/submissions/submissions.yaml", "gen sum"},
      {"sum/generators/input.yaml", "gen sum"},
      {"sum/generators/tests.yaml", "gen sum"},
      {"bare/config.yaml", "run bare class/ada/sum.py"}};
  for (const auto& [file, command] : readers) {
    const std::string before = fs::exists(scratch / file) ? scratch.read(file) : "";
    scratch.write(file, aliases);
    EXPECT_THAT(capped(command), HasSubstr(file + ":18:6: this file holds more than 1,000,000"));
    scratch.write(file, std::string(5000, '['));
    EXPECT_THAT(capped(command), AllOf(HasSubstr(file + ":1:"), HasSubstr("more than 64 deep")));
    write_huge(file);
    EXPECT_THAT(capped(command), HasSubstr(file + ": this file is larger than 4 MiB"));
    scratch.write(file, before);
  }
}

TEST_F(Bombs, ListsInYamlFilesAreCounted) {
  scratch.write("overrides.yaml", numbered("- a\n", 50'001));
  EXPECT_THAT(capped("grade class"), HasSubstr("more than 50,000 overrides"));
  scratch.write("judge.yaml", "problems:\n" + numbered("  p#:\n", 10'001));
  EXPECT_THAT(capped("grade class"), HasSubstr("more than 10,000 problems"));
  scratch.write("judge.yaml", "assignments:\n" + numbered("  a#:\n", 1001));
  EXPECT_THAT(capped("grade class"), HasSubstr("more than 1,000 assignments"));
}

TEST_F(Bombs, ConstantsCannotMultiplyAFile) {
  write_sum_problem(scratch, "constants: {a: " + std::string(100'000, 'x') + "}\n");
  scratch.write("sum/data/secret/test_group.yaml", numbered("{{a}}", 20'000));
  EXPECT_THAT(capped("run sum class/ada/sum.py"),
              HasSubstr("'a' makes a file grow by more than 4 MiB"));
}

TEST_F(Bombs, NoKindOfFieldMayAskForATrillionValues) {
  for (const std::string field :
       {"{int: 1..9, count: 10^12}", "{string: a-z, length: 10^12}", "{permutation: 10^12}",
        "{grid: ab, rows: 10^6, columns: 10^6}", "{tree: 10^12}", "{graph: 10^7, edges: 10^12}",
        "{repeat: 10^6, lines: [b: {repeat: 10^6, lines: [x: 1..9]}]}"}) {
    write_recipe("a: " + field, "cases: [edges]\n");
    EXPECT_THAT(capped("gen sum"),
                AllOf(HasSubstr("input.yaml:2:"), HasSubstr("an input may hold 30,000,000")));
  }
}

TEST_F(Bombs, LongWordsAreLimitedInBytes) {
  write_recipe("w: {one_of: [" + std::string(3000, 'x') + "], count: 10^5}",
               "cases: [random: 1]\n");
  const CommandResult run = run_judge(scratch, {"gen", "sum", "--jobs", "1"});
  EXPECT_THAT(run.errors, HasSubstr("w makes the input longer than 256 MiB"));
}

TEST_F(Bombs, ARecipeIsLimitedInTestsEntriesAndGroups) {
  const std::pair<std::string, std::string> recipes[] = {
      {"cases: [random: 1000000000000]", "must be from 1 to 10,000"},
      {"cases:\n" + numbered("- {random: 10000, name: a#}\n", 500), "more than 100,000 tests"},
      {"cases:\n" + numbered("- edges\n", 10'001), "more than 10,000 entries"},
      {"groups:\n" + numbered("  g#: []\n", 1001), "more than 1,000 groups"}};
  for (const auto& [recipe, message] : recipes) {
    write_recipe("n: 1..9", recipe);
    EXPECT_THAT(capped("gen sum"), AllOf(HasSubstr("tests.yaml:"), HasSubstr(message)));
  }
}

TEST_F(Bombs, AHugeOrEndlessFileIsNotRead) {
  write_huge("huge.csv");
  EXPECT_THAT(capped("grade class --roster huge.csv"), HasSubstr("huge.csv: this file is larger"));
  write_huge("huge.py");
  EXPECT_THAT(capped("run sum huge.py", 1), HasSubstr("is larger than 64 MiB"));
  write_huge("sum/data/sample/1.in");
  EXPECT_THAT(capped("run sum class/ada/sum.py"),
              HasSubstr("1.in: this file is larger than 2 GiB"));
  write_huge("polygon/problem.xml");
  EXPECT_THAT(capped("run polygon huge.py"), HasSubstr("xml: this file is larger than 4 MiB"));
  ASSERT_EQ(::mkfifo((scratch / "pipe").c_str(), 0600), 0);
  for (const std::string endless : {"pipe", "/dev/zero"}) {
    for (const std::string command :
         {"grade class --roster ", "grade class --config ", "run sum "}) {
      EXPECT_THAT(capped(command + endless), HasSubstr(endless + ": this is not a regular file"));
    }
  }
}

TEST_F(Bombs, ASheetIsLimitedInEveryDirection) {
  const std::pair<std::string, std::string> sheets[] = {
      {numbered("#\n", 50'001), "50,000 rows"},
      {std::string(30'000, ','), "20,000 columns"},
      {numbered("#" + std::string(10'000, ',') + "\n", 201), "2,000,000 cells"}};
  for (const auto& [rows, limit] : sheets) {
    scratch.write("sheet.csv", "sep=,\nid,name\n" + rows);
    EXPECT_THAT(capped("grade class --roster sheet.csv"),
                AllOf(HasSubstr("sheet.csv:"), HasSubstr("has more than " + limit)));
  }
}

TEST_F(Bombs, WhatOneStudentPastedIntoACellStopsNobody) {
  scratch.write("sheet.csv", "id,name,Online text\nada,Ada Example," + std::string(2'000'000, 'x'));
  EXPECT_THAT(capped("grade class --roster sheet.csv --dry-run", 0), HasSubstr("Ada Example"));
}

TEST_F(Bombs, AZipBombIsRefusedAsAClassAsAPackageAndAsAnUpload) {
  write_zip("bomb.zip", 100, 60);
  EXPECT_THAT(capped("grade bomb.zip"),
              HasSubstr("bomb.zip: the class unpacks to more than 4 GiB"));
  EXPECT_THAT(capped("run bomb.zip class/ada/sum.py"), HasSubstr("unpacks to more than 4 GiB"));
  scratch.write("class/bo/work.zip", scratch.read("bomb.zip"));
  EXPECT_THAT(capped("grade class --dry-run", 0),
              HasSubstr("work.zip was not opened: the archive unpacks to more than 1 GiB"));
}

TEST_F(Bombs, ATarIsRefusedAtTheHeaderOfAHugeFile) {
  const CommandResult made = run_command(scratch.path(), {"python3", "-c", R"(
import gzip, tarfile
entry = tarfile.TarInfo("ada/sum.py")
entry.size = 50 << 30
open("bomb.tar.gz", "wb").write(gzip.compress(entry.tobuf(tarfile.GNU_FORMAT) + bytes(1 << 20)))
)"});
  ASSERT_EQ(made.status, 0) << made;
  EXPECT_THAT(capped("grade bomb.tar.gz"),
              HasSubstr("bomb.tar.gz: the archive unpacks to more than 4 GiB"));
}

}  // namespace
}  // namespace judge::test
