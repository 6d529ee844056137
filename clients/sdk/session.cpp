#include "clients/sdk/session.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/common/crypto.hpp"

namespace hangar::sdk {
namespace {

using namespace std::chrono_literals;
using protocol::CloseReason;
using Why = engine::Unseated::Why;

engine::RoomInfo describe(const protocol::Welcome& room) {
  engine::RoomInfo info{.seats = room.seats,
                        .log_size = room.limits.log_size,
                        .max_data_bytes = room.limits.max_data_bytes,
                        .locked = room.locked,
                        .round = room.round.value,
                        .seed = room.seed};
  static_assert(static_cast<int>(protocol::MemberState::gone) ==
                static_cast<int>(engine::Presence::gone));
  for (const protocol::Presence& member : room.members) {
    info.members.push_back(
        {engine::Seat{member.seat.value}, static_cast<engine::Presence>(member.state)});
  }
  return info;
}

}  // namespace

SavedSeat new_seat(std::string game, std::string server, protocol::Command entrance,
                   engine::Random& random) {
  if (auto* join = std::get_if<protocol::Join>(&entrance)) {
    join->retry_key = engine::crypto::to_base64(random.bytes<16>());
  }
  return {.game = std::move(game), .server = std::move(server), .memory = {std::move(entrance)}};
}

Session::Session(engine::RoomGame& game, SavedSeat seat, std::uint32_t jitter_seed)
    : game_(&game), seat_(std::move(seat)), client_(std::exchange(seat_.memory, {}), jitter_seed) {
  if (std::exchange(seat_.refused, false)) {
    std::erase_if(seat_.history, [](const engine::Fact& fact) {
      return std::holds_alternative<engine::Unseated>(fact.what);
    });
  }
  game_->replay(std::exchange(seat_.history, {}));
}

std::uint32_t Session::random_seed() {
  return std::bit_cast<std::uint32_t>(engine::Random::unpredictable().bytes<4>());
}

void Session::remember(const protocol::Presence& member) {
  constexpr std::size_t max_former_members = 100;
  members_[member.seat] = member;
  if (members_.size() <= client_.room().seats + max_former_members) return;
  std::erase_if(members_,
                [](const auto& item) { return item.second.state == protocol::MemberState::left; });
}

bool Session::is_leaving() const {
  return std::ranges::any_of(client_.memory().outbox, [](const protocol::Command& command) {
    return std::holds_alternative<protocol::Leave>(command);
  });
}

void Session::leave() {
  forward_requests();
  if (!is_leaving()) request(protocol::Leave{});
}

void Session::request(protocol::Command command) {
  changed_ = true;
  if (auto* send = std::get_if<protocol::Send>(&command))
    return client_.send(std::move(send->data), send->lazy);
  client_.request(std::move(command));
}

void Session::set_time(Millis now) {
  const bool can_act = client_.is_caught_up() && !objection_;
  game_->update(can_act ? std::optional(describe(client_.room())) : std::nullopt, now);
}

Session::Step Session::step(Millis now) {
  stepped_at_ = now;
  client_.tick(now);
  Step step{.events = client_.take_events()};
  for (const RoomClient::Event& event : step.events) tell_game(event, now);
  set_time(now);
  forward_requests();

  const std::size_t facts = game_->history().size();
  const bool grew = std::exchange(facts_saved_, facts) != facts;
  step.must_save = std::exchange(changed_, false) || grew;
  step.actions = client_.take_actions();
  return step;
}

Millis Session::next_step() const {
  return std::min<Millis>(client_.next_tick(), stepped_at_ + 1s);
}

void Session::tell_game(const RoomClient::Event& event, Millis now) {
  const auto record_entry = [&](protocol::Seq seq, auto entry) {
    const bool is_live = seq > client_.room().last;
    if (is_live) seat_.expires_at = now + client_.room().retention;
    if (!objection_) game_->record({std::move(entry), now});
  };
  std::visit(protocol::Overloaded{
                 [&](const protocol::Welcome& welcome) { on_welcome(welcome, now); },
                 [&](const protocol::Message& message) {
                   record_entry(message.seq,
                                engine::Posted{engine::Seat{message.from.value}, message.data});
                 },
                 [&](const protocol::Started& started) {
                   record_entry(started.seq,
                                engine::RoundStarted{started.round.value, started.seed});
                 },
                 [&](const protocol::Presence& member) { remember(member); },
                 [&](const RoomClient::Ended& ended) { on_ended(ended, now); }, [](const auto&) {}},
             event);
}

void Session::on_welcome(const protocol::Welcome& welcome, Millis now) {
  changed_ = true;
  for (auto& [seat, member] : members_) member.state = protocol::MemberState::left;
  for (const protocol::Presence& member : welcome.members) remember(member);
  if (choose_game_) game_ = &std::exchange(choose_game_, nullptr)(seat_.game = welcome.game);
  const auto is_seated = [](const engine::Fact& fact) {
    return std::holds_alternative<engine::Seated>(fact.what);
  };
  // A relay whose settings change in the middle of a game gives nobody a reason to walk out of it.
  if (std::ranges::none_of(game_->history(), is_seated)) {
    objection_ = welcome.game == game_->name() ? game_->objection(describe(welcome))
                                               : "That room is for " + welcome.game + ", not " +
                                                     std::string(game_->name()) + ".";
    if (objection_) return leave();

    game_->record({engine::Seated{welcome.room, engine::Seat{welcome.seat.value}}, now});
  }
  seat_.expires_at = welcome.expires_at;
  if (welcome.gap) game_->record({engine::Gap{}, now});
}

void Session::on_ended(const RoomClient::Ended& ended, Millis now) {
  Why why = Why::lost;
  if (const auto* reason = std::get_if<CloseReason>(&ended.cause)) {
    // The seat lives on in another client.
    if (*reason == CloseReason::replaced) return;
    if (*reason == CloseReason::left) why = Why::left;
    if (*reason == CloseReason::kicked) why = Why::kicked;
    if (*reason == CloseReason::host) why = Why::closed;
    seat_.closed = *reason;
  } else {
    // A kick or a close in our absence looks like this, and must not save the host from a loss.
    const bool is_guest = std::holds_alternative<protocol::Join>(client_.memory().entrance);
    const bool is_dead =
        std::get_if<protocol::Error>(&ended.cause)->code == protocol::ErrorCode::bad_token;
    if (is_guest && is_dead && now < seat_.expires_at) why = Why::closed;
    seat_.refused = true;
  }
  game_->record({engine::Unseated{why}, now});

  changed_ = true;
}

void Session::forward_requests() {
  for (engine::Request& wish : game_->take_requests()) {
    std::visit(protocol::Overloaded{
                   [&](engine::Post& post) {
                     request(protocol::Send{.data = std::move(post.data), .lazy = post.lazy});
                   },
                   [&](engine::StartRound start) { request(protocol::Start{{start.round}}); },
                   [&](engine::LockRoom lock) { request(protocol::Lock{lock.locked}); }},
               wish);
  }
}

SavedSeat Session::saved() const {
  SavedSeat seat = seat_;
  seat.memory = client_.memory();
  seat.history = game_->history();
  return seat;
}

}  // namespace hangar::sdk
