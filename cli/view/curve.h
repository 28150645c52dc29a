// Motion as a few keys, for drawing. These are doubles: nothing here feeds back into a run.
#pragma once

#include <projsim/numbers.h>

#include <cmath>
#include <cstddef>
#include <vector>

#include "io/message/numbers.h"

namespace projsim {

using Spot = Vector<double>;

inline Spot to_spot(const Vec3& v) { return {to_double(v.x), to_double(v.y), to_double(v.z)}; }
inline Spot operator*(const Spot& p, double scale) {
  return {p.x * scale, p.y * scale, p.z * scale};
}

inline double size_of(const Spot& p) { return std::sqrt(p.x * p.x + p.y * p.y + p.z * p.z); }

struct CurveKey {
  double tick = 0;  ///< With a fraction, for a contact.
  Spot position{};
  Spot velocity{};           ///< Per second.
  bool is_corner = false;    ///< It is never thinned out.
  bool is_jump = false;      ///< Nothing leads to it from the key before.
  bool is_open_end = false;  ///< Of a ray that nothing stopped.
};

/// Between keys that are at most a tick apart it is straight, as a step is. Between others it is
/// the cubic with their velocities, which is exact for a parabola. The page has the same rule.
class Curve {
 public:
  /// `tolerance` is how far a key that it leaves out may be from it; ten times that in velocity.
  Curve(double tick_rate, double tolerance) : tick_rate_(tick_rate), tolerance_(tolerance) {}

  /// One that is straight between all its keys, and has no use for velocities.
  static Curve straight(double tolerance) { return {0, tolerance}; }

  /// In order of time. It thins them as it goes.
  void add(const CurveKey& key);
  /// After the last key.
  void finish() { thin(); }
  void thin_again(double tolerance);

  const std::vector<CurveKey>& keys() const { return keys_; }
  /// It holds still before its first key, and after its last.
  CurveKey at(double tick) const;
  /// Its keys, and enough between them to draw it with straight lines.
  std::vector<CurveKey> outline() const;

 private:
  CurveKey between(const CurveKey& from, const CurveKey& to, double tick) const;
  bool is_straight(const CurveKey& from, const CurveKey& to) const;
  void thin();
  void keep_between(std::size_t first, std::size_t last, std::vector<CurveKey>& kept) const;

  double tick_rate_;
  double tolerance_;
  std::vector<CurveKey> keys_;
  std::size_t settled_ = 0;  ///< The last key that has been through thinning.
};

}  // namespace projsim
