// Coroutines, so that a conversation with NATS reads from top to bottom. They all run on the I/O
// thread, inside the journal's calls.
//
// Take their arguments by value, and name an aggregate before passing it to an awaited call: GCC 12
// destroys such a temporary twice.
#pragma once

#include <coroutine>
#include <exception>
#include <list>
#include <utility>
#include <vector>

namespace hangar::store::nats {

template <class Value>
struct Returned {
  void return_value(Value returned) { value = std::move(returned); }
  Value take() { return std::move(value); }
  Value value{};
};

template <>
struct Returned<void> {
  void return_void() {}
  void take() {}
};

/// Starts when it is awaited. Destroying it ends it wherever it waits.
template <class Value = void>
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct Return : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };

  struct promise_type : Returned<Value> {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    Return final_suspend() noexcept { return {}; }
    void unhandled_exception() { std::terminate(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
  };

  Task() = default;
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  [[nodiscard]] bool await_ready() const { return false; }
  Handle await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }
  Value await_resume() { return handle_.promise().take(); }

 private:
  friend class Tasks;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

/// Owns the tasks that nobody awaits.
class Tasks {
 public:
  /// It runs at once, up to its first wait.
  void start(Task<> task) {
    const auto place = running_.emplace(running_.end());
    *place = run(std::move(task), place);
    place->handle_.resume();
  }

  // These two must not be called from a task.
  void reap() {
    for (const Place place : finished_) running_.erase(place);
    finished_.clear();
  }

  void clear() {
    finished_.clear();
    running_.clear();
  }

 private:
  using Place = std::list<Task<>>::iterator;

  Task<> run(Task<> task, Place place) {
    co_await task;
    finished_.push_back(place);
  }

  std::list<Task<>> running_;
  std::vector<Place> finished_;
};

}  // namespace hangar::store::nats
