#include "classroom/download/scan.hpp"

#include <gmock/gmock.h>

#include "base/archive/zip.hpp"
#include "base/strings.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using classroom::Layout;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ClassScan : public testing::Test {
 protected:
  /// Scans the files as a zip. A file without content gets a program.
  void scan_zip(const std::vector<File>& files) {
    ZipWriter zip;
    for (const File& file : files) zip.add(file.name, file.content.empty() ? "1\n" : file.content);
    scan(scratch.write("class.zip", zip.finish()));
  }

  void scan(const fs::path& download) {
    const Course course = course::load_course(scratch.write("judge.yaml", settings), "/");
    options.out = scratch / "graded";
    found = classroom::scan_class(download, course, course.problems, options);
  }

  /// A folder with a program for each name, which is stored in the encoding.
  static std::vector<File> folders_in(const std::string& encoding, const std::string& names) {
    std::vector<File> files;
    for (const std::string& name : split_words(names)) {
      files.push_back({from_utf8(name, encoding).value() + "/sum.py"});
    }
    return files;
  }

  /// Each as "id=name".
  std::vector<std::string> students() const {
    std::vector<std::string> lines;
    lines.reserve(found.students.size());
    for (const auto& student : found.students) lines.push_back(student.id + "=" + student.name);
    return lines;
  }

  static std::vector<std::string> lines_of(const auto& remarks) {
    std::vector<std::string> lines;
    lines.reserve(remarks.size());
    for (const auto& remark : remarks) lines.push_back(remark.path + ": " + remark.reason);
    return lines;
  }

  /// The time of the first student's attempt, followed by Z if it is an instant.
  std::string time_of(size_t attempt) const {
    const auto time = found.students.at(0).candidates.at(0).at(attempt).time;
    if (!time) return "none";
    return course::Zone().show(course::Instant(time->since_epoch)) + (time->is_instant ? "Z" : "");
  }

  Scratch scratch;
  std::string settings = "problems: [sum]\n";
  classroom::ScanOptions options;
  classroom::Class found;
};

TEST_F(ClassScan, CanvasNamesGiveTheUserAndTheLateMark) {
  scan_zip({{"doejane_LATE_101_9001_sum.py"}, {"team_1_102_9002_sum.py"}, {"roe_103_link.html"}});
  EXPECT_EQ(found.layout, Layout::canvas);
  EXPECT_THAT(students(), ElementsAre("101=doejane", "103=roe", "102=team_1"));
  EXPECT_TRUE(found.students[0].marked_late);
  EXPECT_FALSE(found.students[2].marked_late);
  EXPECT_THAT(lines_of(found.doubts), ElementsAre(HasSubstr("a link was handed in")));
}

TEST_F(ClassScan, MoodleNamesAreReadWithOrWithoutFoldersBelowAnEnclosingOne) {
  scan_zip({{"week1/Ada Ex_11_assignsubmission_file/sum.py"},
            {"week1/Bo Ex_12_assignsubmission_file_sum.py"}});
  EXPECT_EQ(found.layout, Layout::moodle);
  EXPECT_EQ(found.root, "week1/");
  EXPECT_THAT(students(), ElementsAre("11=Ada Ex", "12=Bo Ex"));
  EXPECT_EQ(time_of(0), "none");
}

TEST_F(ClassScan, BlackboardAttemptsAreInTheOrderOfTheSitesClock) {
  scan_zip({{"Week_1_ada_attempt_2026-11-01-08-00-00_sum.py", "2\n"},
            {"Week_1_ada_attempt_2026-10-31-19-59-00_sum.py"},
            {"Week_1_ada_attempt_2026-10-31-19-59-00.txt", "Name: Ada Example (ada)\n"}});
  EXPECT_THAT(students(), ElementsAre("ada=Ada Example"));
  EXPECT_EQ(time_of(0), "2026-10-31 19:59");
  EXPECT_EQ(time_of(1), "2026-11-01 08:00");
}

TEST_F(ClassScan, GradescopeGivesEachMemberTheWorkAndItsInstant) {
  const auto files = [](const std::string& time) {
    return std::vector<File>{{"submission_5/sum.py"},
                             {"submission_metadata.yml",
                              "submission_5:\n  :submitters:\n  - {':name': Ada, ':sid': '7'}\n"
                              "  - {':name': Bo, ':email': B@example.edu}\n  :created_at: " +
                                  time + "\n"}};
  };
  scan_zip(files("2026-10-31 20:00:00.5 -04:00"));
  EXPECT_THAT(students(), ElementsAre("7=Ada", "b@example.edu=Bo"));
  EXPECT_EQ(time_of(0), "2026-11-01 00:00Z");
  EXPECT_THAT(error_of([&] { scan_zip(files("yesterday")); }),
              HasSubstr("submission_metadata.yml:5:16: this is not a time"));
}

TEST_F(ClassScan, AStudentsArchiveIsOpenedAndNoNameLeavesIt) {
  ZipWriter inner;
  inner.add("work/sum.py", "print(3)\n");
  scan_zip({{"ada.zip", inner.finish()}, {"bo/sum.py"}, {"../cy/sum.py"}});
  ASSERT_THAT(students(), ElementsAre("ada=ada", "bo=bo"));
  EXPECT_EQ(found.students[0].candidates.at(0).at(0).read().files.at(0).content, "print(3)\n");
  EXPECT_THAT(lines_of(found.doubts), ElementsAre(HasSubstr("leads out of its archive")));
}

TEST_F(ClassScan, TheCoursesEncodingHoldsForNamesUnlessTheFlagGivesAnother) {
  settings += "encoding: Shift_JIS\n";
  scan_zip(folders_in("CP932", "佐藤 能登"));
  EXPECT_THAT(students(), ElementsAre("佐藤=佐藤", "能登=能登"));
  EXPECT_THAT(found.doubts, IsEmpty());
  scratch.write("class/" + *from_utf8("Zoë/sum.py", "CP850"), "1\n");
  options.names.encoding = "CP850";
  scan(scratch / "class");
  EXPECT_THAT(students(), ElementsAre("Zoë=Zoë"));
}

TEST_F(ClassScan, TheRostersNamesSettleTheEncoding) {
  options.names.expected = {"sum", "李明", "홍길동", "Müller"};
  const std::pair<std::string, std::string> names[] = {
      {"GBK", "李明"}, {"CP949", "홍길동"}, {"CP850", "Müller"}};
  for (const auto& [encoding, name] : names) {
    scan_zip(folders_in(encoding, name));
    EXPECT_EQ(found.students.at(0).name, name);
    EXPECT_THAT(found.doubts, IsEmpty());
  }
}

TEST_F(ClassScan, AGuessAtNamesNeedsALookAndNamesTheKey) {
  for (const std::vector<File>& files :
       {folders_in("CP949", "홍길동"), folders_in("CP850", "Zoë")}) {
    scan_zip(files);
    EXPECT_THAT(lines_of(found.doubts),
                ElementsAre(HasSubstr("class.zip: some names are not UTF-8")));
    EXPECT_THAT(found.doubts.at(0).remedy,
                AllOf(HasSubstr("--name-encoding"), HasSubstr("'encoding: CP850' in judge.yaml")));
    EXPECT_THAT(found.doubts.at(0).students, ElementsAre(found.students.at(0).id));
  }
}

}  // namespace
}  // namespace judge::test
