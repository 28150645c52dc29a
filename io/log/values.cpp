#include "io/log/values.h"

#include <projsim/math/int.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kLongestDecimal = 24;

/// Writes a decimal at `place`, and returns its end. This is Steele and White's method ("How to
/// print floating-point numbers accurately", 1990): it produces digits until the remainder is
/// within half a raw step of zero or of one.
char* write_decimal(char* place, Fixed value) {
  constexpr int kBits = Fixed::kFractionBits + 1;  // The extra bit makes half a raw step whole.
  constexpr std::uint64_t kOne = std::uint64_t{1} << kBits;
  const auto raw = static_cast<std::uint64_t>(value.raw);
  const std::uint64_t magnitude = value.raw < 0 ? 0 - raw : raw;

  // The digits overwrite this sign unless the value is negative. The two take at most 11 bytes.
  *place = '-';
  const auto whole = static_cast<std::uint32_t>(magnitude >> (kBits - 1));
  char* end = std::to_chars(place + (value.raw < 0 ? 1 : 0), place + 11, whole).ptr;
  std::uint64_t rest = (magnitude << 1) % kOne;
  if (rest != 0) {
    *end++ = '.';
    for (std::uint64_t slack = 10;; slack *= 10) {
      const std::uint64_t digit = rest * 10 / kOne;
      rest = rest * 10 % kOne;
      if (rest < slack || kOne - rest < slack) {
        *end++ = static_cast<char>('0' + digit + (rest >= kOne / 2 ? 1 : 0));
        break;
      }
      *end++ = static_cast<char>('0' + digit);
    }
  }
  return end;
}

/// Appends the three parts between `open` and `close`, with one append for speed.
void append_vector(std::string& out, const Vec3& v, char open, char close) {
  std::array<char, 3 * kLongestDecimal + 4> text{};
  char* end = text.data();
  for (const Axis axis : kAxes) {
    *end = axis == Axis::kX ? open : ',';
    end = write_decimal(end + 1, v[axis]);
  }
  *end++ = close;
  out.append(text.data(), static_cast<std::size_t>(end - text.data()));
}

bool starts_a_name(char c) { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || c == '_'; }

bool is_bare(std::string_view name) {
  // A bare "true" would read as a flag. The range from '-' to ':' is -./, the digits and the colon.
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

void append_value(std::string& out, Fixed number) {
  std::array<char, kLongestDecimal> text{};
  out.append(text.data(),
             static_cast<std::size_t>(write_decimal(text.data(), number) - text.data()));
}

void append_value(std::string& out, const Vec3& v) { append_vector(out, v, '(', ')'); }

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

std::string to_hex(Hash hash) { return fmt::format("{:016x}", hash); }

void append_json(std::string& out, std::string_view text) { append_quoted(out, text); }
void append_json(std::string& out, const Vec3& v) { append_vector(out, v, '[', ']'); }

void append_json(std::string& out, const Extra& extra) {
  out += '{';
  for (const auto& [key, value] : extra) {
    append_json_key(out, key);
    append_quoted(out, value);
  }
  out += '}';
}

void append_json_key(std::string& out, std::string_view key) {
  out += out.back() == '{' ? "" : ",";
  append_quoted(out, key);
  out += ':';
}

std::string to_csv_cell(std::string_view text) {
  std::string cell(text.find_first_of("=+-@\t\r") == 0 ? "'" : "");
  if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos) {
    return cell.append(text);
  }
  for (const char c : text) {
    cell.append(c == '"' ? 2 : 1, c);
  }
  return '"' + cell + '"';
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
  for (; end < line.size() && line[end] == ' '; ++end) {
  }
  line.remove_prefix(end);
  return token;
}

std::string unquoted(std::string_view spelled) {
  const std::size_t end = spelled.rfind('"') + 1;  // An id has "@TICK" after its quoted name.
  if (end == 0) {
    return std::string(spelled);
  }
  const auto name = nlohmann::json::parse(spelled.substr(0, end), nullptr, false);
  return name.is_string() ? name.get<std::string>().append(spelled.substr(end))
                          : std::string(spelled);
}

std::optional<Fixed> parse_decimal(std::string_view text) {
  constexpr std::size_t kMaxPlaces = 18;
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  // This is a log's commonest value, and one pass over its digits is quicker than two conversions.
  std::uint64_t whole = 0;
  std::int64_t fraction = 0;
  std::int64_t scale = 1;
  std::size_t at = 0;
  const auto is_at_digit = [&] { return at < text.size() && '0' <= text[at] && text[at] <= '9'; };
  for (; is_at_digit() && whole <= UINT32_MAX; ++at) {
    whole = 10 * whole + static_cast<unsigned>(text[at] - '0');
  }
  const std::size_t dot = at;
  if (at + 1 < text.size() && text[at] == '.') {
    for (++at; is_at_digit() && at - dot <= kMaxPlaces; ++at) {
      fraction = 10 * fraction + (text[at] - '0');
      scale *= 10;
    }
  }
  if (dot == 0 || at < text.size() || whole > UINT32_MAX) {
    return std::nullopt;
  }
  const auto raw = shift_up<Fixed::kFractionBits>(Int<32>(static_cast<std::int64_t>(whole))) +
                   divide(shift_up<Fixed::kFractionBits>(Int<60>(fraction)), Int<60>(scale));
  if (bit_width(raw) >= kWordBits) {
    return std::nullopt;
  }
  return Fixed{to_int64(negative ? -raw : raw)};
}

std::optional<Vec3> parse_vector(std::string_view text) {
  if (!text.starts_with('(') || !text.ends_with(')')) {
    return std::nullopt;
  }
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  const auto x = parse_decimal(text.substr(1, first - 1));
  const auto y = parse_decimal(text.substr(first + 1, last - first - 1));
  const auto z = parse_decimal(text.substr(last + 1, text.size() - last - 2));
  return x && y && z ? std::optional(Vec3{*x, *y, *z}) : std::nullopt;
}

std::optional<Hash> parse_hash(std::string_view text) {
  return text.size() == 2 * sizeof(Hash) ? parse_integer<Hash>(text, 16) : std::nullopt;
}

}  // namespace projsim
