// Write a checker as a list of named properties. C++17, no other file needed.
//
//   #include "judge_checker.hpp"
//   using namespace judge_checker;
//
//   void check(Test& test) {
//     const auto n = test.input.integer("n");
//     const auto d = test.output.integer("the divisor", 2, n - 1);
//     property("it divides n", [&] { require(n % d == 0, n, " is no multiple of ", d); });
//   }
//
//   int main(int argc, char** argv) { return run(argc, argv, check); }
//
// The program is an output validator of the ICPC package format:
//   checker INPUT ANSWER FEEDBACK_FOLDER/ [ARGUMENT...] < OUTPUT
// It exits with 42 to accept, 43 to reject, and 1 if the input, the answer or the checker is at
// fault. The reason is in FEEDBACK_FOLDER/judgemessage.txt. Names in `detail` may change.

#ifndef JUDGE_CHECKER_HPP
#define JUDGE_CHECKER_HPP

#include <charconv>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace judge_checker {
namespace detail {

enum Status { broken = 1, accepted = 42, rejected = 43 };
enum class Source { input, answer, output };

/// Ends the check. It is no std::exception, so that a checker's own handlers let it pass.
struct Stop {
  Status status;
  std::string message;
  std::string rule;
};

struct Quoted {
  std::string_view text;
};

/// Keeps a parameter from deciding a template's type.
template <typename T>
using Given = std::common_type_t<T>;

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline double magnitude(double value) { return value < 0 ? -value : value; }

/// The size of the UTF-8 character that the text starts with; 0 if it is invalid or invisible.
inline std::size_t visible_size(std::string_view text) {
  const unsigned lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < size) return 0;
  unsigned code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | static_cast<unsigned>(text[i] & 0x3F);
  }
  const unsigned least = size == 2 ? 0xA1 : size == 3 ? 0x800 : 0x10000;
  const bool valid = code >= least && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  const bool invisible = (code >= 0x2000 && code <= 0x200F) || (code >= 0x2028 && code <= 0x202F) ||
                         (code >= 0x205F && code <= 0x206F) || code == 0xFEFF;
  return valid && !invisible ? size : 0;
}

/// One printable line of about `limit` bytes at most.
inline std::string printable(std::string_view text, std::size_t limit) {
  std::string shown;
  while (!text.empty() && shown.size() < limit) {
    const std::size_t size = visible_size(text);
    char escaped[5];
    std::snprintf(escaped, sizeof escaped, "\\x%02X", static_cast<unsigned char>(text[0]));
    shown += size > 0 ? text.substr(0, size) : std::string_view(escaped);
    text.remove_prefix(size > 0 ? size : 1);
  }
  return text.empty() ? shown : shown + "...";
}

template <typename Part>
void append(std::string& text, const Part& part) {
  if constexpr (std::is_same_v<Part, Quoted>) {
    text.append("'").append(printable(part.text, 32)).append("'");
  } else if constexpr (std::is_same_v<Part, char> || !std::is_arithmetic_v<Part>) {
    text += part;
  } else if constexpr (std::is_integral_v<Part>) {
    text += std::to_string(part);
  } else {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.15g", static_cast<double>(part));
    text += digits;
  }
}

template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (detail::append(text, parts), ...);
  return text;
}

}  // namespace detail

// A message is given in parts: texts, characters, numbers and quote(token). They are joined only
// if the message is needed, and the whole is cut short and made printable.

/// Shows text from the output in quotation marks, cut to a few dozen characters.
inline detail::Quoted quote(std::string_view text) { return {text}; }

/// Ends the check with a wrong answer.
template <typename... Parts>
[[noreturn]] void reject(const Parts&... message) {
  throw detail::Stop{detail::rejected, detail::concat(message...), {}};
}

/// Ends the check with a wrong answer unless the condition holds.
template <typename... Parts>
void require(bool condition, const Parts&... message) {
  if (!condition) judge_checker::reject(message...);
}

/// Ends the check with a judge error: the problem is at fault, not the submission.
template <typename... Parts>
[[noreturn]] void judge_error(const Parts&... message) {
  throw detail::Stop{detail::broken, detail::concat(message...), {}};
}

