// How values are spelled in the text log. Each kind looks different from the others, so a line can
// be read without knowing its event.
#pragma once

#include <projsim/events.h>

#include <optional>
#include <string>
#include <string_view>

namespace projsim {

/// A name is bare if it is made of letters, digits and `_.:/-` and starts with a letter or `_`.
/// Any other is a JSON string.
void append_value(std::string& out, std::string_view name);
/// 1.5
void append_value(std::string& out, Fixed number);
/// true
inline void append_value(std::string& out, Flag /*flag*/) { out += "true"; }
/// (1,2.5,3)
void append_value(std::string& out, const Vec3& v);
/// {ammo=ball,tag="two words"}
void append_value(std::string& out, const Extra& extra);
/// bow@212.2, with the launcher spelled as a name.
void append_value(std::string& out, const ProjectileId& id);

std::string to_text(const auto& value) {
  std::string text;
  append_value(text, value);
  return text;
}

/// Removes and returns the text up to the first space that is not in quotes.
std::string_view take_token(std::string_view& line);

/// A name, or an id, as it was before it was spelled for the log.
std::string unquoted(std::string_view spelled);

std::optional<Vec3> parse_vector(std::string_view text);

}  // namespace projsim
