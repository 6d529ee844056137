// The limits that go by a client's address.
#pragma once

#include <map>
#include <optional>

#include "config/settings.hpp"
#include "server/rooms/allowance.hpp"

namespace hangar::rooms {

/// An IPv4 address, or an IPv6 /64: the least that one household is given.
class Address {
 public:
  explicit Address(const config::IpBytes& ip);
  auto operator<=>(const Address&) const = default;

 private:
  config::IpBytes bytes_;
};

/// Each `refuse_` call returns the error to answer with, if the address is over that limit.
class AddressBook {
 public:
  explicit AddressBook(const config::Settings::Limits& limits) : limits_(limits) {}

  /// Counts the connection unless it is refused, until `disconnect`.
  std::optional<Error> refuse_connection(const Address& address);
  void disconnect(const Address& address);

  /// Counts the room unless it is refused.
  std::optional<Error> refuse_create(const Address& address, Millis uptime);

  std::optional<Error> refuse_code(const Address& address, Millis uptime);
  void count_wrong_code(const Address& address, Millis uptime);

  /// Forgets the addresses of which there is nothing to remember.
  void prune(Millis uptime);

 private:
  struct Usage {
    std::uint64_t connections = 0;
    Allowance creates;
    Allowance wrong_codes;
  };

  [[nodiscard]] Rate wrong_code_rate() const;

  const config::Settings::Limits& limits_;
  /// A tree, because clients choose the keys.
  std::map<Address, Usage> usage_;
};

}  // namespace hangar::rooms
