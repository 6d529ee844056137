#include "server/rooms/roster.hpp"

#include "tests/support/testing.hpp"

namespace hangar::testing {

TEST_CASE("another relay's silence counts only while this one hears itself") {
  using namespace std::chrono_literals;
  const store::RelayId self{1};
  const store::RelayId other{2};
  rooms::Roster roster;
  rooms::Millis uptime = 1s;
  roster.hear({other}, uptime);
  CHECK(roster.review(uptime, 90s));

  // An outage of our own.
  uptime += 60s;
  roster.hear_self(self, uptime);
  CHECK_FALSE(roster.review(uptime, 90s));
  CHECK(roster.is_alive(other));

  roster.hear({other}, uptime);
  const rooms::Millis last_heard = uptime;
  do {
    uptime += store::Cluster::beat_interval;
    roster.hear_self(self, uptime);
  } while (!roster.review(uptime, 90s) && uptime < last_heard + 60s);
  CHECK(uptime - last_heard == 4s);
  CHECK_FALSE(roster.is_alive(other));
  CHECK(roster.heard_at(other) == last_heard);
}

}  // namespace hangar::testing
