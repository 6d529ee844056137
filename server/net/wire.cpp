#include "server/net/wire.hpp"

#include <array>

#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>

namespace hangar::net {
namespace {

/// Holds a move and its echo. An idle connection has no buffer at all.
constexpr std::size_t first_gather_bytes = 400;
/// The rooms write little more than 64 KiB ahead of the network. Only a client that sends pings and
/// reads no pongs gets near this.
constexpr std::size_t max_unsent_bytes = std::size_t{16} << 20U;

}  // namespace

struct Wire::Tls : asio::ssl::stream<Socket&> {
  using stream::stream;
};

Wire::Wire(Hub& hub, Socket socket, const config::IpBytes& remote)
    : hub_(hub), socket_(std::move(socket)), remote_(remote) {
  ErrorCode ignored;  // A socket that has failed already says so on its first read.
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  socket_.non_blocking(true, ignored);
  hub_.wires.push_back(*this);
  ++hub_.sockets_by_address[rooms::Address(remote_)];
}

Wire::~Wire() {
  hub_.wires.erase(hub_.wires.iterator_to(*this));
  const auto held = hub_.sockets_by_address.find(rooms::Address(remote_));
  if (--held->second == 0) hub_.sockets_by_address.erase(held);
}

void Wire::start_tls(Certificate& certificate, std::function<void(ErrorCode)> done, Role role) {
  tls_ = std::make_unique<Tls>(socket_, SSL_new(&certificate));
  tls_->async_handshake(role == Role::server ? Tls::server : Tls::client, std::move(done));
}

void Wire::read_erased(asio::mutable_buffer buffer, Completion done) {
  if (holding_reads_ && socket_.is_open()) {
    held_read_ = std::make_unique<HeldRead>(HeldRead{buffer, std::move(done)});
    return;
  }
  if (tls_) return tls_->async_read_some(buffer, std::move(done));
  socket_.async_read_some(buffer, std::move(done));
}

void Wire::hold_reads(bool hold) {
  holding_reads_ = hold;
  if (hold || !held_read_) return;
  const std::unique_ptr<HeldRead> read = std::move(held_read_);
  read_erased(read->buffer, std::move(read->done));
}

void Wire::gather(std::string_view bytes) {
  if (unsent_bytes() > max_unsent_bytes) close();
  if (!socket_.is_open()) return;
  if (gathered_.empty()) gathered_.reserve(first_gather_bytes);
  gathered_ += bytes;
}

void Wire::flush_soon() {
  if (!std::exchange(flush_queued_, true)) hub_.to_flush.push_back(shared_from_this());
}

void Wire::flush() {
  flush_queued_ = false;
  if (sending_ || !socket_.is_open()) return;
  ErrorCode error;
  if (!gathered_.empty() && !tls_)
    gathered_.erase(0, socket_.write_some(asio::buffer(gathered_), error));
  if (error && error != asio::error::would_block) return close();
  if (!gathered_.empty()) return send_later();
  std::string().swap(gathered_);
  on_sent();
}

void Wire::send_later() {
  sending_ = std::make_unique<std::string>(std::exchange(gathered_, {}));
  auto complete = [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
    self->sending_.reset();
    if (error) return self->close();
    self->flush_soon();
  };
  if (tls_) return asio::async_write(*tls_, asio::buffer(*sending_), std::move(complete));
  asio::async_write(socket_, asio::buffer(*sending_), std::move(complete));
}

void Wire::on_sent() {
  if (stage_ == Stage::finishing) return say_goodbye();
  if (watcher_ != nullptr) watcher_->on_drained();
}

void Wire::say_goodbye() {
  stage_ = Stage::finished;
  const auto hang_up = [self = shared_from_this()](ErrorCode ignored) {
    self->socket_.shutdown(Socket::shutdown_send, ignored);
    self->discard_input();
  };
  if (!tls_) return hang_up({});
  // We send our close_notify, and have no use for the other side's.
  SSL_set_shutdown(tls_->native_handle(), SSL_RECEIVED_SHUTDOWN);
  tls_->async_shutdown(hang_up);
}

void Wire::finish(Clock::duration extra_time) {
  if (stage_ != Stage::open) return;
  stage_ = Stage::finishing;
  close_within(hub_.settings.limits.close_timeout + extra_time);
  flush_soon();
}

void Wire::discard_input() {
  // Nobody looks at these bytes, so all wires can share the place for them.
  static std::array<char, 16'384> bin;
  socket_.async_read_some(asio::buffer(bin),
                          [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
                            if (error) return self->close();
                            self->discard_input();
                          });
}

void Wire::close_within(Clock::duration timeout) {
  if (deadline_ && deadline_->expiry() <= Clock::now() + timeout) return;
  deadline_ = std::make_unique<Timer>(socket_.get_executor(), timeout);
  deadline_->async_wait([wire = weak_from_this()](ErrorCode error) {
    if (const auto self = wire.lock(); self && !error) self->close();
  });
}

void Wire::close() {
  ErrorCode ignored;
  socket_.close(ignored);
  std::string().swap(gathered_);
  hold_reads(false);
}

}  // namespace hangar::net
