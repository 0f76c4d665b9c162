#include "serve/http/listener.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <list>
#include <utility>

// Boost 1.74 uses std::exchange without including <utility>, so these come after it.
#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::serve {
namespace {

using namespace std::chrono_literals;
namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using Failure = boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr size_t handler_threads = 8;
/// How long a client has to send a request's head. An idle connection is closed after as long.
constexpr auto time_for_head = 15s;
/// A body or an answer gets the time for a head, and one more second for each this many bytes.
constexpr Bytes slowest_transfer = kib(16);
/// Anybody may send this much. A larger body is read only from someone who has signed in.
constexpr Bytes largest_free_body = kib(32);
constexpr size_t most_uploads_of_one = 4;
constexpr Bytes most_upload_bytes = mib(512);
/// The limit on all the answers together that their clients have not yet read.
constexpr Bytes most_answer_bytes = mib(256);
/// How long input is still read and dropped after the last answer. A client that is still sending
/// when its socket is closed may never see the answer.
constexpr auto time_to_drain = 5s;

/// Uses at most half of the file descriptors, since sandboxes and the records need some too.
size_t most_connections() {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  return std::min<size_t>(4000, files.rlim_cur / 2);
}

Clock::duration time_to_transfer(std::uint64_t size) {
  return time_for_head + std::chrono::seconds(size / slowest_transfer.count);
}

}  // namespace

/// Accepts connections, and keeps count of them. Only the listener's own thread uses it.
class Listener::Door {
 public:
  void accept_next();

  // These come before the context, since connections use them until it has destroyed the last one.
  Handler* handler = nullptr;
  size_t connections = 0;
  /// The connections that may be closed to make room, oldest first. That is all except those with
  /// an admitted upload or with a request that is being handled.
  std::list<Connection*> expendable;
  std::map<std::int64_t, size_t> uploads_by_sender;
  std::uint64_t upload_bytes = 0;
  std::uint64_t answer_bytes = 0;

  asio::io_context context{1};
  Tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
  std::optional<asio::thread_pool> pool;
};

