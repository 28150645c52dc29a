// Embree, with the solids as world-space quads in a tree of its highest quality. Rigs are instances
// of one such tree, which is faster than a refit of their quads.
#include <embree3/rtcore.h>

#include <memory>
#include <span>
#include <stdexcept>

#include "tests/bench/faces.h"
#include "tests/bench/peers.h"

namespace projsim::bench {
namespace {

using Float3 = Vector<float>;
using Device = std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)>;
using Scene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

constexpr unsigned kNone = RTC_INVALID_GEOMETRY_ID;
constexpr unsigned kAllLayers = ~0U;

Float3 floats(Real3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct Flight {
  explicit Flight(const Shot& shot)
      : position(floats(shot.position)), velocity(floats(shot.direction * shot.speed)) {}

  Float3 travel() const {
    return {velocity.x * kStep, (velocity.y + kFall / 2) * kStep, velocity.z * kStep};
  }

  Float3 position;
  Float3 velocity;
  int steps_left = kLifetime;
};

/// Takes what each flight met, in order, and closes up those that go on.
class Survivors {
 public:
  Survivors(std::vector<Flight>& live, Tally& tally) : live_(live), tally_(tally) {}

  void settle(Flight flight, unsigned geometry, unsigned instance) {
    if (geometry != kNone) {
      ++(instance == kNone ? tally_.impacts : tally_.hits);
    } else if (--flight.steps_left > 0) {
      flight.position = flight.position + flight.travel();
      flight.velocity.y += kFall;
      live_[count_++] = flight;
    }
  }

  void drop_the_rest() {
    live_.erase(live_.begin() + static_cast<std::ptrdiff_t>(count_), live_.end());
  }

 private:
  std::vector<Flight>& live_;
  Tally& tally_;
  std::size_t count_ = 0;
};

void aim(RTCRayHit& query, const Flight& flight) {
  const Float3 from = flight.position;
  const Float3 travel = flight.travel();
  query.ray = {from.x, from.y, from.z, 0, travel.x, travel.y, travel.z, 0, 1, kAllLayers, 0, 0};
  query.hit.geomID = query.hit.instID[0] = kNone;
}

void cast_singly(RTCScene scene, RTCIntersectContext& context, std::span<const Flight> flights,
                 Survivors& survivors) {
  for (const Flight& flight : flights) {
    RTCRayHit query;
    aim(query, flight);
    rtcIntersect1(scene, &context, &query);
    survivors.settle(flight, query.hit.geomID, query.hit.instID[0]);
  }
}

void cast_packets(RTCScene scene, RTCIntersectContext& context, std::span<const Flight> flights,
                  Survivors& survivors) {
  constexpr std::size_t kWidth = 16;
  RTCRayHit16 query{};
  for (std::size_t first = 0; first < flights.size(); first += kWidth) {
    const std::size_t count = std::min(kWidth, flights.size() - first);
    alignas(64) std::array<int, kWidth> valid{};
    for (std::size_t i = 0; i < count; ++i) {
      const Flight& flight = flights[first + i];
      const Float3 travel = flight.travel();
      valid[i] = -1;
      query.ray.org_x[i] = flight.position.x;
      query.ray.org_y[i] = flight.position.y;
      query.ray.org_z[i] = flight.position.z;
      query.ray.dir_x[i] = travel.x;
      query.ray.dir_y[i] = travel.y;
      query.ray.dir_z[i] = travel.z;
      query.ray.tfar[i] = 1;
      query.ray.mask[i] = kAllLayers;
      query.hit.geomID[i] = query.hit.instID[0][i] = kNone;
    }
    rtcIntersect16(valid.data(), scene, &context, &query);
    for (std::size_t i = 0; i < count; ++i) {
      survivors.settle(flights[first + i], query.hit.geomID[i], query.hit.instID[0][i]);
    }
  }
}

void cast_streams(RTCScene scene, RTCIntersectContext& context, std::span<const Flight> flights,
                  Survivors& survivors) {
  std::array<RTCRayHit, 256> queries;
  for (std::size_t first = 0; first < flights.size(); first += queries.size()) {
    const std::size_t count = std::min(queries.size(), flights.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      aim(queries[i], flights[first + i]);
    }
    rtcIntersect1M(scene, &context, queries.data(), static_cast<unsigned>(count),
                   sizeof(RTCRayHit));
    for (std::size_t i = 0; i < count; ++i) {
      survivors.settle(flights[first + i], queries[i].hit.geomID, queries[i].hit.instID[0]);
    }
  }
}

template <class T>
T* new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
  return static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), count));
}

Scene scene_of(RTCDevice device, const Quads& quads, EmbreeTree tree = EmbreeTree::kBest) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
  std::transform(quads.vertices.begin(), quads.vertices.end(),
                 new_buffer<Float3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                    quads.vertices.size()),
                 floats);
  std::copy(quads.corners.begin(), quads.corners.end(),
            new_buffer<std::array<std::uint32_t, 4>>(geometry, RTC_BUFFER_TYPE_INDEX,
                                                     RTC_FORMAT_UINT4, quads.corners.size()));
  rtcCommitGeometry(geometry);
  Scene scene(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneBuildQuality(
      scene.get(), tree == EmbreeTree::kBest ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);
  rtcAttachGeometry(scene.get(), geometry);
  rtcReleaseGeometry(geometry);
  return scene;
}

struct Instance {
  RTCGeometry geometry;  ///< The scene's.
  float sin;
  float cos;
};

std::vector<Instance> add_rigs(RTCDevice device, RTCScene scene, const std::vector<Rig>& rigs) {
  const Scene shape = scene_of(device, faces_of(hitboxes()));
  rtcCommitScene(shape.get());
  std::vector<Instance> instances;
  for (const Rig& rig : rigs) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, shape.get());
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    instances.push_back({geometry, std::sin(radians(rig.yaw)), std::cos(radians(rig.yaw))});
  }
  return instances;
}

}  // namespace

Run run_embree(const Workload& work, Rays rays, EmbreeTree tree) {
  const Device device(rtcNewDevice("threads=1"), rtcReleaseDevice);
  if (!device) {
    throw std::runtime_error("Embree cannot start");
  }
  const Quads faces = with_landscape(faces_of(work.crates), work);

  const Stopwatch watch;
  const Scene scene = scene_of(device.get(), faces, tree);
  const std::vector<Instance> instances = add_rigs(device.get(), scene.get(), work.rigs);
  const auto pose = [&](double seconds) {
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const auto& [geometry, sin, cos] = instances[i];
      const Float3 at = floats(work.rigs[i].position(seconds));
      const std::array<float, 12> rows{cos, 0, sin, at.x, 0, 1, 0, at.y, -sin, 0, cos, at.z};
      rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, rows.data());
      rtcCommitGeometry(geometry);
    }
    rtcCommitScene(scene.get());
  };
  pose(0);
  Run run{.set_up = watch.seconds()};

  const auto cast = rays == Rays::kSingle    ? cast_singly
                    : rays == Rays::kPackets ? cast_packets
                                             : cast_streams;
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  time_ticks<Flight>(work, run, pose, [&](std::vector<Flight>& live, Tally& tally) {
    Survivors survivors(live, tally);
    cast(scene.get(), context, live, survivors);
    survivors.drop_the_rest();
  });
  if (rtcGetDeviceError(device.get()) != RTC_ERROR_NONE) {
    throw std::runtime_error("Embree reports an error");
  }
  return run;
}

}  // namespace projsim::bench
