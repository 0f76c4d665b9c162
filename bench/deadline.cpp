// judge serve at a deadline, with C solutions of varlen that all differ.
// Usage: deadline [rush] [idle] [memory]    Without a word, all three.

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/strings.hpp"
#include "bench/support/workloads.hpp"
#include "sandbox/trusted_process.hpp"

namespace judge::bench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr size_t class_size = 500;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string solution(size_t variant) {
  return fmt::format(R"(#include <stdio.h>
volatile int variant = {};
int main(void) {{
  unsigned long long n;
  if (scanf("%llu", &n) != 1) return variant;
  for (; n >= 128; n /= 128) printf("%02llX ", n % 128 + 128);
  printf("%02llX\n", n);
}}
)",
                     variant);
}

/// A course with only varlen, whose checker and tests have been made in the cache "ready".
class Course {
 public:
  Course() {
    run_or_throw({judge_path(), "init", folder});
    write_file(folder / "judge.yaml", "problems:\n  varlen: {credit: per-test}\n");
    std::string roster = "id,name\n";
    for (size_t student = 0; student < class_size; ++student)
      roster += fmt::format("s{0},Student {0}\n", student);
    write_file(folder / "roster.csv", roster);
    write_file(folder / "first.c", solution(0));
    run_or_throw(command("ready", {"run", "varlen", folder / "first.c"}));
  }

  std::vector<std::string> command(const std::string& cache, std::vector<std::string> args) const {
    if (!path_exists(folder / cache) && cache != "ready")
      fs::copy(folder / "ready", folder / cache, fs::copy_options::recursive);
    args.insert(args.begin(), judge_path());
    append(args, std::vector<std::string>{"--config", folder, "--jobs", "2", "--cache-dir",
                                          folder / cache});
    return args;
  }

  const TempFolder temporary;
  const fs::path folder = temporary.path() / "course";
};

class Server {
 public:
  Server(const Course& course, const std::string& name) : data(course.folder / name) {
    const fs::path printed = course.folder / (name + ".json");
    const Fd output(::open(printed.c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, 0600));
    process_.emplace(
        course.command(name + "-cache", {"serve", "--roster", course.folder / "roster.csv",
                                         "--data", data, "--port", "0", "--json"}),
        sandbox::TrustedProcess::Streams{-1, output.get(), STDERR_FILENO});
    while (!read_file(printed).ends_with("}\n")) std::this_thread::sleep_for(20ms);
    port_ = static_cast<std::uint16_t>(number_after(read_file(printed), "127.0.0.1:"));
    for (const std::string& row : split_lines(read_file(data / "links.csv")))
      codes_.push_back(row.substr(row.rfind(',') + 1));
    codes_.erase(codes_.begin());
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() { ::kill(process_->pid(), SIGTERM); }

  /// Each request has a connection of its own. Throws for a refusal.
  std::string ask(size_t student, const std::string& target, const std::string& body = "") {
    const Clock::time_point start = Clock::now();
    const Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{AF_INET, htons(port_), {htonl(INADDR_LOOPBACK)}};
    if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      throw_errno("connect");
    write_all(
        socket.get(),
        fmt::format("{} {} HTTP/1.1\r\nConnection: close\r\nAuthorization: Bearer "
                    "{}\r\nContent-Length: {}\r\n\r\n{}",
                    body.empty() ? "GET" : "POST", target, codes_.at(student), body.size(), body),
        "a request");
    std::string reply = read_all(socket.get(), "a reply");
    if (!reply.starts_with("HTTP/1.1 20")) throw Error(target + " was refused: " + reply);
    const std::lock_guard lock(mutex_);
    (body.empty() ? page_times : receipt_times).push_back(seconds_since(start));
    return reply;
  }

  size_t hand_in(size_t student, const std::string& source) {
    return number_after(ask(student, "/api/problems/varlen/submissions?filename=varlen.c", source),
                        "\"id\": ");
  }

  /// Asks for the submission's page as its script does, but at least `pause` apart.
  void await_verdict(size_t student, size_t number, Clock::duration pause, Clock::duration growth) {
    for (Clock::duration grown{};; grown = std::min<Clock::duration>(grown + growth, 3s)) {
      const std::string page = ask(student, fmt::format("/submissions/{}", number));
      if (!contains(page, "data-refresh")) {
        if (!contains(page, "<b>100</b>")) throw Error("a right program was not accepted");
        return;
      }
      std::this_thread::sleep_for(std::max(pause, grown));
    }
  }

  double resident_mib() const {
    const Fd status(
        ::open(fmt::format("/proc/{}/status", process_->pid()).c_str(), O_RDONLY | O_CLOEXEC));
    return static_cast<double>(number_after(read_all(status.get(), "the status"), "VmRSS:")) / 1024;
  }

  const fs::path data;
  std::vector<double> page_times;
  std::vector<double> receipt_times;

 private:
  static size_t number_after(const std::string& text, const std::string& mark) {
    return std::stoul(text.substr(text.find(mark) + mark.size()));
  }

  std::optional<sandbox::TrustedProcess> process_;
  std::uint16_t port_ = 0;
  std::vector<std::string> codes_;
  std::mutex mutex_;
};

/// Gives each a thread, and waits for them all. A failure ends the benchmark.
void all_at_once(size_t count, const std::function<void(size_t)>& act) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (size_t index = 0; index < count; ++index) threads.emplace_back(act, index);
}

