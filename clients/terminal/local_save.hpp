// The one saved game of a kind that needs no relay.
#pragma once

#include <optional>
#include <string>

#include "clients/sdk/local_games.hpp"
#include "clients/terminal/failure.hpp"
#include "clients/terminal/files.hpp"

namespace hangar::terminal {

struct LocalOptions {
  /// Empty for the usual file in the state folder.
  std::string save_file;
  /// Drops the game in progress.
  bool fresh = false;
  bool json = false;
};

inline Path local_path(const LocalOptions& options, const std::string& usual_name) {
  return options.save_file.empty() ? state_folder() / usual_name : Path(options.save_file);
}

/// Throws Failure for a file that cannot be read, which may hold records and is never written over.
template <class Game>
std::optional<Game> load_local_game(const Path& path) {
  if (!std::filesystem::exists(path) || std::filesystem::is_empty(path)) return std::nullopt;
  auto parsed = sdk::parse_local_game<Game>(read_file(path));
  if (auto* game = std::get_if<Game>(&parsed)) return std::move(*game);
  throw Failure("Cannot open " + path.string() + ". " + std::get<std::string>(parsed));
}

template <class Game>
class LocalSave {
 public:
  LocalSave(const LocalOptions& options, const std::string& usual_name)
      : file_(SaveFile::open(local_path(options, usual_name))) {}

  [[nodiscard]] std::optional<Game> load() const { return load_local_game<Game>(file_.path()); }
  void drop() const { file_.remove(); }
  void store(const Game& game) const { file_.write(sdk::to_json(game)); }

 private:
  SaveFile file_;
};

}  // namespace hangar::terminal
