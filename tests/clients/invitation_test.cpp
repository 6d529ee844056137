#include "clients/sdk/invitation.hpp"

#include "tests/support/testing.hpp"

namespace hangar::testing {

using sdk::Invitation;
using sdk::RelayAddress;

TEST_CASE("a relay's address is read as people write it") {
  const auto url = [](const char* text) { return must(RelayAddress::parse(text)).socket_url(); };
  for (const char* text :
       {"ws://host:8080", "host:8080", " WS://Host:8080/ ", "http://host:8080/ws"}) {
    CHECK(url(text) == "ws://host:8080/ws");
  }
  CHECK(url("https://example.org:443/games/") == "wss://example.org/games/ws");
  CHECK(url("ws://[::1]:9/") == "ws://[::1]:9/ws");
  for (const char* text : {"", "ftp://host", "ws://", "host:", "host:70000", "ws://a b",
                           "ws://a/\r\nX: y", "ws://[::1"}) {
    CHECK_FALSE(RelayAddress::parse(text));
  }
}

TEST_CASE("a link survives a chat, and one that lost a piece is refused") {
  const Invitation sent{must(RelayAddress::parse("wss://example.org/games")), "planes",
                        "AAECAwQFBgcICQoLDA0ODw", engine::Bytes16{1, 2, 3}};
  const std::string link = sent.link();
  CHECK(link == "https://example.org/games/#planes.AAECAwQFBgcICQoLDA0ODw.AQIDAAAAAAAAAAAAAAAAAA");
  for (const std::string& pasted :
       {link, "<" + link + ">", " " + link + ".\r\n", "\"" + link + "\""}) {
    CHECK(must(Invitation::parse(pasted)).link() == link);
  }
  CHECK_FALSE(Invitation::parse(link.substr(0, link.size() - 1)));
  CHECK_FALSE(Invitation::parse(link.substr(0, 40)));
}

}  // namespace hangar::testing
