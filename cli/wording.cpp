#include "cli/wording.h"

#include <fmt/format.h>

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

}  // namespace projsim
