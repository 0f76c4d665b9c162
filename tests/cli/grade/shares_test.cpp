#include <gmock/gmock.h>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "engine/host/host.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Of three shares, number 1 holds ada.
class Shares : public testing::Test {
 protected:
  Shares() {
    write_sum_problem(scratch, "limits: {time_limit: 100}\n");
    scratch.write("judge.yaml", "title: Sums\nproblems:\n  sum: {path: sum, credit: per-test}\n");
    for (const std::string name : {"ada", "bo", "cy", "di"}) hand_in(name, sum_in_python);
    hand_in("ed", "print(sum(map(int, input().split())) % 2**31)\n");
    hand_in("flo", "print(\n");
    scratch.write("class/gus/notes.txt", "Sorry.\n");
    scratch.write("class/bo/sum.c", "int main(void) { return 1; }\n");
  }

  void hand_in(const std::string& student, std::string_view source) const {
    scratch.write("class/" + student + "/sum.py", source);
  }
  CommandResult judge(const std::string& words) const {
    return run_judge(scratch, split_words(words));
  }
  void grade_shares(const std::string& options = "") const {
    for (const std::string shard : {"3/3", "1/3", "2/3"}) {
      const CommandResult run = judge(("grade class --shard " + shard).append(" ").append(options));
      ASSERT_EQ(run.status, 0) << run;
    }
  }
  /// The complaint of a merge that must write no marks.
  std::string refusal(const std::string& words = "merge graded") const {
    const CommandResult run = judge(words);
    EXPECT_EQ(run.status, 2) << run;
    EXPECT_FALSE(fs::exists(scratch / "graded/grades.csv"));
    return run.errors;
  }
  /// How the results in `out` differ from those in single/, but for what was measured.
  std::string differences(const std::string& out) const {
    const std::string script = R"sh(
      unmeasured() { sed -E 's/"(time_ms|memory_kib)": ?[0-9.]+//g' "$1/results.json"; }
      diff <(unmeasured single) <(unmeasured "$0")
      diff -r -x shares -x results.json single "$0"
    )sh";
    const CommandResult run = run_command(scratch.path(), {"bash", "-c", script, out});
    return run.output + run.errors;
  }
  /// Runs a shell script beside a real Slurm. `judge` is the real one.
  CommandResult on_slurm(const std::string& script) const {
    return run_command(scratch.path(), {"XDG_CACHE_HOME=" + (scratch / ".cache").string(),
                                        "JUDGE=" + judge_path().string(),
                                        source_folder() / "scripts/with-slurm", "timeout", "400",
                                        "bash", "-c", "judge() { \"$JUDGE\" \"$@\"; }\n" + script});
  }

  Scratch scratch;
};

TEST_F(Shares, MergeIntoWhatOneRunWritesAndPrints) {
  scratch.write("sum/submissions/accepted/right.py", sum_in_python);
  scratch.write("sum/generators/input.yaml", "input:\n  - a: {int: 0..9}\n    b: {int: 0..9}\n");
  hand_in("di", "a, b = map(int, input().split())\nprint(a + b if a else -1)\n");
  scratch.write("roster.csv", "id,name\nada,Ada Example\nhal,Hal Absent\n");
  scratch.write("overrides.yaml", "- {student: flo, problem: sum, score: 10, reason: typo}\n");
  const std::string options = "--roster roster.csv --stress --stress-runs 5";
  ASSERT_EQ(judge("grade class --roster roster.csv").status, 0);
  fs::copy(scratch / "graded", scratch / "earlier", fs::copy_options::recursive);
  hand_in("cy", "print(3)\n");
  const CommandResult single = judge("grade class " + options);
  fs::rename(scratch / "graded", scratch / "single");
  fs::rename(scratch / "earlier", scratch / "graded");

  grade_shares(options + " --cache-dir other-cache");
  const CommandResult merged = judge("merge graded");
  EXPECT_EQ(merged.status, 0) << merged;
  EXPECT_EQ(merged.output, single.output);
  EXPECT_EQ(differences("graded"), "");
  EXPECT_THAT(scratch.read("graded/results.json"),
              AllOf(HasSubstr("passed every test, but"), HasSubstr("a different submission"),
                    HasSubstr("The best counts"), HasSubstr("Hal Absent"), HasSubstr("typo")));
}

