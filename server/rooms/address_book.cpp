#include "server/rooms/address_book.hpp"

#include "config/values.hpp"

namespace hangar::rooms {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t wrong_code_burst = 100;
/// Nobody knows when another connection will end, so this is only a polite pause.
constexpr Millis connection_retry = 5s;

std::optional<Error> refusal(Millis wait, std::string_view what) {
  if (wait == Millis{}) return std::nullopt;
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
  return Error{.code = ErrorCode::rate_limited,
               .message = "Too many " + std::string(what) + " from your address. Try again in " +
                          std::to_string(seconds) + " s.",
               .retry_after = wait};
}

}  // namespace

Address::Address(const config::IpBytes& ip) : bytes_(ip) {
  if (!config::is_ipv4(ip)) std::fill(bytes_.begin() + 8, bytes_.end(), 0);
}

std::optional<Error> AddressBook::refuse_connection(const Address& address) {
  std::uint64_t& open = usage_[address].connections;
  if (limits_.connections_per_address != 0 && open >= limits_.connections_per_address) {
    return refusal(connection_retry, "connections");
  }
  ++open;
  return std::nullopt;
}

void AddressBook::disconnect(const Address& address) { --usage_[address].connections; }

std::optional<Error> AddressBook::refuse_create(const Address& address, Millis uptime) {
  const Rate rate{.count = limits_.creates_per_hour, .per = 1h, .burst = limits_.creates_per_hour};
  Allowance& creates = usage_[address].creates;
  auto error = refusal(creates.wait(rate, uptime), "new rooms");
  if (!error) creates.spend(rate, uptime);
  return error;
}

Rate AddressBook::wrong_code_rate() const {
  return {.count = limits_.failed_joins_per_minute, .per = 1min, .burst = wrong_code_burst};
}

std::optional<Error> AddressBook::refuse_code(const Address& address, Millis uptime) {
  return refusal(usage_[address].wrong_codes.wait(wrong_code_rate(), uptime), "wrong codes");
}

void AddressBook::count_wrong_code(const Address& address, Millis uptime) {
  usage_[address].wrong_codes.spend(wrong_code_rate(), uptime);
}

void AddressBook::prune(Millis uptime) {
  std::erase_if(usage_, [&](const auto& item) {
    const Usage& usage = item.second;
    return usage.connections == 0 && usage.creates.is_full(uptime) &&
           usage.wrong_codes.is_full(uptime);
  });
}

}  // namespace hangar::rooms
