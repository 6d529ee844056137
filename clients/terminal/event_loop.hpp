// The client's one thread of control: typed lines, a WebSocket, and the signals that end it.
// Asio stays behind this header.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "clients/sdk/invitation.hpp"

namespace hangar::terminal {

struct SocketHandlers {
  std::function<void()> opened;
  std::function<void(std::string_view frame)> received;
  /// `hopeless` is for a fault that trying again will not mend, such as a bad certificate.
  std::function<void(const std::string& why, bool hopeless)> lost;
};

class EventLoop {
 public:
  EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  /// `on_line` gets nothing at the end of the input.
  void read_lines(std::function<void(std::optional<std::string>)> on_line);

  /// The same for each key, as it is pressed. The terminal is as it was once the loop is gone.
  void read_keys(std::function<void(std::optional<char>)> on_key);

  /// Replaces the socket. `ca_file` holds the certificates to trust, or is empty for the system's.
  void connect(const sdk::RelayAddress& relay, const std::string& ca_file, SocketHandlers handlers);
  void transmit(std::string frame);
  /// No handler of that socket is called afterwards.
  void disconnect();

  /// Handles one thing that has happened, waiting for it no longer than `timeout`.
  void run_once(std::chrono::milliseconds timeout);
  /// The SIGINT, SIGTERM or SIGHUP that has come, or 0.
  [[nodiscard]] int signal() const;
  [[nodiscard]] int exit_status() const { return signal() == 0 ? 0 : 128 + signal(); }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hangar::terminal
