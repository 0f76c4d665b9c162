#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace validator {

// Exact arithmetic. An overflow, a division by zero or a bad index gives `undefined`.

using Int = __int128;
constexpr Int undefined = Int{1} << 125;
constexpr Int largest = Int{1000000000000000} * 1000000000000000;

Int magnitude(Int value) { return value < 0 ? -value : value; }

struct Number {
  Int value;
  Number(Int given = 0) : value(magnitude(given) < undefined ? given : undefined) {}
  bool is_defined() const { return value != undefined; }
};

Number big(const std::string& digits) {
  Int value = 0;
  for (const char digit : digits) value = digit == '-' ? 0 : value * 10 + (digit - '0');
  return digits[0] == '-' ? -value : value;
}

Number of(Number a, Number b, Int result) {
  return a.is_defined() && b.is_defined() ? result : undefined;
}
Number operator+(Number a, Number b) { return of(a, b, a.value + b.value); }
Number operator-(Number a, Number b) { return of(a, b, a.value - b.value); }
Number operator*(Number a, Number b) {
  if (b.value != 0 && magnitude(a.value) > undefined / magnitude(b.value)) return undefined;
  return of(a, b, a.value * b.value);
}
// Rounds down.
Number operator/(Number a, Number b) {
  if (b.value == 0) return undefined;
  const bool was_rounded_up = a.value % b.value != 0 && (a.value < 0) != (b.value < 0);
  return of(a, b, a.value / b.value - was_rounded_up);
}
Number operator%(Number a, Number b) { return a - a / b * b; }
Number operator<(Number a, Number b) { return of(a, b, a.value < b.value); }
Number operator<=(Number a, Number b) { return of(a, b, a.value <= b.value); }
Number operator==(Number a, Number b) { return of(a, b, a.value == b.value); }
Number operator!=(Number a, Number b) { return of(a, b, a.value != b.value); }
Number operator&&(Number a, Number b) { return a.value == 0 ? a : of(a, b, a.value & b.value); }
Number operator||(Number a, Number b) { return a.value == 1 ? a : of(a, b, a.value | b.value); }
Number min(Number a, Number b) { return of(a, b, std::min(a.value, b.value)); }
Number max(Number a, Number b) { return of(a, b, std::max(a.value, b.value)); }

Number gcd(Number a, Number b) {
  Int left = a.value;
  for (Int right = b.value; right != 0;) left = std::exchange(right, left % right);
  return of(a, b, magnitude(left));
}

Number power(Number base, Number exponent) {
  if (exponent.value < 0) return undefined;
  Int steps = exponent.value;
  if (steps > 0 && magnitude(base.value) <= 1) steps = 2 - steps % 2;
  Number result = 1;
  for (; steps > 0 && result.is_defined(); --steps) result = result * base;
  return of(base, exponent, result.value);
}

// A real is held in units of its last decimal.
std::string text_of(Int value, int decimals = 0) {
  std::string text;
  int digits = 0;
  for (Int rest = magnitude(value); rest != 0 || digits <= decimals; rest /= 10) {
    text += static_cast<char>('0' + rest % 10);
    if (++digits == decimals) text += '.';
  }
  if (value < 0) text += '-';
  return {text.rbegin(), text.rend()};
}

// The text: one space between values unless the schema says otherwise, and one line feed after each
// line.

std::string input;
size_t position = 0;
// The sums that are capped, and then the running values.
std::vector<Int> totals;
// What was read, with one spelling for each number, while rounds must be distinct.
std::string spelling;
int distinct_repeats = 0;

struct Invalid {
  std::string cause;
  size_t reached;
  // A place on the line that is to blame.
  size_t blamed;
};

[[noreturn]] void reject(const std::string& cause) {
  throw Invalid{cause, position, position == 0 ? 0 : position - 1};
}

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool at_end() { return position == input.size(); }
bool at_line_start() { return position == 0 || input[position - 1] == '\n'; }
char peek() { return at_end() ? '\0' : input[position]; }

std::string quote(const std::string& token) {
  std::string text = token.substr(0, 40);
  for (char& c : text) c = c < ' ' || c > '~' ? '?' : c;
  return "'" + text + (token.size() > 40 ? "...'" : "'");
}

