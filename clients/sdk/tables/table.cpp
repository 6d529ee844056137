#include "clients/sdk/tables/table.hpp"

namespace hangar::sdk {
namespace {

/// A request may hold a saved game.
constexpr std::size_t max_table_request_bytes = std::size_t{64} << 20U;

}  // namespace

std::string TableHandle::handle(std::string_view request) {
  return answer_request(request, max_table_request_bytes,
                        [this](const JsonView& in) { return dispatch(in); });
}

Object TableHandle::dispatch(const JsonView& request) {
  const std::string action = request["do"].string();
  if (table_) return action == "view" ? table_->view() : table_->act(action, request);
  if (!request["do"].require(action == "open", "\"open\" in the first request")) return {};

  Opened opened =
      request["local"].is_present() ? open_local_table(request) : open_room_table(request);
  if (!opened.table) return std::move(opened.refusal);
  table_ = std::move(opened.table);
  return {{"done", true}};
}

}  // namespace hangar::sdk
