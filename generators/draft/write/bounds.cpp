#include "generators/draft/write/bounds.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"

namespace judge::gen::drafting {
namespace {

/// The bound and the round numbers beyond it, the nearest first.
std::vector<Int> looser_bounds(Int seen, bool is_upper, Int one) {
  const Int sign = seen < 0 ? -1 : 1;
  const Int size = magnitude(seen);
  std::vector<Int> bounds{seen};
  if (size > 0 && is_upper == (seen > 0)) {
    append(bounds, std::vector{sign * round_up(size), sign * round_up(size, true)});
  } else {
    // The bound moves towards 0 but never reaches it, since a lax validator may accept a 0 that the
    // statement forbids.
    for (const Int nearer :
         {std::max(round_up(size + 1, true) / 10, 2 * one), 2 * one, one, Int{1}}) {
      if (nearer > 0 && nearer < magnitude(bounds.back())) bounds.push_back(sign * nearer);
    }
  }
  bounds.erase(std::unique(bounds.begin(), bounds.end()), bounds.end());
  return bounds;
}

/// 200000 is written 2*10^5.
std::string bound_as_written(Int value, int decimals) {
  if (decimals > 0 && value % power_of_ten(decimals) != 0) {
    const std::string text = number_text(value, decimals);
    return text.substr(0, text.find_last_not_of('0') + 1);
  }
  value /= power_of_ten(decimals);
  Int digit = magnitude(value);
  int zeros = 0;
  for (; digit >= 10 && digit % 10 == 0; digit /= 10) ++zeros;
  if (digit >= 10 || zeros < 4) return number_text(value);
  return fmt::format("{}{}10^{}", value < 0 ? "-" : "", digit == 1 ? "" : number_text(digit) + "*",
                     zeros);
}

std::string constant_bound(Desk& desk, const Subject& subject, Int seen, bool is_upper) {
  const std::vector<Int> bounds = looser_bounds(seen, is_upper, power_of_ten(subject.decimals));
  const size_t option =
      desk.ask({.key = {subject.term, is_upper ? "max" : "min"},
                .kind = is_upper ? Question::Kind::upper_bound : Question::Kind::lower_bound,
                .options = bounds.size(),
                .field = subject.field,
                .needs_size = subject.is_length});
  return bound_as_written(bounds[option], subject.decimals);
}

std::string extreme_of(const char* function, const std::vector<std::string>& terms) {
  return terms.size() == 1 ? terms.front() : fmt::format("{}({})", function, join(terms, ", "));
}

/// Weighs the evidence that earlier fields bound a quantity.
class RelativeBounds {
 public:
  RelativeBounds(Desk& desk, const Subject& subject, size_t field, const Quantity& quantity)
      : desk_(desk),
        subject_(subject),
        id_(field),
        field_(desk.facts.fields[field]),
        quantity_(quantity),
        seen_(quantity.range) {}

  WrittenBounds write() {
    // The nearest first, since k <= n makes x <= n needless once x <= k is there.
    for (size_t place = field_.partners.size(); place-- > 0;) {
      partner_ = field_.partners[place];
      gap_ = quantity_.relations[place].gap;
      term_ = as_term(desk_.facts, desk_.roles, partner_);
      if (desk_.facts.fields[partner_].item >= subject_.first_hidden_item) continue;
      if (term_.empty() || !theirs().range.varies()) continue;
      if (gap_ == Range{0, 0}) {
        if (!believes(quantity_.count >= enough_support ? Belief::likely : Belief::possible,
                      Side::both))
          continue;
        if (!subject_.is_length) desk_.bounded.emplace(id_, partner_);
        return {desk_.term(partner_), term_, {partner_}, {partner_}};
      }
      if (gap_.high <= 0 && seen_.high + (gap_.high < 0 ? 1 : 0) > theirs().range.low &&
          !is_implied()) {
        consider_upper();
      } else if (gap_.low >= 0 && seen_.low - (gap_.low > 0 ? 1 : 0) < theirs().range.high) {
        consider_lower();
      }
    }
    if (lowers_.empty() || looser_bounds(seen_.low, false, 1).back() > greatest_floor_)
      lowers_.push_back(constant_bound(desk_, subject_, seen_.low, false));
    if (uppers_.empty() || round_up(seen_.high) < least_ceiling_) {
      Subject subject = subject_;
      subject.is_length = subject.is_length || !uppers_.empty();
      uppers_.push_back(constant_bound(desk_, subject, seen_.high, true));
    }
    return {extreme_of("max", lowers_), extreme_of("min", uppers_), low_fields_, high_fields_};
  }

