// Writes one JSON object member by member, without building a tree. Private to protocol/.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "protocol/types.hpp"

namespace hangar::protocol {

class ObjectWriter {
 public:
  ObjectWriter() { text_.reserve(typical_bytes); }
  explicit ObjectWriter(std::string_view op) : ObjectWriter() { word("op", op); }

  /// `json` is already JSON text.
  ObjectWriter& raw(std::string_view key, std::string_view json) {
    text_.append(text_.empty() ? "{\"" : ",\"").append(key).append("\":").append(json);
    return *this;
  }

  /// A string of our own, which needs no escapes.
  ObjectWriter& word(std::string_view key, std::string_view word) {
    raw(key, "\"").text_.append(word).push_back('"');
    return *this;
  }

  ObjectWriter& text(std::string_view key, std::string_view text) {
    text_.reserve(text_.size() + key.size() + text.size() + spare_bytes);
    raw(key, "\"").append_escaped(text);
    text_.push_back('"');
    return *this;
  }

  ObjectWriter& flag(std::string_view key, bool value) {
    return raw(key, value ? "true" : "false");
  }

  ObjectWriter& number(std::string_view key, std::integral auto value) {
    std::array<char, 24> digits{};
    return raw(key, {digits.data(), std::to_chars(digits.data(), &digits.back(), value).ptr});
  }

  template <class Tag, class Int>
  ObjectWriter& number(std::string_view key, Number<Tag, Int> value) {
    return number(key, value.value);
  }

  std::string finish() {
    text_.push_back('}');
    return std::move(text_);
  }

 private:
  static constexpr std::size_t typical_bytes = 200;
  static constexpr std::size_t spare_bytes = 8;

  static std::size_t ordinary_run(std::string_view text) {
    static constexpr auto is_ordinary = [] {
      std::array<bool, 256> table{};
      for (std::size_t byte = ' '; byte <= '~'; ++byte) table[byte] = byte != '"' && byte != '\\';
      return table;
    }();
    const auto end =
        std::ranges::find_if(text, [](unsigned char byte) { return !is_ordinary[byte]; });
    return static_cast<std::size_t>(end - text.begin());
  }

  /// Most data is printable ASCII, which is copied in runs. The library takes any other from there
  /// on.
  void append_escaped(std::string_view text) {
    for (;;) {
      const std::size_t run = ordinary_run(text);
      text_ += text.substr(0, run);
      text.remove_prefix(run);
      if (!text.starts_with('"') && !text.starts_with('\\')) break;
      text_ += {'\\', text.front()};
      text.remove_prefix(1);
    }
    if (text.empty()) return;
    const std::string quoted =
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text_.append(quoted, 1, quoted.size() - 2);
  }

  std::string text_;
};

}  // namespace hangar::protocol
