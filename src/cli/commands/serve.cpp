#include "serve/serve.hpp"

#include <fmt/core.h>

#include <csignal>
#include <memory>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/json/builder.hpp"

namespace judge::cli {
namespace {

std::string announcement_line(const serve::Announcement& server) {
  const report::Json document =
      report::json_document({{"url", server.url},
                             {"staff_link", server.staff_link},
                             {"links", printable_line(server.links.native())},
                             {"listening", server.listening}});
  return document.dump() + "\n";
}

std::string announcement_text(const serve::Announcement& server) {
  return printable(fmt::format(
      "Serving {} at {}{}\n\n  Your own link:        {}\n  The students' links:  {}\n\n{}"
      "Ctrl-C stops it, and loses nothing. For the final marks, run: judge grade {}\n",
      count_of(server.students, "student"), server.url,
      server.url == server.listening ? "" : ", through a proxy to " + server.listening,
      server.staff_link, display_path(server.links),
      server.is_private
          ? "Only this machine can reach it. For a class, put it behind a proxy and give --url.\n"
          : "",
      shell_quote(display_path(server.links.parent_path()))));
}

}  // namespace

Command serve_command() {
  const auto given = std::make_shared<serve::Settings>();
  return {
      .name = "serve",
      .summary = "Let students hand in through a web page, and see what is wrong at once",
      .example = "judge serve --roster examples/roster.csv",
      .arguments = {{"--roster", &given->request.roster,
                     "A sheet of the students, who each get a link", "FILE", true},
                    {"--staff", &given->request.staff,
                     "A sheet of the staff (default: they share one link)", "FILE"},
                    {"--data", &given->request.data,
                     "Where submissions and links are kept (default: served)", "DIR"},
                    {"--port", &given->port, "The port, or 0 for any free one (default: 8080)",
                     "N"},
                    {"--listen", &given->address,
                     "The IP address to listen on (default: 127.0.0.1)", "ADDRESS"},
                    {"--url", &given->url,
                     "The address that people use, if a proxy stands in front", "URL"}},
      .run = [given](Session& session) {
        // The server must outlive whatever reads its messages.
        std::signal(SIGPIPE, SIG_IGN);
        serve::run(
            session.workspace_options(), *given, show_progress,
            [](const std::string& line) { complain(line); },
            [&](const serve::Announcement& server) {
              print(session.wants_json() ? announcement_line(server) : announcement_text(server));
            });
        return ExitStatus::all_is_well;
      }};
}

}  // namespace judge::cli
