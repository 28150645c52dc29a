#include "io/file/limits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/file/platform.h"
#include "io/file/text.h"

namespace projsim {
namespace {

struct NamedLimit {
  std::string_view name;
  std::uint64_t value = 0;
  std::uint64_t highest = INT64_MAX;  ///< The highest value that a user may set.
};

using LimitTable = std::array<NamedLimit, static_cast<std::size_t>(Limit::kSteps) + 1>;

/// The entries are in the order of `Limit`. The last seven are named as the members of `Budget`.
constexpr LimitTable kDefaultLimits{{{"file_size", 1 << 28},
                                     {"log_size", std::uint64_t{1} << 32},
                                     {"level_size", INT32_MAX},
                                     {"nesting", 64, 1000},  // Deeper nesting overflows the stack.
                                     {"import_depth", 100},
                                     {"extends_depth", 1000},
                                     {"errors", 1000},
                                     {"objects", 1'000'000},
                                     {"commands", 50'000'000},
                                     {"triangles", 10'000'000, INT32_MAX / 3},
                                     {"face_corners", 4096},
                                     {"cells", 1 << 28},
                                     {"ticks", 10'000'000},
                                     {"projectiles", 20'000'000},
                                     {"live_projectiles", 1'500'000},
                                     {"events", 100'000'000},
                                     {"events_in_a_tick", 2'000'000},
                                     {"contacts_in_a_tick", 250'000},
                                     {"steps", 10'000'000'000}}};

/// Parses a whole number, which may have an exponent, as in 2e9. Returns 0 for anything else.
std::uint64_t parse_amount(std::string_view text) {
  const double number = parse_double(text).value_or(0);
  const bool is_whole = 0 < number && number < 1e19 && number == std::floor(number);
  return parse_integer<std::uint64_t>(text).value_or(is_whole ? static_cast<std::uint64_t>(number)
                                                              : 0);
}

LimitTable with_settings(LimitTable table, std::string_view settings, std::string_view source) {
  for (const std::string_view setting : split_trimmed(trim(settings), ',')) {
    const std::string_view name = trim(setting.substr(0, setting.find('=')));
    const std::optional<Limit> limit = find_limit(name);
    if (!limit) {
      std::vector<std::string> names(table.size());
      std::transform(table.begin(), table.end(), names.begin(),
                     [](const NamedLimit& known) { return known.name; });
      const std::string hint = suggest(name, names);
      throw std::runtime_error(fmt::format(
          "{} names an unknown limit: {}\n"
          "  {}",
          source, quote(name),
          hint.empty() ? fmt::format("the limits are {}", fmt::join(names, ", ")) : hint));
    }
    NamedLimit& entry = table.at(static_cast<std::size_t>(*limit));
    entry.value = parse_amount(trim(setting.substr(setting.find('=') + 1)));
    if (entry.value == 0 || entry.value > entry.highest) {
      throw std::runtime_error(fmt::format("{} takes {}=N, with N from 1 to {}, not {}", source,
                                           name, entry.highest, quote(setting)));
    }
  }
  return table;
}

LimitTable& limit_table() {
  static LimitTable table =
      with_settings(kDefaultLimits, environment("PROJSIM_LIMITS"), "PROJSIM_LIMITS");
  return table;
}

}  // namespace

std::uint64_t limit_value(Limit limit) {
  return limit_table().at(static_cast<std::size_t>(limit)).value;
}

void set_limits(std::string_view settings) {
  limit_table() = with_settings(limit_table(), settings, "--limit");
}

std::vector<std::string> limit_options() {
  std::vector<std::string> options;
  for (std::size_t i = 0; i < kDefaultLimits.size(); ++i) {
    if (const NamedLimit& limit = limit_table()[i]; limit.value != kDefaultLimits[i].value) {
      options.push_back(fmt::format("--limit={}={}", limit.name, limit.value));
    }
  }
  return options;
}

std::optional<Limit> find_limit(std::string_view name) {
  for (std::size_t i = 0; i < kDefaultLimits.size(); ++i) {
    if (kDefaultLimits[i].name == name) {
      return static_cast<Limit>(i);
    }
  }
  return std::nullopt;
}

Problem past_limit(Limit limit, std::string_view subject, std::string file) {
  const auto [name, value, highest] = limit_table().at(static_cast<std::size_t>(limit));
  const std::string how_to_raise =
      fmt::format("to raise it, give --limit {0}=N, or set PROJSIM_LIMITS={0}=N", name);
  return {.file = std::move(file),
          .message = fmt::format("{} is past the limit {} of {}", subject, name, value),
          .hint = value == highest ? "this limit cannot be raised any further" : how_to_raise};
}

void stop_if_too_many(const std::vector<Problem>& problems) {
  if (problems.size() > limit_value(Limit::kErrors)) {
    std::vector<Problem> reported = problems;
    reported.back() = past_limit(Limit::kErrors, "the number of problems", reported.back().file);
    throw FileError(reported);
  }
}

void require_within(Limit limit, std::uint64_t amount, std::string_view subject,
                    const std::string& file) {
  if (amount > limit_value(limit)) {
    throw FileError(past_limit(limit, subject, file));
  }
}

}  // namespace projsim
