// Words from the command line or the prompt, in any letter case.
#pragma once

#include <optional>
#include <string>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/ranges.h>

#include "clients/terminal/failure.hpp"
#include "engine/common/words.hpp"

namespace hangar::terminal {

template <class Enum, std::size_t Count>
std::optional<Enum> find_choice(const std::string& text,
                                const std::array<std::string_view, Count>& names) {
  return engine::named<Enum>(names, boost::to_lower_copy(text));
}

/// Throws BadUsage, naming the option and what it takes.
template <class Enum, std::size_t Count>
Enum choice_for(std::string_view option, const std::string& text,
                const std::array<std::string_view, Count>& names) {
  if (const auto value = find_choice<Enum>(text, names)) return *value;
  throw BadUsage(
      fmt::format("{} takes one of {}, and not \"{}\".", option, fmt::join(names, ", "), text));
}

/// The same for an option that may be left out.
template <class Enum, std::size_t Count>
std::optional<Enum> optional_choice_for(std::string_view option, const std::string& text,
                                        const std::array<std::string_view, Count>& names) {
  return text.empty() ? std::nullopt : std::optional(choice_for<Enum>(option, text, names));
}

}  // namespace hangar::terminal
