#include "server/store/nats/codes.hpp"

#include <sodium.h>

#include "server/store/nats/histories.hpp"

namespace hangar::store::nats {
namespace {

using protocol::code_count;
using protocol::lowest_code;

constexpr int max_guesses = 4;
/// Bounds the wait of a `create` when codes are short. The room then goes without one.
constexpr int max_candidates = 32;
constexpr std::uint32_t block_size = 1000;
constexpr std::uint32_t block_count = code_count / block_size;
/// A claim whose room does not exist may be one that is being founded.
constexpr Millis longest_founding = std::chrono::minutes(1);

std::optional<Tag> tag_in(const std::optional<Kept>& kept) {
  return kept ? unpack<Tag>(kept->body) : std::nullopt;
}

}  // namespace

Task<std::optional<RoomId>> Codes::look_up(RoomCode code) {
  const auto tag = tag_in(co_await nats_.last_for_sure(Stream::codes, key_of(code)));
  co_return tag ? std::optional(tag->room) : std::nullopt;
}

Task<Reserved> Codes::reserve(RoomId room, Millis wall, Cluster::Surrender surrender) {
  Tag tag{.room = room, .at = wall};
  bool holds = false;
  if (!scarce_) holds = co_await guess(tag);
  if (!holds) holds = co_await search(tag);
  if (!holds) holds = co_await end_a_rest(tag);
  if (!holds) holds = co_await take_over(tag, surrender);
  if (holds) co_return Reserved{.room = room, .code = tag.code};
  tag.code = {};
  const Put listed = co_await nats_.put(Stream::ages, key_of(room), pack(tag), std::nullopt);
  co_return Reserved{.room = room, .refused = !listed.is_stored()};
}

Task<bool> Codes::claim(Tag& tag, RoomCode code, StreamSeq after) {
  tag.code = code;
  const Put listed = co_await nats_.put(Stream::ages, key_of(tag.room), pack(tag), std::nullopt);
  if (!listed.is_stored()) co_return false;
  const Put claimed = co_await nats_.put(Stream::codes, key_of(code), pack(tag), after);
  if (claimed.is_stored()) co_return true;
  const auto holder = tag_in(co_await nats_.last(Stream::codes, key_of(code)));
  co_return holder.has_value() && holder->room == tag.room;
}

Task<bool> Codes::claim_if_rested(Tag& tag, RoomCode code) {
  const std::optional<Kept> rest = co_await nats_.last(Stream::resting, key_of(code));
  if (rest) co_return false;
  co_return co_await claim(tag, code, 0);
}

Task<bool> Codes::guess(Tag& tag) {
  for (int guesses = 0; guesses < max_guesses; ++guesses) {
    const RoomCode code{lowest_code.value + randombytes_uniform(code_count)};
    if (co_await claim_if_rested(tag, code)) co_return true;
  }
  co_return false;
}

Task<bool> Codes::search(Tag& tag) {
  for (int candidates = 0; candidates < max_candidates; ++candidates) {
    if (spare_.empty()) {
      if (listing_.expired()) co_await list_spare_codes();
      while (!listing_.expired()) co_await nats_.pause(Millis{});
      if (!has_spare_) break;
      if (spare_.empty()) continue;
    }
    std::swap(spare_[randombytes_uniform(static_cast<std::uint32_t>(spare_.size()))],
              spare_.back());
    const RoomCode code = spare_.back();
    spare_.pop_back();
    if (co_await claim_if_rested(tag, code)) co_return true;
  }
  co_return false;
}

Task<> Codes::list_spare_codes() {
  const auto under_way = std::make_shared<std::monostate>();
  listing_ = under_way;
  const StreamState all_held = co_await nats_.state(Stream::codes, "");
  const StreamState all_resting = co_await nats_.state(Stream::resting, "");
  const std::uint64_t taken = all_held.subjects + all_resting.subjects;
  scarce_ = taken > std::uint64_t{code_count} / 10 * 9;
  const std::uint32_t first_block = randombytes_uniform(block_count);
  for (std::uint32_t step = 0; spare_.empty() && taken < code_count && step < block_count; ++step) {
    const std::uint32_t first =
        lowest_code.value + ((first_block + step) % block_count * block_size);
    const std::string filter = std::to_string(first / block_size) + ".*";
    const StreamState held = co_await nats_.state(Stream::codes, filter);
    if (held.listed.size() == block_size) continue;
    const StreamState resting = co_await nats_.state(Stream::resting, filter);
    for (RoomCode code{first}; code.value < first + block_size; code = code.next()) {
      if (!held.listed.contains(nats_.layout().subject(Stream::codes, key_of(code))) &&
          !resting.listed.contains(nats_.layout().subject(Stream::resting, key_of(code))))
        spare_.push_back(code);
    }
  }
  has_spare_ = !spare_.empty();
}

Task<std::optional<Kept>> Codes::advance(Stream stream, StreamSeq& hand) {
  for (;;) {
    const StreamSeq from = ++hand;
    std::optional<Kept> kept = co_await nats_.next(stream, ">", from);
    if (!kept) {
      hand = 0;
      if (from == 1) co_return std::nullopt;
      co_return co_await nats_.next(stream, ">", 1);
    }
    if (kept->seq != from && kept->seq <= hand) continue;
    hand = std::max(hand, kept->seq);
    co_return kept;
  }
}

Task<bool> Codes::end_a_rest(Tag& tag) {
  for (int candidates = 0; candidates < max_candidates; ++candidates) {
    const std::optional<Kept> rest = co_await advance(Stream::resting, resting_hand_);
    if (!rest) break;
    co_await nats_.remove(Stream::resting, rest->seq);
    const auto freed = tag_in(rest);
    if (!freed) continue;
    if (co_await claim(tag, freed->code, 0)) co_return true;
  }
  co_return false;
}

Task<bool> Codes::take_over(Tag& tag, const Cluster::Surrender& surrender) {
  for (int candidates = 0; candidates < max_candidates; ++candidates) {
    const std::optional<Kept> held = co_await advance(Stream::codes, codes_hand_);
    const auto holder = tag_in(held);
    // The claims after a young one are younger still.
    if (!held || !holder || holder->at + min_age_ > tag.at) {
      codes_hand_ = 0;
      if (candidates > 0) break;
      continue;
    }
    if (!co_await gives_up(*holder, tag.at, surrender)) continue;
    if (co_await claim(tag, holder->code, held->seq)) co_return true;
  }
  co_return false;
}

Task<bool> Codes::gives_up(Tag holder, Millis wall, const Cluster::Surrender& surrender) {
  const std::optional<KeptHistory> room = co_await read_history(nats_, holder.room);
  if (!room) co_return holder.at + longest_founding <= wall;
  const std::optional<std::string> record = surrender(room->history);
  if (!record || record->empty()) co_return record.has_value();
  // As a record of the room, it cannot cross with somebody's coming back.
  const Parcel parcel{.after = room->seq, .active_at = room->history.active_at, .bytes = *record};
  co_return co_await append_parcel(nats_, holder.room, parcel);
}

Task<> release_code(JetStream& nats, Tag tag) {
  if (tag.code == RoomCode{}) co_return;
  const std::optional<Kept> held = co_await nats.last(Stream::codes, key_of(tag.code));
  const auto holder = tag_in(held);
  if (!held || !holder || holder->room != tag.room) co_return;
  const Tag nameless{.code = tag.code};
  co_await nats.put(Stream::resting, key_of(tag.code), pack(nameless), std::nullopt);
  co_await nats.remove(Stream::codes, held->seq);
}

}  // namespace hangar::store::nats
