#include "cli/manual.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view man_page_end = R"(.SH EXIT STATUS
.TP
0
All is well. For grade: everyone was graded, whatever the marks.
.TP
1
The submission was rejected, or a check found something.
.TP
2
Wrong usage, a broken package or a judge error.
.SH FILES
.TP
judge.yaml
The course. It is looked for from the current folder upwards.
.TP
$XDG_CACHE_HOME/judge
Stored results. Removing them costs only time.
.SH SEE ALSO
The guides and look-up pages are in share/doc/judge, below the prefix that judge was installed in.
)";

constexpr std::string_view completion_function =
    R"(# Completion for judge. Whatever is not a command or an option is left to bash, as a file name.
_judge() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} choices='' earlier
  for earlier in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ -n $choices ]] || case $earlier in
{}    esac
  done
  if [[ ${{COMP_WORDS[COMP_CWORD-1]}} == --sandbox ]]; then
    choices='auto namespaces landlock none'
  elif [[ $word == -* ]]; then
    choices+=' --help {}'
  elif [[ -z $choices ]]; then
    choices='{}'
  else
    choices=''
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -o default -F _judge judge
)";

bool is_option(const Argument& argument) { return argument.name.starts_with('-'); }

std::string roff(std::string_view text) {
  return "\\&" +
         replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "\n", "\n\\&");
}

std::string man_arguments(const std::vector<Argument>& arguments) {
  std::string text;
  for (const Argument& argument : arguments) {
    const std::string name(trim(replace_all(argument.name, ",", ", ") + " " + argument.value_name));
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(name), roff(argument.help));
  }
  return text;
}

std::string long_options(const std::vector<Argument>& arguments) {
  std::vector<std::string> names;
  for (const Argument& argument : arguments) {
    if (is_option(argument)) names.push_back(split(argument.name, ',').back());
  }
  return join(names, " ");
}

}  // namespace

std::string man_page(const std::vector<Command>& commands, const std::vector<Argument>& common) {
  std::string text = fmt::format(
      ".TH JUDGE 1 \"\" \"judge {}\"\n.SH NAME\njudge \\- grade programs, and make and prove their "
      "tests\n"
      ".SH SYNOPSIS\n.B judge\n.I COMMAND\n[\\fIARGUMENT\\fR...]\n.SH DESCRIPTION\n{}\n.SH "
      "COMMANDS\n",
      JUDGE_VERSION, program_summary);
  for (const Command& command : commands) {
    text += ".SS judge " + command.name;
    for (const Argument& argument : command.arguments) {
      if (is_option(argument)) continue;
      text += argument.required ? " " + argument.name : " [" + argument.name + "]";
    }
    text += fmt::format("\n{}.\n{}.PP\nExample:\n.EX\n{}\n.EE\n", roff(command.summary),
                        man_arguments(command.arguments), roff(command.example));
  }
  return text.append(".SH OPTIONS OF EVERY COMMAND\n")
      .append(man_arguments(common))
      .append(man_page_end);
}

std::string bash_completion(const std::vector<Command>& commands,
                            const std::vector<Argument>& common) {
  std::string cases;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    cases +=
        fmt::format("      {}) choices=' {}' ;;\n", command.name, long_options(command.arguments));
    names.push_back(command.name);
  }
  return fmt::format(completion_function, cases, long_options(common), join(names, " "));
}

}  // namespace judge::cli
