#include "server/net/wire.hpp"

#include <array>

#include <boost/asio/write.hpp>

namespace hangar::net {
namespace {

/// An idle connection keeps a buffer this small, and gives a larger one back.
constexpr std::size_t kept_buffer_bytes = 256;
/// The rooms write little more than 64 KiB ahead of the network. Only a client that sends pings and
/// reads no pongs gets near this.
constexpr std::size_t max_unsent_bytes = std::size_t{16} << 20U;

}  // namespace

Wire::Wire(Hub& hub, Socket socket, const config::IpBytes& remote)
    : hub_(hub), socket_(std::move(socket)), remote_(remote) {
  ErrorCode ignored;  // A socket that has failed already says so on its first read.
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  socket_.non_blocking(true, ignored);
  hub_.wires.insert(this);
}

Wire::~Wire() { hub_.wires.erase(this); }

void Wire::read_some(asio::mutable_buffer buffer, Completion done) {
  if (holding_reads_ && socket_.is_open()) {
    held_read_ = std::make_unique<HeldRead>(HeldRead{buffer, std::move(done)});
    return;
  }
  socket_.async_read_some(
      buffer, [self = shared_from_this(), done = std::move(done)](
                  ErrorCode error, std::size_t bytes) mutable { std::move(done)(error, bytes); });
}

void Wire::hold_reads(bool hold) {
  holding_reads_ = hold;
  if (hold || !held_read_) return;
  const std::unique_ptr<HeldRead> read = std::move(held_read_);
  read_some(read->buffer, std::move(read->done));
}

void Wire::gather(std::string_view bytes) {
  if (unsent_bytes() > max_unsent_bytes) close();
  if (socket_.is_open()) gathered_ += bytes;
}

void Wire::flush_soon() {
  if (!std::exchange(flush_queued_, true)) hub_.to_flush.push_back(shared_from_this());
}

void Wire::flush() {
  flush_queued_ = false;
  if (!sending_.empty() || !socket_.is_open()) return;
  ErrorCode error;
  if (!gathered_.empty()) gathered_.erase(0, socket_.write_some(asio::buffer(gathered_), error));
  if (error && error != asio::error::would_block) return close();
  if (!gathered_.empty()) return send_later();
  if (gathered_.capacity() > kept_buffer_bytes) std::string().swap(gathered_);
  on_sent();
}

void Wire::send_later() {
  sending_.swap(gathered_);
  asio::async_write(socket_, asio::buffer(sending_),
                    [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
                      std::string().swap(self->sending_);
                      if (error) return self->close();
                      self->flush_soon();
                    });
}

void Wire::on_sent() {
  if (finishing_) {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    discard_input();
  } else if (watcher_ != nullptr) {
    watcher_->on_drained();
  }
}

void Wire::finish() {
  if (std::exchange(finishing_, true)) return;
  close_within(hub_.settings.limits.close_timeout);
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
