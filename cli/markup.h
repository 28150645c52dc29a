// Escapes users' text for XML, URLs, Markdown and GitHub Actions.
#pragma once

#include <string>
#include <string_view>

#include "cli/lines.h"

namespace projsim {

/// Replaces each byte that is not valid UTF-8 with U+FFFD.
std::string valid_utf8(std::string text);
/// Escapes XML content or a quoted attribute. A character that XML 1.0 forbids becomes U+FFFD.
std::string to_xml(std::string_view text);
/// Turns a relative path into a URL in which no name reads as a scheme, a query or a fragment.
std::string to_relative_link(std::string_view path);
/// Returns a code span, so that nothing in `text` becomes markup, a link or a mention.
std::string markdown_code(std::string_view text);
/// Returns a fenced block, with a fence that is too long for any of the lines to close it.
std::string markdown_block(const Lines& lines);
/// These escape the message, and a property, of a GitHub Actions workflow command.
std::string to_github_message(std::string_view text);
std::string to_github_property(std::string_view text);

}  // namespace projsim
