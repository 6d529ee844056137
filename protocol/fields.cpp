#include "protocol/fields.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "protocol/json_view.hpp"

namespace hangar::protocol {
namespace {

/// Implements nlohmann's SAX interface.
class FieldReader {
 public:
  explicit FieldReader(Fields& fields) : fields_(fields) {}

  [[nodiscard]] bool met_lone_surrogate() const { return lone_surrogate_; }

  bool null() { return keep(Fields::Absent{}); }
  bool boolean(bool value) { return keep(value); }
  bool number_unsigned(std::uint64_t value) { return keep(value); }
  bool number_integer(std::int64_t value) {
    return value < 0 ? keep(Fields::Unusable{}) : keep(static_cast<std::uint64_t>(value));
  }
  /// Some languages write every number as 1.0 or 1e3.
  bool number_float(double value, const std::string& /*text*/) {
    const bool whole = value >= 0 && value <= max_whole_number && std::trunc(value) == value;
    return whole ? keep(static_cast<std::uint64_t>(value)) : keep(Fields::Unusable{});
  }
  /// A copy has no spare capacity, which a room's log would keep.
  bool string(const std::string& value) { return keep(value); }
  bool binary(Json::binary_t& /*value*/) { return keep(Fields::Unusable{}); }

  bool start_object(std::size_t /*size*/) { return (depth_ == 0 || keep_container()) && descend(); }
  bool start_array(std::size_t /*size*/) { return keep_container() && descend(); }
  bool end_object() { return ascend(); }
  bool end_array() { return ascend(); }

  bool key(const std::string& name) {
    if (depth_ == 1) {
      key_ = static_cast<std::size_t>(std::ranges::find(key_names, name) - key_names.begin());
    }
    return true;
  }

  [[gnu::noinline]] bool parse_error(std::size_t position, const std::string& /*token*/,
                                     const Json::exception& error) {
    lone_surrogate_ = std::string_view(error.what()).find(": surrogate U+") != std::string::npos;
    const std::string where =
        key_ == no_key ? "The frame" : "`" + std::string(key_names[key_]) + "`";
    fields_.fault = where + (lone_surrogate_ ? " holds a lone surrogate" : " is not valid JSON") +
                    " (at byte " + std::to_string(position) + ").";
    return false;
  }

 private:
  static constexpr std::size_t no_key = key_names.size();

  template <class Value>
  bool keep(Value&& value) {
    if (depth_ == 0) {
      fields_.fault = "The frame is not a JSON object.";
      return false;
    }
    if (key_ != no_key) fields_.values[std::exchange(key_, no_key)] = std::forward<Value>(value);
    return true;
  }

  bool keep_container() { return keep(Fields::Unusable{}); }

  bool descend() {
    ++depth_;
    return true;
  }

  bool ascend() {
    --depth_;
    return true;
  }

  Fields& fields_;
  std::size_t depth_ = 0;
  bool lone_surrogate_ = false;
  /// The known key whose value comes next.
  std::size_t key_ = no_key;
};

/// The parser takes its input a byte at a time, through several small functions.  This inlines them
/// all.
[[gnu::flatten]] bool parse(std::string_view json, FieldReader& reader) {
  return Json::sax_parse(json, &reader);
}

}  // namespace

void read_fields(std::string_view json, Fields& fields) {
  FieldReader reader(fields);
  if (parse(json, reader) && hides_rest(json)) {
    fields.fault = "The frame is not valid JSON (it holds a NUL byte).";
  }
  if (!reader.met_lone_surrogate()) return;

  // The error must carry the frame's id, which may stand after the fault. So read on, in a copy
  // whose surrogates are turned into other characters.
  std::string fault = std::move(fields.fault);
  std::string defused(json);
  for (auto at = defused.find("\\u"); at != std::string::npos; at = defused.find("\\u", at + 2)) {
    if (defused[at + 2] == 'd' || defused[at + 2] == 'D') defused[at + 2] = '0';
  }
  FieldReader lenient(fields);
  parse(defused, lenient);
  fields.fault = std::move(fault);
}

}  // namespace hangar::protocol
