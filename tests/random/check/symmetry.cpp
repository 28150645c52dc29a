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

template <class T>
bool differ_in(std::string_view field, const Transcript::Entry& a, const Transcript::Entry& b) {
  return a.find<T>(field) != nullptr && b.find<T>(field) != nullptr &&
         *a.find<T>(field) != *b.find<T>(field);
}

/// Whether they meet different blocks, or faces of blocks, at the same place.
bool is_tie(const Transcript& run, const Transcript::Entry& wanted,
            const Transcript::Entry& found) {
  const auto* target = wanted.find<std::string>("target");
  const auto* here = wanted.find<Vec3>("position");
  const auto* there = found.find<Vec3>("position");
  return target != nullptr && run.solids_of_blocks.contains(*target) && here != nullptr &&
         there != nullptr && norm(real(*here - *there)) < 0.000001 &&
         (differ_in<Vec3>("normal", wanted, found) ||
          differ_in<std::string>("block", wanted, found));
}

template <class Item>
std::optional<Asymmetry> compare_with_image(const Transcript& run, const std::vector<Item>& items,
                                            const std::vector<Item>& images) {
  const auto [item, image] =
      std::mismatch(items.begin(), items.end(), images.begin(), images.end(),
                    [](const Item& a, const Item& b) { return image_of(a) == b; });
  if (item == items.end() && image == images.end()) {
    return std::nullopt;
  }
  Asymmetry found{fmt::format("\n    run    {}\n    image  {}",
                              item == items.end() ? "nothing" : words_for(*item),
                              image == images.end() ? "nothing" : words_for(*image))};
  if constexpr (std::is_same_v<Item, Transcript::Entry>) {
    found.is_tie =
        item != items.end() && image != images.end() && is_tie(run, image_of(*item), *image);
  }
  return found;
}

}  // namespace

std::optional<Asymmetry> find_asymmetry(const Transcript& run, const Transcript& image) {
  for (std::size_t i = 0; i < std::min(run.moments.size(), image.moments.size()); ++i) {
    const Transcript::Moment& moment = run.moments[i];
    const Transcript::Moment& other = image.moments[i];
    std::optional<Asymmetry> found = moment.tick != other.tick
                                         ? Asymmetry{" one of them is idle"}
                                         : compare_with_image(run, moment.events, other.events);
    if (!found) {
      found = compare_with_image(run, moment.live, other.live);
    }
    if (found) {
      return Asymmetry{
          fmt::format("the mirror image differs at tick {}:{}", moment.tick.count, found->words),
          found->is_tie || (i > 0 && run.moments[i - 1].precedes_tie)};
    }
  }
  if (run.moments.size() != image.moments.size()) {
    return Asymmetry{"the mirror image ends at another tick"};
  }
  return std::nullopt;
}

}  // namespace projsim::test
