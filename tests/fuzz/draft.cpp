// The bytes are the inputs of tests, with a form feed between two of them.

#include "generators/draft/plain_text.hpp"
#include "generators/schema/spacing.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/generators/draft/drafts.hpp"

namespace judge::fuzz {

void draft(std::string_view bytes) {
  const std::vector<std::string> tests = split(bytes, '\f');
  if (std::ranges::all_of(tests, [](const std::string& text) { return trim(text).empty(); }))
    return;
  gen::drafting::Drafter drafter = gen::drafting::drafter_of(tests);
  const auto require_acceptance = [&](const gen::Schema& schema) {
    for (const std::string& text : tests) {
      require(gen::respaced(schema, gen::as_plain_text(text)).has_value(),
              "a draft accepts every test, but for its spacing and for what is not ASCII");
    }
  };
  const gen::drafting::Draft usual = drafter.draft().value();
  require(usual.text == printable(usual.text), "a draft is safe on a terminal");
  const std::optional<gen::Schema> schema = schema_from(usual);
  require(schema.has_value(), "a draft is a schema");
  require_acceptance(*schema);

  gen::drafting::Answers strictest;
  for (const gen::drafting::Question& question : usual.questions) strictest[question.key] = {};
  if (const auto strict = schema_from(drafter.draft({0, strictest}).value()))
    require_acceptance(*strict);
}

}  // namespace judge::fuzz
