#include "engine/store/test_data.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(TestData, ALargeFileIsKnownByItsIdentityUntilItIsWrittenTo) {
  const Scratch scratch;
  engine::Store store({});
  const auto describe = [&] { return engine::TestData(store).describe({}, scratch / "1.in"); };
  const fs::path path = scratch.write("1.in", std::string(100'000, 'a') + "\r\n");
  describe();
  EXPECT_NE(describe().text, nullptr) << "It is too young to be remembered.";

  std::this_thread::sleep_for(std::chrono::milliseconds(3100));
  const engine::DataFile first = describe();
  const engine::DataFile second = describe();
  EXPECT_EQ(second.text, nullptr);
  EXPECT_EQ(second.digest, first.digest);
  EXPECT_EQ(second.repairs, first.repairs);

  const fs::file_time_type written = fs::last_write_time(path);
  std::fstream(path, std::ios::in | std::ios::out) << 'b';
  fs::last_write_time(path, written);
  std::this_thread::sleep_for(std::chrono::milliseconds(3100));
  EXPECT_NE(describe().digest, first.digest);
}

}  // namespace
}  // namespace judge::test
