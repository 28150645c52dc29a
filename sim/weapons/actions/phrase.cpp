#include "sim/weapons/actions/phrase.h"

namespace projsim {

Phrase& Phrase::operator<<(std::string_view words) {
  text_ += words;
  return *this;
}

Phrase& Phrase::operator<<(Fixed number) {
  constexpr std::int64_t kScale = 10'000;
  const std::int64_t scaled =
      to_int64(shift_down<Fixed::kFractionBits>(exact(abs(number)) * Int<14>(kScale)));
  std::string places = std::to_string(kScale + scaled % kScale).substr(1);
  places.erase(places.find_last_not_of('0') + 1);
  return *this << (number < Fixed{} ? "-" : "") << std::to_string(scaled / kScale)
               << (places.empty() ? "" : ".") << places;
}

Phrase& Phrase::operator<<(Unit share) { return *this << Fixed::whole(100) * share << "%"; }

Phrase& Phrase::operator<<(Tick duration) {
  return *this << to_fixed(clock_.seconds(duration)) << " s";
}

Phrase& Phrase::operator<<(const Span& span) {
  return span.low == span.high ? *this << span.low : *this << span.low << " to " << span.high;
}

Phrase& Phrase::operator<<(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    *this << (&name == names.data() ? "" : ", ") << name;
  }
  return *this;
}

}  // namespace projsim
