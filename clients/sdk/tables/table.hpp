// A table is any game in progress, in a room or on its own, behind JSON. It is how a client in
// another language plays: that client draws the view, stores the save and carries the bytes, and no
// more. docs/engine.md lists the requests.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "clients/sdk/game_json.hpp"

namespace hangar::sdk {

class Table {
 public:
  Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  /// Carries out the request's `action`. The answer says whether it was `done`, and has whatever
  /// else follows from it. If a field is wrong, the view's fault says so, and nothing has changed.
  virtual Object act(std::string_view action, const JsonView& request) = 0;
  [[nodiscard]] virtual Object view() const = 0;
};

/// A table, or the answer that says why there is none.
struct Opened {
  std::unique_ptr<Table> table;
  Object refusal;
};

Opened open_room_table(const JsonView& request);
Opened open_local_table(const JsonView& request);

/// Takes requests as text. The first that succeeds opens its table.
class TableHandle {
 public:
  std::string handle(std::string_view request);

 private:
  Object dispatch(const JsonView& request);

  std::unique_ptr<Table> table_;
};

}  // namespace hangar::sdk
