// The bytes are the inputs of tests, with a form feed between two of them.
//
// The search for a layout spends a fixed amount of work on tests that have no simple one, however
// short they are. Under the sanitizers that takes seconds, and nearly all random inputs are of that
// kind. So only a few inputs get a search. Every input is read by layouts that were found once.

#include <numeric>

#include "generators/draft/plain_text.hpp"
#include "generators/draft/write/writer.hpp"
#include "generators/schema/spacing.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/generators/draft/drafts.hpp"

namespace judge::fuzz {
namespace {

namespace drafting = gen::drafting;

/// The choice depends only on the bytes, so that a finding can be repeated. The seeds whose names
/// start with "searched" are among the chosen.
bool gets_a_search(std::string_view bytes) {
  const auto add = [](unsigned sum, char c) { return sum + static_cast<unsigned char>(c); };
  return std::accumulate(bytes.begin(), bytes.end(), 0U, add) % 31 == 0;
}

void require_acceptance(const gen::Schema& schema, const std::vector<std::string>& plain_tests) {
  for (const std::string& text : plain_tests) {
    require(gen::respaced(schema, text).has_value(),
            "a draft accepts every test, but for its spacing and for what is not ASCII");
  }
}

/// The layouts of test cases, a graph, queries with a terminator, and a grid with a line of words.
std::vector<drafting::Layout> find_usual_layouts() {
  std::vector<drafting::Layout> layouts(1, drafting::any_lines());
  for (const char* tests :
       {"2\n3\n1 2 3\n1\n5\n\f1\n2\n7 7\n", "4 3\n1 2 5\n2 3 1\n3 4 2\n\f2 1\n1 2 9\n",
        "add 1.5\npop\nadd -2\n0\n\fpop\npop\nadd 4\nadd 1\npop\n0\n",
        "2 3\n#.S\n..#\nto be\n\f3 2\n#.\n.S\n##\nor not\n"}) {
    const std::vector<std::string> texts = split(tests, '\f');
    const auto lines_of = [](const std::string& text) { return drafting::Lines(text); };
    layouts.push_back(drafting::find_layouts(transformed(texts, lines_of)).front().layout);
  }
  return layouts;
}

void draft_by_layout(const drafting::Layout& layout, const std::vector<std::string>& plain_tests) {
  drafting::Observer observer(layout);
  for (const std::string& text : plain_tests) {
    if (!observer.read(drafting::Lines(text))) return;
  }
  // A search finds only lines that some test has, and the writer relies on that.
  for (std::size_t item = 0; item < layout.size(); ++item) {
    if (!layout[item].is_repeat() && observer.facts().items[item].shapes.empty()) return;
  }
  const drafting::Draft written = write_draft(observer.facts(), {}, {});
  require(written.text == printable(written.text), "a draft is safe on a terminal");
  const std::optional<gen::Schema> schema = schema_from(written);
  // The Drafter drops a layout that no schema can express, but it has nothing to put after this
  // one.
  if (layout != drafting::any_lines()) return;
  require(schema.has_value(), "the draft of last resort is a schema");
  require_acceptance(*schema, plain_tests);
}

void draft_by_search(const std::vector<std::string>& tests,
                     const std::vector<std::string>& plain_tests) {
  drafting::Drafter drafter = drafting::drafter_of(tests);
  const drafting::Draft usual = drafter.draft().value();
  require(usual.text == printable(usual.text), "a draft is safe on a terminal");
  const std::optional<gen::Schema> schema = schema_from(usual);
  require(schema.has_value(), "a draft is a schema");
  require_acceptance(*schema, plain_tests);

  drafting::Answers strictest;
  for (const drafting::Question& question : usual.questions) strictest[question.key] = {};
  if (const auto strict = schema_from(drafter.draft({0, strictest}).value()))
    require_acceptance(*strict, plain_tests);
}

}  // namespace

void draft(std::string_view bytes) {
  const std::vector<std::string> tests = split(bytes, '\f');
  if (std::ranges::all_of(tests, [](const std::string& text) { return trim(text).empty(); }))
    return;
  const std::vector<std::string> plain_tests =
      transformed(tests, [](const std::string& text) { return gen::as_plain_text(text); });
  static const std::vector<drafting::Layout> usual_layouts = find_usual_layouts();
  for (const drafting::Layout& layout : usual_layouts) draft_by_layout(layout, plain_tests);
  if (gets_a_search(bytes)) draft_by_search(tests, plain_tests);
}

}  // namespace judge::fuzz
