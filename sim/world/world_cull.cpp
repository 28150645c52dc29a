// Finds the bodies near each of a batch of sweeps.
#include <array>

#include "sim/base/prefetch.h"
#include "sim/base/set_bits.h"
#include "sim/world/world.h"

namespace projsim {
namespace {

PROJSIM_NOINLINE void add_mesh_query(std::vector<MeshQuery>& queries, const Proxy& proxy,
                                     std::uint32_t index, const Sweep& sweep, std::size_t place) {
  // A column lists a mesh once for each of its tiles, so skip a repeat of the last query.
  if (queries.empty() || queries.back().place != place || queries.back().proxy != index) {
    const Sweep local = to_frame(proxy.collider.pose(), to_frame(proxy.body_pose, sweep));
    queries.push_back({proxy.collider.mesh(), local, Probe(local), place, index});
  }
}

}  // namespace

PROJSIM_INLINE void World::prefetch_mover(BodyId body) const {
  const auto index = static_cast<std::size_t>(body);
  prefetch(tracks_[index]);
  prefetch_after(body_extents_, index, 0);
  prefetch_after(extents_, first_proxies_[index], 0);
}

Ceiling World::ceiling(Fixed reach) const {
  const Fixed movers = moving_index_.tree.top(upright_);
  const ColumnGrid& grid = static_index_.column_grid;
  constexpr std::int32_t kRoundingCells = 5;  // More than a `Probe` adds.
  return {upright_, std::max(static_index_.tree.top(upright_), movers) + reach,
          std::max(grid.wide().top(upright_), movers) + reach,
          has_landscape_ ? grid.height_map() : HeightMap{}, reach + from_cell(kRoundingCells)};
}

bool World::may_touch_mover(const Vec3& point, Fixed reach) const {
  bool is_near = false;
  moving_index_.search(Probe(point, point, reach), [&](std::uint32_t /*body*/) { is_near = true; });
  return is_near;
}

Word World::cull(std::span<const Sweep> sweeps, Word chosen,
                 std::span<Candidates> candidates) const {
  std::array<CoarseBounds, kWordBits> boxes;
  for (const std::size_t place : SetBits(chosen)) {
    boxes[place] = Probe(sweeps[place]).bounds();
  }

  Word near = 0;
  const auto add = [&](std::size_t place, std::uint32_t item, bool has_region) {
    Candidates& list = candidates[place];
    if ((near >> place & 1) == 0) {
      near |= Word{1} << place;
      list.count = 0;
      list.has_region = false;
    }
    list.add(item);
    list.has_region = list.has_region || has_region;
  };
  Scratch<MeshQuery> mesh_queries;
  static_index_.search_batch(sweeps, boxes, chosen, [&](std::size_t place, std::uint32_t index) {
    if (const ProxyTraits traits = has_special_proxies_ ? proxy_traits_[index] : ProxyTraits{};
        traits.is_large_mesh && !traits.has_region) {
      add_mesh_query(mesh_queries, proxies_[index], index, sweeps[place], place);
    } else {
      prefetch(proxies_[index], offsetof(Proxy, collider) + Collider::kUsualBytes);
      add(place, index, traits.has_region);
    }
  });
  moving_index_.search_batch(sweeps, boxes, chosen, [&](std::size_t place, std::uint32_t body) {
    prefetch_mover(BodyId{body});
    add(place, body | Candidates::kIsMover, traits_of(BodyId{body}).has_region);
  });
  if (!mesh_queries.empty()) {
    find_near_triangles(mesh_queries);
    for (const MeshQuery& query : mesh_queries) {
      if (query.is_near) {
        add(query.place, query.proxy, false);
      }
    }
  }
  return near;
}

}  // namespace projsim
