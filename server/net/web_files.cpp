#include "server/net/web_files.hpp"

#include <fstream>
#include <sstream>

#include "config/loader.hpp"

namespace hangar::net {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_total_bytes = std::uintmax_t{64} << 20U;
/// A connection holds a copy of a file until it is sent.
constexpr std::uintmax_t max_file_bytes = std::uintmax_t{4} << 20U;

std::string_view type_of(const fs::path& file) {
  static const std::map<std::string_view, std::string_view> types{
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".ico", "image/x-icon"},
      {".jpg", "image/jpeg"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".webp", "image/webp"},
      {".woff2", "font/woff2"}};
  const auto type = types.find(file.extension().string());
  return type != types.end() ? type->second : "application/octet-stream";
}

std::string read_whole(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) throw fs::filesystem_error("cannot read", file, {errno, std::generic_category()});
  std::ostringstream content;
  content << in.rdbuf();
  return std::move(content).str();
}

std::map<std::string, std::string> read_folder(const fs::path& root) {
  std::map<std::string, std::string> contents;
  std::uintmax_t total_bytes = 0;
  for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
    if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (fs::is_regular_file(entry->symlink_status())) {
      total_bytes += entry->file_size();
      if (entry->file_size() > max_file_bytes || total_bytes > max_total_bytes) {
        throw config::ConfigError("server.web_root may hold 64 MiB, in files of up to 4 MiB, and " +
                                  entry->path().string() + " is past that");
      }
      contents["/" + entry->path().lexically_relative(root).generic_string()] =
          read_whole(entry->path());
    }
  }
  return contents;
}

WebFiles index_folder(const fs::path& root) {
  // Whoever points it at the wrong folder would otherwise publish that folder.
  if (!fs::exists(root / "index.html"))
    throw config::ConfigError("server.web_root must be a folder with an index.html, and " +
                              root.string() + " is not");
  const auto contents = read_folder(root);
  const auto twin = [&](const std::string& path) {
    return contents.contains(path) ? contents.at(path) : "";
  };
  WebFiles files;
  for (const auto& [path, content] : contents) {
    if (path.ends_with(".gz") || path.ends_with(".br")) continue;
    const WebFile& file =
        files[path] = {.type = type_of(path),
                       .plain = content,
                       .gzip = twin(path + ".gz"),
                       .brotli = twin(path + ".br"),
                       .etag = "W/\"" + std::to_string(std::hash<std::string>()(content)) + '"',
                       .is_immutable = path.starts_with("/assets/")};
    if (path.ends_with("/index.html")) files[path.substr(0, path.rfind('/') + 1)] = file;
  }
  return files;
}

}  // namespace

WebFiles load_web_files(const std::string& web_root) try {
  if (web_root.empty()) return {};
  if (web_root != "auto") return index_folder(web_root);
  std::error_code unknown;
  const fs::path installed =
      fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() / "share/hangar/web";
  return !unknown && fs::exists(installed / "index.html") ? index_folder(installed) : WebFiles{};
} catch (const fs::filesystem_error& error) {
  throw config::ConfigError("server.web_root: cannot read " + error.path1().string() + ": " +
                            error.code().message());
}

}  // namespace hangar::net
