#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "cli/diff/branch.h"
#include "cli/diff/json.h"
#include "cli/markup.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Changes = std::span<const GoldenChange>;

std::string headline(Changes changes) {
  const auto count = static_cast<std::size_t>(std::count_if(
      changes.begin(), changes.end(),
      [](const GoldenChange& change) { return change.kind != GoldenChange::Kind::kSame; }));
  return count == 0 ? "No golden changed its behaviour" : counted(count, "golden") + " changed";
}

Lines tell_kills(Changes changes) {
  Lines lines;
  for (const GoldenChange& change : changes) {
    for (const std::string& kill : change.kills) {
      lines.push_back({fmt::format("{}: {}", printable(change.golden), kill), Tone::kBad});
    }
  }
  return lines;
}

/// Calls `visit(cause, lines)` for each group.
void for_each_group(Changes changes, const auto& visit) {
  while (!changes.empty()) {
    const std::string& cause = changes.front().cause;
    Lines lines;
    for (; !changes.empty() && changes.front().cause == cause; changes = changes.subspan(1)) {
      const GoldenChange& change = changes.front();
      lines.push_back(
          {printable(change.golden) + (change.extent.empty() ? "" : ": ") + change.extent});
      append(lines, indented(change.details));
    }
    visit(cause, lines);
  }
}

}  // namespace

Lines branch_as_text(const std::vector<GoldenChange>& changes) {
  Lines lines{{headline(changes)}};
  const auto add_section = [&](const std::string& title, const Lines& body) {
    if (!body.empty()) {
      append(lines, {{""}, {title, Tone::kNotice}});
      append(lines, indented(body));
    }
  };
  add_section("kills and time to kill", tell_kills(changes));
  for_each_group(changes, add_section);
  return lines;
}

std::string branch_as_markdown(const std::vector<GoldenChange>& changes) {
  std::string text = fmt::format("## {}\n", headline(changes));
  if (const Lines kills = tell_kills(changes); !kills.empty()) {
    text += "\n### Kills and time to kill\n\n" + markdown_block(kills);
  }
  for_each_group(changes, [&](const std::string& cause, const Lines& lines) {
    text += fmt::format("\n### {}\n\n{}", markdown_code(cause), markdown_block(lines));
  });
  return text;
}

std::string branch_as_json(const std::vector<GoldenChange>& changes) {
  constexpr std::array kNames{"damaged", "changed", "changed", "added",
                              "removed", "changed", "same"};
  std::vector<std::string> items;
  items.reserve(changes.size());
  for (const GoldenChange& change : changes) {
    items.push_back(
        json_object({{"golden", json_string(change.golden)},
                     {"status", json_string(kNames.at(static_cast<std::size_t>(change.kind)))},
                     {"cause", json_string(change.cause)},
                     {"difference", change.json}}));
  }
  return json_object({{"goldens", json_array(items)}});
}

}  // namespace projsim
