#include "cli/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/read/numbers.h"

namespace projsim {

std::string rounded(Fixed value, int places) {
  std::string text = fmt::format("{:.{}f}", to_double(value), places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text == "-0" ? "0" : text;
}

std::string moment(Tick tick, Fixed time) {
  return fmt::format("tick {} ({} s)", tick.count,
                     rounded(time, time < Fixed{Fixed::whole(1).raw / 100} ? 6 : 3));
}

std::string list_of(std::vector<std::string> names, std::size_t most) {
  if (names.size() > most) {
    names[most] = fmt::format("and {} more", names.size() - most);
    names.resize(most + 1);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace projsim
