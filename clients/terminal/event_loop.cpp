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
#include <termios.h>
#include <unistd.h>

#include "clients/terminal/websocket.hpp"

namespace hangar::terminal {
namespace {

namespace asio = boost::asio;

/// A terminal edits no longer line either. The rest of one is dropped.
constexpr std::size_t max_line_bytes = 4096;

/// Asio would make standard input non-blocking to read it, and a terminal shares that setting with
/// standard output and the shell. So Asio only waits here, and the read is a plain one.
class InputReader {
 public:
  /// Gets each byte, and nothing at the end. Returns true to let the loop act before the next.
  using Handler = std::function<bool(std::optional<char>)>;

  InputReader(asio::io_context& io, Handler on_byte)
      : input_(io, ::dup(STDIN_FILENO)), on_byte_(std::move(on_byte)) {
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

  void read() {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    for (bool pauses = false; !pauses && ::poll(&input, 1, 0) > 0;) {
      char byte = 0;
      const bool ended = ::read(STDIN_FILENO, &byte, 1) <= 0;
      pauses = on_byte_(ended ? std::nullopt : std::optional(byte));
      if (ended && !pauses) return;
    }
    wait();
  }

  asio::posix::stream_descriptor input_;
  Handler on_byte_;
};

/// While it lives, a terminal hands over keys at once and unseen. Ctrl-C still works. Ctrl-Z and
/// Ctrl-\ do not, since they would leave the terminal like this.
class KeyMode {
 public:
  KeyMode() : is_terminal_(::tcgetattr(STDIN_FILENO, &found_) == 0) {
    termios keys = found_;
    keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    keys.c_cc[VMIN] = 1;
    keys.c_cc[VSUSP] = keys.c_cc[VQUIT] = _POSIX_VDISABLE;
    if (is_terminal_) ::tcsetattr(STDIN_FILENO, TCSANOW, &keys);
  }
  KeyMode(const KeyMode&) = delete;
  KeyMode& operator=(const KeyMode&) = delete;
  ~KeyMode() {
    if (is_terminal_) ::tcsetattr(STDIN_FILENO, TCSANOW, &found_);
  }

 private:
  termios found_{};
  bool is_terminal_;
};

}  // namespace

struct EventLoop::Parts {
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> work{io.get_executor()};
  asio::signal_set signals{io, SIGINT, SIGTERM, SIGHUP};
  int signal = 0;
  std::optional<KeyMode> key_mode;
  std::optional<InputReader> input;
  std::shared_ptr<WebSocket> socket;
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {
  parts_->signals.async_wait([this](boost::system::error_code error, int signal) {
    if (!error) parts_->signal = signal;
  });
}

EventLoop::~EventLoop() { disconnect(); }

void EventLoop::read_lines(std::function<void(std::optional<std::string>)> on_line) {
  parts_->input.emplace(parts_->io, [on_line = std::move(on_line),
                                     line = std::string()](std::optional<char> byte) mutable {
    if (!byte && line.empty()) {
      on_line(std::nullopt);
      return false;
    }
    const bool is_whole = byte.value_or('\n') == '\n';
    if (is_whole) on_line(std::exchange(line, {}));
    if (byte && !is_whole && line.size() < max_line_bytes) line += *byte;
    return is_whole;
  });
}

void EventLoop::read_keys(std::function<void(std::optional<char>)> on_key) {
  parts_->key_mode.emplace();
  parts_->input.emplace(parts_->io, [on_key = std::move(on_key)](std::optional<char> key) {
    on_key(key);
    return key.has_value();
  });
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
