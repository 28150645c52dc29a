// Users' text, made safe to put in each kind of report.
#pragma once

#include <string>
#include <string_view>

#include "cli/lines.h"

namespace projsim {

/// Bytes that are not UTF-8 become U+FFFD.
std::string valid_utf8(std::string text);

/// For content or a quoted attribute. What XML 1.0 cannot hold at all becomes U+FFFD.
std::string to_xml(std::string_view text);

/// A URL for a relative path, in which no name can be read as a scheme, a query or a fragment.
std::string to_relative_link(std::string_view path);

/// A code span, in which nothing is markup, a link or a mention.
std::string markdown_code(std::string_view text);

/// A fenced block, with a fence that the lines cannot close.
std::string markdown_block(const Lines& lines);

/// For the message, or a property, of a GitHub Actions workflow command.
std::string to_github_message(std::string_view text);
std::string to_github_property(std::string_view text);

}  // namespace projsim
