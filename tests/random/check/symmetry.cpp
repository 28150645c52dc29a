#include <fmt/format.h>

#include <algorithm>

#include "proto/log/text_values.h"
#include "tests/random/check/invariants.h"

namespace projsim::test {
namespace {

Vec3 image_of(const Vec3& v) { return {-v.x, v.y, v.z}; }

Transcript::Entry image_of(Transcript::Entry event) {
  for (auto& [name, value] : event.fields) {
    if (auto* v = std::get_if<Vec3>(&value)) {
      *v = name == "rotation" ? -image_of(*v) : image_of(*v);
    }
  }
  return event;
}

Transcript::Sighting image_of(const Transcript::Sighting& seen) {
  return {seen.projectile, image_of(seen.position), image_of(seen.velocity)};
}

std::string words_for(const Transcript::Entry& event) { return event.text(); }

std::string words_for(const Transcript::Sighting& seen) {
  return fmt::format("{} at {} with velocity {}", seen.projectile, to_text(seen.position),
                     to_text(seen.velocity));
}

template <class Item>
Breach compare_with_image(const std::vector<Item>& items, const std::vector<Item>& images) {
  const auto [item, image] =
      std::mismatch(items.begin(), items.end(), images.begin(), images.end(),
                    [](const Item& a, const Item& b) { return image_of(a) == b; });
  if (item == items.end() && image == images.end()) {
    return std::nullopt;
  }
  return fmt::format("\n    run    {}\n    image  {}",
                     item == items.end() ? "nothing" : words_for(*item),
                     image == images.end() ? "nothing" : words_for(*image));
}

}  // namespace

Breach find_asymmetry(const Transcript& run, const Transcript& image) {
  for (std::size_t i = 0; i < std::min(run.moments.size(), image.moments.size()); ++i) {
    const Transcript::Moment& moment = run.moments[i];
    const Transcript::Moment& other = image.moments[i];
    Breach breach = moment.tick != other.tick ? " it runs another tick"
                                              : compare_with_image(moment.events, other.events);
    if (!breach) {
      breach = compare_with_image(moment.live, other.live);
    }
    if (breach) {
      return fmt::format("the mirror image differs at tick {}:{}", moment.tick.count, *breach);
    }
  }
  return run.moments.size() == image.moments.size() ? Breach()
                                                    : "the mirror image ends at another tick";
}

}  // namespace projsim::test
