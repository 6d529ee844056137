// The load generator, with the dialects of those servers in peers/ that do not speak Hangar's.
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <vector>

#include "load/dialect.hpp"

namespace {

using hangar::load::Dialect;
using hangar::load::Line;
using hangar::load::Place;

std::string move_as_json(std::uint64_t id, std::string_view data) {
  return R"({"id":)" + std::to_string(id) + R"(,"data":")" + std::string(data) + R"("})";
}

/// A frame opens with Engine.IO's packet type, then Socket.IO's, then an acknowledgement's number.
class SocketIo final : public Dialect {
 public:
  explicit SocketIo(const Place& place) : place_(place) {}

  [[nodiscard]] std::string target() const override {
    return "/socket.io/?EIO=4&transport=websocket";
  }

  void on_open(Line& /*line*/) override {}

  void on_frame(Line& line, std::string_view frame) override {
    if (frame == ping) return line.send_text(pong);
    if (frame.starts_with(opened)) return line.send_text(connect);
    if (frame.starts_with(connect)) return line.send_text(request_for_seat());
    if (!frame.starts_with(acknowledged)) {
      throw std::runtime_error("Socket.IO sent " + std::string(frame));
    }
    frame.remove_prefix(acknowledged.size());
    *place_.invitation = frame.substr(0, frame.find('"'));
    line.seated();
  }

  void move(Line& line, std::uint64_t id, std::string_view data) override {
    line.send_text(R"(42["send",)" + move_as_json(id, data) + "]");
  }

 private:
  static constexpr std::string_view opened = "0";
  static constexpr std::string_view ping = "2";
  static constexpr std::string_view pong = "3";
  static constexpr std::string_view connect = "40";
  static constexpr std::string_view acknowledged = R"(431[")";

  [[nodiscard]] std::string request_for_seat() const {
    return place_.seat == 0 ? R"(421["create"])" : R"(421["join",")" + *place_.invitation + R"("])";
  }

  Place place_;
};

/// Colyseus hands out seats over HTTP. The runner has done that, and lists a target for each.
std::vector<std::string> read_reservations() {
  const char* path = std::getenv("COLYSEUS_TARGETS");  // NOLINT(concurrency-mt-unsafe)
  std::ifstream file(path != nullptr ? path : "");
  if (!file) throw std::runtime_error("COLYSEUS_TARGETS must name a file of reserved seats");
  return {std::istream_iterator<std::string>(file), {}};
}

/// A frame is a byte for its kind, then MessagePack.
class Colyseus final : public Dialect {
 public:
  explicit Colyseus(const Place& place) : index_((place.room * place.seats) + place.seat) {}

  [[nodiscard]] std::string target() const override {
    static const std::vector<std::string> reservations = read_reservations();
    return reservations.at(index_);
  }

  void on_open(Line& /*line*/) override {}

  void on_frame(Line& line, std::string_view frame) override {
    if (!frame.starts_with(join_room)) {
      throw std::runtime_error("Colyseus sent " + std::string(frame));
    }
    line.send_binary(join_room);
    line.seated();
  }

  void move(Line& line, std::uint64_t id, std::string_view data) override {
    std::string frame(room_data);
    append_string(frame, "send");
    frame += map_of_two;
    append_string(frame, "id");
    append_number(frame, uint32, id);
    append_string(frame, "data");
    append_number(frame, str32, data.size());
    line.send_binary(frame.append(data));
  }

 private:
  static constexpr std::string_view join_room = "\x0a";
  static constexpr std::string_view room_data = "\x0d";
  static constexpr char map_of_two = '\x82';
  static constexpr char uint32 = '\xce';
  static constexpr char str32 = '\xdb';

  /// For fewer than 32 bytes.
  static void append_string(std::string& frame, std::string_view text) {
    frame += static_cast<char>(0xa0U | text.size());
    frame += text;
  }

  static void append_number(std::string& frame, char type, std::uint64_t number) {
    frame += type;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) frame += static_cast<char>(number >> shift);
  }

  std::size_t index_;
};

/// Players publish to the stream and hear what it republishes, so the echo is the acknowledgement.
class JetStream final : public Dialect {
 public:
  explicit JetStream(const Place& place) : room_(std::to_string(place.room)) {}

  [[nodiscard]] std::string target() const override { return "/"; }

  void on_open(Line& line) override {
    // Headers carry a move's number in the stream.
    const std::string connect = R"(CONNECT {"verbose":false,"headers":true})";
    line.send_binary(connect + "\r\nSUB room." + room_ + " 1\r\nPING\r\n");
  }

  void on_frame(Line& line, std::string_view frame) override {
    const auto holds = [&](std::string_view word) {
      return frame.find(word) != std::string_view::npos;
    };
    if (holds("-ERR ")) throw std::runtime_error("NATS sent " + std::string(frame));
    if (holds("PING\r\n")) line.send_binary("PONG\r\n");
    if (holds("PONG\r\n")) line.seated();
  }

  void move(Line& line, std::uint64_t id, std::string_view data) override {
    const std::string body = move_as_json(id, data);
    line.send_binary("PUB send." + room_ + " " + std::to_string(body.size()) + "\r\n" + body +
                     "\r\n");
  }

 private:
  std::string room_;
};

template <class Peer>
std::unique_ptr<Dialect> make(const Place& place) {
  return std::make_unique<Peer>(place);
}

}  // namespace

int main(int argc, char** argv) {
  return hangar::load::run(argc, argv,
                           {{"socket.io", make<SocketIo>},
                            {"colyseus", make<Colyseus>},
                            {"jetstream", make<JetStream>}});
}