void print_times(const std::string& name, std::vector<double> times) {
  std::ranges::sort(times);
  fmt::print("  {} {}: median {:.1f} ms, 99th percentile {:.1f} ms, longest {:.1f} ms\n",
             times.size(), name, times[times.size() / 2] * 1000,
             times[times.size() * 99 / 100] * 1000, times.back() * 1000);
}

void measure_rush(const Course& course) {
  Server server(course, "rush");
  Clock::time_point start = Clock::now();
  all_at_once(class_size, [&](size_t student) {
    std::this_thread::sleep_until(start + std::chrono::milliseconds(student * 60'000 / class_size));
    server.ask(student, "/");
    server.ask(student, "/problems/varlen");
    server.await_verdict(student, server.hand_in(student, solution(student + 1)), 250ms, 100ms);
  });
  const double served = seconds_since(start);
  const std::vector<std::string> grade =
      course.command("grade-cache", {"grade", server.data, "--out", course.folder / "graded"});
  start = Clock::now();
  run_or_throw(grade);
  const double graded = seconds_since(start);
  fmt::print("{} students hand in within 60 s, and poll\n", class_size);
  print_times("pages", server.page_times);
  print_times("receipts", server.receipt_times);
  fmt::print(
      "  judge grade takes {:.1f} s, and the last verdict was seen after {:.1f} s: {:.3f}x\n",
      graded, served, served / graded);
}

void measure_idle(const Course& course) {
  Server server(course, "idle");
  size_t variant = 1000;
  const auto run = [&] {
    write_file(course.folder / "varlen.c", solution(++variant));
    run_or_throw(course.command("run-cache", {"run", "varlen", course.folder / "varlen.c"}));
  };
  const auto hand_in = [&] {
    const size_t student = ++variant % class_size;
    server.await_verdict(student, server.hand_in(student, solution(variant)), 10ms, {});
  };
  compare("One verdict on an idle server", {"judge run", run}, {{"judge serve", hand_in}}, 15);
}

void measure_memory(const Course& course) {
  Server server(course, "memory");
  constexpr size_t batch = 2000;
  constexpr size_t senders = 4;
  fmt::print("The server's resident memory\n");
  for (size_t done = 0; done < 10'000; done += batch) {
    all_at_once(senders, [&](size_t sender) {
      for (size_t index = done + sender; index < done + batch; index += senders) {
        // One in twenty is a new program, so that this takes minutes and not an hour.
        const size_t student = index % class_size;
        server.await_verdict(student, server.hand_in(student, solution(index / 20)), 10ms, 10ms);
      }
    });
    fmt::print("  after {} submissions: {:.1f} MiB, with {:.1f} MiB of records\n", done + batch,
               server.resident_mib(),
               static_cast<double>(fs::file_size(server.data / "judge.sqlite")) / (1 << 20));
  }
}

}  // namespace
}  // namespace judge::bench

int main(int argc, char** argv) {
  using namespace judge::bench;
  const std::vector<std::string> parts(argv + 1, argv + argc);
  return run_benchmark([&] {
    const Course course;
    if (parts.empty() || judge::contains(parts, "rush")) measure_rush(course);
    if (parts.empty() || judge::contains(parts, "idle")) measure_idle(course);
    if (parts.empty() || judge::contains(parts, "memory")) measure_memory(course);
  });
}
