#include "generators/draft/write/desk.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/strings.hpp"
#include "generators/recipe/text.hpp"

namespace judge::gen::drafting {
namespace {

std::string edit(const std::string& given, const std::string& from, const std::string& to) {
  if (!given.empty()) return given;
  if (from.empty()) return fmt::format("add '{}'", to);
  if (to.empty()) return fmt::format("remove '{}'", from);
  return fmt::format("change '{}' to '{}'", from, to);
}

}  // namespace

size_t Desk::ask(Question question) {
  const auto answer = answers_.find(question.key);
  const size_t option = answer == answers_.end()
                            ? question.usual
                            : std::min(answer->second.option, question.options - 1);
  if (question.options > 1) draft.questions.push_back(std::move(question));
  return option;
}

bool Desk::believes(const Claim& claim) {
  const size_t usual = claim.belief >= Belief::likely ? Question::holds : Question::does_not_hold;
  const bool holds = ask({.key = claim.topic(),
                          .usual = usual,
                          .belief = claim.belief,
                          .has_other_form = claim.has_other_form}) == Question::holds;
  const auto answer = answers_.find(claim.topic());
  const auto remark = [&](std::string sentences, bool is_doubt) {
    remarks_.push_back({std::move(sentences), claim.topic(), is_doubt});
  };
  if (answer != answers_.end() && answer->second.is_settled) {
    if (holds) remark(fmt::format("The package's programs demand that {}.", claim.in_words), false);
  } else if (holds && claim.belief != Belief::sure) {
    remark(fmt::format("In every test, {}. The draft takes that for a rule. If it is chance, {}.",
                       claim.in_words, edit(claim.to_drop, claim.in_schema, claim.otherwise)),
           true);
  } else if (!holds && claim.belief != Belief::far_fetched) {
    remark(fmt::format("In every test, {}. That may be chance. If it is a rule, {}.",
                       claim.in_words, edit(claim.to_state, claim.otherwise, claim.in_schema)),
           true);
  }
  return holds;
}

bool Desk::offer(const Claim& claim, std::vector<std::string>& options) {
  if (!believes(claim)) return false;
  options.push_back(claim.in_schema);
  return true;
}

void Desk::offer_condition(Claim claim, const char* key, std::vector<std::string>& conditions) {
  claim.to_state = fmt::format("add the condition '{}' under '{}'", claim.in_schema, key);
  claim.to_drop = fmt::format("remove the condition '{}'", claim.in_schema);
  offer(claim, conditions);
}

std::vector<std::string> Desk::guessed(const std::string& field, Guess::Place place) {
  std::vector<std::string> rules;
  for (const Guess& guess : guesses_) {
    if (guess.field != field || guess.place != place) continue;
    rules.push_back(guess.in_schema);
    doubt(fmt::format(
        "The rule `{}` on {} is a guess. Every test keeps it, and the validators refused the drawn "
        "inputs that broke it. Check it against the statement.",
        place == Guess::Place::occurs ? "occurs: {" + guess.in_schema + "}" : guess.in_schema,
        field));
  }
  return rules;
}

void Desk::finish_field(const std::string& field, std::vector<std::string> each,
                        std::vector<std::string>& options) {
  append(each, guessed(field, Guess::Place::each));
  const std::string listed = join(transformed(each, yaml_quoted), ", ");
  if (!each.empty()) options.push_back("each: " + (each.size() == 1 ? listed : "[" + listed + "]"));
  const std::vector<std::string> quotas = guessed(field, Guess::Place::occurs);
  if (!quotas.empty()) options.push_back("occurs: {" + join(quotas, ", ") + "}");
  append(options, guessed(field, Guess::Place::option));
}

void Desk::doubt(const std::string& sentence) { remarks_.push_back({sentence}); }

void Desk::withdraw(const Claim& claim) {
  std::erase_if(remarks_, [&](const Remark& remark) { return remark.key == claim.topic(); });
}

std::vector<std::string> Desk::take_comments() {
  std::vector<std::string> comments;
  for (Remark& remark : std::exchange(remarks_, {})) {
    if (remark.is_doubt) draft.doubts.push_back(remark.sentences);
    comments.push_back(std::move(remark.sentences));
  }
  return comments;
}

std::string Desk::term(size_t field) {
  used_.insert(field);
  return as_term(facts, roles, field);
}

std::string Desk::expression(const Count& count) {
  using Rule = Count::Rule;
  if (count.rule == Rule::constant) return number_text(count.offset);
  std::string text = term(facts.field_at(count.first));
  if (count.factor != 1) text = fmt::format("{}*{}", count.factor, text);
  if (count.rule == Rule::power_of_two) text = "2^" + text;
  if (count.rule >= Rule::sum) {
    text += count.rule == Rule::sum ? '+' : count.rule == Rule::product ? '*' : '-';
    text += term(facts.field_at(count.second));
  }
  text = plus(text, count.offset);
  return count.is_at_most_one ? fmt::format("min({}, 1)", text) : text;
}

std::string Desk::new_name(const std::string& stem) {
  stems_.insert(stem);
  const size_t uses = stems_.count(stem);
  return uses == 1 ? stem : stem + std::to_string(uses);
}

std::string yaml_expression(const std::string& expression) {
  const bool is_plain = expression.find_first_of(",[]'") == std::string::npos;
  return is_plain ? expression : yaml_quoted(expression);
}

std::string plus(const std::string& term, Int offset) {
  if (offset == 0) return term;
  return term + (offset > 0 ? "+" : "") + number_text(offset);
}

}  // namespace judge::gen::drafting
