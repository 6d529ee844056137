// One room that this relay follows: it reads the room's parcels in order, and writes this relay's
// records, one parcel at a time, each on condition that it comes right after the last one read.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "server/store/nats/jetstream.hpp"
#include "server/store/nats/retention.hpp"

namespace hangar::store::nats {

/// What the journal shares with its feeds.
struct FeedContext {
  JetStream& nats;
  Retention& retention;
  const Hooks& hooks;
  RelayId self;
  std::vector<Report> reports;
};

/// Its tasks keep it alive, and fall silent once it is closed.
class Feed : public std::enable_shared_from_this<Feed> {
 public:
  Feed(FeedContext& context, const RoomId& room);

  /// Until `load` is called, the room is taken to be new.
  void load();
  void append(const Record& record);
  void rebase(std::string bytes);
  void withdraw() { waiting_.clear(); }
  /// Starts on what was appended.
  void write();
  void receive(const Delivery& delivery);
  /// Asks NATS whether it has missed anything, since what NATS repeats can be lost.
  void check();
  void close();

  [[nodiscard]] bool is_closed() const { return stage_ == Stage::closed; }
  [[nodiscard]] bool is_unfounded() const { return stage_ == Stage::following && seq_ == 0; }
  [[nodiscard]] Clock::time_point heard_at() const { return heard_at_; }

 private:
  using Hold = std::shared_ptr<Feed>;

  struct Waiting {
    Record::Kind kind;
    Millis active_at;
    std::string bytes;
    std::string aside;
  };

  /// The parcel that is on its way to NATS.
  struct Flight {
    std::uint64_t nonce = 0;
    Record::Kind kind = Record::Kind::change;
    Millis active_at{};
    std::size_t records = 0;
    std::vector<std::string> asides;
    Clock::time_point began = Clock::now();
  };

  struct Numbered {
    StreamSeq seq = 0;
    Parcel parcel;
  };

  Task<> read_all(Hold hold);
  Task<> catch_up(Hold hold);
  Task<> fly(Hold hold);
  Letter board(std::uint64_t nonce);
  [[nodiscard]] bool is_flying(std::uint64_t nonce) const;

  /// Returns the parcel that it follows, or 0 if it is old or damaged.
  StreamSeq offer(StreamSeq seq, std::string_view body);
  void take_ready();
  void land(StreamSeq seq);
  void give_way(const Numbered& theirs);
  void refuse();
  void lose();
  void report(Report report);
  Overtaken& overtaken_report();
  void tell(StreamSeq after, std::string text);
  void plead_if_starved();
  Task<> make_way(Hold hold);

  FeedContext& context_;
  RoomId room_;
  std::string key_;
  enum class Stage : std::uint8_t { loading, following, closed };
  Stage stage_ = Stage::following;

  /// The last parcel that has been reported.
  StreamSeq seq_ = 0;
  std::size_t changes_ = 0;
  std::size_t open_report_ = SIZE_MAX;
  Millis active_at_{};
  Clock::time_point heard_at_ = Clock::now();
  /// Parcels and asides that came before their turn, by the parcel that they follow.
  std::map<StreamSeq, Numbered> early_;
  std::multimap<StreamSeq, std::string> asides_;
  bool reading_ = false;
  bool must_read_ = false;

  std::deque<Waiting> waiting_;
  std::optional<Flight> flight_;
  /// The races that it has lost in a row.
  unsigned losses_ = 0;
  /// The last parcel of another relay.
  StreamSeq rival_seq_ = 0;
  bool making_way_ = false;
};

}  // namespace hangar::store::nats
