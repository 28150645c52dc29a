// Fixed-point arithmetic on all the lanes of a vector register, with the same bits as the scalar
// routines that the comments name. Include this after hwy/highway.h, once for each instruction set.
// It has no include guard for that reason, and defines nothing when it is read by itself.
#ifdef HWY_NAMESPACE

HWY_BEFORE_NAMESPACE();
namespace projsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<Word> kWords;
inline constexpr hn::ScalableTag<std::int64_t> kSigned;

/// Raw values in two's complement. Sums and products wrap.
using Words = hn::Vec<hn::ScalableTag<Word>>;
using Words3 = Vector<Words>;

template <class Integer>
HWY_INLINE Words all(Integer value) {
  return hn::Set(kWords, static_cast<Word>(value));
}
HWY_INLINE Words3 all(const Vec3& v) { return {all(v.x.raw), all(v.y.raw), all(v.z.raw)}; }
HWY_INLINE Words3 plus(const Words3& a, const Words3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Words3 minus(const Words3& a, const Words3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Words upper(Words v) { return hn::ShiftRight<32>(v); }
HWY_INLINE Words lower(Words v) { return hn::And(v, all(UINT32_MAX)); }

/// Returns all ones in each negative lane, and zero in the others.
HWY_INLINE Words sign_of(Words v) {
  return hn::BitCast(kWords, hn::BroadcastSignBit(hn::BitCast(kSigned, v)));
}
HWY_INLINE Words with_sign(Words v, Words sign) { return hn::Xor(v, sign) - sign; }
HWY_INLINE Words magnitude_of(Words v) {
  return hn::BitCast(kWords, hn::Abs(hn::BitCast(kSigned, v)));
}

/// Multiplies the lower halves, which is the widest product that the instructions give.
HWY_INLINE Words times_halves(Words a, Words b) {
  constexpr hn::ScalableTag<std::uint32_t> kHalves;
  return hn::MulEven(hn::BitCast(kHalves, a), hn::BitCast(kHalves, b));
}

struct WideProduct {
  Words low;
  Words high;
};

/// As `portable::multiply`.
HWY_INLINE WideProduct multiply(Words a, Words b) {
  const Words low = times_halves(a, b);
  const Words first = times_halves(upper(a), b) + upper(low);
  const Words second = times_halves(a, upper(b)) + lower(first);
  return {HWY_TARGET == HWY_AVX3 ? a * b : hn::Or(hn::ShiftLeft<32>(second), lower(low)),
          times_halves(upper(a), upper(b)) + upper(first) + upper(second)};
}

/// As `times`, for a magnitude and a `fraction` below 1.
HWY_INLINE Words times_fraction(Words magnitude, Words fraction) {
  return times_halves(upper(magnitude), fraction) +
         upper(times_halves(magnitude, fraction) + all(Word{1} << 31));
}

/// As `times` and `Fixed × Unit`, for factors that are not negative, and a result that fits.
template <int kFractionBits>
HWY_INLINE Words rounded_product(Words a, Words b) {
  const WideProduct product = multiply(a, b);
  return hn::Or(hn::ShiftLeft<kWordBits - kFractionBits>(product.high),
                hn::ShiftRight<kFractionBits>(product.low)) +
         hn::And(hn::ShiftRight<kFractionBits - 1>(product.low), all(1));
}

/// As `quotient`, for a divisor from 2^-12 to 2^29, and dividends from 0 to 2^18. It multiplies by
/// the divisor's reciprocal, which gives a result at most 2 too low, and then corrects that.
class Divisor {
 public:
  explicit Divisor(Fixed divisor)
      : raw_(static_cast<Word>(divisor.raw)),
        top_bit_(static_cast<int>(std::bit_width(raw_)) - 1),
        reciprocal_(divide_words({0, Word{1} << (top_bit_ - 1)}, raw_)) {}

  HWY_INLINE Words divide(Words dividend) const {
    const Words estimate = hn::ShiftRightSame(
        multiply(hn::ShiftLeft<13>(dividend), all(reciprocal_)).high, top_bit_ - 20);
    const Words rest = hn::ShiftLeft<32>(dividend) + all(raw_ / 2) - estimate * all(raw_);
    return estimate - sign_of(all(raw_ - 1) - rest) - sign_of(all(2 * raw_ - 1) - rest);
  }

 private:
  Word raw_;
  int top_bit_;
  Word reciprocal_;  ///< 2^(63 + `top_bit_`) ÷ `raw_`, rounded down.
};

/// As `integrate`.
template <int kHalvings = 0>
HWY_INLINE Words integrate(Words rate, const Seconds& time) {
  const Words magnitude = magnitude_of(rate);
  const WideProduct fraction = multiply(magnitude, all(time.words[0]));
  const Words whole =
      time.words[1] == 0 ? fraction.high : fraction.high + magnitude * all(time.words[1]);
  return with_sign(
      kHalvings == 0 ? whole + hn::ShiftRight<63>(fraction.low) : hn::ShiftRight<1>(whole + all(1)),
      sign_of(rate));
}

/// As `length`. It sets bits of `failed` in each lane whose vector is zero, or has a component of
/// 2^11 or more.
///
/// Newton's method for 1 ÷ √x on the leading bits gives a root that is good to 27 bits. What is
/// left of the sum of squares then fits a word, so it can be found with wrapping arithmetic, and
/// gives the rest of the root.
HWY_INLINE Words length(const Words3& v, Words& failed) {
  const Words3 size{magnitude_of(v.x), magnitude_of(v.y), magnitude_of(v.z)};
  Words largest = hn::Or(hn::Or(size.x, size.y), size.z);
  failed = hn::Or(failed, hn::ShiftRight<43>(largest));

  // `shift` brings the largest component's top bit to bit 62.
  Words shift = all(0);
  PROJSIM_UNROLL
  for (int bits = 32; bits > 0; bits /= 2) {
    const Words step = hn::And(sign_of(largest - all(Word{1} << (63 - bits))), all(bits));
    largest = largest << step;
    shift = shift + step;
  }
  const Words3 lead{upper(size.x << shift), upper(size.y << shift), upper(size.z << shift)};
  const Words sum =
      times_halves(lead.x, lead.x) + times_halves(lead.y, lead.y) + times_halves(lead.z, lead.z);
  const Words is_small = hn::ShiftRight<63>(hn::ShiftRight<62>(sum) - all(1));
  shift = hn::And(shift + is_small, all(63));

  // Here x is Q0.32, from 1/4 to 1, and y is Q2.30. The first guess is the line 2.13 - 1.21x.
  const Words x = upper(sum << (is_small + is_small));
  Words y = all(2'287'070'085) - upper(times_halves(x, all(1'299'227'607)));
  PROJSIM_UNROLL
  for (int round = 0; round < 4; ++round) {
    const Words xyy = hn::ShiftRight<31>(times_halves(x, hn::ShiftRight<31>(times_halves(y, y))));
    y = hn::ShiftRight<31>(times_halves(y, all(Word{3} << 30) - xyy));
  }
  Words root = times_halves(x, y) >> hn::And(shift - all(2), all(63));

  const Words squares = size.x * size.x + size.y * size.y + size.z * size.z;
  Words excess = squares - root * root;
  root = root +
         with_sign(times_fraction(magnitude_of(excess), y) >> (all(63) - shift), sign_of(excess));

  // The nearest root r has -r < n - r² ≤ r. One step of correction must be enough to reach that.
  excess = squares - root * root;
  root = root - sign_of(root - excess) + sign_of(excess + root - all(1));
  excess = squares - root * root;
  failed = hn::Or(failed, sign_of(hn::Or(root - excess, excess + root - all(1))));
  return root;
}

}  // namespace projsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