 private:
  enum class Side { both, upper, lower };
  static constexpr size_t plenty = 2 * enough_support;

  const Role& role() const { return desk_.roles[partner_]; }
  const Quantity& theirs() const {
    const FieldFacts& partner = desk_.facts.fields[partner_];
    return role().type == Role::Type::string ? partner.length : partner.value;
  }
  bool shares_line() const { return desk_.facts.fields[partner_].item == field_.item; }
  bool comes_often() const { return quantity_.count > desk_.facts.tests; }

  bool is_implied() const {
    return std::ranges::any_of(field_.partners, [&](size_t between) {
      return desk_.bounded.contains({id_, between}) && desk_.bounded.contains({between, partner_});
    });
  }

  Claim claim_for(Belief belief, Side side, Int offset) const {
    constexpr const char* relations[] = {"equals", "is at most", "is at least"};
    constexpr const char* parts[] = {"bounds", "upper bound", "lower bound"};
    const auto change_to = [&](const std::string& low, const std::string& high) {
      return fmt::format("change the {} of {} to {}", parts[static_cast<int>(side)],
                         subject_.in_words,
                         side == Side::both    ? low + ".." + high
                         : side == Side::upper ? high
                                               : low);
    };
    const std::string bound = plus(term_, offset);
    return {.subject = subject_.term,
            .belief = belief,
            .in_words = fmt::format("{} {} {}", subject_.in_words,
                                    relations[static_cast<int>(side)], bound),
            .in_schema = side == Side::both    ? bound
                         : side == Side::upper ? ".." + bound
                                               : bound + "..",
            .to_state = change_to(bound, bound),
            .to_drop = offset != 0 ? change_to(term_, term_)
                                   : change_to(number_text(seen_.low), number_text(seen_.high))};
  }

  /// With an offset, it asks whether a bound that is believed already is stricter by that much.
  bool believes(Belief belief, Side side, Int offset = 0) {
    // If a number counts nothing, a length that stays within it mostly does so by chance.
    if (subject_.is_length && !role().is_counter) belief = never_sure(belief);
    const bool holds = desk_.believes(claim_for(belief, side, offset));
    if (holds && offset != 0) desk_.withdraw(claim_for(belief, side, 0));
    return holds;
  }

  /// How often the partner was low enough for the quantity to have passed it.
  size_t chances_to_exceed() const {
    if (theirs().count > desk_.facts.tests && role().type != Role::Type::round)
      return theirs().count / 2;
    return static_cast<size_t>(std::ranges::count_if(
        theirs().least_by_test, [&](Int least) { return least < seen_.high; }));
  }

  Belief belief_in_upper() const {
    const bool is_reached = gap_.high >= -1;
    const size_t chances = chances_to_exceed();
    if (is_reached && chances >= (comes_often() ? enough_support : plenty)) return Belief::sure;
    if (role().type == Role::Type::round)
      return is_reached && quantity_.count >= plenty ? Belief::possible : Belief::far_fetched;
    const bool is_like_index = (role().is_counter || role().type == Role::Type::string) &&
                               comes_often() && seen_.low >= 0 && !subject_.is_length;
    if (is_like_index && (is_reached || 2 * seen_.high >= theirs().range.high))
      return Belief::likely;
    if (role().bounds_indexes && is_reached && comes_often() && seen_.low >= 0 &&
        !subject_.is_length)
      return Belief::likely;
    if (chances >= plenty && role().is_counter && 2 * seen_.high >= theirs().range.high)
      return Belief::likely;
    if (is_reached && chances >= enough_support) return Belief::likely;
    return chances > 0 && (is_reached || shares_line()) ? Belief::possible : Belief::far_fetched;
  }

