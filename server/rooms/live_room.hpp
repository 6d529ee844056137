// A room in memory, and the path of its commands:
//
//   command → the rules decide → event → the journal stores it → the members get frames
//
// The rules look at the room as it will be once all pending events are stored, so that many
// commands can share one commit. Members only ever see the room as it is stored.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "server/rooms/audience.hpp"
#include "server/rooms/client.hpp"
#include "server/rooms/rules.hpp"

namespace hangar::rooms {

class LiveRoom final : private Sleeper {
 public:
  /// Folds the room's stored events. A room that is about to be founded has none.
  LiveRoom(Context& context, const RoomId& id, store::Version version = {},
           const std::vector<Event>& events = {});

  // For a client without a seat.
  void enter(const ClientPtr& client, protocol::Create create);
  void enter(const ClientPtr& client, protocol::Join join);
  void enter(const ClientPtr& client, const protocol::Resume& resume);

  // For a client that sits here.
  void handle(const ClientPtr& client, Seat seat, protocol::Command command);
  /// Answers in turn, after the answers to the client's earlier commands.
  void refuse(const ClientPtr& client, Error error);
  void vacate(Seat seat);

  // For the journal's reports.
  void on_stored();
  void on_refused();

  [[nodiscard]] bool can_unload() const { return pending_.empty() && audience_.is_forgettable(); }

 private:
  struct LazyEcho {};
  struct Greeting {
    Token token;
    Seq after;
  };
  /// What a command's sender is owed, beside the frames that its event gives everybody.
  using Reply =
      std::variant<std::monostate, LazyEcho, Greeting, Error, protocol::Pong, protocol::ChatLine>;

  struct Step {
    /// Null for what the room does by itself.
    ClientPtr client;
    Reply reply;
    std::optional<Event> event;
    /// Whether the journal has a record for it: its event, or a snapshot.
    bool written = false;
  };

  void wake() override;
  [[nodiscard]] const RoomState& ahead() const { return ahead_ ? *ahead_ : stored_.state; }
  [[nodiscard]] Circumstances circumstances() const;
  [[nodiscard]] std::optional<RoomCode> held_code() const;
  [[nodiscard]] Millis time_left() const;
  /// Whether the room's time is up.
  bool expire_if_due();

  void let_in(const ClientPtr& client, Entrance entrance);
  void carry_out(const ClientPtr& client, Decision decision, Reply reply = {});
  void answer(const ClientPtr& client, Reply reply);
  void enqueue(Step step);
  void write(const Event& event, store::Record::Kind kind);
  void compact_if_worth_it();
  /// Frees what only pending steps need. A room in play keeps it for a second, for its next move.
  void fall_quiet();
  [[nodiscard]] Snapshot snapshot() const;

  void finish(const Step& step);
  void publish(const Event& event, const Client* lazy_for);
  void greet(Client& client, const Greeting& greeting);
  void note_audience_change();

  Context& context_;
  RoomId id_;
  Room stored_;
  store::Version stored_version_;
  /// Records since the last snapshot.
  std::size_t changes_ = 0;
  Audience audience_;

  /// In the order decided. The first is always written, and the journal has not reported on it.
  Fifo<Step> pending_;
  /// `stored_.state` with the pending events folded in.
  std::unique_ptr<RoomState> ahead_;
  store::Version ahead_version_;
  /// Keeps a room whose end the journal refused from asking again at once.
  Millis no_expiry_before_{};
};

}  // namespace hangar::rooms
