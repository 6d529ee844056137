#include "server/store/nats/layout.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/case_conv.hpp>
#include <nlohmann/json.hpp>

namespace hangar::store::nats {
namespace {

/// NATS drops a room's oldest parcel beyond this many. That leaves it its newest base, the changes,
/// a lost code and an end. Purging a subject, or rolling it up, would read the whole stream while
/// every other room waits.
constexpr std::size_t parcels_per_room = max_changes + 4;

std::string word_for(Stream stream) {
  return std::array{"rooms", "ages", "codes", "resting"}.at(static_cast<std::size_t>(stream));
}

}  // namespace

std::string key_of(const RoomId& room) {
  std::string key;
  boost::algorithm::hex_lower(room, std::back_inserter(key));
  return key;
}

std::string key_of(RoomCode code) { return std::to_string(code.value).insert(2, 1, '.'); }

std::string Layout::name(Stream stream) const {
  return boost::to_upper_copy(prefix_ + '_' + word_for(stream));
}

std::string Layout::subject(Stream stream, std::string_view key) const {
  return (prefix_ + '.' + word_for(stream) + '.').append(key);
}

std::string Layout::probe(Stream stream) const { return prefix_ + ".probe." + word_for(stream); }

std::string Layout::live(std::string_view key) const { return (prefix_ + ".live.").append(key); }

std::string Layout::configuration(Stream stream, std::uint64_t replicas) const {
  nlohmann::json json{{"name", name(stream)},
                      {"description", format_mark},
                      {"subjects", nlohmann::json::array({subject(stream, ">"), probe(stream)})},
                      {"storage", "file"},
                      {"num_replicas", replicas}};
  if (stream == Stream::rooms) {
    json["max_msgs_per_subject"] = parcels_per_room;
    // A subscription to the stream's own subjects would also get the writes that it refuses.
    json["republish"] = {{"src", subject(stream, ">")}, {"dest", live(">")}};
  } else {
    json["max_msgs_per_subject"] = 1;
  }
  if (stream == Stream::resting)
    json["max_age"] = std::chrono::nanoseconds(rest_before_reuse).count();
  return json.dump();
}

}  // namespace hangar::store::nats