class Listener::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Door& door, Tcp::socket socket) : door_(door), socket_(std::move(socket)) {
    ++door_.connections;
    Failure ignored;
    socket_.set_option(Tcp::no_delay(true), ignored);
    peer_ = socket_.remote_endpoint(ignored).address();
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    set_expendable(false);
    end_upload();
    --door_.connections;
  }

  void read_head() {
    parser_.emplace();
    parser_->header_limit(largest_request_head.count);
    // The length is checked below, since Beast 1.74 may miss it when it reads only the head.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    request_ = {};
    set_expendable(true);
    allow(time_for_head);
    http::async_read_header(socket_, buffer_, *parser_, then(&Connection::on_head));
  }

  void close() {
    set_expendable(false);
    timer_.cancel();
    Failure ignored;
    socket_.close(ignored);
  }

 private:
  using Step = void (Connection::*)(Failure);

  std::function<void(Failure, size_t)> then(Step step) {
    return [self = shared_from_this(), step](Failure failure, size_t /*size*/) {
      ((*self).*step)(failure);
    };
  }

  /// After this long, whatever is being read or written fails as aborted.
  void allow(Clock::duration time) {
    timer_.expires_after(time);
    timer_.async_wait([weak = weak_from_this()](Failure failure) {
      const std::shared_ptr<Connection> self = weak.lock();
      if (failure || !self || self->timer_.expiry() > Clock::now()) return;
      self->socket_.cancel(failure);
      // A read that was between two pieces is not stopped by that, so it is cancelled again soon.
      self->allow(100ms);
    });
  }

  void on_head(Failure failure) {
    if (failure) return on_unreadable(failure);
    const auto& head = parser_->get();
    request_ = {.method = std::string(head.method_string()),
                .target = std::string(head.target()),
                .peer = peer_.to_string(),
                .is_from_loopback = peer_.is_loopback()};
    for (const auto& field : head)
      request_.headers[to_lower(std::string(field.name_string()))] = std::string(field.value());
    const std::uint64_t size =
        parser_->chunked() ? largest_request_body.count : parser_->content_length().value_or(0);
    if (size > largest_request_body.count) return on_unreadable(http::error::body_limit);
    if (size <= largest_free_body.count) return read_body(size);
    in_pool([this, size]() -> std::function<void()> {
      return
          [this, size, sender = door_.handler->sender_of(request_)] { begin_upload(sender, size); };
    });
  }

  void begin_upload(std::optional<std::int64_t> sender, std::uint64_t size) {
    if (!sender)
      return refuse(401, "Nothing was received. Sign in first, with your link or your code.");
    if (door_.uploads_by_sender[*sender] >= most_uploads_of_one)
      return refuse(429, "Nothing was received, since your other uploads have not ended yet.");
    if (door_.upload_bytes + size > most_upload_bytes.count)
      return refuse(
          503, "Nothing was received, since the server is taking too many uploads. Try again.");
    ++door_.uploads_by_sender[*sender];
    door_.upload_bytes += size;
    upload_ = {*sender, size};
    set_expendable(false);
    read_body(size);
  }

  void end_upload() {
    if (!upload_) return;
    --door_.uploads_by_sender[upload_->first];
    door_.upload_bytes -= upload_->second;
    upload_.reset();
  }

  void read_body(std::uint64_t size) {
    if (parser_->is_done()) return on_body({});
    parser_->body_limit(largest_request_body.count);
    allow(time_to_transfer(size));
    if (to_lower(request_.header("expect")) != "100-continue") return on_continued({});
    static constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(socket_, asio::buffer(go_on.data(), go_on.size()),
                      then(&Connection::on_continued));
  }

  void on_continued(Failure failure) {
    if (failure) return close();
    // Beast reads no more at a time than the buffer has room for.
    buffer_.reserve(largest_free_body.count);
    http::async_read(socket_, buffer_, *parser_, then(&Connection::on_body));
  }

  void on_body(Failure failure) {
    if (failure) return on_unreadable(failure);
    request_.body = std::move(parser_->get().body());
    request_.time = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    set_expendable(false);
    in_pool([this]() -> std::function<void()> {
      return [this, response = door_.handler->answer(request_)]() mutable {
        send(std::move(response), parser_->get().keep_alive());
      };
    });
  }

  void on_unreadable(Failure failure) {
    if (failure == http::error::header_limit || failure == http::error::buffer_overflow)
      return refuse(
          431, "The head of this request is larger than " + to_string(largest_request_head) + ".");
    if (failure == http::error::body_limit) {
      return refuse(
          413,
          fmt::format("Nothing was received, since this is larger than {}. Send only your sources.",
                      to_string(largest_request_body)));
    }
    if (!parser_->got_some() || !socket_.is_open()) return close();
    if (failure == asio::error::operation_aborted)
      return refuse(408, "Nothing was received, since the request came too slowly. Try again.");
    refuse(400, "This is not a whole HTTP request.");
  }

  /// Runs `work` in the pool, and then runs the function that it returns on the listener's thread.
  void in_pool(std::function<std::function<void()>()> work) {
    timer_.cancel();
    asio::post(*door_.pool, [self = shared_from_this(), work = std::move(work)]() mutable {
      asio::io_context& context = self->door_.context;
      asio::post(context, [self = std::move(self), rest = work()] { rest(); });
    });
  }

  void refuse(unsigned status, const std::string& why) {
    send(door_.handler->refuse(request_, status, why), false);
  }

  void send(Response response, bool keeps_alive) {
    end_upload();
    reply_ = {};
    reply_.result(response.status);
    if (!response.type.empty()) reply_.set(http::field::content_type, response.type);
    for (const auto& [name, value] : response.headers) reply_.insert(name, value);
    reply_.body() = std::move(response.body);
    reply_.keep_alive(keeps_alive);
    reply_.prepare_payload();
    if (request_.method == "HEAD") reply_.body().clear();
    request_ = {};
    while (door_.answer_bytes > most_answer_bytes.count) {
      (*std::ranges::find_if(door_.expendable, [](const Connection* each) {
        return each->answer_size_ > 0;
      }))->close();
    }
    set_expendable(true);
    door_.answer_bytes += answer_size_ = reply_.body().size();
    allow(time_to_transfer(reply_.body().size()));
    http::async_write(socket_, reply_, then(&Connection::on_sent));
  }

  void on_sent(Failure failure) {
    if (failure) return close();
    if (std::exchange(reply_, {}).keep_alive()) return read_head();
    set_expendable(true);
    socket_.shutdown(Tcp::socket::shutdown_send, failure);
    drained_by_ = Clock::now() + time_to_drain;
    allow(time_to_drain);
    drain(failure);
  }

  void drain(Failure failure) {
    if (failure || Clock::now() > drained_by_) return close();
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(largest_free_body.count), then(&Connection::drain));
  }

  void set_expendable(bool is_expendable) {
    if (place_) door_.expendable.erase(*place_);
    place_.reset();
    door_.answer_bytes -= std::exchange(answer_size_, 0);
    if (is_expendable) place_ = door_.expendable.insert(door_.expendable.end(), this);
  }

  Door& door_;
  Tcp::socket socket_;
  asio::ip::address peer_;
  asio::steady_timer timer_{door_.context};
  Clock::time_point drained_by_;
  boost::beast::flat_buffer buffer_{2 * largest_free_body.count};
  std::optional<http::request_parser<http::string_body>> parser_;
  Request request_;
  http::response<http::string_body> reply_;
  std::optional<std::list<Connection*>::iterator> place_;
  /// The size of the answer being sent. It counts only while the connection is expendable.
  std::uint64_t answer_size_ = 0;
  /// The sender and the size of the large body that is being read or answered.
  std::optional<std::pair<std::int64_t, std::uint64_t>> upload_;
};