/// Runs `body` and returns its value. If it ends the check, the message names the rule.
template <typename Body>
auto property(std::string_view rule, Body&& body) {
  try {
    return body();
  } catch (detail::Stop& stop) {
    if (stop.rule.empty()) stop.rule = rule;
    throw;
  }
}

/// Whether the absolute or the relative error is at most the tolerance.
inline bool is_close(double found, double expected, double tolerance) {
  const double error = detail::magnitude(found - expected);
  return error <= std::numeric_limits<double>::max() &&
         (error <= tolerance || error <= tolerance * detail::magnitude(expected));
}

/// Rejects a value above the answer's. One below it shows that the answer is wrong: a judge error.
template <typename Found, typename Best>
void require_minimum(std::string_view name, Found found, Best best) {
  if (found < best) judge_error(name, " is ", found, ", which beats the answer's ", best);
  require(found == best, name, " is ", found, ", but ", best, " is possible");
}

/// Rejects a value below the answer's. One above it shows that the answer is wrong: a judge error.
template <typename Found, typename Best>
void require_maximum(std::string_view name, Found found, Best best) {
  if (found > best) judge_error(name, " is ", found, ", which beats the answer's ", best);
  require(found == best, name, " is ", found, ", but ", best, " is possible");
}

/// Reads the input, the answer or the output. What is missing or malformed ends the check: with a
/// wrong answer in the output, and with a judge error elsewhere. `name` says what is being read.
/// The views that it returns stay valid for the whole check.
class Reader {
 public:
  Reader(detail::Source source, std::string text) : source_(source), text_(std::move(text)) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  /// Whether only whitespace is left.
  bool at_end() const { return next_token() == text_.size(); }
  /// Whether only whitespace is left on this line.
  bool at_line_end() const {
    std::size_t at = at_;
    while (at < text_.size() && text_[at] != '\n' && detail::is_space(text_[at])) ++at;
    return at == text_.size() || text_[at] == '\n';
  }

  /// The next run of characters that are not whitespace, on whatever line.
  std::string_view token(std::string_view name) {
    const std::string_view found = take_token();
    if (found.empty()) unexpected(found, name);
    return found;
  }

  /// All the tokens that are left.
  std::vector<std::string_view> tokens() {
    std::vector<std::string_view> found;
    while (!at_end()) found.push_back(take_token());
    return found;
  }

  /// The choice that the next token spells, in any letter case.
  std::string one_of(std::string_view name, std::initializer_list<std::string_view> choices) {
    const std::string_view found = take_token();
    std::string listed;
    for (const std::string_view choice : choices) {
      bool same = choice.size() == found.size();
      for (std::size_t i = 0; same && i < found.size(); ++i) {
        same = detail::lower(choice[i]) == detail::lower(found[i]);
      }
      if (same) return std::string(choice);
      listed.append(listed.empty() ? "" : " or ").append(choice);
    }
    unexpected(found, name, " (", listed, ")");
  }

  /// A decimal integer. In the output "+7", "07" and "-0" are wrong, as they are without a checker.
  template <typename Int = long long>
  Int integer(std::string_view name, detail::Given<Int> min = std::numeric_limits<Int>::min(),
              detail::Given<Int> max = std::numeric_limits<Int>::max()) {
    return read_integer<Int>(min, max, name);
  }

  /// `count` integers, which messages call "name 1", "name 2" and so on.
  template <typename Int = long long, typename Count>
  std::vector<Int> integers(Count count, std::string_view name,
                            detail::Given<Int> min = std::numeric_limits<Int>::min(),
                            detail::Given<Int> max = std::numeric_limits<Int>::max()) {
    std::vector<Int> values;
    // Nothing is reserved: the count may come from the output.
    for (Count done = 0; done < count;) {
      values.push_back(read_integer<Int>(min, max, name, ' ', ++done));
    }
    return values;
  }

