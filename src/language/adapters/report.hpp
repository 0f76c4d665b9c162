// The adapters for C++ use this header to read judge's orders and to report the outcome. The orders
// come on stdin. Their first three lines are a password, whether disabled cases run, and the case
// to run. A pass counts only if its report repeats the password.
//
// The adapters are compiled with the course's flags, so they keep to C++11.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

namespace judge_unit {
namespace {

char orders_text[1 << 15];
int report_fd = STDOUT_FILENO;

/// Runs before any constructor, so that the student's code cannot read the password from stdin.
void take_orders() {
  if (read(STDIN_FILENO, orders_text, sizeof orders_text - 1) < 0) _exit(1);
  const int nothing = open("/dev/null", O_RDONLY);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
  report_fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
}

__attribute__((section(".preinit_array"), used)) void (*const before_all)() = take_orders;

std::string order(int index) {
  std::istringstream lines(orders_text);
  std::string line;
  for (int at = 0; at <= index; ++at) std::getline(lines, line);
  return line;
}

bool runs_disabled() { return order(1) == "1"; }
/// Empty if the cases are to be listed.
std::string wanted_case() { return order(2); }

/// Makes a case's id in a framework where a name may be any text, and need not be unique.
inline std::string id_of(const std::string& file, size_t line, const std::string& name) {
  std::string id = file + ":" + std::to_string(line) + ":" + name;
  std::replace(id.begin(), id.end(), '\n', ' ');
  return id;
}

void report(const std::vector<std::string>& fields) {
  std::string line = "\036judge";
  for (const std::string& field : fields) {
    line += '\x1f';
    for (const char c : field.substr(0, 4000)) line += c == '\x1e' || c == '\x1f' ? ' ' : c;
  }
  line += '\x1e';
  std::fflush(stdout);
  if (write(report_fd, line.data(), line.size()) < 0) _exit(1);
}

void report_pass() { report({"passed", order(0)}); }

/// Reports only the first few failures, since an assertion in a loop may fail a million times.
void report_failure(bool is_exception, const char* file, long line, const std::string& text) {
  static int count = 0;
  if (++count > 10) return;
  report({is_exception ? "error" : "failure", file != nullptr ? file : "", std::to_string(line),
          text});
}

}  // namespace
}  // namespace judge_unit
