// Reads parsed JSON without exceptions, which WebAssembly does not have. A value that is missing or
// of the wrong type reads as empty, and the first such fault is kept for the caller to look at.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "protocol/types.hpp"

namespace hangar::protocol {

using Json = nlohmann::json;

/// The parser takes a NUL byte for the end of its input, and would overlook what follows.
inline bool hides_rest(std::string_view text) { return text.find('\0') != std::string_view::npos; }

/// A discarded value if `text` is not JSON.
inline Json parse_json(std::string_view text) {
  return Json::parse(hides_rest(text) ? "" : text, nullptr, false);
}

template <class AnyJson>
std::string dump_json(const AnyJson& json) {
  return json.dump(-1, ' ', false, AnyJson::error_handler_t::replace);
}

/// The value and the fault must outlive the view, and all views made from it.
class JsonView {
 public:
  JsonView(const Json& value, std::string& fault, std::string_view name = {})
      : value_(&value), fault_(&fault), name_(name) {}

  /// `key` must outlive the view as well.
  JsonView operator[](std::string_view key) const {
    static const Json missing;
    const auto member = value_->find(key);
    return {member == value_->end() ? missing : *member, *fault_, key};
  }

  /// Whether no fault has been found so far, in this value or any other of the document.
  [[nodiscard]] bool is_sound() const { return fault_->empty(); }
  [[nodiscard]] bool is_present() const { return !value_->is_null(); }
  [[nodiscard]] bool is_string() const { return value_->is_string(); }

  /// Every whole number that JavaScript holds is exact as a double.
  [[nodiscard]] bool is_whole_number() const {
    const double value = value_->is_number() ? value_->get<double>() : -1;
    return value >= 0 && value <= max_whole_number && std::trunc(value) == value;
  }

  /// Notes that the value must be `wanted`, unless `holds`.
  bool require(bool holds, std::string_view wanted) const {  // NOLINT(modernize-use-nodiscard)
    if (!holds && fault_->empty()) {
      *fault_ = "`" + std::string(name_) + "` must be " + std::string(wanted) + ".";
    }
    return holds;
  }

  [[nodiscard]] std::string string() const {
    return require(is_string(), "a string") ? value_->get<std::string>() : std::string();
  }

  [[nodiscard]] bool flag() const {
    return require(value_->is_boolean(), "true or false") && value_->get<bool>();
  }

  /// `least` after a fault.
  [[nodiscard]] std::uint64_t number(std::uint64_t least = 0,
                                     std::uint64_t most = max_whole_number) const {
    if (is_whole_number()) {
      const auto value = static_cast<std::uint64_t>(value_->get<double>());
      if (value >= least && value <= most) return value;
    }
    require(false, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return least;
  }

  [[nodiscard]] std::uint32_t small_number() const {
    return static_cast<std::uint32_t>(number(0, std::numeric_limits<std::uint32_t>::max()));
  }

  [[nodiscard]] Millis millis() const { return Millis(static_cast<Millis::rep>(number())); }

  [[nodiscard]] std::vector<JsonView> items() const {
    std::vector<JsonView> views;
    if (!require(value_->is_array(), "a list")) return views;
    for (const Json& item : *value_) views.emplace_back(item, *fault_, name_);
    return views;
  }

 private:
  const Json* value_;
  std::string* fault_;
  std::string_view name_;
};

}  // namespace hangar::protocol
