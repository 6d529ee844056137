// Plain-text messages, which the games without secrets in play use: words with a space between.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/common/bytes.hpp"
#include "engine/common/crypto.hpp"

namespace hangar::engine {

/// The enumerator that has this name, if `names` lists them in order.
template <class Enum, std::size_t Count>
std::optional<Enum> named(const std::array<std::string_view, Count>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

inline std::string word_of(std::string_view text) { return std::string(text); }
inline std::string word_of(std::uint32_t number) { return std::to_string(number); }
inline std::string word_of(ByteView bytes) { return crypto::to_base64(bytes); }

/// A word may be empty, but must hold no space.
template <class... Parts>
std::string sentence(std::string_view first, const Parts&... parts) {
  std::string text(first);
  ((text += ' ' + word_of(parts)), ...);
  return text;
}

/// Takes words off a message. One that is missing or malformed reads as zeros, and spoils `ok`.
class Words {
 public:
  explicit Words(std::string_view text, char separator = ' ')
      : rest_(text), separator_(separator) {}

  /// Whether every word was what it was read as, and none is left.
  [[nodiscard]] bool ok() const { return ok_ && done(); }
  [[nodiscard]] bool done() const { return rest_.empty(); }
  void require(bool holds) { ok_ = ok_ && holds; }

  std::string_view text() {
    const std::string_view word = rest_.substr(0, rest_.find(separator_));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    return word;
  }

  std::uint32_t number() {
    const std::string_view word = text();
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    require(error == std::errc{} && end == word.data() + word.size());
    return value;
  }

  Bytes bytes() {
    auto decoded = crypto::from_base64(text());
    require(decoded.has_value());
    return std::move(decoded).value_or(Bytes{});
  }

  template <std::size_t Size>
  std::array<std::uint8_t, Size> array() {
    Bytes all = bytes();
    require(all.size() == Size);
    all.resize(Size);
    ByteView view = all;
    return take<Size>(view);
  }

  template <class Enum, std::size_t Count>
  Enum choice(const std::array<std::string_view, Count>& names) {
    const auto value = named<Enum>(names, text());
    require(value.has_value());
    return value.value_or(Enum{});
  }

 private:
  std::string_view rest_;
  char separator_;
  bool ok_ = true;
};

}  // namespace hangar::engine
