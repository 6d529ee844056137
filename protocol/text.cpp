#include "protocol/text.hpp"

#include <utf8proc.h>

namespace hangar::protocol {
namespace {

/// Calls `visit(code_point, its_bytes)` along `text`. A stray byte has a negative code point.
template <class Visit>
void for_each_code_point(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code_point = -1;
    const auto read = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code_point);
    const std::size_t length = read > 0 ? static_cast<std::size_t>(read) : 1;
    visit(code_point, text.substr(0, length));
    text.remove_prefix(length);
  }
}

bool is_space(utf8proc_int32_t code_point) {
  constexpr utf8proc_int32_t byte_order_mark = 0xFEFF;
  return (code_point >= '\t' && code_point <= '\r') || code_point == byte_order_mark ||
         utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
}

bool steers_display(utf8proc_int32_t code_point) {
  const utf8proc_property_t& property = *utf8proc_get_property(code_point);
  switch (property.bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI: return true;
    default:
      return property.category == UTF8PROC_CATEGORY_CC ||
             property.category == UTF8PROC_CATEGORY_ZL || property.category == UTF8PROC_CATEGORY_ZP;
  }
}

}  // namespace

std::size_t count_code_points(std::string_view text) {
  std::size_t count = 0;
  for_each_code_point(text, [&](auto, auto) { ++count; });
  return count;
}

std::string_view trimmed(std::string_view text) {
  std::string_view kept;
  for_each_code_point(text, [&](auto code_point, std::string_view bytes) {
    if (!is_space(code_point)) kept = {kept.empty() ? bytes.begin() : kept.begin(), bytes.end()};
  });
  return kept;
}

std::string without_separators(std::string_view text) {
  std::string kept;
  for_each_code_point(text, [&](auto code_point, std::string_view bytes) {
    if (!is_space(code_point) && utf8proc_category(code_point) != UTF8PROC_CATEGORY_PD) {
      kept += bytes;
    }
  });
  return kept;
}

std::string made_plain(std::string_view text) {
  std::string plain;
  for_each_code_point(text, [&](auto code_point, std::string_view bytes) {
    plain += code_point < 0 || steers_display(code_point) ? "\uFFFD" : bytes;
  });
  return plain;
}

}  // namespace hangar::protocol