  /// A finite decimal number, such as "5", "-.5" or "5e-3".
  double real(std::string_view name, double min = std::numeric_limits<double>::lowest(),
              double max = std::numeric_limits<double>::max()) {
    const std::string_view found = take_token();
    const std::string digits(found);
    char* stop = nullptr;
    const double value = std::strtod(digits.c_str(), &stop);
    if (found.empty() || found.find_first_not_of("0123456789+-.eE") != std::string_view::npos ||
        *stop != '\0' || detail::magnitude(value) > std::numeric_limits<double>::max()) {
      unexpected(found, name, " (a number)");
    }
    check_range(found, value, min, max, name);
    return value;
  }

  /// The rest of this line, or the next line if the tokens of this one have all been read. It has
  /// no line break, and in the output and the answer no whitespace at its end.
  std::string_view line(std::string_view name) {
    if (at_ > 0 && text_[at_ - 1] != '\n' && at_line_end()) take_line();
    if (at_ == text_.size()) unexpected({}, name);
    std::string_view found = take_line();
    while (!found.empty() && (source_ == detail::Source::input ? found.back() == '\r'
                                                               : detail::is_space(found.back()))) {
      found.remove_suffix(1);
    }
    return found;
  }

  /// Every byte that is left.
  std::string_view rest() { return take_until(text_.size()); }

  /// Blames this reader's text, so that one function can check both the output and the answer.
  template <typename... Parts>
  [[noreturn]] void reject(const Parts&... message) const {
    if (source_ == detail::Source::output) judge_checker::reject(message...);
    judge_error("the ", noun(), " file is wrong: ", message...);
  }

  template <typename... Parts>
  void require(bool condition, const Parts&... message) const {
    if (!condition) reject(message...);
  }

  /// run() does this for the output, after the check.
  void require_end() {
    if (!at_end()) unexpected(take_token(), "the end of the ", noun());
  }

 private:
  const char* noun() const {
    if (source_ == detail::Source::input) return "input";
    return source_ == detail::Source::answer ? "answer" : "output";
  }

  std::size_t next_token() const {
    std::size_t at = at_;
    while (at < text_.size() && detail::is_space(text_[at])) ++at;
    return at;
  }

  std::string_view take_until(std::size_t end) {
    const std::size_t start = std::exchange(at_, end);
    return {text_.data() + start, end - start};
  }

  std::string_view take_token() {
    std::size_t end = at_ = next_token();
    while (end < text_.size() && !detail::is_space(text_[end])) ++end;
    return take_until(end);
  }

  std::string_view take_line() {
    const std::size_t end = text_.find('\n', at_);
    if (end == std::string::npos) return rest();
    const std::string_view found = take_until(end);
    ++at_;
    return found;
  }

  /// `found` is a token of this text, or empty at its end.
  template <typename... Parts>
  [[noreturn]] void unexpected(std::string_view found, const Parts&... expected) const {
    if (found.empty()) {
      const bool blank = text_.find_first_not_of(" \t\n\v\f\r") == std::string::npos;
      reject("expected ", expected..., ", but the ", noun(), blank ? " is empty" : " ends");
    }
    std::size_t line_number = 1;
    std::size_t token_number = 1;
    for (const char* c = text_.data(); c != found.data(); ++c) {
      if (!detail::is_space(c[0]) && detail::is_space(c[1])) ++token_number;
      if (*c != '\n') continue;
      ++line_number;
      token_number = 1;
    }
    reject("line ", line_number, ", token ", token_number, ": expected ", expected..., ", found ",
           quote(found));
  }

  template <typename Number, typename... Parts>
  void check_range(std::string_view found, Number value, Number min, Number max,
                   const Parts&... name) const {
    if (value < min) unexpected(found, name..., " (at least ", min, ")");
    if (value > max) unexpected(found, name..., " (at most ", max, ")");
  }

  template <typename Int, typename... Parts>
  Int read_integer(Int min, Int max, const Parts&... name) {
    const std::string_view found = take_token();
    const char* const end = found.data() + found.size();
    Int value = 0;
    const auto [stop, error] = std::from_chars(found.data(), end, value);
    if (found.empty() || stop != end) unexpected(found, name..., " (an integer)");
    if (error != std::errc()) unexpected(found, name..., " (from ", min, " to ", max, ")");
    if (source_ == detail::Source::output && found != "0" &&
        found[found[0] == '-' ? 1 : 0] == '0') {
      unexpected(found, name..., " (an integer with no leading zero)");
    }
    check_range(found, value, min, max, name...);
    return value;
  }

