#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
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
  } else {
    auto* count = std::get<std::optional<std::uint64_t>*>(argument.target);
    option = app.add_option_function<std::string>(
        name,
        [=](const std::string& value) { *count = parse_count(split(name, ',').back(), value); },
        argument.help);
  }
  option->type_name(argument.value_name)->required(argument.required);
}

[[noreturn]] void fail_usage(const CLI::App& app, const CLI::ParseError& failure,
                             const std::vector<Command>& commands) {
  if (!app.get_subcommands().empty()) {
    throw Error(failure.what(),
                fmt::format("See: judge {} --help", app.get_subcommands().front()->get_name()));
  }
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  if (app.remaining().empty()) {
    throw Error("no command was given",
                fmt::format("Use one of: {}. See: judge --help", join(names, ", ")));
  }
  const std::string unknown = app.remaining().front();
  throw Error(fmt::format("unknown command '{}'", unknown), suggest(unknown, names));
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
  for (const Argument& argument : common) add_argument(app, argument);
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(command.name, command.summary);
    sub.footer("Example:\n  " + command.example);
    for (const Argument& argument : command.arguments) add_argument(sub, argument);
    for (const Argument& argument : common) add_argument(sub, argument);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& failure) {
    fail_usage(app, failure, commands);
  }
  return &*std::find_if(commands.begin(), commands.end(),
                        [&](const Command& command) { return app.got_subcommand(command.name); });
}

}  // namespace judge::cli
