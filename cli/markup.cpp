#include "cli/markup.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::string_view kReplacement = "\xef\xbf\xbd";

std::string percent_encoded(std::string_view text, const auto& is_special) {
  std::string out;
  for (const char c : text) {
    out +=
        is_special(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  }
  return out;
}

std::string github_escaped(std::string_view text, std::string_view special) {
  return percent_encoded(valid_utf8(std::string(text)),
                         [&](char c) { return special.find(c) != std::string_view::npos; });
}

/// Returns a run of backticks that is longer than any in `text`, and at least `shortest` long.
std::string backtick_fence(std::string_view text, std::size_t shortest) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    shortest = std::max(shortest, run + 1);
  }
  return std::string(shortest, '`');
}

}  // namespace

std::string valid_utf8(std::string text) {
  std::size_t checked = 0;
  while (const auto invalid = find_invalid_utf8(std::string_view(text).substr(checked))) {
    checked += *invalid;
    text.replace(checked, 1, kReplacement);
  }
  return text;
}

std::string to_xml(std::string_view text) {
  std::string out;
  for (const char c : valid_utf8(std::string(text))) {
    if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\r' || c == '\t') {
      out += fmt::format("&#{};", int{c});
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\n') {
      out += kReplacement;
    } else {
      out += c;
    }
    if (out.ends_with("\xef\xbf\xbe") || out.ends_with("\xef\xbf\xbf")) {  // U+FFFE and U+FFFF.
      out.back() = kReplacement.back();
    }
  }
  return out;
}

std::string to_relative_link(std::string_view path) {
  static constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
  return "./" +
         percent_encoded(path, [](char c) { return kPlain.find(c) == std::string_view::npos; });
}

std::string markdown_code(std::string_view text) {
  const std::string body = valid_utf8(printable(text));
  const std::string fence = backtick_fence(body, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", body);
}

std::string markdown_block(const Lines& lines) {
  const std::string body = valid_utf8(plain_text(lines));
  return fmt::format("{0}text\n{1}{0}\n", backtick_fence(body, 3), body);
}

std::string to_github_message(std::string_view text) { return github_escaped(text, "%\r\n"); }
std::string to_github_property(std::string_view text) { return github_escaped(text, "%\r\n:,"); }

}  // namespace projsim
