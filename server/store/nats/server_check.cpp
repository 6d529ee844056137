#include "server/store/nats/server_check.hpp"

#include <array>
#include <sstream>

#include <boost/asio/ip/tcp.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/json_view.hpp"
#include "protocol/text.hpp"

namespace hangar::store::nats {
namespace {

using Release = std::array<int, 3>;

constexpr Release oldest_release{2, 10, 27};
constexpr std::string_view greeting_begins = "INFO ";
constexpr std::size_t max_greeting_bytes = 65'536;

Release release_of(const std::string& version) {
  Release release{};
  char dot = 0;
  std::istringstream(version) >> release[0] >> dot >> release[1] >> dot >> release[2];
  return release;
}

std::optional<ServerFault> judge(std::string_view greeting, std::uint64_t largest_message_bytes) {
  const auto unfit = [](std::string why) { return ServerFault{std::move(why), true}; };
  if (!greeting.starts_with(greeting_begins)) return unfit("is not a NATS server");
  const protocol::Json json = protocol::parse_json(greeting.substr(greeting_begins.size()));
  std::string fault;
  const protocol::JsonView info(json, fault);
  if (const std::string version = info["version"].string(); release_of(version) < oldest_release) {
    return unfit(fmt::format(
        "is NATS {}, and the relay needs {} or newer: an older server can accept two racing writes "
        "to one room, which would fork its log",
        protocol::made_plain(version), fmt::join(oldest_release, ".")));
  }
  if (const auto most = info["max_payload"].number(); most < largest_message_bytes) {
    return unfit(
        fmt::format("has a max_payload of {} bytes, and a full room needs {}. Raise it, or lower "
                    "rooms.log_size, rooms.max_seats or limits.max_data_bytes",
                    most, largest_message_bytes));
  }
  return std::nullopt;
}

}  // namespace

std::optional<ServerFault> check_server(const std::string& url,
                                        std::uint64_t largest_message_bytes) {
  const std::size_t colon = url.rfind(':');
  std::string host = url.substr(0, colon).substr(url.find("//") + 2);
  std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });

  boost::asio::ip::tcp::iostream server;
  server.expires_after(std::chrono::seconds(1));
  server.connect(host, url.substr(colon + 1));
  std::string line(max_greeting_bytes, '\0');
  server.getline(line.data(), static_cast<std::streamsize>(line.size()));
  auto fault = server.good() ? judge(line.substr(0, line.find('\0')), largest_message_bytes)
                             : ServerFault{"does not answer: " + server.error().message()};
  if (fault) fault->why = url + " " + fault->why;
  return fault;
}

}  // namespace hangar::store::nats
