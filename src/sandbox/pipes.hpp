#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/fd.hpp"

/// Pipes between a program and judge. judge keeps the read end of each open, so neither side gets
/// SIGPIPE. A program sees the end of its input only when judge closes the Inlet.
namespace judge::sandbox {

/// A pipe from the program to judge.
class Outlet {
 public:
  Outlet();

  int read_end() const { return read_end_.get(); }
  int write_end() const { return write_end_.get(); }

  /// Call this once the program has its own write end. is_at_end() can then tell when the program
  /// closes that.
  void drop_write_end() { write_end_.reset(); }
  /// Whether every write end is closed, and all that was written has been drained.
  bool is_at_end() const { return is_at_end_; }

  /// Appends some of what is waiting, and returns its size.
  std::size_t drain_into(std::string& text);

 private:
  Fd read_end_;
  Fd write_end_;
  bool enlarged_ = false;
  bool is_at_end_ = false;
};

/// A pipe from judge to the program, with a queue for what does not fit yet.
class Inlet {
 public:
  Inlet();

  int read_end() const { return read_end_.get(); }
  int write_end() const { return write_end_.get(); }
  std::size_t queued() const { return queue_.size() - sent_; }
  bool is_closed() const { return !write_end_; }

  /// Queues the bytes, and writes what fits.
  void send(std::string_view bytes = {});
  /// Ends the program's input. What is still queued is dropped, and so is anything sent later.
  void close();

 private:
  Fd read_end_;
  Fd write_end_;
  std::string queue_;
  std::size_t sent_ = 0;
};

/// The line that stands for the dropped middle of a log. The line before it may be cut short.
constexpr std::string_view dropped_middle = "[…]";

/// Keeps the start of a long log, which has a compiler's first errors, and its end, which has an
/// exception.
void drop_middle(std::string& log, std::size_t head = 32 << 10, std::size_t tail = 8 << 10);

}  // namespace judge::sandbox
