// First a draft is sought whose inputs pass, if need be with every rule that the tests allow, and
// with guessed ones. Then each doubtful rule and each bound is loosened by itself, and stays so if
// the inputs that this lets in pass as well.

#include "authoring/draft/choose.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "authoring/draft/draws.hpp"
#include "authoring/draft/tighten.hpp"

namespace judge::authoring {
namespace {

using gen::drafting::Belief;
using gen::drafting::Question;

constexpr size_t inputs_for_a_score = 24;
constexpr size_t most_questions = 120;
/// By chance, one score may differ so much from another of an equally good draft.
constexpr double noise_in_scores = 0.15;

class DraftChooser {
 public:
  DraftChooser(gen::drafting::Drafter& drafter, const Referee& referee)
      : drafter_(drafter), referee_(referee), tightener_(drafter, referee) {}

  ChosenDraft choose() {
    // If the likeliest draft cannot be tried, nothing speaks for another.
    if (const std::optional<double> first = measure(best_)) {
      best_.score = *first;
      improve();
    }
    ChosenDraft chosen{*drafter_.draft(best_)};
    for (const Question& question : chosen.draft.questions) {
      if (question.kind != Question::Kind::rule && option_in(best_, question) > 0)
        ++chosen.rounded_bounds;
    }
    return chosen;
  }

 private:
  struct Choice : gen::drafting::Decisions {
    /// The share of its inputs that pass.
    double score = 0;
  };

  void improve() {
    // A rule could make up for a wrong layout, so each layout is first tried without.
    for (size_t layout = 1; layout < drafter_.layouts() && best_.score < 1; ++layout) {
      if (drafter_.draft({layout}) && score({{layout}}) == 1) consider({{layout}});
    }
    for (size_t layout = 0; layout < drafter_.layouts() && best_.score < 1; ++layout) {
      if (drafter_.draft({layout})) try_variants({{layout}});
    }
    add_single_rules();
    if (best_.score < 1) tighten();
    if (best_.score > 0 && referee_.try_inputs) {
      take_unless_worse([&](Choice& choice, const Question& question) {
        if (question.kind == Question::Kind::rule) settle_rule(choice, question);
      });
    }
    if (best_.score > 0 && referee_.is_validator) {
      take_unless_worse([&](Choice& choice, const Question& question) {
        if (question.kind != Question::Kind::rule) round_bound(choice, question);
      });
      // What was loosened may let in a few invalid inputs, and a guess may be needless by now.
      tighten();
    }
  }

  void tighten() {
    if (!referee_.is_validator) return;
    best_ = {tightener_.tightened(best_)};
    best_.score = score(best_);
  }

  static size_t option_in(const Choice& choice, const Question& question) {
    const auto answer = choice.answers.find(question.key);
    return answer == choice.answers.end() ? question.usual : answer->second.option;
  }

  static Choice with(Choice choice, const Question& question, size_t option) {
    choice.answers[question.key] = {option};
    return choice;
  }

  std::vector<Question> questions_of(const Choice& choice) {
    return drafter_.draft(choice)->questions;
  }

  std::optional<gen::Schema> schema_for(const Choice& choice) {
    return schema_from(*drafter_.draft(choice));
  }

  Rulings rulings_on(const std::vector<std::string>& inputs) const {
    return referee_.try_inputs ? referee_.try_inputs(inputs) : Rulings(inputs.size(), true);
  }

  /// Empty if nothing was tried and no draw failed.
  static std::optional<double> share_passing(const Rulings& rulings, size_t failed = 0) {
    if (rulings.size() + failed == 0) return {};
    return static_cast<double>(std::count(rulings.begin(), rulings.end(), true)) /
           static_cast<double>(rulings.size() + failed);
  }

  std::optional<double> measure(const Choice& choice) {
    const gen::drafting::Draft draft = *drafter_.draft(choice);
    const auto [known, is_new] = scores_.try_emplace(draft.text, 0);
    if (const auto schema = is_new ? schema_from(draft) : std::nullopt) {
      const TrialInputs drawn = trial_inputs(
          *schema, 1, referee_.try_inputs ? inputs_for_a_score : draws_without_referee);
      known->second = share_passing(rulings_on(drawn.inputs), drawn.failed);
    }
    return known->second;
  }

  /// A draft that was not tried never wins.
  double score(const Choice& choice) { return measure(choice).value_or(0); }

  void consider(Choice choice) {
    if (best_.score == 1) return;
    choice.score = score(choice);
    // A less likely draft must do clearly better, and another layout must leave little doubt.
    constexpr double convincing_score = 0.9;
    const bool is_better =
        choice.layout == best_.layout
            ? best_.score == 0 || choice.score > best_.score + noise_in_scores
            : choice.score >= convincing_score || choice.score > 3 * best_.score + noise_in_scores;
    if (choice.score > best_.score && (choice.score == 1 || is_better)) best_ = std::move(choice);
  }