void Listener::Door::accept_next() {
  acceptor.async_wait(Tcp::acceptor::wait_read, [this](Failure /*failure*/) {
    if (!acceptor.is_open()) return;
    // Asio's own accept sets no close-on-exec, so judge's child processes would inherit the socket.
    const int socket = ::accept4(acceptor.native_handle(), nullptr, nullptr, SOCK_CLOEXEC);
    if (socket < 0 && errno != EAGAIN && errno != ECONNABORTED) {
      pause.expires_after(100ms);
      return pause.async_wait([this](Failure /*failure*/) { accept_next(); });
    }
    if (socket >= 0) {
      const bool is_full = connections >= most_connections();
      const auto fresh = std::make_shared<Connection>(
          *this, Tcp::socket(context, acceptor.local_endpoint().protocol(), socket));
      fresh->read_head();
      if (is_full) expendable.front()->close();
    }
    accept_next();
  });
}

Listener::Listener(const std::string& address, std::uint16_t port)
    : door_(std::make_unique<Door>()) {
  Failure failure;
  const Tcp::endpoint place(
      asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, failure), port);
  if (failure) {
    throw Error(
        fmt::format("'{}' is no IP address", printable_line(address, 60)),
        "Give --listen one such as 127.0.0.1, or 0.0.0.0 for all. The port goes with --port.");
  }
  Tcp::acceptor& acceptor = door_->acceptor;
  try {
    acceptor.open(place.protocol());
    ::fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    acceptor.set_option(Tcp::acceptor::reuse_address(true));
    acceptor.non_blocking(true);
    acceptor.bind(place);
    acceptor.listen();
  } catch (const boost::system::system_error& error) {
    throw Error(
        fmt::format("cannot listen on port {} of {}: {}", port, address, error.code().message()),
        "Choose another with --port or --listen.");
  }
}

Listener::~Listener() = default;

std::string Listener::url() const {
  const Tcp::endpoint place = door_->acceptor.local_endpoint();
  const asio::ip::address address = place.address();
  const std::string host = address.is_unspecified() ? asio::ip::host_name()
                           : address.is_v6()        ? "[" + address.to_string() + "]"
                                                    : address.to_string();
  return fmt::format("http://{}:{}", host, place.port());
}

bool Listener::is_on_loopback() const {
  return door_->acceptor.local_endpoint().address().is_loopback();
}

void Listener::run(Handler& handler, const std::function<void()>& when_ready) {
  door_->handler = &handler;
  asio::thread_pool& pool = door_->pool.emplace(handler_threads);
  asio::signal_set signals(door_->context, SIGINT, SIGTERM);
  signals.async_wait([this](Failure /*failure*/, int /*signal*/) { door_->context.stop(); });
  door_->accept_next();
  when_ready();
  door_->context.run();
  // Requests that are being handled finish and get their answers, so stored work is acknowledged.
  door_->acceptor.close();
  pool.join();
  door_->context.restart();
  door_->context.poll();
}

}  // namespace judge::serve
