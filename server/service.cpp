#include "server/service.hpp"

#include <csignal>

#include <sodium.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include "server/logging.hpp"
#include "server/net/network.hpp"
#include "server/rooms/relay.hpp"
#include "server/store/disk_journal.hpp"
#include "server/store/memory_journal.hpp"

namespace hangar {
namespace {

using Clock = std::chrono::steady_clock;

/// A relay that is taken out of rotation gets no writes to prove itself with, so a refused write
/// counts against it only for this long.
constexpr auto unready_after_refusal = std::chrono::seconds(5);

void system_entropy(std::span<std::uint8_t> bytes) { randombytes_buf(bytes.data(), bytes.size()); }

class Service {
 public:
  explicit Service(config::Settings settings) : settings_(std::move(settings)) {}

  void run() {
    network_.run(relay_, {.is_ready = [this] { return Clock::now() >= ready_from_; }});
  }

 private:
  std::unique_ptr<store::Journal> open_journal() {
    if (settings_.storage.backend == "memory") return std::make_unique<store::MemoryJournal>();
    const auto committed = [this](std::chrono::nanoseconds /*took*/, bool stored) {
      ready_from_ = stored ? Clock::time_point{} : Clock::now() + unready_after_refusal;
    };
    return store::open_disk_journal(settings_.storage.path,
                                    {.wake = [this] { network_.wake(); }, .committed = committed});
  }

  config::Settings settings_;
  Clock::time_point ready_from_;
  net::Network network_{settings_};
  std::unique_ptr<store::Journal> journal_ = open_journal();
  rooms::Relay relay_{settings_, *journal_, system_entropy};
};

}  // namespace

int serve(const config::Loaded& loaded) {
  start_logging(loaded.settings.log);
  for (const std::string& warning : loaded.warnings) spdlog::warn("{}", warning);
  // The store holds names and messages, so it is for its owner only.
  umask(S_IRWXG | S_IRWXO);
  // A closed pipe or a file size limit must fail one write, and not end the relay.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    if (sodium_init() < 0) throw std::runtime_error("the system gives no random numbers");
    Service(loaded.settings).run();
    spdlog::info("stopped");
    return 0;
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
    return 1;
  }
}

}  // namespace hangar