  /// One rule may bring up the question of a stricter one, so this goes on until none is new.
  Choice with_rules_from(Belief least, Choice choice) {
    for (size_t known = SIZE_MAX; known != choice.answers.size();) {
      known = choice.answers.size();
      for (const Question& question : questions_of(choice)) {
        if (question.kind != Question::Kind::rule) continue;
        choice.answers.try_emplace(
            question.key,
            gen::drafting::Answer{question.belief >= least ? Question::holds
                                                           : Question::does_not_hold});
      }
    }
    return choice;
  }

  void try_variants(const Choice& usual) {
    std::vector<Choice> forms{usual};
    for (const Question& question : questions_of(usual)) {
      if (question.has_other_form) forms.push_back(with(usual, question, Question::does_not_hold));
    }
    for (const Choice& form : forms) {
      for (const Belief least :
           {Belief::likely, Belief::possible, Belief::far_fetched, Belief::sure}) {
        consider(with_rules_from(least, form));
      }
    }
  }

  /// All rules at once may leave nothing to draw, where one or two of them are what is missing.
  void add_single_rules() {
    constexpr size_t most_tries = 16;
    std::vector<Question> left_out = questions_of(best_);
    std::erase_if(left_out, [&](const Question& question) {
      return question.kind != Question::Kind::rule || option_in(best_, question) == Question::holds;
    });
    std::ranges::stable_sort(left_out, std::greater(), &Question::belief);
    for (size_t index = 0; index < std::min(left_out.size(), most_tries); ++index)
      consider(with(best_, left_out[index], Question::holds));
  }

  /// Goes through the questions, including those that come up on the way.
  void take_unless_worse(const std::function<void(Choice&, const Question&)>& decide) {
    Choice choice = best_;
    std::set<gen::drafting::Topic> decided;
    while (decided.size() < most_questions) {
      const std::vector<Question> questions = questions_of(choice);
      const auto next = std::ranges::find_if(
          questions, [&](const Question& question) { return !decided.contains(question.key); });
      if (next == questions.end()) break;
      decided.insert(next->key);
      decide(choice, *next);
    }
    choice.score = score(choice);
    if (choice.score >= least_fair_share()) best_ = std::move(choice);
  }

  /// Where inputs are refused for a reason that the draft does not know, some always are.
  double least_fair_share() const {
    return best_.score == 1 ? 1 : std::max(best_.score - noise_in_scores, best_.score / 2);
  }

  /// How the inputs fare that only the looser option allows, if any are found.
  std::optional<Rulings> try_looser(const Choice& choice, const Question& question, size_t looser) {
    const auto tight = schema_for(with(choice, question, looser - 1));
    const auto loose = schema_for(with(choice, question, looser));
    if (!tight || !loose) return {};
    const std::vector<std::string> inputs = inputs_between(*tight, *loose, question);
    if (inputs.empty()) return {};
    return rulings_on(inputs);
  }

  void settle_rule(Choice& choice, const Question& question) {
    const bool holds = option_in(choice, question) == Question::holds;
    if (question.belief == (holds ? Belief::sure : Belief::far_fetched)) return;
    const std::optional<Rulings> rulings = try_looser(choice, question, Question::does_not_hold);
    if (rulings && rulings->empty()) return;
    const std::optional<double> share = share_passing(rulings.value_or(Rulings{}));
    gen::drafting::Answer& answer = choice.answers[question.key];
    answer = {question.usual};
    if (!share) {
      // A sure rule is only asked about once it has been dropped to make draws possible.
      if (question.belief == Belief::sure) answer.option = Question::does_not_hold;
    } else if (*share >= least_fair_share()) {
      if (referee_.is_validator) answer = {Question::does_not_hold, true};
    } else if (*share == 0 && best_.score > 0.5) {
      answer = {Question::holds, true};
    } else {
      answer.option = holds ? Question::holds : Question::does_not_hold;
    }
  }

  void round_bound(Choice& choice, const Question& question) {
    for (size_t option = 1; option < question.options; ++option) {
      const Rulings rulings = try_looser(choice, question, option).value_or(Rulings{});
      if (share_passing(rulings).value_or(0) < least_fair_share()) return;
      choice.answers[question.key] = {option, true};
    }
  }

  gen::drafting::Drafter& drafter_;
  const Referee& referee_;
  Tightener tightener_;
  Choice best_;
  /// The score of each draft so far, by the draft's text.
  std::map<std::string, std::optional<double>> scores_;
};

}  // namespace

ChosenDraft choose_draft(gen::drafting::Drafter& drafter, const Referee& referee) {
  return DraftChooser(drafter, referee).choose();
}

}  // namespace judge::authoring