[[noreturn]] void reject_missing(const std::string& wanted) {
  const size_t end = input.find_first_of(" \t\r\n", position);
  const std::string found = at_end()         ? "the end of the input"
                            : peek() == '\n' ? "the end of the line"
                            : peek() == '\r' ? "a carriage return"
                            : peek() == '\t' ? "a tab"
                            : peek() == ' '  ? "a space"
                                             : quote(input.substr(position, end - position));
  throw Invalid{"expected " + wanted + ", but found " + found, position, position};
}

void end_line() {
  if (peek() != '\n') reject_missing("the end of the line");
  ++position;
  if (distinct_repeats > 0) spelling += '\n';
}

void expect(const std::string& text) {
  if (input.compare(position, text.size(), text) != 0) reject_missing(quote(text));
  position += text.size();
  if (distinct_repeats > 0) spelling += text;
}

// The text with each number in its shortest spelling, so that "07 0.50" becomes "7 0.5".
std::string without_spare_zeros(const std::string& text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string plain;
  for (size_t at = 0; at < text.size();) {
    std::string part =
        text.substr(at, is_digit(text[at]) ? text.find_first_not_of(".0123456789", at) - at : 1);
    at += part.size();
    while (part.size() > 1 && part[0] == '0' && is_digit(part[1])) part.erase(0, 1);
    while (part.size() > 1 && part.find('.') < part.size() &&
           (part.back() == '0' || part.back() == '.')) {
      part.pop_back();
    }
    plain += part;
  }
  return plain;
}

// Whether the rest of the line is this text.
bool line_is(const std::string& text) {
  const size_t end = position + text.size();
  return input.compare(position, text.size(), text) == 0 &&
         (end == input.size() || input[end] == '\n' || input[end] == '\r');
}

Int bound(Number number) {
  if (magnitude(number.value) > largest) reject("a bound is beyond 10^30 or divides by zero");
  return number.value;
}

void require(Number holds, const char* condition) {
  if (holds.value == 1) return;
  reject(condition + std::string(holds.is_defined() ? " does not hold" : " cannot be worked out"));
}

void add_to_total(size_t total, Number term) { totals[total] += bound(term); }

// Every value is worked out before any is changed.
void assign(const std::vector<std::pair<size_t, Number>>& values) {
  for (const auto& each : values) totals[each.first] = bound(each.second);
}

void require_total(size_t total, const char* term, Number limit) {
  if (totals[total] <= bound(limit)) return;
  reject(std::string("the sum of ") + term + " reaches " + text_of(totals[total]) +
         ", but must be at most " + text_of(limit.value));
}

// Takes the first shape that fits. Of those that fail, the furthest explains best.
void one_of(const std::vector<std::function<void()>>& shapes) {
  const size_t start = position;
  const size_t spelt = spelling.size();
  const int repeats = distinct_repeats;
  const std::vector<Int> totals_before = totals;
  Invalid best{"", 0, 0};
  for (const auto& shape : shapes) {
    try {
      return shape();
    } catch (Invalid& failure) {
      if (!best.cause.empty() && failure.reached == best.reached && failure.cause != best.cause) {
        failure.cause = best.cause + "; or " + failure.cause;
      }
      if (failure.reached >= best.reached) best = failure;
    }
    position = start;
    spelling.resize(spelt);
    distinct_repeats = repeats;
    totals = totals_before;
  }
  throw best;
}

// A regular expression as an automaton, which starts in state 1 and fails in state 0.
struct Pattern {
  struct Step {
    std::string characters;
    size_t to;
  };
  struct State {
    bool is_match;
    std::vector<Step> steps;
  };

  std::string text;
  std::vector<State> states;

  bool matches(const std::string& token) const {
    size_t state = 1;
    for (const char c : token) {
      size_t next = 0;
      for (const Step& step : states[state].steps) {
        if (step.characters.find(c) != std::string::npos) next = step.to;
      }
      state = next;
    }
    return states[state].is_match;
  }
};

int validate(void (*read_input)()) {
  char buffer[1 << 16];
  while (const size_t size = std::fread(buffer, 1, sizeof buffer, stdin)) {
    input.append(buffer, size);
  }
  try {
    read_input();
    if (!at_end()) reject_missing("the end of the input");
    return 42;
  } catch (const Invalid& failure) {
    const long line = 1 + std::count(input.data(), input.data() + failure.blamed, '\n');
    std::fprintf(stderr, "line %ld: %s\n", line, failure.cause.c_str());
    return 43;
  }
}

}  // namespace validator