  void consider_upper() {
    const Belief belief = belief_in_upper();
    if (!believes(belief, Side::upper)) return;
    Belief strict = Belief::far_fetched;
    if (gap_.high == -1 && seen_.low == 0 && role().is_counter) {
      strict = belief;
    } else if (gap_.high == -1 && belief == Belief::sure) {
      strict = Belief::likely;
    }
    const Int offset = gap_.high < 0 && believes(strict, Side::upper, -1) ? -1 : 0;
    uppers_.push_back(plus(desk_.term(partner_), offset));
    high_fields_.push_back(partner_);
    least_ceiling_ = std::min(least_ceiling_, theirs().range.high + offset);
    if (!subject_.is_length) desk_.bounded.emplace(id_, partner_);
  }

  Belief belief_in_lower() const {
    const bool is_reached = gap_.low <= 1;
    const size_t count = role().type == Role::Type::round || field_.is_list
                             ? quantity_.least_by_test.size()
                             : quantity_.count;
    // Ranges that hardly overlap keep the order by themselves.
    if (theirs().range.high - seen_.low < theirs().range.size() / 2) return Belief::far_fetched;
    if (count >= plenty && is_reached) return Belief::sure;
    if (count >= plenty && shares_line() && comes_often()) return Belief::likely;
    if (!shares_line() || field_.is_list) return Belief::far_fetched;
    return comes_often() && count >= 4 ? Belief::likely : Belief::possible;
  }

  void consider_lower() {
    const Belief belief = belief_in_lower();
    if (!believes(belief, Side::lower)) return;
    const Belief strict =
        gap_.low == 1 && belief == Belief::sure ? Belief::likely : Belief::far_fetched;
    const Int offset = gap_.low > 0 && believes(strict, Side::lower, 1) ? 1 : 0;
    lowers_.push_back(plus(desk_.term(partner_), offset));
    low_fields_.push_back(partner_);
    greatest_floor_ = std::max(greatest_floor_, theirs().range.low + offset);
  }

  Desk& desk_;
  const Subject& subject_;
  const size_t id_;
  const FieldFacts& field_;
  const Quantity& quantity_;
  const Range seen_;

  /// The partner that is being weighed.
  size_t partner_ = 0;
  Range gap_;
  std::string term_;

  std::vector<std::string> lowers_;
  std::vector<std::string> uppers_;
  std::vector<size_t> low_fields_;
  std::vector<size_t> high_fields_;
  /// The least and the greatest value that those bounds allow in any test.
  Int greatest_floor_ = -unbounded;
  Int least_ceiling_ = unbounded;
};

}  // namespace

Int round_up(Int value, bool is_power) {
  for (Int power = 1; power < largest_value; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (digit * power >= value && (digit == 1 || !is_power)) return digit * power;
    }
  }
  return largest_value;
}

WrittenBounds constant_bounds(Desk& desk, const Subject& subject, Range seen) {
  if (seen.empty()) return {"0", "0"};
  std::string low = constant_bound(desk, subject, seen.low, false);
  return {std::move(low), constant_bound(desk, subject, seen.high, true)};
}

WrittenBounds bounds_of(Desk& desk, const Subject& subject, size_t field,
                        const Quantity& quantity) {
  if (quantity.range.empty()) return {"0", "0"};
  return RelativeBounds(desk, subject, field, quantity).write();
}

std::string cap_on(Desk& desk, const std::string& term, const std::string& in_words, Int seen,
                   Int possible) {
  // Inputs of this many values are quick to draw and to run, whatever the tests have.
  constexpr Int harmless = 100'000;
  if (possible <= seen) return {};
  const Belief belief =
      possible > std::max(harmless, 2 * seen) ? Belief::sure : Belief::far_fetched;
  if (!desk.believes({.subject = term,
                      .belief = belief,
                      .in_words = fmt::format("{} is at most {}", in_words, grouped_text(seen)),
                      .in_schema = "max_sum",
                      .to_state = "limit it with 'max_sum' or 'require'",
                      .to_drop = "remove that limit"})) {
    return {};
  }
  return constant_bound(desk, {.term = term, .in_words = in_words, .is_length = true}, seen, true);
}

Int most_occurrences(const Facts& facts, size_t item) {
  Int most = 1;
  for (const size_t repeat : repeats_around(facts.layout, item))
    most *= facts.fields[facts.field_at({repeat})].count.range.high;
  return most;
}

}  // namespace judge::gen::drafting
