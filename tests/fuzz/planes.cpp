// An honest player against an opponent who has the keys and says anything. Each line of the input
// is a message: one that begins with "!" is sealed first. The honest player must never be accused.

#include "engine/planes/round.hpp"
#include "tests/fuzz/fuzzing.hpp"

using namespace hangar::engine;
using namespace hangar::engine::planes;

namespace {

struct Opening {
  Opening() {
    Random random(1);
    Round opponent(pairing, {}, Side::guest, std::nullopt);
    honest.hear(Side::host, honest.commit({{random_fleet(random), {}}, {1}}));
    uncommitted = honest;
    honest.hear(Side::guest, opponent.commit({{random_fleet(random), {}}, {0, 2}}));
    const auto commit = [&](Side side) { return honest.referee().account(side).commit.value(); };
    channel = Channel::establish(pairing, {{commit(Side::host), commit(Side::guest)}}, Side::guest,
                                 {0, 2}, {});
  }

  Pairing pairing{.round = {"room", 1, "seed"}, .seats = {{Seat{0}, Seat{1}}}};
  Round honest{pairing, {}, Side::host, std::nullopt};
  Round uncommitted = honest;
  std::optional<Channel> channel;
};

void play_on(Round& honest) {
  const Referee& referee = honest.referee();
  if (referee.turn() != Side::host) return;
  const Cells fresh = Cells::all() - referee.account(Side::guest).evidence.shot();
  const Move move{honest.answer_owed(),
                  fresh.empty() ? std::nullopt : std::optional(fresh.first())};
  honest.hear(Side::host, honest.say(move).value());
}

}  // namespace

void fuzz(std::string_view input) {
  static const Opening opening;
  Round honest = input.starts_with('c') ? opening.uncommitted : opening.honest;
  for (std::uint32_t index = 0; !input.empty(); play_on(honest)) {
    const std::string_view line = take_line(input);
    if (const auto envelope = decode_envelope(line)) insist(encode(*envelope) == line);
    const auto secret =
        line.starts_with('!') ? decode_secret(Bytes(line.begin() + 1, line.end())) : std::nullopt;
    honest.hear(Side::guest,
                secret ? encode(opening.channel->seal(Side::guest, index++, *secret)) : line);
  }
  if (const auto reveal = honest.say(honest.secrets()->hidden)) honest.hear(Side::host, *reveal);
  insist(!honest.referee().account(Side::host).cheat);
}
