#include "engine/store.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "engine/store_file.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class StoreInFolder : public testing::Test {
 protected:
  Store open(Bytes capacity = gib(1)) const { return Store(scratch.path(), capacity); }
  fs::path file() const { return StoreFile::path_in(scratch.path()); }

  Scratch scratch;
  Digest key = sha256("key");
};

TEST_F(StoreInFolder, AValueReachesOtherJudgesWhileThisOneRuns) {
  Store first = open();
  first.put(key, std::string("a\0b", 3));
  EXPECT_TRUE(eventually([&] { return open().get(key) == std::string("a\0b", 3); }));
  EXPECT_EQ(first.get(sha256("other")), std::nullopt);
  EXPECT_EQ(first.trouble(), "");
}

TEST_F(StoreInFolder, AChangedValueCountsAsMissing) {
  open().put(key, "verdict WA");
  write_file(file(), replace_all(read_file(file()), "verdict WA", "verdict AC"));
  EXPECT_EQ(open().get(key), std::nullopt);
}

TEST_F(StoreInFolder, ADamagedFileIsStartedAfresh) {
  write_file(file(), std::string(9000, 'x'));
  {
    Store store = open();
    store.put(key, "value");
    EXPECT_THAT(store.trouble(), HasSubstr("damaged"));
  }
  EXPECT_EQ(open().get(key), "value");
}

TEST_F(StoreInFolder, AnUnusableFolderCostsOnlyMemory) {
  Store store(scratch.write("file", "") / "below", gib(1));
  store.put(key, "value");
  EXPECT_EQ(store.get(key), "value");
  EXPECT_THAT(store.trouble(), HasSubstr("--cache-dir"));
}

TEST_F(StoreInFolder, TheOldestValuesGoWhenItIsFull) {
  for (int i = 0; i < 30; ++i)
    open(mib(1)).put(sha256(std::to_string(i)), std::string(100'000, 'x'));
  EXPECT_LE(fs::file_size(file()), mib(1).count);
  EXPECT_FALSE(open().get(sha256("0")));
  EXPECT_TRUE(open().get(sha256("29")));
}

}  // namespace
}  // namespace judge::test