  detail::Source source_;
  std::string text_;
  std::size_t at_ = 0;
};

/// What a checker is given.
class Test {
 public:
  Reader input;
  Reader answer;
  Reader output;
  /// The test's `output_validator_args`.
  std::vector<std::string> args;

  /// In a scoring problem: an accepted output earns this share, from 0 to 1, of the test's points.
  void set_score_multiplier(double share) { set_score_file("score_multiplier.txt", share, 1); }
  /// In a scoring problem: an accepted output earns this many points.
  void set_score(double points) {
    set_score_file("score.txt", points, std::numeric_limits<double>::max());
  }

 private:
  template <typename Check>
  friend int run(int argc, char** argv, Check&& check);

  Test(std::string input_text, std::string answer_text, std::string output_text)
      : input(detail::Source::input, std::move(input_text)),
        answer(detail::Source::answer, std::move(answer_text)),
        output(detail::Source::output, std::move(output_text)) {}

  void set_score_file(const char* file, double value, double max) {
    if (!(value >= 0 && value <= max)) judge_error("the checker gave ", value, " for ", file);
    score_file_ = file;
    score_ = value;
  }

  const char* score_file_ = nullptr;
  double score_ = 0;
};

namespace detail {

/// Reads a file to its end, and closes it.
inline std::string read_stream(std::FILE* file, const char* name) {
  if (file == nullptr) judge_error("cannot open ", name);
  std::string text;
  char block[1 << 16];
  std::size_t size = 0;
  while ((size = std::fread(block, 1, sizeof block, file)) > 0) text.append(block, size);
  const bool failed = std::ferror(file) != 0;
  if (file != stdin) std::fclose(file);
  if (failed) judge_error("cannot read ", name);
  return text;
}

inline bool write_feedback(const char* folder, const char* name, const std::string& line) {
  std::FILE* const file = std::fopen(concat(folder, '/', name).c_str(), "w");
  if (file == nullptr) return false;
  const bool written = std::fprintf(file, "%s\n", line.c_str()) >= 0;
  return std::fclose(file) == 0 && written;
}

inline int report(const Stop& stop, const char* folder) {
  std::string line = printable(stop.message, 300);
  if (!stop.rule.empty()) {
    line = concat(line, line.empty() ? "" : " ", "(rule: ", printable(stop.rule, 200), ")");
  }
  if (!write_feedback(folder, "judgemessage.txt", line) || stop.status == broken) {
    std::fprintf(stderr, "%s\n", line.c_str());
  }
  return stop.status;
}

}  // namespace detail

/// Calls `check(test)` and returns the exit status for main. The output is accepted if `check`
/// returns and has read all of it.
template <typename Check>
int run(int argc, char** argv, Check&& check) {
  // `return false` must not pass for a rejection.
  static_assert(std::is_void_v<std::invoke_result_t<Check&, Test&>>,
                "a check returns nothing: call require() or reject()");
  if (argc < 4) {
    std::fputs("usage: checker INPUT ANSWER FEEDBACK_FOLDER/ [ARGUMENT...] < OUTPUT\n", stderr);
    return detail::broken;
  }
  const char* const feedback = argv[3];
  try {
    Test test{detail::read_stream(std::fopen(argv[1], "rb"), argv[1]),
              detail::read_stream(std::fopen(argv[2], "rb"), argv[2]),
              detail::read_stream(stdin, "the output")};
    test.args.assign(argv + 4, argv + argc);
    check(test);
    test.output.require_end();
    if (test.score_file_ != nullptr &&
        !detail::write_feedback(feedback, test.score_file_, detail::concat(test.score_))) {
      judge_error("cannot write ", test.score_file_);
    }
    return detail::accepted;
  } catch (const detail::Stop& stop) {
    return detail::report(stop, feedback);
  } catch (const std::exception& error) {
    return detail::report(
        {detail::broken, detail::concat("the checker failed: ", error.what()), {}}, feedback);
  }
}

}  // namespace judge_checker

#endif