TEST_F(Shares, HoldEachStudentOnceAndDoNotMoveWhenAnotherHandsIn) {
  const auto ids = [&](const std::string& shard) {
    return judge("grade class --json --shard " + shard).json()["student_ids"];
  };
  hand_in("aaron", sum_in_python);
  EXPECT_EQ(ids("1/3"), Json::parse(R"(["ada"])"));
  EXPECT_EQ(ids("2/3"), Json::parse(R"(["flo", "gus"])"));
  EXPECT_EQ(ids("3/3"), Json::parse(R"(["aaron", "bo", "cy", "di", "ed"])"));
}

TEST_F(Shares, MergeFromSeparateFoldersAndFromAnotherFolder) {
  ASSERT_EQ(judge("grade class --out single").status, 0);
  ASSERT_EQ(judge("grade class --shard 1/2 --out one").status, 0);
  ASSERT_EQ(judge("grade class --shard 2/2 --out two").status, 0);
  const CommandResult run = run_command(
      scratch / "two",
      {judge_path(), "merge", "shares/2-of-2.share", "../one", "--out", "../both", "--no-cache"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(differences("both"), "");
}

TEST_F(Shares, AMissingDoubledOrDamagedOneIsRefused) {
  grade_shares();
  const std::string name = "graded/shares/2-of-3.share";
  const std::string whole = scratch.read(name);
  EXPECT_THAT(refusal("merge graded " + name), HasSubstr("share 2/3 is given twice"));
  scratch.write(name, whole.substr(0, whole.size() - 1));
  EXPECT_THAT(refusal(), HasSubstr("2-of-3.share: this share is damaged"));
  scratch.write(name, "");
  EXPECT_THAT(refusal(), HasSubstr("2-of-3.share: this is not a share"));
  scratch.write(name, replace_all(whole, "judge share 1\n", "judge share 2\n"));
  EXPECT_THAT(refusal(), HasSubstr("another version of judge: its format is 2"));
  scratch.write(name, replace_all(whole, " build ", "-old build "));
  EXPECT_THAT(refusal(), HasSubstr("2-of-3.share: this share is from another version"));
  fs::remove(scratch / name);
  EXPECT_THAT(refusal(), HasSubstr("share 2/3 is missing"));
  EXPECT_THAT(refusal("merge class"), HasSubstr("no shares in here"));
}

TEST_F(Shares, OneFromAnotherGradingIsRefused) {
  grade_shares();
  const auto refusal_after = [&](const std::string& file, const std::string& more) {
    const std::string before = scratch.read(file);
    scratch.write(file, before + more);
    std::string text = refusal();
    scratch.write(file, before);
    return text;
  };
  EXPECT_THAT(refusal_after("judge.yaml", "limits: {time: 3s}\n"), HasSubstr("another course"));
  EXPECT_THAT(refusal_after("sum/data/secret/1.ans", "1\n"), HasSubstr("problem sum has changed"));
  EXPECT_THAT(refusal_after("sum/problem.yaml", "license: cc0\n"), HasSubstr("sum has changed"));
  EXPECT_THAT(refusal_after("class/ada/sum.py", "# more\n"),
              HasSubstr("1-of-3.share: this share is from another download"));
  judge("grade class --shard 2/3 --attempt first");
  EXPECT_THAT(refusal(), HasSubstr("no --attempt there, and --attempt first here"));
  judge("grade class --shard 1/2");
  EXPECT_THAT(refusal(), HasSubstr("is one of 2"));
}

TEST_F(Shares, WrongUsageIsExplained) {
  for (const std::string shard : {"0/3", "4/3", "2", "a/b", "1/0", "1/2/3", "1/99999"}) {
    EXPECT_THAT(refusal("grade class --shard " + shard), HasSubstr("such as 2/4"));
  }
  EXPECT_THAT(refusal("grade class --slurm 0"), HasSubstr("from 1 to"));
  EXPECT_THAT(refusal("grade class --slurm 2 --shard 1/2"), HasSubstr("cannot be used together"));
  EXPECT_THAT(refusal("grade class --sbatch=-pshort"), HasSubstr("needs --slurm"));
  EXPECT_THAT(refusal("grade class --slurm 2 --sbatch short"), HasSubstr("with its dashes"));
}

TEST_F(Shares, AJudgeErrorReachesTheMergesExitStatus) {
  scratch.write("sum/output_validator/check.py", "raise SystemExit(7)\n");
  EXPECT_EQ(judge("grade class --shard 1/1").status, 2);
  const CommandResult run = judge("merge");
  EXPECT_EQ(run.status, 2) << run;
  EXPECT_THAT(scratch.read("graded/grades.csv"), HasSubstr("ada,ada,,\n"));
}

TEST_F(Shares, AllUseTheTimeLimitThatTheFirstInferred) {
  write_sum_problem(scratch);
  scratch.write("sum/submissions/accepted/right.py", sum_in_python);
  ASSERT_EQ(judge("grade class --shard 1/2").status, 0);
  // As a slower machine would have left it.
  for (const auto& entry : list_folder(scratch / "graded/shares")) {
    if (entry.path().extension() == ".txt") write_file(entry.path(), "77000000\nIt is 77 s.\n");
  }
  ASSERT_EQ(judge("grade class --shard 2/2").status, 0);
  EXPECT_THAT(refusal(), HasSubstr("the time limit inferred for sum is 77 s in this share"));
  ASSERT_EQ(judge("grade class --shard 1/2").status, 0);
  const Json results = judge("merge graded --json").json();
  EXPECT_EQ(results["warnings"], Json::array({"It is 77 s."}));
  for (const Json& student : results["students"]) {
    const Json& result = student["problems"]["sum"];
    if (result.is_null()) continue;
    EXPECT_GE(result["time_limit_ms"], 77000) << student["id"];
  }
}

TEST_F(Shares, DifferentCpusAreRecordedAndWarnedOf) {
  grade_shares();
  const std::string name = "graded/shares/1-of-3.share";
  const std::string share = scratch.read(name);
  const std::vector<std::string> lines = split(share, '\n');
  const std::string head = lines[0] + "\n" + lines[1] + "\n";
  const std::string other(engine::host::cpu_model().size(), 'Z');
  const std::string body = replace_all(share.substr(head.size() + lines[2].size() + 1),
                                       engine::host::cpu_model(), other);
  scratch.write(name, head + sha256(body).hex() + "\n" + body);
  const Json results = judge("merge graded --json").json();
  EXPECT_EQ(results["students"][0]["problems"]["sum"]["cpu"], other);
  EXPECT_THAT(results["warnings"].dump(),
              AllOf(HasSubstr("different CPUs"), HasSubstr(other + " (1/3)")));
}

TEST_F(Shares, SlurmGivesWhatOneRunGivesWhateverThePathsHold) {
  ASSERT_EQ(judge("grade class --out single").status, 0);
  fs::rename(scratch / "class", scratch / "it's \"the\" $class");
  const CommandResult run = on_slurm(R"(
    grade() { judge grade it*class --out "marks %j 'a' \\b" --slurm 3 "$@"; echo "status $?"; }
    grade --sbatch=--partition=none
    grade --sbatch '-p short' --sbatch '--comment=two words'
    squeue --noheader --array --states=all --format='%P %k' | uniq -c
    cp -r marks* first
    grade --json
  )");
  EXPECT_THAT(run.errors,
              AllOf(HasSubstr("invalid partition"), HasSubstr("submitted shares 1-3 of 3"),
                    HasSubstr("nothing was submitted")));
  EXPECT_THAT(run.output, AllOf(testing::StartsWith("status 2\n"), HasSubstr("The class page is"),
                                HasSubstr("status 0\n      4 short two words\n{"),
                                testing::EndsWith("}\nstatus 0\n")));
  EXPECT_EQ(differences("first"), "");
}

TEST_F(Shares, SlurmJobsThatCannotBeFollowedAreAClearError) {
  // A federation and accounting need a database, so these stand in for Slurm.
  scratch.write("bin/sbatch", "#!/bin/sh\ntouch submitted; echo 7\n");
  scratch.write("bin/squeue", "#!/bin/sh\n! test -e submitted || echo \"7|1|$SHOWN\"\n");
  scratch.write("bin/scancel", "#!/bin/sh\n");
  for (const auto& entry : list_folder(scratch / "bin")) {
    fs::permissions(entry.path(), fs::perms::owner_all);
  }
  for (const auto& [setting, complaint] :
       {std::pair{"SHOWN=REVOKED|None", "another cluster of the federation"},
        {"SHOWN=PENDING|InvalidQOS", "will not start job 7: InvalidQOS"},
        {"SBATCH_CLUSTERS=other", "that SBATCH_CLUSTERS sends"},
        {"SLURM_CLUSTERS=a,b", "that SLURM_CLUSTERS=a,b sends"}}) {
    fs::remove(scratch / "submitted");
    const CommandResult run = run_command(
        scratch.path(), {"PATH=" + (scratch / "bin").string() + ":/usr/bin:/bin", setting,
                         judge_path(), "grade", "class", "--slurm", "1", "--no-cache"});
    EXPECT_EQ(run.status, 2) << run;
    EXPECT_THAT(run.errors, HasSubstr(complaint));
  }
}

TEST_F(Shares, ASlurmMergeThatNobodyWaitedForIsShownByTheRerun) {
  ASSERT_EQ(judge("grade class").status, 0);
  hand_in("ada", "print(0)\n");
  const CommandResult run = on_slurm(R"(
    judge grade class --slurm 1 --sbatch=--hold 2>/dev/null
    squeue --noheader --format=%F | xargs -n1 scontrol release
    while squeue --noheader | grep -q .; do sleep 0.2; done
    judge grade class --slurm 1 2>rerun.txt
    judge grade class --slurm 1
  )");
  EXPECT_THAT(scratch.read("rerun.txt"), HasSubstr(scratch.read("graded/shares/merge.out")));
  EXPECT_THAT(run.errors, Not(HasSubstr("has finished since")));
}

TEST_F(Shares, SlurmNoticesACancelledTaskAndSubmitsOnlyThatAgain) {
  ASSERT_EQ(judge("grade class --out single").status, 0);
  hand_in("ada", R"(import ctypes, time
ctypes.CDLL(None).prctl(15, b"asleep")  # PR_SET_NAME
time.sleep(1000)
)");
  scratch.write("right.py", sum_in_python);
  const CommandResult run = on_slurm(R"(
    judge grade class --slurm 3 & grading=$!
    until grep -qsx asleep /proc/[0-9]*/comm; do kill -0 $grading || exit; sleep 0.1; done
    scancel 1_1
    wait $grading; echo "status $?"
    ls graded
    cp right.py class/ada/sum.py
    judge grade class --slurm 3; echo "status $?"
    cp -r graded first
    echo 'print(0)' >class/ada/sum.py
    judge grade class --slurm 3 --sbatch=--hold
    squeue --noheader --format=%F | xargs -n1 scontrol release
    judge grade class --slurm 3
  )");
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output,
              AllOf(testing::StartsWith("status 2\nshares\n"), HasSubstr("status 0\n")));
  EXPECT_THAT(run.errors, AllOf(HasSubstr("share 1/3 (CANCELLED) did not finish"),
                                HasSubstr("submitted share 1 of 3"), HasSubstr("JobHeld"),
                                Not(HasSubstr("does not answer"))));
  EXPECT_EQ(differences("first"), "");
  EXPECT_THAT(scratch.read("graded/grades.csv"), HasSubstr("ada,ada,0,0\n"));
}

}  // namespace
}  // namespace judge::test
