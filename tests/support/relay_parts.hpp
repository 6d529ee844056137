// What a relay is handed, made so that a test controls it.
#pragma once

#include <deque>
#include <memory>
#include <random>
#include <string>

#include "server/rooms/peer.hpp"
#include "server/rooms/vocabulary.hpp"
#include "server/store/memory_journal.hpp"

namespace hangar::testing {

inline rooms::Entropy seeded_entropy(std::uint64_t seed) {
  return [random = std::mt19937_64(seed)](std::span<std::uint8_t> bytes) mutable {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  };
}

struct FakePeer final : rooms::Peer {
  void write(std::string_view frame, rooms::Urgency urgency) override {
    frames.emplace_back(frame);
    unsent += frame.size();
    if (urgency == rooms::Urgency::prompt) flushed = frames.size();
  }

  void ping() override {
    ++pings;
    flushed = frames.size();
  }

  void close(rooms::CloseCode code) override {
    closed = code;
    flushed = frames.size();
  }

  void set_reading(bool on) override { reading = on; }
  [[nodiscard]] std::size_t unsent_bytes() const override { return unsent; }

  /// The next frame that has left the relay.
  std::optional<std::string> take() {
    if (flushed == 0) return std::nullopt;
    std::string frame = std::move(frames.front());
    frames.pop_front();
    --flushed;
    unsent -= frame.size();
    return frame;
  }

  std::deque<std::string> frames;
  std::size_t flushed = 0;
  std::size_t unsent = 0;
  int pings = 0;
  bool reading = true;
  std::optional<rooms::CloseCode> closed;
};

/// A journal whose writes take as long as the test likes, and may fail or be lost in a crash.
class FaultyJournal : public store::Journal {
 public:
  virtual void commit(std::size_t most) = 0;
  /// Whatever waits at the next poll that brings no load is refused.
  virtual void refuse() = 0;
  /// Forgets what was not committed, and the reports on what was.
  virtual void crash() = 0;
};

class SlowJournal final : public FaultyJournal {
 public:
  std::vector<store::CodeClaim> claims() override { return kept_.claims(); }
  void find_idle(store::Millis latest, std::size_t most) override { kept_.find_idle(latest, most); }
  [[nodiscard]] store::Usage usage() const override { return kept_.usage(); }

  void load(const store::RoomId& room) override {
    ++loads;
    kept_.load(room);
  }

  void append(const store::Record& record) override {
    waiting_.emplace_back(record, record.bytes);
    if (is_prompt) commit(SIZE_MAX);
  }

  std::vector<store::Report> poll() override {
    std::vector<store::Report> reports = kept_.poll();
    bool has_load = false;
    for (store::Report& report : reports) {
      auto* loaded = std::get_if<store::Loaded>(&report);
      if (loaded == nullptr) continue;
      has_load = true;
      const Load outcome = std::exchange(next_load, Load::works);
      if (outcome == Load::is_damaged) loaded->history.emplace();
      if (outcome == Load::fails) report = store::LoadFailed{loaded->room};
    }
    if (!has_load && std::exchange(refusing_, false)) {
      for (const auto& [record, bytes] : std::exchange(waiting_, {})) {
        reports.emplace_back(store::Refused{record.room});
      }
    }
    return reports;
  }

  void commit(std::size_t most) override {
    for (; most > 0 && !waiting_.empty(); --most) {
      auto& [record, bytes] = waiting_.front();
      record.bytes = bytes;
      kept_.append(record);
      waiting_.pop_front();
    }
  }

  void refuse() override { refusing_ = true; }

  void crash() override {
    waiting_.clear();
    kept_.poll();
  }

  bool is_prompt = true;
  int loads = 0;
  enum class Load : std::uint8_t { works, fails, is_damaged };
  Load next_load = Load::works;

 private:
  store::MemoryJournal kept_;
  std::deque<std::pair<store::Record, std::string>> waiting_;
  bool refusing_ = false;
};

}  // namespace hangar::testing
