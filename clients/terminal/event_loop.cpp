#include "clients/terminal/event_loop.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "clients/terminal/websocket.hpp"

namespace hangar::terminal {
namespace {

namespace asio = boost::asio;

/// A terminal edits no longer line either. The rest of one is dropped.
constexpr std::size_t max_line_bytes = 4096;

/// Asio would make standard input non-blocking to read it, and a terminal shares that setting with
/// standard output and the shell. So Asio only waits here, and the read is a plain one.
class LineReader {
 public:
  using Handler = std::function<void(std::optional<std::string>)>;

  LineReader(asio::io_context& io, Handler on_line)
      : input_(io, ::dup(STDIN_FILENO)), on_line_(std::move(on_line)) {
    wait();
  }

 private:
  void wait() {
    const int flags = ::fcntl(STDIN_FILENO, F_GETFL);
    // A plain file cannot be waited for, which is an error that means it is ready.
    input_.async_wait(asio::posix::descriptor_base::wait_read,
                      [this](boost::system::error_code error) {
                        if (error != asio::error::operation_aborted) read();
                      });
    ::fcntl(STDIN_FILENO, F_SETFL, flags);
  }

  /// A byte at a time, so that each line is acted on before the next is taken.
  void read() {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    char byte = 0;
    while (byte != '\n' && ::poll(&input, 1, 0) > 0) {
      if (::read(STDIN_FILENO, &byte, 1) <= 0) {
        if (line_.empty()) return on_line_(std::nullopt);
        byte = '\n';
      }
      if (byte != '\n' && line_.size() < max_line_bytes) line_ += byte;
    }
    if (byte == '\n') on_line_(std::exchange(line_, {}));
    wait();
  }

  asio::posix::stream_descriptor input_;
  Handler on_line_;
  std::string line_;
};

}  // namespace

struct EventLoop::Parts {
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> work{io.get_executor()};
  asio::signal_set signals{io, SIGINT, SIGTERM, SIGHUP};
  int signal = 0;
  std::optional<LineReader> lines;
  std::shared_ptr<WebSocket> socket;
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {
  parts_->signals.async_wait([this](boost::system::error_code error, int signal) {
    if (!error) parts_->signal = signal;
  });
}

EventLoop::~EventLoop() { disconnect(); }

void EventLoop::read_lines(std::function<void(std::optional<std::string>)> on_line) {
  parts_->lines.emplace(parts_->io, std::move(on_line));
}

void EventLoop::connect(const sdk::RelayAddress& relay, const std::string& ca_file,
                        SocketHandlers handlers) {
  disconnect();
  parts_->socket = open_websocket(parts_->io, relay, ca_file, std::move(handlers));
}

void EventLoop::transmit(std::string frame) {
  if (parts_->socket) parts_->socket->send(std::move(frame));
}

void EventLoop::disconnect() {
  if (const auto socket = std::exchange(parts_->socket, nullptr)) socket->abandon();
}

void EventLoop::run_once(std::chrono::milliseconds timeout) {
  parts_->io.run_one_for(std::max(timeout, std::chrono::milliseconds(1)));
}

int EventLoop::signal() const { return parts_->signal; }

}  // namespace hangar::terminal
