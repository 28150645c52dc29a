#include "cli/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "io/message/numbers.h"

namespace projsim {

std::string rounded(double value, int places) {
  std::string text = fmt::format("{:.{}f}", value, places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text == "-0" ? "0" : text;
}

std::string rounded(Fixed value, int places) { return rounded(to_double(value), places); }

std::string moment(Tick tick, Fixed time) {
  return fmt::format("tick {} ({} s)", tick.count,
                     rounded(time, time < Fixed{Fixed::whole(1).raw / 100} ? 6 : 3));
}

std::vector<std::string> abridged(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most) {
    items[most] = fmt::format("and {} more", items.size() - most);
    items.resize(most + 1);
  }
  return items;
}

std::string list_of(std::vector<std::string> names, std::size_t most) {
  return fmt::format("{}", fmt::join(abridged(std::move(names), most), ", "));
}

}  // namespace projsim
