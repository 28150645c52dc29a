// Options' values, from their text. Each throws `std::runtime_error`, naming the option.
#pragma once

#include <projsim/numbers.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/command.h"
#include "io/log/recording.h"

namespace projsim {

/// From 0 to a billion.
double amount_option(std::string_view name, const std::string& text);

/// From 1.
std::size_t count_option(std::string_view name, const std::string& text);

void declare_threads(Options& options, std::string& text);
/// As `thread_pool` takes it.
std::size_t threads_option(const std::string& text);

void declare_jobs(Options& options, std::string& text);
std::size_t jobs_option(const std::string& text);

/// "PATH=VALUE".
std::pair<std::string, std::string> assignment_option(const std::string& text);

/// From 0.
Tick tick_option(std::string_view name, const std::string& text);

/// Each of these gives nothing if `text` is empty.
std::optional<std::uint64_t> seed_option(const std::string& text);
/// "A:B", or one tick.
std::optional<TickRange> tick_range_option(std::string_view name, const std::string& text);
std::optional<Fixed> tolerance_option(const std::string& text);

}  // namespace projsim
