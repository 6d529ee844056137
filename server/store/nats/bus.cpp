#include "server/store/nats/bus.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <random>
#include <thread>
#include <unordered_set>
#include <variant>

#include <spdlog/spdlog.h>

#include "protocol/text.hpp"
#include "protocol/types.hpp"
#include "server/log_throttle.hpp"
#include "server/store/nats/connection.hpp"
#include "server/store/nats/server_check.hpp"

namespace hangar::store::nats {
namespace {

constexpr auto pause_between_attempts = std::chrono::milliseconds(100);

struct Interest {
  std::string subject;
  bool wanted = true;
};
struct MoveOn {};
using Order = std::variant<Letter, Interest, MoveOn>;

class ThreadedBus final : public Bus {
 public:
  ThreadedBus(config::Settings::Storage::Nats settings, std::uint64_t largest_message_bytes,
              std::function<void()> wake)
      : settings_(std::move(settings)),
        largest_message_bytes_(largest_message_bytes),
        wake_(std::move(wake)),
        thread_([this] { work(); }) {}

  ThreadedBus(const ThreadedBus&) = delete;
  ThreadedBus& operator=(const ThreadedBus&) = delete;

  ~ThreadedBus() override {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
  }

  void publish(Letter letter) override { drafts_.emplace_back(std::move(letter)); }
  void subscribe(std::string subject) override {
    drafts_.emplace_back(Interest{std::move(subject)});
  }
  void unsubscribe(std::string subject) override {
    drafts_.emplace_back(Interest{std::move(subject), false});
  }
  void move_to_next_server() override { drafts_.emplace_back(MoveOn{}); }

  void hand_over() override {
    if (drafts_.empty()) return;
    {
      const std::scoped_lock lock(mutex_);
      std::ranges::move(drafts_, std::back_inserter(orders_));
    }
    drafts_.clear();
    changed_.notify_one();
  }

  std::vector<Delivery> take() override {
    const std::scoped_lock lock(mutex_);
    return std::exchange(deliveries_, {});
  }

  [[nodiscard]] std::uint64_t connection() const override { return current_; }

 private:
  void receive(Delivery delivery) {
    std::unique_lock lock(mutex_);
    deliveries_.push_back(std::move(delivery));
    if (deliveries_.size() > 1) return;
    lock.unlock();
    wake_();
  }

  void work() {
    for (bool stopping = false; !stopping;) {
      if (!connection_) attempt([&] { connect(); });
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, pause_between_attempts,
                        [&] { return stopping_ || (connection_ && !orders_.empty()); });
      const std::vector<Order> orders = std::exchange(orders_, {});
      stopping = stopping_;
      lock.unlock();
      for (const Order& order : orders) {
        attempt([&] { std::visit([&](const auto& kind) { carry_out(kind); }, order); });
      }
      // The next orders gather during this round trip, and then share one write.
      if (connection_ && !orders.empty()) attempt([&] { connection_->flush(); });
    }
    connection_.reset();
    close_library();
  }

  void connect() {
    server_ = (server_ + 1) % settings_.servers.size();
    const std::string& url = settings_.servers[server_];
    if (const auto fault = check_server(url, largest_message_bytes_)) {
      if (complaints_.admits()) spdlog::error("{}", fault->why);
      return;
    }
    connection_ = std::make_unique<Connection>(settings_, url, receiver_);
    for (const std::string& subject : subjects_) connection_->subscribe(subject);
    spdlog::info("connected to {}", url);
    current_ = ++connections_;
    wake_();
  }

  void carry_out(const Letter& letter) {
    if (connection_) connection_->publish(letter);
  }

  void carry_out(const Interest& interest) {
    if (interest.wanted) {
      subjects_.insert(interest.subject);
      if (connection_) connection_->subscribe(interest.subject);
    } else {
      subjects_.erase(interest.subject);
      if (connection_) connection_->unsubscribe(interest.subject);
    }
  }

  void carry_out(MoveOn /*order*/) { disconnect(); }

  template <class Work>
  void attempt(Work work) {
    try {
      work();
    } catch (const std::runtime_error& error) {
      if (connection_ || complaints_.admits()) {
        spdlog::error("{} {}: {}", connection_ ? "lost" : "cannot connect to",
                      settings_.servers[server_], protocol::made_plain(error.what()));
      }
      disconnect();
    }
  }

  void disconnect() {
    current_ = 0;
    connection_.reset();
  }

  const config::Settings::Storage::Nats settings_;
  const std::uint64_t largest_message_bytes_;
  const std::function<void()> wake_;
  Receiver receiver_ = [this](Delivery delivery) { receive(std::move(delivery)); };

  /// Belongs to the I/O thread.
  std::vector<Order> drafts_;

  // These belong to the bus's thread. Relays begin at different servers.
  std::size_t server_ = std::random_device()();
  std::unique_ptr<Connection> connection_;
  std::uint64_t connections_ = 0;
  std::unordered_set<std::string> subjects_;
  LogThrottle complaints_{3};

  // These are shared.
  std::atomic<std::uint64_t> current_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Order> orders_;
  std::vector<Delivery> deliveries_;
  bool stopping_ = false;

  std::thread thread_;
};

}  // namespace

std::unique_ptr<Bus> open_bus(const config::Settings::Storage::Nats& settings,
                              std::uint64_t largest_message_bytes, std::function<void()> wake) {
  for (const std::string& url : settings.servers) {
    if (const auto fault = check_server(url, largest_message_bytes); fault && fault->is_unfit)
      throw std::runtime_error(fault->why);
  }
  return std::make_unique<ThreadedBus>(settings, largest_message_bytes, std::move(wake));
}

}  // namespace hangar::store::nats
