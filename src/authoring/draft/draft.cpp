#include "authoring/draft/draft.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "authoring/draft/draws.hpp"
#include "authoring/draft/programs.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/draft/plain_text.hpp"
#include "generators/draft/write/writer.hpp"
#include "generators/recipe/recipe.hpp"
#include "generators/schema/spacing.hpp"

namespace judge::authoring {
namespace {

using gen::drafting::largest_example;

constexpr size_t inputs_for_last_trial = 60;

std::string file_of_input(const Problem& problem, const Test& test) {
  if (!problem.unpacked && is_within(test.input, problem.folder)) return display_path(test.input);
  return "test " + test.name;
}

class SchemaDrafting {
 public:
  SchemaDrafting(Engine& engine, const Problem& problem, bool recipe_waits)
      : engine_(engine),
        problem_(problem),
        draft_{.problem = problem.id,
               .recipe_waits = recipe_waits,
               .needs_tidy_tests = problem.is_icpc()} {}

  SchemaDraft run(const OnProgress& progress) {
    find_inputs();
    gen::drafting::Drafter drafter(transformed(inputs_, [&](const Test* test) {
      return gen::drafting::Example{size_of(*test), [this, test] { return *text_of(*test); }};
    }));
    DraftPrograms programs(engine_, problem_, inputs_, draft_.notes, progress);
    for (const auto& [test, objection] : programs.invalid_tests()) {
      draft_.invalid.emplace_back(
          Location{file_of_input(problem_, *test)}, objection,
          "The draft allows such inputs too. Correct the test or the validator, and draft again.");
    }
    const Referee referee = programs.referee();
    ChosenDraft chosen = choose_draft(drafter, referee);
    const gen::Schema schema = gen::Schema::parse(chosen.draft.text, "the draft");
    check_tests(schema);
    check_recipe(schema);
    // With a seed that had no part in the choice.
    const TrialInputs drawn =
        trial_inputs(schema, 2, referee.try_inputs ? inputs_for_last_trial : draws_without_referee);
    draft_.draw_failure = drawn.trouble;
    programs.try_inputs(drawn.inputs, draft_);
    draft_.doubts = std::move(chosen.draft.doubts);
    draft_.text = heading(chosen.rounded_bounds > 0) + chosen.draft.text;
    return std::move(draft_);
  }

 private:
  static size_t size_of(const Test& test) {
    return test.input == package::no_test_data ? 0 : fs::file_size(test.input);
  }

  std::shared_ptr<const std::string> text_of(const Test& test) const {
    return engine_.test_data.read(problem_, test.input).text;
  }

  void find_inputs() {
    const Location where{
        display_path(problem_.archive.empty() ? problem_.folder : problem_.archive)};
    if (problem_.unit_tests) {
      throw Error(where, "unit tests take no input, so there is none to describe",
                  "A schema is for a problem whose programs read an input.");
    }
    draft_.tests = problem_.tests.size();
    std::set<Digest> seen;
    for (const Test& test : problem_.tests) {
      if (size_of(test) > largest_example) {
        draft_.notes.push_back(fmt::format("{} is larger than {}, so the draft is not based on it.",
                                           file_of_input(problem_, test),
                                           to_string(Bytes{largest_example})));
      } else if (seen.insert(engine_.test_data.describe(problem_, test.input).digest).second) {
        inputs_.push_back(&test);
      }
    }
    std::ranges::stable_sort(inputs_, {}, [](const Test* test) { return size_of(*test); });
    if (std::ranges::all_of(inputs_,
                            [&](const Test* test) { return trim(*text_of(*test)).empty(); })) {
      throw Error(where, "there is no test with an input to draft a schema from",
                  fmt::format("Add a few tests, each of at most {}, or write generators/input.yaml "
                              "by hand.",
                              to_string(Bytes{largest_example})));
    }
  }

  struct Fit {
    std::optional<Error> fault;
    bool is_only_spacing = false;
  };

