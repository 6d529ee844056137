#include "server/store/disk_journal.hpp"

#include <csignal>
#include <future>

#include <sys/resource.h>

#include "tests/support/testing.hpp"

namespace hangar::testing {
namespace {

/// While it lives, every write to a file fails.
class FullDisk {
 public:
  FullDisk() {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit nothing{.rlim_cur = 0, .rlim_max = usual_.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &nothing);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

 private:
  rlimit usual_{};
};

}  // namespace

TEST_CASE("a refusal comes before a load of the same room, which may lead to a new record") {
  const TempFolder folder;
  std::promise<void> finished;
  const auto journal = store::open_disk_journal(
      folder.path(), {.wake = [&] { finished.set_value(); }, .committed = [](auto...) {}});
  const auto founding = [](const store::RoomId& room) {
    return store::Record{
        .room = room, .version = {1}, .kind = store::Record::Kind::base, .bytes = "a"};
  };
  {
    const FullDisk full;
    journal->append(founding({1}));
    journal->load({2});
    journal->poll();
    finished.get_future().wait();
  }
  journal->append(founding({2}));

  const std::vector<store::Report> reports = journal->poll();
  REQUIRE(reports.size() == 3);
  CHECK(std::holds_alternative<store::Refused>(reports[0]));
  CHECK(std::holds_alternative<store::Refused>(reports[1]));
  CHECK(std::holds_alternative<store::Loaded>(reports[2]));
}

}  // namespace hangar::testing
