// The standard G1 and G7 drag functions. The figures are those of py-ballisticcalc.
#include <projsim/math/algebra.h>

#include <algorithm>
#include <array>
#include <span>

#include "sim/flight/integrator.h"

namespace projsim {
namespace {

struct Row {
  std::int32_t mach;  ///< In thousandths.
  std::int32_t drag;  ///< In ten-thousandths.
};

constexpr std::array<Row, 79> kG1{
    {{0, 2629},    {50, 2558},   {100, 2487},  {150, 2413},  {200, 2344},  {250, 2278},
     {300, 2214},  {350, 2155},  {400, 2104},  {450, 2061},  {500, 2032},  {550, 2020},
     {600, 2034},  {700, 2165},  {725, 2230},  {750, 2313},  {775, 2417},  {800, 2546},
     {825, 2706},  {850, 2901},  {875, 3136},  {900, 3415},  {925, 3734},  {950, 4084},
     {975, 4448},  {1000, 4805}, {1025, 5136}, {1050, 5427}, {1075, 5677}, {1100, 5883},
     {1125, 6053}, {1150, 6191}, {1200, 6393}, {1250, 6518}, {1300, 6589}, {1350, 6621},
     {1400, 6625}, {1450, 6607}, {1500, 6573}, {1550, 6528}, {1600, 6474}, {1650, 6413},
     {1700, 6347}, {1750, 6280}, {1800, 6210}, {1850, 6141}, {1900, 6072}, {1950, 6003},
     {2000, 5934}, {2050, 5867}, {2100, 5804}, {2150, 5743}, {2200, 5685}, {2250, 5630},
     {2300, 5577}, {2350, 5527}, {2400, 5481}, {2450, 5438}, {2500, 5397}, {2600, 5325},
     {2700, 5264}, {2800, 5211}, {2900, 5168}, {3000, 5133}, {3100, 5105}, {3200, 5084},
     {3300, 5067}, {3400, 5054}, {3500, 5040}, {3600, 5030}, {3700, 5022}, {3800, 5016},
     {3900, 5010}, {4000, 5006}, {4200, 4998}, {4400, 4995}, {4600, 4992}, {4800, 4990},
     {5000, 4988}}};

constexpr std::array<Row, 84> kG7{
    {{0, 1198},    {50, 1197},   {100, 1196},  {150, 1194},  {200, 1193},  {250, 1194},
     {300, 1194},  {350, 1194},  {400, 1193},  {450, 1193},  {500, 1194},  {550, 1193},
     {600, 1194},  {650, 1197},  {700, 1202},  {725, 1207},  {750, 1215},  {775, 1226},
     {800, 1242},  {825, 1266},  {850, 1306},  {875, 1368},  {900, 1464},  {925, 1660},
     {950, 2054},  {975, 2993},  {1000, 3803}, {1025, 4015}, {1050, 4043}, {1075, 4034},
     {1100, 4014}, {1125, 3987}, {1150, 3955}, {1200, 3884}, {1250, 3810}, {1300, 3732},
     {1350, 3657}, {1400, 3580}, {1500, 3440}, {1550, 3376}, {1600, 3315}, {1650, 3260},
     {1700, 3209}, {1750, 3160}, {1800, 3117}, {1850, 3078}, {1900, 3042}, {1950, 3010},
     {2000, 2980}, {2050, 2951}, {2100, 2922}, {2150, 2892}, {2200, 2864}, {2250, 2835},
     {2300, 2807}, {2350, 2779}, {2400, 2752}, {2450, 2725}, {2500, 2697}, {2550, 2670},
     {2600, 2643}, {2650, 2615}, {2700, 2588}, {2750, 2561}, {2800, 2533}, {2850, 2506},
     {2900, 2479}, {2950, 2451}, {3000, 2424}, {3100, 2368}, {3200, 2313}, {3300, 2258},
     {3400, 2205}, {3500, 2154}, {3600, 2106}, {3700, 2060}, {3800, 2017}, {3900, 1975},
     {4000, 1935}, {4200, 1861}, {4400, 1793}, {4600, 1730}, {4800, 1672}, {5000, 1618}}};

/// Every row's Mach number is a multiple of `DragCurve::kStep`, and every gap between two rows
/// divides `DragCurve::kScale`. So each piece is exact.
constexpr DragCurve curve_of(std::span<const Row> rows) {
  DragCurve curve{};
  std::size_t row = 0;
  for (std::size_t index = 0; index < curve.pieces.size(); ++index) {
    const auto mach = static_cast<std::int32_t>(index) * DragCurve::kStep;
    row += rows[row + 1].mach <= mach ? 1U : 0U;
    const Row& below = rows[row];
    const Row& above = rows[row + 1];
    const std::int32_t slope =
        (above.drag - below.drag) * (DragCurve::kScale / (above.mach - below.mach));
    curve.pieces[index] = {below.drag * DragCurve::kScale + slope * (mach - below.mach), slope};
  }
  return curve;
}

constexpr DragCurve kG1Curve = curve_of(kG1);
constexpr DragCurve kG7Curve = curve_of(kG7);

}  // namespace

const DragCurve& drag_curve(Ballistics::Table table) {
  return table == Ballistics::Table::kG1 ? kG1Curve : kG7Curve;
}

Fixed drag_coefficient(Ballistics::Table table, Fixed mach) {
  const std::int64_t thousandths = std::min(mach, DragCurve::kLastMach).raw * 1000;
  const std::int64_t step = Fixed::whole(DragCurve::kStep).raw;
  const std::int64_t index = std::min<std::int64_t>(thousandths / step, DragCurve::kPieces - 1);
  const auto [start, slope] = drag_curve(table).pieces[static_cast<std::size_t>(index)];
  const std::int64_t sum = Fixed::whole(start).raw + (thousandths - index * step) * slope;
  return {(sum + DragCurve::kDivisor / 2) / DragCurve::kDivisor};
}

}  // namespace projsim
