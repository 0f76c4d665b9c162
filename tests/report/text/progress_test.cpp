#include "report/text/progress.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

TEST(ProgressLine, ShowsTheCountAndTheTimeLeftWithinTheWidth) {
  EXPECT_EQ(report::progress_line("Grading", 150, 600, 85s, 80),
            "Grading ██████░░░░░░░░░░░░░░░░░░ 150/600, 1 min 20 s left");
  EXPECT_EQ(report::progress_line("Grading", 150, 600, 4000s, 40),
            "Grading 150/600, 1 h 6 min left");
  EXPECT_EQ(report::progress_line("Grading", 0, 600, {}, 10), "Grading 0…");
}

TEST(ProgressLine, TimesSlowWorkApartFromThePaceOfTheRest) {
  EXPECT_EQ(report::time_left(3000, 1000, 2s, {}), 6s);
  EXPECT_EQ(report::time_left(3000, 1000, 2s, {.slow_work = 500, .slow_time = 300s}), 305s);
  EXPECT_EQ(report::time_left(500, 0, 0s, {.slow_work = 500, .slow_time = 300s}), 300s);
  EXPECT_EQ(report::time_left(500, 10, 100ms, {}), std::nullopt);
}

TEST(ProgressLine, IsDrawnOnATerminalAndErased) {
  ASSERT_EQ(::setenv("TERM", "xterm", 1), 0);
  const Fd screen(::posix_openpt(O_RDWR | O_NOCTTY));
  ASSERT_TRUE(screen && ::unlockpt(screen.get()) == 0);
  Fd terminal(::open(::ptsname(screen.get()), O_WRONLY | O_NOCTTY));
  ASSERT_TRUE(terminal);
  report::Progress("Grading", terminal.get()).update(0, 3);
  terminal.reset();
  std::string shown;
  for (char byte = 0; ::read(screen.get(), &byte, 1) == 1;) shown += byte;
  EXPECT_THAT(shown, testing::AllOf(testing::HasSubstr(" 0/3"), testing::EndsWith("\r\x1b[K")));
}

TEST(ProgressLine, IsNotWrittenToAPipe) {
  int ends[2];
  ASSERT_EQ(::pipe(ends), 0);
  const Fd reader(ends[0]);
  Fd writer(ends[1]);
  report::Progress("Grading", writer.get()).update(1, 3);
  writer.reset();
  EXPECT_EQ(read_all(reader.get(), "the pipe"), "");
}

}  // namespace
}  // namespace judge::test
