#include "load/relay_dialect.hpp"

#include <stdexcept>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/commands.hpp"
#include "protocol/text.hpp"

namespace hangar::load {
namespace {

class RelayDialect final : public Dialect {
 public:
  RelayDialect(const Plan& plan, const Place& place) : plan_(plan), place_(place) {}

  [[nodiscard]] std::string target() const override { return "/ws"; }

  void on_open(Line& line) override { line.send_text(encode(entrance())); }

  void on_frame(Line& line, std::string_view frame) override {
    // Filling a hall brings a quarter of a million of these.
    if (frame.starts_with(R"({"op":"presence")")) return;
    const auto answer = nlohmann::json::parse(frame);
    if (answer.at("op") != "welcome") {
      throw std::runtime_error("the relay said " + protocol::made_plain(frame));
    }
    *place_.invitation = answer.at("room");
    token_ = answer.at("token");
    line.seated();
  }

  void move(Line& line, std::uint64_t id, std::string_view data) override {
    // The data needs no escapes, and the generator must cost less than what it measures.
    line.send_text(plan_.chat ? fmt::format(R"({{"op":"chat","text":"{}"}})", data)
                              : fmt::format(R"({{"op":"send","id":{},"data":"{}"{}}})", id, data,
                                            plan_.lazy ? R"(,"lazy":true)" : ""));
  }

 private:
  [[nodiscard]] protocol::Command entrance() const {
    if (!token_.empty()) return protocol::Resume{.token = token_};
    if (place_.seat == 0) return protocol::Create{.game = "load", .seats = place_.seats};
    return protocol::Join{.target = *place_.invitation};
  }

  const Plan& plan_;
  Place place_;
  std::string token_;
};

}  // namespace

MakeDialect relay_dialect(const Plan& plan) {
  return [&plan](const Place& place) { return std::make_unique<RelayDialect>(plan, place); };
}

}  // namespace hangar::load