  Fit fit_of(const gen::Schema& schema, const Test& test) const {
    const auto text = text_of(test);
    const std::string file = file_of_input(problem_, test);
    try {
      schema.validate(*text, file);
      return {};
    } catch (const Error& fault) {
      if (const auto mended = gen::respaced(schema, *text))
        return {gen::spacing_fault(*text, *mended, file), true};
      const size_t at = gen::find_unprintable(*text);
      if (at == std::string::npos)
        return {Error(fault.where(), fault.message(), "Loosen the draft, or correct the test.")};
      return {Error({file, static_cast<int>(std::ranges::count(text->substr(0, at), '\n')) + 1},
                    "this line has a character that is not printable ASCII",
                    "The strings of a schema cannot hold it. judge stress still runs such a test, "
                    "but does not shrink it.")};
    }
  }

  void check_tests(const gen::Schema& schema) {
    const std::vector<Test>& tests = problem_.tests;
    // Groups often share tests, so only the first with each input is read.
    std::map<Digest, size_t> first_with;
    const std::vector<size_t> firsts = transformed(tests, [&](const Test& test) {
      const Digest digest = engine_.test_data.describe(problem_, test.input).digest;
      return first_with.try_emplace(digest, static_cast<size_t>(&test - tests.data()))
          .first->second;
    });
    std::vector<Fit> fits(tests.size());
    engine_.workers.for_each(tests.size(), [&](size_t index) {
      if (firsts[index] == index) fits[index] = fit_of(schema, tests[index]);
    });
    for (size_t index = 0; index < tests.size(); ++index) {
      const auto& [fault, is_only_spacing] = fits[firsts[index]];
      if (!fault) continue;
      Location where = fault->where();
      where.file = file_of_input(problem_, tests[index]);
      (is_only_spacing ? draft_.untidy : draft_.rejected)
          .emplace_back(where, fault->message(), fault->remedy());
    }
  }

  /// A recipe that waits for a schema can be read to its end only now.
  void check_recipe(const gen::Schema& schema) {
    if (!draft_.recipe_waits) return;
    draft_.notes.emplace_back(
        "The recipe needs a schema to make its tests, so the draft rests on those that are there.");
    try {
      gen::Recipe::load(problem_.recipe, schema);
    } catch (const Error& fault) {
      draft_.notes.push_back(fmt::format("The recipe does not work with this draft: {}: {}",
                                         to_string(fault.where()), fault.message()));
    }
  }

  std::string heading(bool has_rounded_bounds) {
    const std::string on_bounds =
        has_rounded_bounds
            ? "The bounds are those of the tests, rounded where the input validators agree. "
              "The statement may allow more."
            : "The bounds are those of the tests. The statement may allow more.";
    draft_.doubts.push_back(on_bounds);
    std::string text = fmt::format("Drafted by judge schema from {}. {}",
                                   count_of(inputs_.size(), "input"), on_bounds);
    for (const auto& [trial, who] : {std::pair{&draft_.validators, "input validators refuse"},
                                     {&draft_.reference, "reference fails on"}}) {
      if (!*trial || (*trial)->refused == 0) continue;
      text += fmt::format(" The {} {} of {} drawn from this, so a rule seems to be missing.", who,
                          (*trial)->refused, count_of((*trial)->tried, "input"));
    }
    return gen::drafting::as_comment(text, 96);
  }

  Engine& engine_;
  const Problem& problem_;
  /// The tests with different inputs, the shortest first.
  std::vector<const Test*> inputs_;
  SchemaDraft draft_;
};

}  // namespace

bool SchemaDraft::passes_checks() const {
  return rejected.empty() && (untidy.empty() || !needs_tidy_tests) && draw_failure.empty() &&
         (!validators || validators->refused == 0) && (!reference || reference->refused == 0);
}

SchemaDraft draft_schema(Engine& engine, const Problem& problem, bool recipe_waits,
                         const OnProgress& progress) {
  return SchemaDrafting(engine, problem, recipe_waits).run(progress);
}

}  // namespace judge::authoring
