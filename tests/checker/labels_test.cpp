#include "checker/labels/labels.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "base/strings.hpp"

namespace judge::test {
namespace {

using checker::Specimen;

/// Learns from all the specimens. For each, '+' if it is right without its labels, '?' if it only
/// seems to hold the answer, and else '-'.
std::string readings(const std::vector<Specimen>& specimens, std::string_view without_input = "",
                     const checker::Comparison& comparison = {}) {
  checker::AnswerWords words;
  for (const Specimen& each : specimens) words.add_answer(each.answer);
  const checker::Labels labels = checker::learn_labels(specimens, without_input, words);
  std::string marks;
  for (const Specimen& each : specimens) {
    const std::string bare = checker::remove_labels(each.output, each.input, labels).answers;
    const bool has_labels = checker::may_hold_labels(each.output, each.answer, true);
    if (!checker::compare(each.answer, each.output, comparison) ||
        (has_labels && !checker::compare(each.answer, bare, comparison))) {
      marks += '+';
    } else {
      marks +=
          has_labels && checker::seems_to_hold_answer(each, labels, words, comparison) ? '?' : '-';
    }
  }
  return marks;
}

/// In the form, A and B stand for the input, S for the sum, and T for one more than that.
std::vector<Specimen> adding(const std::string& form) {
  std::vector<Specimen> specimens;
  for (const auto& [a, b] : {std::pair{1, 2}, {20, 22}, {-12, 5}, {700, 81}}) {
    std::string output = form;
    for (const auto& [name, value] :
         {std::pair{"{A}", a}, {"{B}", b}, {"{S}", a + b}, {"{T}", a + b + 1}}) {
      output = replace_all(output, name, std::to_string(value));
    }
    specimens.push_back({fmt::format("{} {}\n", a, b), fmt::format("{}\n", a + b), output});
  }
  return specimens;
}

/// The answers are prime, composite, prime, composite.
std::vector<Specimen> primes(const std::string& if_prime, const std::string& if_not) {
  return {{"2\n", "prime\n", if_prime},
          {"9\n", "composite\n", if_not},
          {"13\n", "prime\n", if_prime},
          {"100\n", "composite\n", if_not}};
}

/// The input is a count and so many numbers, and the answer is their sum.
std::vector<Specimen> looping(const std::function<std::string(int round)>& prompt) {
  std::vector<Specimen> specimens;
  for (const int count : {0, 1, 3, 12}) {
    Specimen& each = specimens.emplace_back(
        Specimen{fmt::format("{}\n", count), fmt::format("{}\n", 50 * count), "How many? "});
    for (int round = 0; round < count; ++round) {
      each.input += "50\n";
      each.output += prompt(round);
    }
    each.output += "Total " + each.answer;
  }
  return specimens;
}

TEST(Labels, TheUsualOnesArePassedOver) {
  for (const char* form :
       {"Enter 2 numbers: The sum is {S}\n",
        "Sum={S}",
        "The sum is {S}.\n",
        "{S}\nBye\n",
        "{S} is the sum\n",
        "a? b? {S}\n",
        "> > {S}\n",
        "Sum:{S}",
        "Sum:- {S}",
        "Sum -> {S}",
        "Enter number 1: Enter number 2: The sum of the 2 numbers is: {S}!\n",
        "=====\n Adder \n=====\nResult: ({S})\n\nPress any key to continue . . .",
        "Now enter 2 numbers\nThe sum is {S} apples\n",
        "num1 + num2 = {S}",
        "Enter the 1st number: Enter the 2nd number: {S}",
        "Sum of {A} and {B}: {S}",
        "The sum is {S}.Goodbye",
        "请输入2个数：和是{S}。",
        "Die Summe betr\xE4gt {S}",
        "Do not enter letters: {S}"}) {
    EXPECT_EQ(readings(adding(form)), "++++") << form;
  }
}

TEST(Labels, WhatIsPrintedWithoutInputMayHoldNumbersAnywhere) {
  const std::string menu = "1. Add\n2. Quit\nGive numbers up to 1000\n";
  EXPECT_EQ(readings(adding(menu + "{S}"), menu), "++++");
  // As in C, which goes on when there is nothing to read.
  EXPECT_EQ(readings(adding(menu + "{S}"), menu + "32767"), "++++");
  EXPECT_THAT(readings(adding(menu + "{S}")), testing::Not(testing::HasSubstr("+")));
}

TEST(Labels, APromptMayTouchTheAnswerOnlyIfTheProgramStopsThere) {
  EXPECT_EQ(readings(adding("Your numberYour number{S}"), "Your number"), "++++");
  EXPECT_EQ(readings(adding("Your number{S}"), "Your number0"), "????");
}

TEST(Labels, APromptMayBeRepeatedAndNumberedInALoop) {
  EXPECT_EQ(readings(looping([](int) { return "n? "; })), "++++");
  EXPECT_EQ(readings(looping([](int) { return "Enter a number\n"; })), "++++");
  EXPECT_EQ(readings(looping([](int at) { return fmt::format("Number {}: ", at + 1); })), "++++");
  EXPECT_EQ(readings(looping([](int at) { return fmt::format("a[{}] = ", at); })), "++++");
  // A running total is no count.
  EXPECT_EQ(readings(looping([](int at) { return fmt::format("Sum {} next: ", 77 + at); })),
            "+---");
}

TEST(Labels, NoWrongNumberIsMadeRight) {
  for (const char* form : {"The sum is {T}",
                           "The sum is {S} or {T}",
                           "The sum is {T} or {S}",
                           "Sum: {T}\nSum: {S}",
                           "Sum: 0\nSum: {S}",
                           "The sum is 0 units\nThe sum is {S} units",
                           "Sum: 0 {S}",
                           "{S}\n0\n",
                           "Maybe {T}? Sum: {S}",
                           "The sum is -{S}",
                           "The sum is - {S}",
                           "The sum is minus {S}",
                           "The sum is −{S}",
                           "The sum is not {S}",
                           "The sum isn't {S}",
                           "Sum != {S}",
                           "Sum: 1{S}",
                           "Sum: {S}0",
                           "Sum: {S}.5",
                           "Sum: .{S}",
                           "Sum: 0x{S}",
                           "Sum: x{S}",
                           "Sum: {S}e1",
                           "Sum: {S},000",
                           "Sum: {S}/7",
                           "Sum: {S} nan",
                           "You gave {A} and {B}",
                           "{S}.",
                           "Enter 3 numbers: ",
                           "The sums: 3 42 -7 781"}) {
    for (const std::string_view without_input : {"", form}) {
      EXPECT_THAT(readings(adding(form), without_input), testing::Not(testing::HasSubstr("+")))
          << form;
    }
  }
}

TEST(Labels, AnAnswerAmidCopiesOfTheInputIsLeftToAPerson) {
  for (const char* form :
       {"The sum of {A} and {B} is {S}", "{A} + {B} = {S}", "{S} is the sum of {A} and {B}",
        "The sum is {S}cm", "Sum {S}\nSum {S}"}) {
    EXPECT_EQ(readings(adding(form)), "????") << form;
  }
  EXPECT_EQ(readings(adding("The sum of {A} and {B} is {T}")), "----");
  EXPECT_EQ(readings(adding("The sum is {S} or {T}")), "----");
}

TEST(Labels, AnEchoOfTheInputIsNoAnswerEvenWhereItHoldsOne) {
  const auto larger = [](const char* first, const char* second) {
    return readings({{"1 2\n", "2\n", first}, {"7 9\n", "9\n", second}});
  };
  EXPECT_EQ(larger("You gave 1 2", "You gave 7 9"), "--");
  EXPECT_EQ(larger("The larger of 1 and 2 is 1", "The larger of 7 and 9 is 7"), "--");
  EXPECT_EQ(larger("Larger of 1 and 2: 1", "Larger of 7 and 9: 7"), "--");
  EXPECT_EQ(larger("It is 1, or: 2", "It is 7, or: 9"), "--");
  EXPECT_EQ(larger("Larger of 1 and 2: 2", "Larger of 7 and 9: 9"), "??");
  EXPECT_EQ(larger("Larger is 1: 2", "Larger is 7: 9"), "--");
  EXPECT_EQ(larger("Is it 1 or 2? 2", "Is it 7 or 9? 9"), "??");
  EXPECT_EQ(larger("Enter 1 more\n2", "Enter 7 more\n9"), "--");
  EXPECT_EQ(readings({{"4 4\n", "4\n", "Larger = 4 Smaller = 4"},
                      {"7 9\n", "9\n", "Larger = 7 Smaller = 9"}}),
            "--");
}

TEST(Labels, ASizeMayBeRepeatedEvenWhereTheAnswerIsPickedFromTheInput) {
  for (const std::string end : {": ", "\n"}) {
    EXPECT_EQ(readings({{"2\n5 8\n", "8\n", "n: Enter 2 numbers" + end + "Max = 8"},
                        {"3\n1 3 2\n", "3\n", "n: Enter 3 numbers" + end + "Max = 3"}}),
              "++");
  }
}

TEST(Labels, ARequestMayRepeatTheInputWithoutAColon) {
  EXPECT_EQ(readings(adding("Enter n: Enter {B} numbers\nSum = {S}")), "++++");
  EXPECT_EQ(readings(adding("Now enter the {B} numbers.\n{S}")), "++++");
  for (const char* form : {"Enter {T} numbers\n{S}", "It is {B} units\n{S}"}) {
    EXPECT_THAT(readings(adding(form)), testing::Not(testing::HasSubstr("+"))) << form;
  }
}

TEST(Labels, APercentSignOrAComparisonIsLeftToAPerson) {
  for (const char* form : {"Sum = {S}%", "Sum = {S} %.", "Sum > {S}", "Sum>{S}", "Sum >= {S}",
                           "Sum <= {S}", "Sum < {S}", "Sum != {S}", "Sum ≠ {S}"}) {
    EXPECT_EQ(readings(adding(form)), "????") << form;
  }
  EXPECT_EQ(readings(adding("Sum->{S}")), "++++");
  EXPECT_EQ(readings(adding("First > Second > {S}"), "First > "), "++++");
}

TEST(Labels, AProgramThatGoesOnWithoutInputDoesNotMakeAComparisonAPrompt) {
  EXPECT_EQ(readings(adding("Sum > {S}"), "Sum > 0"), "????");
  EXPECT_EQ(readings(adding("Two numbers: Sum>{S}"), "Two numbers: Sum>0"), "????");
  for (const std::string prompt : {"Please enter a and b > ", "Zahlen> ", "a > b > ", "> "}) {
    EXPECT_EQ(readings(adding(prompt + "{S}"), prompt + "0"), "++++") << prompt;
  }
}

TEST(Labels, ARequestMayEndWithAnAngleThoughNothingIsPrintedOnNoInput) {
  EXPECT_EQ(readings(adding("Please enter two numbers > {S}")), "++++");
  EXPECT_EQ(readings(adding("Enter two numbers: Sum > {S}")), "????");
}

TEST(Labels, ADashEndsAPromptButNoLabel) {
  EXPECT_EQ(readings(adding("Enter 2 numbers - {S}"), "Enter 2 numbers - 0"), "++++");
  EXPECT_EQ(readings(adding("Enter a - Please enter b - {S}")), "++++");
  EXPECT_EQ(readings(adding("Zahlen - {S}"), "Zahlen - "), "++++");
  for (const char* form : {"Enter them - -{S}", "Enter them -{S}", "Enter them - Sum - {S}",
                           "Enter them: Sum - {S}", "Enter them - - {S}"}) {
    EXPECT_THAT(readings(adding(form), "Enter them - "), testing::Not(testing::HasSubstr("+")))
        << form;
  }
}

TEST(Labels, ATitleMayHoldAWordOfEveryAnswer) {
  const auto titled = [](const std::string& title, const char* if_prime, const char* if_not,
                         bool comes_first = true) {
    return readings({{"2\n", "prime\n", title + if_prime}, {"9\n", "not prime\n", title + if_not}},
                    comes_first ? title : "");
  };
  for (const char* title : {"Prime number checker\nn: ", "This checks if a number is prime\n"}) {
    EXPECT_EQ(titled(title, "prime", "not prime"), "++") << title;
    EXPECT_EQ(titled(title, "not prime", "prime"), "--") << title;
    EXPECT_EQ(titled(title, "prime", "prime"), "--") << title;
    EXPECT_EQ(titled(title, "", ""), "--") << title;
  }
  EXPECT_THAT(titled("It is prime\n", "prime", "not prime", false),
              testing::Not(testing::HasSubstr("+")));
  // Here the opening is a part of the answer.
  EXPECT_EQ(
      readings({{"5\n", "1 5\n", "From 1\nto 5"}, {"8\n", "1 8\n", "From 1\nto 8"}}, "From 1\n"),
      "++");
}

TEST(Labels, AConstantAnswerIsNotWorthAPersonsTime) {
  EXPECT_EQ(readings(primes("Well? prime", "Well? prime")), "----");
}

TEST(Labels, AnswersMayBeWords) {
  EXPECT_EQ(readings(primes("Number? It is prime.", "Number? It is composite.")), "++++");
  EXPECT_EQ(readings(primes("Prime or composite? prime", "Prime or composite? composite")), "++++");
  EXPECT_EQ(readings(primes("It is prime", "Sorry, it is composite")), "+?+?");
}

TEST(Labels, NoWrongWordIsMadeRight) {
  EXPECT_EQ(readings(primes("It is not prime", "It is not composite")), "----");
  EXPECT_EQ(readings(primes("It is not prime", "It is prime")), "----");
  EXPECT_THAT(readings(primes("Es ist nicht prime", "Es ist prime")),
              testing::Not(testing::HasSubstr("+")));
  EXPECT_EQ(readings(primes("It is nonprime", "It is composites")), "----");
  for (const char* both : {"prime composite", "Is it prime? composite", "It is prime\ncomposite"}) {
    EXPECT_EQ(readings(primes(both, both), both), "----") << both;
  }
  // An else is missing, so the composites get both answers.
  EXPECT_EQ(readings(primes("It is prime\n", "It is prime\nIt is composite\n"), "It is prime\n"),
            "?-?-");
  const std::string always = "A prime number\n";
  EXPECT_EQ(readings(primes(always, always + "Oh, composite\n"), always), "?-?-");
}

TEST(Labels, AnAnswerThatNoTestHasIsStillNoLabel) {
  EXPECT_EQ(readings({{"1\n", "YES\n", "Answer: YES NO"}}), "-");
  EXPECT_EQ(readings({{"1\n", "9E 07\n", "Bytes: EE 9E 07"}, {"2\n", "70\n", "Bytes: EE 70"}}),
            "--");
}

TEST(Labels, TheAnswersKeepTheirOwnLabelsAndConstantParts) {
  EXPECT_EQ(
      readings({{"1\n", "Sum: 1\n", "Enter n: Sum: 1"}, {"2\n", "Sum: 3\n", "Enter n: Sum: 3"}}),
      "++");
  EXPECT_EQ(readings({{"5\n", "0 5\n", "Min: 0 Max: 5"}, {"8\n", "0 8\n", "Min: 0 Max: 8"}}), "++");
  EXPECT_EQ(readings({{"5\n", "1 5\n", "From 1 up\nto 5"}, {"8\n", "1 8\n", "From 1 up\nto 8"}}),
            "++");
  EXPECT_EQ(readings({{"5\n", "1 5\n", "min=1,max=5"}, {"8\n", "2 8\n", "min=2,max=8"}}), "++");
}

TEST(Labels, SeparatorsBetweenAnswersAreNoLabels) {
  EXPECT_EQ(readings({{"3\n", "1 2\n", "List: [1, 2]"}, {"9\n", "4 5\n", "List: [4, 5]"}}), "??");
}

TEST(Labels, AMissingAnswerOnOneTestDoesNotCostTheOthers) {
  std::vector<Specimen> specimens = adding("Enter 3 numbers > {S} is the sum");
  specimens.front().output = "Enter 3 numbers > ";
  EXPECT_EQ(readings(specimens, "Enter 3 numbers > "), "-+++");
}

TEST(Labels, TolerancesAndLayoutStillApply) {
  const std::vector<Specimen> areas{{"1\n", "3.1416\n", "r = Area = 3.14."},
                                    {"2\n", "12.566\n", "r = Area = 12.4."}};
  EXPECT_EQ(readings(areas, "", {.absolute_tolerance = 0.01}), "+-");
  const checker::Comparison exact{.space_change_sensitive = true};
  EXPECT_EQ(readings({{"2\n", " *\n***\n", "Rows:  *\n***\nBye"}, {"1\n", "*\n", "Rows: *\nBye"}},
                     "", exact),
            "++");
  EXPECT_EQ(readings({{"2\n", "**\n", "Rows:\n****\n**\n"}, {"1\n", "*\n", "Rows:\n****\n*\n"}}),
            "--");
}

TEST(Labels, TheExtraPhrasesAreNamed) {
  const std::vector<Specimen> specimens = adding("n? n? The sum is {S}.\nBye\n");
  const checker::Labels labels = checker::learn_labels(specimens, "", {});
  EXPECT_THAT(checker::remove_labels(specimens[0].output, "", labels).extra,
              testing::ElementsAre("n?", "The sum is", "Bye"));
}

RC_GTEST_PROP(Labels, AProgramThatNeverPrintsTheSumNeverPasses, ()) {
  const auto parts = *rc::gen::container<std::vector<std::string>>(
      rc::gen::element<std::string>("{A}", "{B}", "{T}", "Sum", "is", " ", " ", "\n", ":", "=", "?",
                                    ".", ",", "(", "-", "5", "\xFF"));
  const std::string form = join(parts, "");
  // Digits may join to make a small sum by chance, but not the last.
  RC_ASSERT(readings(adding(form), form.substr(0, form.find('{'))).back() != '+');
}

RC_GTEST_PROP(Labels, ASecondChangingNumberNeverPasses, ()) {
  const auto talk = rc::gen::map(
      rc::gen::container<std::vector<std::string>>(
          3, rc::gen::element<std::string>("Sum", "or", "\n", ":", "=", "?", ".", "2", "")),
      [](const std::vector<std::string>& parts) { return " " + join(parts, " ") + " "; });
  const bool is_first = *rc::gen::arbitrary<bool>();
  const std::string opening = *talk;
  const std::string form =
      opening + (is_first ? "{S}" : "{T}") + *talk + (is_first ? "{T}" : "{S}");
  RC_ASSERT_FALSE(contains(readings(adding(form + *talk), opening), '+'));
}

}  // namespace
}  // namespace judge::test
