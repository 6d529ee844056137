// A Wire in the shape that Beast wants of a stream. Only the two sessions include it.
#pragma once

#include <memory>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>

#include "server/net/wire.hpp"

namespace hangar::net {

class WireStream {
 public:
  using executor_type = Soon::Executor;

  explicit WireStream(std::shared_ptr<Wire> wire) : wire_(std::move(wire)) {}

  [[nodiscard]] Wire& wire() const { return *wire_; }
  [[nodiscard]] const std::shared_ptr<Wire>& shared_wire() const { return wire_; }
  [[nodiscard]] executor_type get_executor() const { return executor_type(wire_->hub().soon); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    asio::mutable_buffer first;
    for (const asio::mutable_buffer buffer : boost::beast::buffers_range_ref(buffers)) {
      if (first.size() == 0) first = buffer;
    }
    wire_->read_some(first, std::forward<Handler>(handler));
  }

  /// Our own writes, for which the caller decides when to flush.
  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    std::size_t bytes = 0;
    for (const asio::const_buffer buffer : boost::beast::buffers_range_ref(buffers)) {
      wire_->gather({static_cast<const char*>(buffer.data()), buffer.size()});
      bytes += buffer.size();
    }
    return bytes;
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
    error = {};
    return write_some(buffers);
  }

  /// Beast's own writes: pongs and close frames. A frame is gathered whole before this returns, so
  /// it never interleaves with one of ours.
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::size_t bytes = write_some(buffers);
    wire_->flush_soon();
    complete(std::forward<Handler>(handler), ErrorCode{}, bytes);
  }

  // Beast insists that a stream with blocking writes declares blocking reads. Nothing calls them.
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, ErrorCode& error);

  template <class Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, WireStream& stream,
                             Handler&& handler) {
    stream.wire_->finish();
    stream.complete(std::forward<Handler>(handler), ErrorCode{});
  }

  friend void beast_close_socket(WireStream& stream) { stream.wire_->close(); }

 private:
  template <class Handler, class... Results>
  void complete(Handler&& handler, Results... results) {
    asio::post(get_executor(), [handler = std::forward<Handler>(handler), results...]() mutable {
      handler(results...);
    });
  }

  std::shared_ptr<Wire> wire_;
};

}  // namespace hangar::net
