#include "serve/serve.hpp"

#include <csignal>
#include <memory>

#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/text.hpp"

namespace judge::cli {

Command serve_command() {
  const auto given = std::make_shared<serve::Settings>();
  return {.name = "serve",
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
                [&](const report::ServerSummary& server) {
                  print(session.wants_json() ? report::server_json(server)
                                             : report::render_server(server));
                });
            return ExitStatus::all_is_well;
          }};
}

}  // namespace judge::cli
