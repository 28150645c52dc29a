#include "tests/random/draw/room.h"

#include <fmt/format.h>

#include <limits>

#include "tests/random/draw/numbers.h"

namespace projsim::test {
namespace {

constexpr std::size_t kWalls = 6;

Real3 real_of(const Triple& v) { return {v[0].real(), v[1].real(), v[2].real()}; }

/// `length` along the outward normal of a wall.
Triple outward(std::size_t wall, Decimal length) {
  Triple v;
  v[wall / 2] = wall % 2 == 0 ? length : Decimal{} - length;
  return v;
}

class RoomBuilder {
 public:
  RoomBuilder(const Style& style, Random& random)
      : style_(style), random_(random), is_square_(style.has("round") || random.below(3) == 0) {}

  DrawnRoom build() {
    if (style_.has("open")) {
      const Triple down = outward(style_.has("z_up") ? 5 : 3, length("5"));
      add_solid("room", "plane {}", sum(style_.origin, down), {});
    } else if (style_.has("blocks") && random_.below(3) != 0) {
      add_whole(
          "voxels { blocks { block: 'stone' at { x: -6 y: -6 z: -6 } to { x: 5 y: 5 z: 5 } } "
          "blocks { block: 'air' at { x: -5 y: -5 z: -5 } to { x: 4 y: 4 z: 4 } } }");
    } else if (const std::uint64_t kind = random_.below(3); kind == 0) {
      add_whole(mesh());
    } else {
      for (std::size_t wall = 0; wall < kWalls; ++wall) {
        kind == 1 ? add_box(wall) : add_plane(wall);
      }
    }
    return drawn_;
  }

 private:
  Decimal length(std::string_view text) const {
    return Decimal::parse(text).shifted(style_.length_power);
  }

  Triple tilt(std::string_view range) {
    return is_square_ ? Triple{} : draw_triple(range, style_, random_);
  }

  std::string mesh() {
    std::string text = "mesh {";
    for (std::size_t corner = 0; corner < 8; ++corner) {
      Triple vertex;
      for (std::size_t axis = 0; axis < vertex.size(); ++axis) {
        vertex[axis] = length((corner >> axis & 1U) != 0 ? "5" : "-5");
      }
      text += fmt::format(" vertices {{ {} }}", fields_of(vertex));
    }
    return text + " $cube_indices }";
  }

  void add_whole(const std::string& shape) {
    const Triple rotation = tilt("-30 30");
    add_solid("room", shape, style_.origin, rotation);
    for (std::size_t wall = 0; wall < kWalls; ++wall) {
      add_wall(wall, style_.origin, rotation, length("5"));
    }
  }

  /// Square ones meet only along their edges.
  void add_box(std::size_t wall) {
    Triple size;
    size.fill(length(is_square_ ? "10" : "20"));
    size[wall / 2] = length(random_.below(2) == 0 ? "1" : "0.01");
    const Decimal half{size[wall / 2].billionths / 2};
    const Triple position = sum(style_.origin, outward(wall, length("5") + half));
    const Triple rotation = tilt("-8 8");
    add_solid(fmt::format("room{}", wall), fmt::format("box {{ size {{ {} }} }}", fields_of(size)),
              position, rotation);
    add_wall(wall, position, rotation, Decimal{} - half);
  }

  void add_plane(std::size_t wall) {
    const Triple position = sum(style_.origin, outward(wall, length("5")));
    const Triple rotation = tilt("-15 15");
    const std::string normal = fields_of(outward(wall, Decimal::whole(-1)));
    add_solid(fmt::format("room{}", wall), fmt::format("plane {{ normal {{ {} }} }}", normal),
              position, rotation);
    add_wall(wall, position, rotation, {});
  }

  void add_solid(const std::string& name, const std::string& shape, const Triple& position,
                 const Triple& rotation) {
    drawn_.solids += fmt::format(
        "solids {{ name: '{}' shape {{ {} }} position {{ {} }} {} [+filters tags: 'hard'] }} ",
        name, shape, fields_of(position),
        is_square_ ? "" : "rotation { " + fields_of(rotation) + " }");
  }

  void add_wall(std::size_t wall, const Triple& position, const Triple& rotation,
                Decimal distance) {
    const Real3 out = turned(real_of(outward(wall, Decimal::whole(1))), real_of(rotation));
    drawn_.room.walls.push_back({real_of(position) + out * distance.real(), out * -1});
  }

  const Style& style_;
  Random& random_;
  bool is_square_;
  DrawnRoom drawn_;
};

}  // namespace

double Room::overstep(Real3 point) const {
  double most = -std::numeric_limits<double>::infinity();
  for (const Wall& wall : walls) {
    most = std::max(most, dot(wall.point - point, wall.inward));
  }
  return most;
}

DrawnRoom draw_room(const Style& style, Random& random) {
  return RoomBuilder(style, random).build();
}

}  // namespace projsim::test
