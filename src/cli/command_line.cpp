#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "cli/manual.hpp"

namespace judge::cli {
namespace {

std::uint64_t parse_count(const std::string& option, const std::string& text) {
  std::uint64_t count = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (failure != std::errc() || end != text.data() + text.size()) {
    throw Error(fmt::format("{} takes a whole number, not '{}'", option, text),
                "Write digits only.");
  }
  return count;
}

void add_argument(CLI::App& app, const Argument& argument) {
  const std::string& name = argument.name;
  CLI::Option* option = nullptr;
  if (bool* const* flag = std::get_if<bool*>(&argument.target)) {
    option = app.add_flag(name, **flag, argument.help);
  } else if (std::string* const* text = std::get_if<std::string*>(&argument.target)) {
    option = app.add_option(name, **text, argument.help);
  } else if (auto* const* texts = std::get_if<std::vector<std::string>*>(&argument.target)) {
    // An option that is given once for each value must not swallow the arguments after it.
    option = app.add_option(name, **texts, argument.help)->allow_extra_args(name[0] != '-');
  } else if (const auto* parser = std::get_if<Argument::Parser>(&argument.target)) {
    const auto take = [parse = *parser](const std::string& value) {
      if (!value.empty()) parse(value);
    };
    option = app.add_option_function<std::string>(name, take, argument.help);
  } else {
    auto* count = std::get<std::optional<std::uint64_t>*>(argument.target);
    option = app.add_option_function<std::string>(
        name,
        [=](const std::string& value) { *count = parse_count(split(name, ',').back(), value); },
        argument.help);
  }
  option->type_name(argument.value_name)->required(argument.required);
}

/// The words of the command line that `app` did not recognise.
std::vector<std::string> unknown_words(const CLI::App& app) {
  std::vector<std::string> words = app.remaining();
  std::erase(words, "--");
  return words;
}

[[noreturn]] void fail_unknown_option(const CLI::App& app, const std::string& word,
                                      const std::string& see_help) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional()) names.push_back(option->get_name());
  }
  const std::string name = word.substr(0, word.find('='));
  // If none is close, the help is easier to read than a list of them all.
  const std::string guess = did_you_mean(name, names);
  throw Error(fmt::format("unknown option '{}'", name), guess.empty() ? see_help : guess);
}

/// Reports a command that is missing or unknown, or an unknown option before it.
[[noreturn]] void fail_command(const CLI::App& app, const std::vector<Command>& commands) {
  std::vector<std::string> names = transformed(commands, &Command::name);
  const std::vector<std::string> unknown = unknown_words(app);
  if (unknown.empty()) {
    throw Error("no command was given",
                fmt::format("Use one of: {}. See: judge --help", join(names, ", ")));
  }
  if (to_lower(unknown.front()) == "-v")
    throw Error(fmt::format("unknown option '{}'", unknown.front()), "Did you mean '--version'?");
  if (unknown.front().starts_with('-')) {
    fail_unknown_option(app, unknown.front(),
                        "A command's own options go after its name. See: judge --help");
  }
  names.insert(names.end(), {"help", "--version"});
  throw Error(fmt::format("unknown command '{}'", unknown.front()),
              suggest(unknown.front(), names));
}

/// CLI11's own messages name no remedy, and some only count what is missing.
[[noreturn]] void fail_usage(const CLI::App& app, const CLI::ParseError& failure,
                             const std::vector<Command>& commands, const std::string& last_word) {
  const bool has_command = !app.get_subcommands().empty();
  const CLI::App& used = has_command ? *app.get_subcommands().front() : app;
  const std::string see_help =
      fmt::format("See: judge {}--help", has_command ? used.get_name() + " " : "");
  if (dynamic_cast<const CLI::ArgumentMismatch*>(&failure) != nullptr) {
    for (const CLI::Option* option : used.get_options()) {
      if (option->get_items_expected_max() == 1 && option->count() > 1) {
        throw Error(option->get_name() + " is given more than once", "Keep one.");
      }
    }
    if (const CLI::Option* option = used.get_option_no_throw(last_word)) {
      throw Error(last_word + " needs a value",
                  fmt::format("Write {} {}. {}", last_word, option->get_type_name(), see_help));
    }
  }
  if (!has_command || !unknown_words(app).empty()) fail_command(app, commands);
  const std::vector<std::string> unknown = unknown_words(used);
  if (unknown.empty()) throw Error(failure.what(), see_help);
  if (unknown.front().starts_with('-')) fail_unknown_option(used, unknown.front(), see_help);
  const bool has_long_dash = unknown.front().starts_with("—") || unknown.front().starts_with("–");
  throw Error(fmt::format("'{}' is one argument too many", unknown.front()),
              has_long_dash ? "It starts with a long dash. Type two hyphens instead."
                            : "If a name has spaces, put it in quotes. " + see_help);
}

/// Turns "help COMMAND", after any common options, into "COMMAND --help".
void respell_help(const CLI::App& app, const std::vector<Command>& commands,
                  std::vector<std::string>& words) {
  const auto past_options = [&](size_t at) {
    for (; at < words.size() && words[at].starts_with('-'); ++at) {
      const CLI::Option* option = app.get_option_no_throw(words[at]);
      if (option != nullptr && option->get_items_expected_max() > 0) ++at;
    }
    return at;
  };
  size_t at = past_options(0);
  if (at >= words.size() || words[at] != "help") return;
  for (; at < words.size() && words[at] == "help"; at = past_options(at))
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
  // Anything else then fails as an unknown command.
  if (at >= words.size() || std::ranges::count(commands, words[at], &Command::name) > 0)
    words.emplace_back("--help");
}

}  // namespace

const Command* parse_command_line(int argc, char** argv, const std::vector<Command>& commands,
                                  const std::vector<Argument>& common) {
  CLI::App app(program_summary, "judge");
  app.set_version_flag("--version", "judge " JUDGE_VERSION);
  const auto add_printer = [&](const std::string& flag, const auto& make) {
    const auto print = [&, make] {
      throw CLI::CallForVersion(std::string(trim(make(commands, common))), 0);
    };
    app.add_flag_callback(flag, print)->group("");
  };
  add_printer("--print-man-page", &man_page);
  add_printer("--print-completion", &bash_completion);
  app.require_subcommand(1);
  app.get_formatter()->label("REQUIRED", "");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Arguments");
  app.footer(
      "Example:\n  judge init course && cd course && judge grade examples/class\n\n"
      "Each command has its own help and example: judge help COMMAND");
  for (const Argument& argument : common) add_argument(app, argument);
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(command.name, command.summary);
    sub.group("Commands");
    sub.footer("Example:\n  " + command.example);
    for (const Argument& argument : command.arguments) add_argument(sub, argument);
    for (const Argument& argument : common) add_argument(sub, argument);
  }
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  respell_help(app, commands, words);
  try {
    // CLI11 takes its words from the back.
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& failure) {
    fail_usage(app, failure, commands, words.empty() ? "" : words.back());
  }
  return &*std::ranges::find_if(
      commands, [&](const Command& command) { return app.got_subcommand(command.name); });
}

}  // namespace judge::cli
