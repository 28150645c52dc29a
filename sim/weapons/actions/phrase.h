#pragma once

#include <projsim/math/clock.h>
#include <projsim/projectile.h>

#include <string>
#include <string_view>
#include <vector>

namespace projsim {

/// Builds a line for people. Numbers have at most four places, and a number of ticks is in seconds.
class Phrase {
 public:
  explicit Phrase(const Clock& clock) : clock_(clock) {}

  Phrase& operator<<(std::string_view words);
  Phrase& operator<<(Fixed number);
  Phrase& operator<<(const Vec3& v) {
    return *this << "(" << v.x << ", " << v.y << ", " << v.z << ")";
  }
  /// As a percentage.
  Phrase& operator<<(Unit share);
  Phrase& operator<<(Tick duration);
  /// "0.9 to 1.1".
  Phrase& operator<<(const Span& span);
  Phrase& operator<<(const std::vector<std::string>& names);

  const std::string& text() const { return text_; }

 private:
  const Clock& clock_;
  std::string text_;
};

}  // namespace projsim
