// Plays three games through a room in memory. In a real client, hangar::sdk::Session takes its
// place.
#include <iostream>

#include "engine/common/local_room.hpp"
#include "game.hpp"

using namespace example;

namespace {

void play(Hand anas, Hand dans, bool dan_changes_his_hand) {
  LocalRoom room;
  RockPaperScissors ana;
  RockPaperScissors dan;
  room.sit(&ana);
  const Seat dans_seat = room.sit(&dan);

  ana.start();
  room.settle();
  ana.choose(anas);
  dan.choose(dans);
  if (dan_changes_his_hand) {
    room.listen_to(dans_seat);
    room.post(dans_seat, sentence("reveal", "paper", Salt{}));
  }
  room.settle();
  std::cout << "Ana " << ana.result().value_or("is waiting") << ".\n";
}

}  // namespace

int main() {
  play(Hand::rock, Hand::scissors, false);
  play(Hand::rock, Hand::paper, false);
  play(Hand::rock, Hand::scissors, true);
}
