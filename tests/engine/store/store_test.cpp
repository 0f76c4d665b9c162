#include "engine/store/store.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "engine/store/file.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class StoreInFolder : public testing::Test {
 protected:
  engine::Store open(Bytes capacity = gib(1)) const {
    return engine::Store(scratch.path(), capacity);
  }
  fs::path file() const { return engine::StoreFile::path_in(scratch.path()); }

  Scratch scratch;
  Digest key = sha256("key");
};

TEST_F(StoreInFolder, AValueReachesOtherJudgesWhileThisOneRuns) {
  engine::Store first = open();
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
    engine::Store store = open();
    store.put(key, "value");
    EXPECT_THAT(store.trouble(), HasSubstr("damaged"));
  }
  EXPECT_EQ(open().get(key), "value");
}

TEST_F(StoreInFolder, AnUnusableFolderCostsOnlyMemory) {
  engine::Store store(scratch.write("file", "") / "below", gib(1));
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

TEST_F(StoreInFolder, TheCapHoldsWhileItIsOpen) {
  engine::StoreFolder(scratch.path()).set_cap(mib(1));
  engine::Store store(scratch.path());
  int count = 0;
  for (const size_t size : {10U, 300U, 2100U, 4200U, 90'000U, 700'000U, 2'000'000U}) {
    for (int batch = 0; batch < 6; ++batch) {
      for (size_t put = 0; put < 400'000; put += size + 100) {
        store.put(sha256(std::to_string(++count)), std::string(size, 'x'));
      }
      ASSERT_EQ(store.trouble(), "");
      ASSERT_LE(fs::file_size(file()), mib(1).count) << size;
    }
    EXPECT_EQ(store.get(sha256(std::to_string(count))).has_value(), size < mib(1).count) << size;
  }
}

TEST_F(StoreInFolder, ClearingItUnderARunningJudgeCostsOnlyTheOldValues) {
  engine::Store store = open();
  store.put(sha256("old"), "value");
  ASSERT_EQ(store.trouble(), "");
  engine::StoreFolder(scratch.path()).prune({});
  store.put(key, "value");
  EXPECT_EQ(store.trouble(), "");
  EXPECT_EQ(open().get(key), "value");
  EXPECT_EQ(open().get(sha256("old")), std::nullopt);
}

TEST_F(StoreInFolder, GeneratedTestsShareTheCapAndStayWhileTheyAreHeld) {
  const auto generate = [&](engine::Store& store, const char* package) {
    fs::path folder = store.hold_generated(package).value();
    write_file(folder / "data/secret/1.in", std::string(400'000, 'x'));
    return folder;
  };
  std::vector<fs::path> folders;
  {
    engine::Store store = open(mib(1));
    for (const char* package : {"/a", "/b", "/c"}) folders.push_back(generate(store, package));
    engine::StoreFolder(scratch.path()).prune({});
    EXPECT_EQ(engine::StoreFolder(scratch.path()).inspect().generated, 3U);
    fs::last_write_time(folders[1], fs::last_write_time(folders[1]) - std::chrono::hours(1));
  }
  EXPECT_TRUE(fs::exists(folders[0]));
  EXPECT_FALSE(fs::exists(folders[1]));
  EXPECT_TRUE(fs::exists(folders[2]));
  for (int i = 0; i < 9; ++i)
    open(mib(1)).put(sha256(std::to_string(i)), std::string(100'000, 'x'));
  EXPECT_LE(engine::StoreFolder(scratch.path()).inspect().size().count, mib(1).count);
  EXPECT_TRUE(open().get(sha256("8")));
}

}  // namespace
}  // namespace judge::test
