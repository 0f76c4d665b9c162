// Classes of git repositories, made by the real git.

#include <fmt/core.h>
#include <sys/stat.h>

#include "tests/cli/staff/term.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Repositories : public Term {
 protected:
  static constexpr std::string_view all_wrong = "print(-1)\n";

  Repositories() { set_week("commit: before-deadline"); }

  std::string git(const std::string& student, const std::string& script,
                  const std::string& date = "10-01 12:00") const {
    fs::create_directories(scratch / "class" / student);
    const CommandResult run =
        run_command(scratch / "class" / student,
                    {"env", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=A",
                     "GIT_AUTHOR_EMAIL=a@example.edu", "GIT_COMMITTER_NAME=A",
                     "GIT_COMMITTER_EMAIL=a@example.edu", "GIT_AUTHOR_DATE=2026-01-01 00:00 +0000",
                     "GIT_COMMITTER_DATE=2026-" + date + " +0000", "sh", "-ec", script});
    EXPECT_EQ(run.status, 0) << run;
    return std::string(trim(run.output));
  }

  /// Returns the commit's short id. `date` is such as "10-31 19:00".
  std::string commit(const std::string& student, std::string_view source,
                     const std::string& date) const {
    scratch.write("class/" + student + "/sum.py", source);
    return git(student,
               "git init -q -b main; git add -A; git commit -q --allow-empty -m work; "
               "git rev-parse --short=7 HEAD",
               date);
  }
};

TEST_F(Repositories, CountTheLastCommitBeforeEachStudentsDeadline) {
  std::string last_on_time;
  std::string late;
  for (const std::string student : {"bo", "ada"}) {
    commit(student, all_wrong, "10-30 10:00");
    last_on_time = commit(student, half_right, "10-31 20:00");
    late = commit(student, sum_in_python, "10-31 20:01");
    scratch.write("class/" + student + "/sum.py", "not committed");
  }
  git("ada", "git gc -q");
  commit("cy", sum_in_python, "11-02 10:00");
  scratch.write("class/di/sum.py", sum_in_python);
  scratch.write("overrides.yaml", "- {student: bo, extension: 1 day}\n");
  EXPECT_EQ(totals(), "ada=50 bo=100 cy=0 di=100");
  EXPECT_THAT(results()["students"][0]["problems"]["sum"].value("commit", ""),
              testing::StartsWith(last_on_time));
  for (const std::string& page : {page_of("ada"), scratch.read("graded/index.html")})
    EXPECT_THAT(page, AllOf(HasSubstr(last_on_time), HasSubstr("commit " + late)));
  EXPECT_EQ(scratch.read("graded/sources/sum/ada/sum.py"), half_right);
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("cy: Work was committed only after the deadline"),
                                    HasSubstr("di: A student has no repository")));

  set_week("late: {per_day: 10%}");
  EXPECT_THAT(totals(), HasSubstr("ada=0 bo=0 cy=100"));
}

TEST_F(Repositories, CountALateCommitOnlyIfItEarnsMore) {
  set_week("commit: before-deadline, late: {per_day: 25%}");
  for (const std::string student : {"better", "equal", "worse"})
    commit(student, half_right, "10-30 10:00");
  commit("better", sum_in_python, "11-01 10:00");
  commit("better", all_wrong, "11-01 11:00");
  const std::string no_gain = commit("equal", sum_in_python, "11-02 10:00");
  commit("worse", all_wrong, "11-01 10:00");
  commit("only", sum_in_python, "11-01 10:00");
  EXPECT_EQ(totals(), "better=75 equal=50 only=75 worse=50");
  EXPECT_THAT(results()["students"][1]["adjustments"], IsEmpty());
  EXPECT_THAT(page_of("equal"), AllOf(HasSubstr("commit " + no_gain), HasSubstr("earns no more")));
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(Repositories, FollowOnlyFirstParentsAndDoubtImpossibleHistories) {
  commit("ada", half_right, "10-29 10:00");
  git("ada", "git checkout -q -b side");
  commit("ada", sum_in_python, "10-30 10:00");
  git("ada", "git checkout -q main; git merge -q --no-ff side -m merge", "11-01 10:00");
  git("shallow", "git clone -q --depth 1 \"file://$PWD/../ada\" .");
  commit("backdated", all_wrong, "11-03 10:00");
  commit("backdated", sum_in_python, "10-30 10:00");
  commit("deleted", sum_in_python, "10-29 10:00");
  git("deleted", "git rm -q sum.py; git commit -q -m gone", "10-30 10:00");
  git("bare", "git clone -q --bare ../ada .");
  EXPECT_EQ(totals(), "ada=50 backdated=100 bare=50 deleted=0 shallow=0");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("backdated: A commit's date cannot be true"),
                                    HasSubstr("shallow: A repository lacks its older commits"),
                                    HasSubstr("ada: Work was committed only after"),
                                    HasSubstr("bare: Work was committed only after")));
}

