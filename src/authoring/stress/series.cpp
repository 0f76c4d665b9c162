#include "authoring/stress/series.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "generators/draw/random.hpp"

namespace judge::authoring {
namespace {

/// If there is a schema too, only one fresh input in this many comes from a generator program,
/// since those inputs are often large.
constexpr size_t generator_period = 16;

std::optional<StressCase> drawn_case(std::optional<std::string> input, Origin::Kind kind) {
  if (!input) return {};
  return StressCase{std::move(*input), {kind}};
}

}  // namespace

std::string in_words(const Origin& origin) {
  switch (origin.kind) {
    case Origin::Kind::test:
      return "test " + printable_line(origin.name);
    case Origin::Kind::generator:
      return fmt::format("the output of '{}'", printable_line(origin.name));
    case Origin::Kind::edge_case:
      return "an edge case";
    case Origin::Kind::enumerated:
      return "the list of all inputs";
    case Origin::Kind::random:
      break;
  }
  return "a random input";
}

StressSeries::StressSeries(StressPackage& package, const StressOptions& options)
    : package_(package), seed_(options.seed), recipe_cases_(package.recipe()) {
  if (options.is_exhaustive) {
    all_inputs_ = &package.all_inputs();
    recipe_end_ = all_inputs_->size();
    return;
  }
  if (package.schema()) drawn_.emplace(*package.schema(), seed_);
  written_end_ = options.with_tests ? package.written_tests().size() : 0;
  edges_end_ = written_end_ + (drawn_ ? drawn_->edge_count() : 0);
  recipe_end_ = edges_end_ + (options.with_tests ? package.planned_tests().size() : 0);
}

bool StressSeries::has_fresh_inputs() const {
  return all_inputs_ == nullptr && (drawn_ || !package_.seeded_programs().empty());
}

StressSeries::Maker StressSeries::next() {
  const size_t place = next_++;
  if (all_inputs_ != nullptr) {
    return [=, this] { return drawn_case(all_inputs_->at(place), Origin::Kind::enumerated); };
  }
  if (place < written_end_) {
    return [=, this] { return read_written(package_.written_tests()[place]); };
  }
  if (place < edges_end_) {
    return
        [=, this] { return drawn_case(drawn_->at(place - written_end_), Origin::Kind::edge_case); };
  }
  return place < recipe_end_ ? next_of_recipe() : fresh(place - recipe_end_);
}

std::optional<std::string> StressSeries::random_input(size_t index) const {
  return drawn_->at(drawn_->edge_count() + index);
}

StressCase StressSeries::read_written(const StressPackage::WrittenTest& written) const {
  return {
      .input = written.literal != nullptr
                   ? decode_data(written.literal->input, package_.problem().encoding).text
                   : *package_.engine().test_data.read(package_.problem(), written.test.input).text,
      .origin = {Origin::Kind::test, written.test.name},
      .settings = &written.test,
      .written = &written};
}

StressCase StressSeries::run_generator(const gen::RecipeEntry& entry,
                                       const std::vector<std::string>& args,
                                       const Test& settings) const {
  const std::string command(trim(entry.command.front() + " " + join(args, " ")));
  StressCase made{
      .input =
          decode_data(package_.generators().run(entry, args), package_.problem().encoding).text,
      .origin = {Origin::Kind::generator, command},
      .settings = &settings};
  try {
    if (entry.schema) entry.schema->validate(made.input, "");
  } catch (const Error& error) {
    made.objection =
        fmt::format("the schema rejects {}: {}", in_words(made.origin), error.message());
  }
  return made;
}

StressSeries::Maker StressSeries::next_of_recipe() {
  std::optional<gen::Case> test = recipe_cases_.next();
  return [this, test = std::move(test)]() mutable -> std::optional<StressCase> {
    if (!test || test->entry->kind == gen::RecipeEntry::Kind::literal) return {};
    const Test& settings = package_.planned_tests().at(test->name);
    if (test->entry->kind == gen::RecipeEntry::Kind::program) {
      return run_generator(*test->entry, test->args, settings);
    }
    return StressCase{std::move(test->input), {Origin::Kind::test, test->name}, &settings};
  };
}

StressSeries::Maker StressSeries::fresh(size_t index) const {
  const auto& programs = package_.seeded_programs();
  const size_t period = drawn_ ? generator_period : 1;
  const size_t turns = programs.empty() ? 0 : index / period;
  if (programs.empty() || index % period != period - 1) {
    return [=, this] { return drawn_case(random_input(index - turns), Origin::Kind::random); };
  }
  return [this, turns, &programs] {
    const auto& [entry, settings] = programs[turns % programs.size()];
    const std::uint64_t seed = gen::seed_for(seed_, fmt::format("generator {}", turns));
    const size_t number = turns / programs.size() % std::max<size_t>(entry->count.value_or(1), 1);
    const std::vector<std::string> args = gen::program_args(*entry, seed, number + 1);
    try {
      return run_generator(*entry, args, settings);
    } catch (const Error& error) {
      // A command from a recipe asked for its seed, so its failure is an error. A command borrowed
      // from a test was given the seed as an extra argument, which it may refuse.
      if (settings.made_by.empty()) throw;
      return StressCase{.input = join(entry->command, " "), .objection = error.message()};
    }
  };
}

}  // namespace judge::authoring
