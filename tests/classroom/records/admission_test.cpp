#include "classroom/records/admission.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/support/scratch.hpp"

namespace judge::classroom {
namespace {

using testing::HasSubstr;

/// "number:id" for each active account after both rosters, where 0 is a new one. Or the error.
std::string accounts_after(const std::string& first, const std::string& second) {
  const test::Scratch scratch;
  std::vector<Account> accounts;
  try {
    follow_roster(read_roster(scratch.write("roster.csv", first), {}, ""), false, accounts);
    for (size_t place = 0; place < accounts.size(); ++place)
      accounts[place].number = static_cast<std::int64_t>(place) + 1;
    follow_roster(read_roster(scratch.write("roster.csv", second), {}, ""), false, accounts);
  } catch (const Error& error) {
    return error.what();
  }
  std::erase_if(accounts, [](const Account& each) { return !each.is_active; });
  return join(
      transformed(accounts,
                  [](const Account& each) { return std::to_string(each.number) + ":" + each.id; }),
      " ");
}

TEST(Admission, KeepsAnAccountThroughChangesToItsRow) {
  const std::string first =
      "id,name,email\n007,Ada Example,ada@example.edu\n8,Bo Example,bo@example.edu\n";
  EXPECT_EQ(
      accounts_after(
          first, "id,name,email\n8,Bo Example,new@example.edu\n7,Ada Renamed,ADA@example.edu\n"),
      "1:7 2:8");
  EXPECT_EQ(accounts_after(first, "id,name,email\n9,Ada Example,ada@example.edu\n"), "1:9");
  EXPECT_EQ(accounts_after("name\nAda Example\n", first), "1:007 0:8");
  EXPECT_EQ(accounts_after(first, first + "8,Bo Example,bo@example.edu\n"), "1:007 2:8");
}

TEST(Admission, GivesNobodyAnothersAccount) {
  const std::string first = "id,name\n1,Sam Lee\n2,Bo Example\n";
  EXPECT_EQ(accounts_after(first, "id,name\n3,Sam Lee\n"), "0:3");
  EXPECT_THAT(accounts_after(first, "id,name\n1,Ada Example\n2,Sam Lee\n3,Bo Example\n"),
              HasSubstr("roster.csv:3: the id 2 was that of Bo Example"));
  EXPECT_THAT(accounts_after(first, "id,name,email\n1,Bo Example,bo@example.edu\n"),
              HasSubstr("was that of Sam Lee"));
  EXPECT_THAT(accounts_after("name\nSam Lee\nSam Lee\n", first),
              HasSubstr("cannot be told from line 2"));
}

}  // namespace
}  // namespace judge::classroom
