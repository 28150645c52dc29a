#include "io/log/header.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace projsim {

static_assert(std::none_of(kCorrections.begin(), kCorrections.end(),
                           [](std::string_view words) { return words.empty(); }),
              "a new behaviour revision must say what it corrects");

UnsupportedFormat::UnsupportedFormat(const std::string& file, std::uint32_t version)
    : FileError(
          {.file = file,
           .message = fmt::format("the file has format version {}, and this projsim reads only {}",
                                  version, kLogFormatVersion),
           .hint = "use a newer projsim"}) {}

std::string describe_revisions(std::uint32_t before, std::uint32_t after,
                               std::span<const std::string_view> corrections) {
  const std::size_t newest_known = corrections.size() + 1;
  std::vector<std::string> notes;
  for (std::size_t revision = 2; revision <= newest_known; ++revision) {
    if (std::min(before, after) < revision && revision <= std::max(before, after)) {
      notes.push_back(fmt::format("{}: {}", revision, corrections[revision - 2]));
    }
  }
  if (std::max(before, after) > newest_known) {
    notes.push_back(fmt::format("only a later projsim knows what changed after {}", newest_known));
  }
  return fmt::format("the behaviour revision went from {} to {}{}", before, after,
                     notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, "; ")));
}

}  // namespace projsim
