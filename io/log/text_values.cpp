#include "io/log/text_values.h"

#include <algorithm>
#include <array>

#include "io/file/number_text.h"
#include "io/file/text.h"
#include "io/log/decimal.h"

namespace projsim {
namespace {

bool starts_a_name(char c) { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || c == '_'; }

bool is_bare(std::string_view name) {
  // "true" is kept for flags.
  return !name.empty() && starts_a_name(name[0]) && name != "true" &&
         std::all_of(name.begin(), name.end(),
                     [](char c) { return starts_a_name(c) || ('-' <= c && c <= ':'); });
}

}  // namespace

void append_value(std::string& out, std::string_view name) {
  if (is_bare(name)) {
    out += name;
  } else {
    append_quoted(out, name);
  }
}

void append_value(std::string& out, Fixed number) { append_decimal(out, number); }

void append_value(std::string& out, const Vec3& v) {
  std::array<char, 3 * kLongestDecimal + 4> text{};
  char* end = text.data();
  for (const Axis axis : kAxes) {
    *end = axis == Axis::kX ? '(' : ',';
    end = write_decimal(end + 1, v[axis]);
  }
  *end++ = ')';
  out.append(text.data(), static_cast<std::size_t>(end - text.data()));
}

void append_value(std::string& out, const Extra& extra) {
  out += '{';
  for (const auto& [key, value] : extra) {
    out += out.back() == '{' ? "" : ",";
    append_value(out, key);
    out += '=';
    append_value(out, value);
  }
  out += '}';
}

void append_value(std::string& out, const ProjectileId& id) {
  append_value(out, id.launcher);
  out += to_string(ProjectileId{{}, id.fired, id.number, id.lineage});
}

std::string_view take_token(std::string_view& line) {
  std::size_t end = 0;
  for (bool quoted = false; end < line.size() && (quoted || line[end] != ' '); ++end) {
    if (line[end] == '"') {
      quoted = !quoted;
    } else if (quoted && line[end] == '\\' && end + 1 < line.size()) {
      ++end;
    }
  }
  const std::string_view token = line.substr(0, end);
  line.remove_prefix(std::min(line.find_first_not_of(' ', end), line.size()));
  return token;
}

std::string unquoted(std::string_view spelled) {
  std::string name;
  for (std::size_t i = 0; i < spelled.size(); ++i) {
    const bool is_escape = spelled[i] == '\\';
    i += is_escape ? 1 : 0;
    if (!is_escape || i == spelled.size()) {
      name.append(i < spelled.size() && spelled[i] != '"' ? spelled.substr(i, 1) : "");
    } else if (spelled[i] == 'u') {
      append_utf8(name, parse_integer<std::uint16_t>(spelled.substr(i + 1, 4), 16).value_or('?'));
      i += 4;
    } else {
      name += spelled[i] == 'n' ? '\n' : spelled[i];
    }
  }
  return name;
}

std::optional<Vec3> parse_vector(std::string_view text) {
  if (!text.starts_with('(')) {
    return std::nullopt;
  }
  Vec3 v;
  for (const Axis axis : kAxes) {
    text.remove_prefix(1);
    const std::size_t end = text.find(axis == Axis::kZ ? ')' : ',');
    const std::optional<Fixed> part = parse_decimal(text.substr(0, end));
    if (end == std::string_view::npos || !part) {
      return std::nullopt;
    }
    v[axis] = *part;
    text.remove_prefix(end);
  }
  return text == ")" ? std::optional(v) : std::nullopt;
}

}  // namespace projsim
