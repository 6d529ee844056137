// Writes one JSON object member by member, without building a tree. Private to protocol/.
#pragma once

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
    return raw(key,
               nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }

  ObjectWriter& flag(std::string_view key, bool value) {
    return raw(key, value ? "true" : "false");
  }

  ObjectWriter& number(std::string_view key, std::integral auto value) {
    return raw(key, std::to_string(value));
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
  static constexpr std::size_t typical_bytes = 120;
  std::string text_;
};

}  // namespace hangar::protocol
