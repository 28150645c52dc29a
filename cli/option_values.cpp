#include "cli/option_values.h"

#include <fmt/format.h>

#include <stdexcept>
#include <thread>

#include "io/core/numbers.h"
#include "io/file/text.h"

namespace projsim {
namespace {

[[noreturn]] void refuse_value(std::string_view name, std::string_view wanted,
                               std::string_view text) {
  throw std::runtime_error(fmt::format("{} takes {}, not {}", name, wanted, quote(text)));
}

}  // namespace

double amount_option(std::string_view name, const std::string& text) {
  const std::optional<double> number = parse_double(text);
  if (!number || *number < 0 || !is_within(*number, limits::kPoints)) {
    refuse_value(name, "a number from 0 to 1000000000", text);
  }
  return *number;
}

std::size_t count_option(std::string_view name, const std::string& text) {
  const std::size_t count = parse_integer<std::uint32_t>(text).value_or(0);
  if (count == 0) {
    refuse_value(name, "a whole number of 1 or more", text);
  }
  return count;
}

void declare_threads(Options& options, std::string& text) {
  options.optional({"--threads", "Simulate on up to N threads (default: one for each core)", "N"},
                   text);
}

std::size_t threads_option(const std::string& text) {
  return text.empty() ? 0 : count_option("--threads", text);
}

void declare_jobs(Options& options, std::string& text) {
  options.optional({"-j,--jobs", "Run up to N scenarios at once (default: one for each core)", "N"},
                   text);
}

std::size_t jobs_option(const std::string& text) {
  return text.empty() ? std::max(std::thread::hardware_concurrency(), 1U)
                      : count_option("--jobs", text);
}

std::pair<std::string, std::string> assignment_option(const std::string& text) {
  // A name in brackets may contain "=", so the search skips from each "[" to its "]".
  std::size_t sign = text.find_first_of("=[");
  while (sign != std::string::npos && text[sign] == '[') {
    sign = text.find_first_of("=[", text.find(']', sign));
  }
  if (sign == std::string::npos || sign == 0) {
    refuse_value("--set", "a path and a value, such as projectiles.arrow.speed=60", text);
  }
  return {text.substr(0, sign), text.substr(sign + 1)};
}

Tick tick_option(std::string_view name, const std::string& text) {
  const Tick tick{parse_integer<std::int64_t>(text).value_or(-1)};
  if (tick < Tick{}) {
    refuse_value(name, "a tick, which is a whole number of 0 or more", text);
  }
  return tick;
}

std::optional<std::uint64_t> seed_option(const std::string& text) {
  const auto seed = parse_integer<std::uint64_t>(text);
  if (!seed && !text.empty()) {
    refuse_value("--seed", fmt::format("a whole number from 0 to {}", UINT64_MAX), text);
  }
  return seed;
}

std::optional<TickRange> tick_range_option(std::string_view name, const std::string& text) {
  if (text.empty()) {
    return std::nullopt;
  }
  const std::size_t colon = text.find(':');
  const auto first = parse_integer<std::int64_t>(text.substr(0, colon));
  const auto last = parse_integer<std::int64_t>(text.substr(colon + 1));
  if (!first || !last || *first < 0 || *last < *first) {
    refuse_value(name, "a first and a last tick, such as 210:212", text);
  }
  return TickRange{{*first}, {*last}};
}

std::optional<Fixed> tolerance_option(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(to_fixed(amount_option("--tolerance", text)));
}

}  // namespace projsim
