// Spells values for the text log, JSON and CSV, and parses the text log's spellings.
#pragma once

#include <fmt/format.h>
#include <projsim/simulation.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace projsim {

inline void append_integer(std::string& out, std::int64_t value) {
  const fmt::format_int text(value);
  out.append(text.data(), text.size());
}

// Each kind of value looks different in the text log, so a reader need not know a line's event.

/// Appends a name bare if it is made of letters, digits and `_.:/-` and starts with a letter or
/// `_`. Any other name is appended as a JSON string.
void append_value(std::string& out, std::string_view name);
/// Appends the shortest decimal that reads back to the same bits, which has at most ten places.
void append_value(std::string& out, Fixed number);
inline void append_value(std::string& out, Flag /*flag*/) { out += "true"; }
void append_value(std::string& out, const Vec3& v);           ///< (1,2.5,3)
void append_value(std::string& out, const Extra& extra);      ///< {ammo=ball,tag="two words"}
void append_value(std::string& out, const ProjectileId& id);  ///< bow@212.2

std::string to_text(const auto& value) {
  std::string text;
  append_value(text, value);
  return text;
}

inline std::string to_string(Fixed value) { return to_text(value); }
/// Returns sixteen hexadecimal digits.
std::string to_hex(Hash hash);

// JSON is written directly, because a JSON library holds numbers as doubles and would lose bits.
void append_json(std::string& out, std::string_view text);
inline void append_json(std::string& out, Fixed number) { append_value(out, number); }
inline void append_json(std::string& out, Flag flag) { append_value(out, flag); }
void append_json(std::string& out, const Vec3& v);
void append_json(std::string& out, const Extra& extra);
/// Starts a member of the JSON object that is open at the end of `out`.
void append_json_key(std::string& out, std::string_view key);

/// Quotes text as RFC 4180 asks, with an apostrophe before what a spreadsheet takes for a formula.
std::string to_csv_cell(std::string_view text);

/// Removes and returns the text up to the first space that is not in quotes.
std::string_view take_token(std::string_view& line);
/// Undoes the quoting that `append_value` gives a name or an id.
std::string unquoted(std::string_view spelled);
/// Parses a plain decimal of up to 18 places to the nearest `Fixed`, if that is in range.
std::optional<Fixed> parse_decimal(std::string_view text);
std::optional<Vec3> parse_vector(std::string_view text);
/// Parses exactly sixteen hexadecimal digits.
std::optional<Hash> parse_hash(std::string_view text);

}  // namespace projsim
