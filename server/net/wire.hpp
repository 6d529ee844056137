// The layer beneath HTTP and WebSocket: a socket, with or without TLS, whose writes never wait.
// They are gathered, and all that a turn of the loop has for one socket leaves in one system call.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <boost/asio/any_completion_handler.hpp>

#include "server/net/hub.hpp"

namespace hangar::net {

/// Its writes keep it alive, and a read's handler must. It calls no completion before the call that
/// was given it returns.
class Wire final : public std::enable_shared_from_this<Wire>, public WireHook {
 public:
  using Completion = asio::any_completion_handler<void(ErrorCode, std::size_t)>;

  enum class Role : std::uint8_t { server, client };

  class Watcher {
   public:
    /// The network has taken all that was gathered.
    virtual void on_drained() = 0;

   protected:
    ~Watcher() = default;
  };

  Wire(Hub& hub, Socket socket, const config::IpBytes& remote);
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  ~Wire();

  [[nodiscard]] Hub& hub() const { return hub_; }
  [[nodiscard]] const config::IpBytes& remote() const { return remote_; }
  void watch(Watcher* watcher) { watcher_ = watcher; }

  /// Before any read or write. All that follows goes through TLS.
  void start_tls(Certificate& certificate, std::function<void(ErrorCode)> done,
                 Role role = Role::server);

  template <class Handler>
  void read_some(asio::mutable_buffer buffer, Handler done) {
    // Asio must not see the handler's own executor, or it would post each completion once more.
    auto complete = [done = std::move(done)](ErrorCode error, std::size_t bytes) mutable {
      std::move(done)(error, bytes);
    };
    if (tls_ || holding_reads_) return read_erased(buffer, std::move(complete));
    socket_.async_read_some(buffer, std::move(complete));
  }

  /// While it is on, a new read waits, and TCP pushes back on the sender.
  void hold_reads(bool hold);

  void gather(std::string_view bytes);
  /// Sends what was gathered at the end of this turn.
  void flush_soon();
  void flush();
  [[nodiscard]] std::size_t unsent_bytes() const {
    return gathered_.size() + (sending_ ? sending_->size() : 0);
  }

  /// Sends what was gathered, and closes once the other side has. Closing with unread input would
  /// reset the connection, and could take those last bytes with it.
  void finish(Clock::duration extra_time = {});
  /// Closes after `timeout` at the latest. A sooner deadline stands.
  void close_within(Clock::duration timeout);
  void clear_deadline() { deadline_.reset(); }
  /// A read that is under way fails, and so does any later one.
  void close();

 private:
  struct Tls;

  struct HeldRead {
    asio::mutable_buffer buffer;
    Completion done;
  };

  /// Costs an allocation more, and keeps TLS out of this header.
  void read_erased(asio::mutable_buffer buffer, Completion done);
  void send_later();
  void on_sent();
  void say_goodbye();
  void discard_input();

  Hub& hub_;
  Socket socket_;
  config::IpBytes remote_;
  std::unique_ptr<Tls> tls_;
  Watcher* watcher_ = nullptr;
  std::unique_ptr<Timer> deadline_;
  std::unique_ptr<HeldRead> held_read_;

  std::string gathered_;
  /// What an asynchronous write is working on, when the socket did not take everything at once.
  std::unique_ptr<std::string> sending_;
  bool flush_queued_ = false;
  bool holding_reads_ = false;
  enum class Stage : std::uint8_t { open, finishing, finished };
  Stage stage_ = Stage::open;
};

}  // namespace hangar::net