TEST_F(Repositories, AreFlaggedWhereStartingFilesHideTheWork) {
  for (const std::string student : {"branch", "idle", "late", "merged"})
    commit(student, half_right, "10-01 10:00");
  commit("late", sum_in_python, "10-31 20:05");
  for (const std::string student : {"branch", "merged"}) {
    git(student, "git checkout -q -b work");
    commit(student, student == "branch" ? sum_in_python : all_wrong, "10-30 10:00");
    git(student, "git checkout -q main");
  }
  git("merged", "git merge -q --no-ff work -m merge", "10-30 11:00");
  EXPECT_EQ(totals(), "branch=50 idle=50 late=50 merged=0");
  EXPECT_THAT(doubts(),
              testing::UnorderedElementsAre(
                  HasSubstr("branch: Work may be on another branch: has not merged work."),
                  HasSubstr("late: Work was committed only after the deadline")));
}

TEST_F(Repositories, KeepTheWorkThatIsOnTimeIfALateCommitIsDamaged) {
  set_week("commit: before-deadline, late: {per_day: 25%}");
  commit("ada", half_right, "10-30 10:00");
  commit("ada", sum_in_python, "11-01 10:00");
  git("ada", "rm .git/objects/$(git rev-parse HEAD:sum.py | sed 's,..,&/,')");
  EXPECT_EQ(totals(), "ada=50");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("A late commit could not be read")));
}

TEST_F(Repositories, RunNothingOfAStudentsAndLeadToNoOtherFolder) {
  commit("ada", sum_in_python, "10-30 10:00");
  const std::string trap = "touch " + (scratch / "trap").string();
  scratch.write("class/hooks/.gitattributes", "* filter=trap\n");
  commit("hooks", sum_in_python, "10-30 10:00");
  ASSERT_EQ(::mkfifo((scratch / "endless").c_str(), 0600), 0);
  git("hooks", fmt::format("git config filter.trap.smudge '{0}'; git config core.fsmonitor '{0}'; "
                           "ln -s /bin/false .git/hooks/post-checkout; git config include.path {1}",
                           trap, (scratch / "endless").string()));
  git("inside",
      "git clone -q --separate-git-dir=../moved ../ada .; mv ../moved .store; "
      "echo 'gitdir: .store' > .git");
  git("x-alternates", "git clone -q --shared ../ada .");
  git("x-common", "git clone -q ../ada .; echo ../../ada/.git > .git/commondir");
  git("x-gitdir", "echo 'gitdir: ../ada/.git' > .git");
  git("x-link", "ln -s ../ada/.git .git");
  git("x-objects", "git clone -q ../ada .; rm -r .git/objects; ln -s ../../ada/.git/objects .git");
  git("x-pipe", "git clone -q ../ada .; rm .git/HEAD; mkfifo .git/HEAD");
  git("x-empty", "git init -q");
  git("x-damaged", "git clone -q --no-hardlinks ../ada .; rm -r .git/objects/??");
  // Thirty small trees that stand for a billion files.
  git("x-bomb", R"sh(git init -q -b main; entry="100644 blob $(echo | git hash-object -w --stdin)"
    for level in $(seq 30); do
      tree=$(printf '%s\ta\n%s\tb\n' "$entry" "$entry" | git mktree); entry="040000 tree $tree"
    done
    git update-ref HEAD "$(git commit-tree -m bomb "$tree")")sh");
  EXPECT_EQ(totals(),
            "ada=100 hooks=100 inside=100 x-alternates=0 x-bomb=0 x-common=0 x-damaged=0 x-empty=0 "
            "x-gitdir=0 x-link=0 x-objects=0 x-pipe=0");
  EXPECT_THAT(doubts(),
              AllOf(testing::SizeIs(9), testing::Each(HasSubstr("A repository was refused"))));
  EXPECT_FALSE(fs::exists(scratch / "trap"));
}

TEST_F(Repositories, ReadNoLinkInACommit) {
  scratch.write("class/bo/sum.py", sum_in_python);
  git("ada", "git init -q; ln -s ../bo/sum.py sum.py; git add -A; git commit -q -m link");
  EXPECT_EQ(totals(), "ada=0 bo=100");
}

TEST_F(Repositories, AreMatchedByAClassroomRoster) {
  commit("week1-octoamy", sum_in_python, "11-01 10:00");
  commit("week1-Octo-Bo", half_right, "10-30 10:00");
  commit("week1-not-cy", sum_in_python, "10-30 10:00");
  scratch.write(
      "roster.csv",
      "\"identifier\",\"github_username\",\"github_id\",\"name\"\nAmy Example,octoamy,1,\n"
      "s2,octo-bo,2,Bo Example\nCy Example,cy,3,\nDi Example,,,\n");
  scratch.write("overrides.yaml", "- {student: Amy Example, extension: 1 day}\n");
  EXPECT_EQ(totals("--roster roster.csv"),
            "Bo Example=50 week1-not-cy=100 Amy Example=100 Cy Example=0 Di Example=0");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("week1-not-cy: A student is not on the roster")));
}

TEST_F(Repositories, NeedAKnownRuleAndADeadline) {
  commit("ada", sum_in_python, "10-30 10:00");
  set_week("commit: latest");
  EXPECT_THAT(grade().errors, AllOf(HasSubstr("judge.yaml:6"), HasSubstr("'before-deadline'")));
  scratch.write("judge.yaml",
                "problems: {sum: {path: sum}}\nassignments: {week1: {problems: [sum], commit: "
                "before-deadline}}\n");
  EXPECT_THAT(grade().errors, HasSubstr("needs a deadline"));
}

}  // namespace
}  // namespace judge::test
