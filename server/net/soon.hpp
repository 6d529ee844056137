// An executor whose work runs right after the handler under way, ahead of all other sockets.
//
// Beast posts each message that it already has in its buffer. Through Asio's queue, the messages
// of one packet would be spread over many turns of the loop, and answered with a packet each.
#pragma once

#include <utility>
#include <vector>

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/execution.hpp>
#include <boost/asio/execution_context.hpp>

namespace hangar::net {

class Soon {
 public:
  class Executor {
   public:
    explicit Executor(Soon& soon) : soon_(&soon) {}

    template <class Work>
    void execute(Work work) const {
      soon_->waiting_.emplace_back(std::move(work));
    }

    [[nodiscard]] boost::asio::execution_context& query(
        boost::asio::execution::context_t /*property*/) const noexcept {
      return soon_->context_;
    }

    static constexpr auto query(boost::asio::execution::blocking_t /*property*/) noexcept {
      return boost::asio::execution::blocking_t::never;
    }

    bool operator==(const Executor&) const = default;

   private:
    Soon* soon_;
  };

  explicit Soon(boost::asio::execution_context& context) : context_(context) {}

  /// Runs what waits, and what that adds. False if there was nothing.
  bool run() {
    if (waiting_.empty()) return false;
    while (!waiting_.empty()) {
      running_.swap(waiting_);
      for (auto& work : running_) std::move(work)();
      running_.clear();
    }
    return true;
  }

 private:
  boost::asio::execution_context& context_;
  std::vector<boost::asio::any_completion_handler<void()>> waiting_;
  std::vector<boost::asio::any_completion_handler<void()>> running_;
};

}  // namespace hangar::net
