// How one kind of server is asked for a seat, and to pass a move on. The generator finds its moves
// in a frame by their mark, so a dialect need not parse what comes back.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace hangar::load {

/// One player's place in a run.
struct Place {
  std::size_t room = 0;
  std::size_t seat = 0;
  std::size_t seats = 0;
  /// Shared by a room's players. Seat 0 enters first, and leaves here what the others join by.
  std::string* invitation = nullptr;
};

/// A player's connection, as its dialect sees it.
class Line {
 public:
  virtual void send_text(std::string_view frame) = 0;
  virtual void send_binary(std::string_view frame) = 0;
  /// From now on the server passes the room's moves to this player.
  virtual void seated() = 0;

 protected:
  ~Line() = default;
};

/// One for each player. It outlasts the player's connections, and throws to end the run.
class Dialect {
 public:
  Dialect() = default;
  Dialect(const Dialect&) = delete;
  Dialect& operator=(const Dialect&) = delete;
  virtual ~Dialect() = default;

  /// The path and query of the WebSocket.
  [[nodiscard]] virtual std::string target() const = 0;
  virtual void on_open(Line& line) = 0;
  /// For a frame with no move in it.
  virtual void on_frame(Line& line, std::string_view frame) = 0;
  /// `data` is ASCII that JSON need not escape. `id` counts this player's moves from 1.
  virtual void move(Line& line, std::uint64_t id, std::string_view data) = 0;
};

using MakeDialect = std::function<std::unique_ptr<Dialect>(const Place&)>;
using Dialects = std::map<std::string, MakeDialect>;

/// The generator's command line. `--dialect` chooses among `others`, if there are any.
int run(int argc, char** argv, const Dialects& others = {});

}  // namespace hangar::load
