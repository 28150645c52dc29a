#include "cli/view/pages.h"

#include <fmt/format.h>

#include "cli/embedded.h"
#include "cli/markup.h"
#include "cli/view/page_data.h"

namespace projsim {
namespace {

constexpr std::string_view kPageStart =
    "<!doctype html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"projsim\">\n";

/// The policy stops the page from fetching anything.
std::string head_of(std::string_view title) {
  return fmt::format(R"({}<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} - projsim</title>
<style>
{}</style>
)",
                     kPageStart, to_xml(title), embedded::viewer_style());
}

}  // namespace

std::string viewer_page(const Picture& picture) {
  return fmt::format(
      "{}{}<script id=\"run\" type=\"application/json\">{}</script>\n"
      "<script>\n{}</script>\n<script>\n{}</script>\n</html>\n",
      head_of(picture.name), embedded::viewer_body(), page_data(picture), embedded::three_js(),
      embedded::viewer_script());
}

std::string index_page(std::string_view summary, const std::vector<IndexEntry>& entries) {
  std::string page = fmt::format(
      "{0}<body class=\"index\">\n<header><b "
      "class=\"logo\">projsim</b><h1>{1}</h1></header>\n<main>\n",
      head_of(summary), to_xml(summary));
  for (const auto& [label, name, report, link] : entries) {
    page += fmt::format(
        "<section><h2><span class=\"badge\">{}</span> "
        "<span>{}</span>{}</h2>\n<pre>{}</pre></section>\n",
        label, to_xml(name),
        link.empty()
            ? ""
            : fmt::format(" <a href=\"{}\">Open in the viewer</a>", to_relative_link(link)),
        to_xml(plain_text(report)));
  }
  return page + (entries.empty() ? "<p>Nothing failed.</p>\n" : "") + "</main>\n</body>\n</html>\n";
}

bool looks_like_a_page(const Path& file) {
  return std::filesystem::is_regular_file(file) &&
         open_source(file)(kPageStart.size()) == kPageStart;
}

}  // namespace projsim
