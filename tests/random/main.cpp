// Draws random scenarios, and holds each to the rules that no scenario may break.

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <string_view>
#include <vector>

#include "io/file/output.h"
#include "io/file/text.h"
#include "tests/random/check/examine.h"

namespace projsim::test {
namespace {

constexpr std::string_view kUsage =
    R"(usage: projsim_random FIRST COUNT              check these seeds
       projsim_random --brief FIRST COUNT      with one awkward run in place of verify's trials
       projsim_random --print SEED             print one's scenario
       projsim_random --write DIR FIRST COUNT  write each as DIR/SEED.txtpb
)";

/// Ready beforehand, since a signal's handler can format nothing.
std::array<char, 64> last_words;
std::size_t last_words_size = 0;

extern "C" void tell_seed(int signal) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, last_words.data(), last_words_size);
  _exit(128 + signal);
}

/// A sanitizer keeps the signals that it handles. With abort_on_error it then raises SIGABRT.
void tell_seed_at_a_crash() {
  for (const int signal : {SIGABRT, SIGSEGV, SIGFPE, SIGILL, SIGBUS, SIGALRM}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
      action.sa_handler = tell_seed;
      sigaction(signal, &action, nullptr);
    }
  }
}

int check_seeds(std::uint64_t first, std::uint64_t count, Depth depth) {
  constexpr unsigned kMostSeconds = 900;  // Aiming through heavy drag can take seconds in each run.
  tell_seed_at_a_crash();
  std::uint64_t failed = 0;
  std::uint64_t closed = 0;
  std::uint64_t mirrored = 0;
  std::uint64_t tied = 0;
  std::uint64_t runaways = 0;
  std::uint64_t events = 0;
  for (std::uint64_t seed = first; seed - first < count; ++seed) {
    last_words_size = fmt::format_to_n(last_words.data(), last_words.size(),
                                       "seed {}: it crashes or hangs\n", seed)
                          .size;
    alarm(kMostSeconds);
    const RandomScenario drawn = random_scenario(seed);
    const Verdict verdict = examine(drawn, depth);
    for (const std::string& breach : verdict.breaches) {
      fmt::print("seed {}: {}\n", seed, breach);
      static_cast<void>(std::fflush(stdout));
    }
    failed += verdict.breaches.empty() ? 0U : 1U;
    closed += drawn.room.walls.empty() ? 0U : 1U;
    mirrored += verdict.mirror == Verdict::Mirror::kWhole ? 1U : 0U;
    tied += verdict.mirror == Verdict::Mirror::kToATie ? 1U : 0U;
    runaways += verdict.is_runaway ? 1U : 0U;
    events += verdict.events;
  }
  last_words_size = 0;
  fmt::print(
      "{} scenarios, {} in closed rooms, {} mirrored and {} more up to a tie, {} runaways, {} "
      "events; {} failed\n",
      count, closed, mirrored, tied, runaways, events, failed);
  return failed == 0 ? 0 : 1;
}

int write_seeds(const Path& folder, std::uint64_t first, std::uint64_t count) {
  std::filesystem::create_directories(folder);
  for (std::uint64_t seed = first; seed - first < count; ++seed) {
    write_file(folder / fmt::format("{}.txtpb", seed), random_scenario(seed).text);
  }
  return 0;
}

int obey(const std::vector<std::string_view>& words) {
  const auto number = [&](std::size_t i) { return parse_integer<std::uint64_t>(words[i]); };
  if (words.size() == 2 && number(0) && number(1)) {
    return check_seeds(*number(0), *number(1), Depth::kFull);
  }
  if (words.size() == 3 && words[0] == "--brief" && number(1) && number(2)) {
    return check_seeds(*number(1), *number(2), Depth::kBrief);
  }
  if (words.size() == 2 && words[0] == "--print" && number(1)) {
    fmt::print("{}", random_scenario(*number(1)).text);
    return 0;
  }
  if (words.size() == 4 && words[0] == "--write" && number(2) && number(3)) {
    return write_seeds(words[1], *number(2), *number(3));
  }
  fmt::print(stderr, "{}", kUsage);
  return 2;
}

}  // namespace
}  // namespace projsim::test

int main(int argc, char** argv) {
  try {
    return projsim::test::obey({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "projsim_random: {}\n", error.what());
    return 2;
  }
}
