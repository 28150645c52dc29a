// What a world can tell of many sweeps at once, short of casting them.
#include <array>

#include "sim/base/set_bits.h"
#include "sim/world/world.h"

namespace projsim {

Word World::near_anything(std::span<const Sweep> sweeps, Word chosen) const {
  const ColumnGrid& column_grid = still_.column_grid;
  std::array<ColumnGrid::Spot, kWordBits> spots;  // NOLINT(*-member-init): a bit tells of each.
  Word spotted = 0;
  Word unspotted = 0;
  Word among_movers = 0;
  for (const std::size_t place : SetBits(chosen)) {
    const CoarseBounds room = Probe(sweeps[place]).bounds();
    const Word mark = Word{1} << place;
    if (const std::optional<ColumnGrid::Spot> spot = column_grid.spot_of(room); !spot) {
      unspotted |= still_.is_below(room) ? 0 : mark;
    } else if (!column_grid.is_below(*spot)) {
      spots[place] = *spot;
      spotted |= mark;
    }
    among_movers |= moving_.is_below(room) ? 0 : mark;
  }

  Word near = 0;
  std::vector<IndexedMesh::Scout> scouts;
  const auto visitor_for = [&](std::size_t place) {
    return [&, place](std::uint32_t index) {
      if (are_large_meshes_[index]) {
        add_scout(scouts, pieces_[index], sweeps[place], Word{1} << place);
      } else {
        prefetch(pieces_[index], offsetof(Piece, collider) + Collider::kUsualBytes);
        near |= Word{1} << place;
      }
    };
  };
  for (const std::size_t place : SetBits(spotted)) {
    unspotted |= column_grid.search(spots[place], visitor_for(place)) ? 0 : Word{1} << place;
  }
  for (const std::size_t place : SetBits(unspotted)) {
    still_.search(Probe(sweeps[place]), visitor_for(place));
  }
  for (const std::size_t place : SetBits(among_movers & ~near)) {
    moving_.search(Probe(sweeps[place]), [&](std::uint32_t /*body*/) { near |= Word{1} << place; });
  }
  return scouts.empty() ? near : near | IndexedMesh::send(scouts);
}

PROJSIM_APART void World::add_scout(std::vector<IndexedMesh::Scout>& scouts, const Piece& piece,
                                    const Sweep& sweep, Word mark) {
  // A column has a mesh once for each plot.
  if (scouts.empty() || scouts.back().mark != mark || scouts.back().part != piece.part) {
    const Sweep local = seen_from(piece.collider.pose(), seen_from(piece.stand, sweep));
    scouts.push_back({piece.collider.mesh(), Probe(local), mark, piece.part});
  }
}

}  // namespace projsim
