#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace judge::serve {

struct Request {
  std::string method;
  /// The path and the query, as they were sent.
  std::string target;
  /// The headers, by their names in lower case.
  std::map<std::string, std::string> headers;
  std::string body;
  /// The address of whoever connected, which may be a proxy.
  std::string peer;
  bool is_from_loopback = false;
  /// When its last byte came.
  std::chrono::sys_seconds time;

  /// Empty if there is none.
  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

struct Response {
  unsigned status = 200;
  std::string type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

}  // namespace judge::serve
