#include "cli/view/curve.h"

#include <utility>

namespace projsim {

void Curve::add(const CurveKey& key) {
  constexpr std::size_t kMaxUnthinned = 256;
  keys_.push_back(key);
  if (key.is_corner || keys_.size() - last_thinned_ > kMaxUnthinned) {
    thin();
  }
}

void Curve::thin_again(double tolerance) {
  tolerance_ = tolerance;
  last_thinned_ = 0;
  for (const CurveKey& key : std::exchange(keys_, {})) {
    add(key);
  }
  thin();
}

CurveKey Curve::at(double tick) const {
  const auto next = std::partition_point(keys_.begin(), keys_.end(),
                                         [&](const CurveKey& key) { return key.tick <= tick; });
  if (next == keys_.begin() || next == keys_.end()) {
    return next == keys_.begin() ? keys_.front() : keys_.back();
  }
  return between(*(next - 1), *next, tick);
}

std::vector<CurveKey> Curve::polyline() const {
  constexpr int kPieces = 24;
  std::vector<CurveKey> points;
  for (const CurveKey& to : keys_) {
    const CurveKey from = points.empty() ? to : points.back();
    for (int piece = 1; piece < kPieces && !is_straight(from, to); ++piece) {
      points.push_back(between(from, to, from.tick + (to.tick - from.tick) * piece / kPieces));
    }
    points.push_back(to);
  }
  return points;
}

CurveKey Curve::between(const CurveKey& from, const CurveKey& to, double tick) const {
  const double ticks = to.tick - from.tick;
  const double s = ticks > 0 ? (tick - from.tick) / ticks : 1;
  const Vec3d chord = to.position - from.position;
  CurveKey key{tick, from.position + chord * s, from.velocity + (to.velocity - from.velocity) * s};
  if (!is_straight(from, to)) {
    // This is cubic Hermite interpolation, written as an offset from the straight chord.
    const double seconds = ticks / tick_rate_;
    key.position = key.position + (from.velocity * seconds - chord) * (s * (1 - s) * (1 - s)) -
                   (to.velocity * seconds - chord) * (s * s * (1 - s));
  }
  return key;
}

void Curve::thin() {
  if (keys_.size() > last_thinned_ + 2) {
    std::vector<CurveKey> kept;
    keep_between(last_thinned_, keys_.size() - 1, kept);
    kept.push_back(keys_.back());
    keys_.resize(last_thinned_ + 1);
    keys_.insert(keys_.end(), kept.begin(), kept.end());
  }
  last_thinned_ = std::max<std::size_t>(keys_.size(), 1) - 1;
}

/// The Douglas-Peucker method: keep the key with the largest error, and recurse on each side of it.
void Curve::keep_between(std::size_t first, std::size_t last, std::vector<CurveKey>& kept) const {
  constexpr double kVelocitySlack = 10;  // A velocity may be off by this many tolerances.
  double worst = tolerance_;
  std::size_t split = first;
  for (std::size_t i = first + 1; i < last; ++i) {
    const CurveKey guess = between(keys_[first], keys_[last], keys_[i].tick);
    const double error = std::max(magnitude(guess.position - keys_[i].position),
                                  magnitude(guess.velocity - keys_[i].velocity) / kVelocitySlack);
    if (error > worst) {
      worst = error;
      split = i;
    }
  }
  if (split != first) {
    keep_between(first, split, kept);
    kept.push_back(keys_[split]);
    keep_between(split, last, kept);
  }
}

}  // namespace projsim
