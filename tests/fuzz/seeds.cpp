#include "tests/fuzz/seeds.h"

#include <algorithm>

#include "io/log/recording.h"
#include "io/log/sinks.h"
#include "io/log/state_lines.h"
#include "io/log/summary.h"
#include "io/message/document.h"

namespace projsim::test {
namespace {

using namespace std::string_literals;

constexpr std::size_t kLongestSeed = 6000;

Path in_gallery(const std::string& name) { return Path(PROJSIM_SOURCE_DIR) / "scenarios" / name; }

/// The first ticks of each scenario, as the sink that `make` returns writes them.
Inputs written_by(const auto& make) {
  Inputs inputs;
  for (const LoadedScenario& loaded : gallery()) {
    Output output;
    const auto sink = make(output, loaded);
    Simulation simulation(loaded.scenario);
    while (simulation.status() == Status::kRunning && output.buffer().size() < kLongestSeed / 3) {
      sink->on_tick(simulation.step(), simulation);
    }
    sink->on_end(simulation);
    inputs.push_back(std::move(output.buffer()));
  }
  return inputs;
}

/// Calls `visit(place, simulation, report)` a few times in each run.
void now_and_then(const auto& visit) {
  for (std::size_t place = 0; place < gallery().size(); ++place) {
    Simulation simulation(gallery()[place].scenario);
    for (int tick = 0; tick < 100 && simulation.status() == Status::kRunning; ++tick) {
      const TickReport report = simulation.step();
      if (tick % 22 == 3) {
        visit(place, simulation, report);
      }
    }
  }
}

std::string nbt(char type, const std::string& name, const std::string& value) {
  return std::string{type, 0, static_cast<char>(name.size())} + name + value;
}

}  // namespace

const std::vector<LoadedScenario>& gallery() {
  static const std::vector<LoadedScenario> kAll = [] {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(in_gallery(""))) {
      if (format_named_by(entry.path()) && entry.path().parent_path().filename() != "mixed") {
        files.push_back(entry.path());
      }
    }
    std::sort(files.begin(), files.end());
    std::vector<LoadedScenario> all;
    for (const Path& file : files) {
      LoadedScenario loaded = load_scenario(file, {.with_inlined = true});
      if (!loaded.is_library() && loaded.inlined.size() < kLongestSeed && all.size() <= UINT8_MAX) {
        all.push_back(std::move(loaded));
      }
    }
    return all;
  }();
  return kAll;
}

Inputs text_seeds() {
  Inputs inputs;
  for (const std::string& binary : binary_seeds()) {
    const Document document("seed.pb", binary);
    inputs.push_back(
        serialize(document.scenario(), inputs.size() % 3 == 0 ? Format::kJson : Format::kText));
  }
  return inputs;
}

Inputs binary_seeds() {
  Inputs inputs;
  for (const LoadedScenario& loaded : gallery()) {
    inputs.push_back(loaded.inlined);
  }
  return inputs;
}

Inputs log_seeds() {
  return written_by([](Output& output, const LoadedScenario& loaded) -> std::unique_ptr<Sink> {
    if (loaded.inlined.size() % 4 == 0) {
      return std::make_unique<SummaryWriter>(output, loaded.fingerprints);
    }
    return std::make_unique<TextLogWriter>(output, loaded.fingerprints);
  });
}

Inputs recording_seeds() {
  Inputs inputs;
  for (const std::string& recording : written_by([](Output&output, const LoadedScenario&loaded) {
         return std::make_unique<RecordingWriter>(output, loaded.fingerprints, "scenario",
                                                  TickRange{{1}, {1}});
       })) {
    std::string& records = inputs.emplace_back();
    for (std::string_view rest = std::string_view(recording).substr(kRecordingMagic.size());
         !rest.empty();) {
      const auto byte = [&](std::size_t i) -> std::size_t {
        return static_cast<std::uint8_t>(rest[i]);
      };
      const std::size_t start = byte(0) < 0x80 ? 1 : 2;
      const std::size_t size = start == 1 ? byte(0) : byte(0) - 0x80 + (byte(1) << 7);
      records.append(rest.substr(start, size - Checksum::kSize)).append(kRecordEnd);
      rest.remove_prefix(start + size);
    }
  }
  return inputs;
}

Inputs state_line_seeds() {
  Inputs inputs;
  now_and_then([&](std::size_t place, const Simulation& simulation, const TickReport& report) {
    Output output;
    write_state(output, {.inputs = gallery()[place].fingerprints},
                hashes_at(report.tick, report.events, simulation),
                snapshot_of(report.events, simulation));
    if (report.tick == Tick{3}) {
      inputs.push_back(std::move(output.buffer()));
    }
  });
  inputs.emplace_back(R"({"kind":"end","last_tick":7,"digest":"0123456789abcdef"})");
  return inputs;
}

Inputs saved_state_seeds() {
  Inputs inputs;
  now_and_then([&](std::size_t place, const Simulation& simulation, const TickReport& /*report*/) {
    const std::vector<std::byte> saved = simulation.save();
    inputs.push_back(
        static_cast<char>(place) +
        std::string(reinterpret_cast<const char*>(saved.data()), saved.size() - sizeof(Hash)));
  });
  return inputs;
}

Inputs sheet_seeds() {
  return {
      "Name,Extends,Damage,RPM,Mag,Reload (ms),Speed (ft/s),Gravity,Range,Damage at 25 m,Notes\n"
      "B,,36,600,30,2500,hitscan,,90,75%,\nA,B,,\"1,200.5\",0,-,900,1 g,,20,x\n",
      "Title\r\nWeapon;Damage 1;Range 1;Damage 2;Leg mult;projectile.impact;filter.layers\r\n"
      ";hp;m;hp;x;;\r\nRifles;;\r\nA;30,5;20;24;0,75;stop {};a, b\r\n",
      "Gun\tDmg\tFalloff start\tFalloff end\tMin damage\tSplash radius\nA\t9\t1\t2\t3\t4\n"};
}

Inputs trace_seeds() {
  return {
      "tick,time,projectile,x,y,z,vx,vy,vz\n0,0,bow@0,0,1.5,0,0,2,60\n1,0.0167,bow@0,0,1.53,1,0,1."
      "8,60\n",
      "\357\273\277A title\r\n\r\nTime (s);X;Y;Z\r\n0,5;\"1.234,5\";-2;3e2\r\n# a "
      "note\r\n1;2;3;4\r\n",
      "\377\376t\0i\0m\0e\0\t\0x\0\t\0y\0\t\0z\0\n\0001\0\t\0002\0\t\0003\0\t\0004\0"s};
}

Inputs open_trace_seeds() {
  std::string moving;
  for (int tick = 55; tick < 68; ++tick) {
    moving += fmt::format("{{\"tick\":{},\"id\":7,\"pos\":[{},{}]}}\n", tick, tick * 0.1,
                          tick * tick / 8.0);
  }
  return {moving,
          R"({"tick":1,"input":"p","b":18446744073709551615}
{"frame":2,"event":"hit","entity":"b","target":"p","damage":1e1}
{"tick":2,"entity":"p","gun":{"ammo":[NaN,-0.0,"a b"],"mods":{}}}
{"tick":1,"entity":"p","hp":null}
{"tick":2,"entity":"p","hp":true}
{"tick":3,"ent)",
          "A title\r\nFrame;Entity;Event;x\r\n1;a;;1,5\r\n# note\r\n2;\"a;b\";hit;\r\n"};
}

Inputs game_log_seeds() {
  return {R"(projsim-log 1
external game
input param level 85b9200a8c8f0710
ticks 0-59
0 state knight hp=100 "a b"="c d"
0 series knight pos[0]=1.142073631286621 2^-22 2 q14KA5B
1 series knight pos[1]=0.5 10^-3 1 CCEAB
2 input player0 buttons=3
37 event hit arrow3 damage=25 target=knight
37 unset knight hp
58 gone knight
digest 3f1c0a9be2d47786
)"};
}

Inputs obj_seeds() {
  return {read_file(in_gallery("meshes/gatehouse.obj")),
          "f 1/1/1 2//2 3/3 4 5 # before its vertices\r\nv 0 0 0\nv 2 0 0\nv 2 2 \\\n 0\nv 1 1e-1 "
          "0 1\nv 0 2 0\n"
          "vn 0 0 1\nvt 0 0\ng a\nusemtl m\nmtllib m.mtl\nl 1 2\nf -1 -2 -3\n"};
}

Inputs height_seeds() { return {read_file(in_gallery("meshes/crater.png")), std::string(18, 'x')}; }

Inputs gltf_seeds() {
  return {read_file(in_gallery("meshes/gatehouse.glb")),
          R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"extensionsUsed":["a"],
"nodes":[{"children":[1],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1],"extras":{"a":[1]}},
{"mesh":0,"scale":[1,-2,1],"rotation":[0,0.7,0,0.7],"translation":[1,2,3],"weights":[0]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"mode":5},{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"byteOffset":0,"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,
"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}},
{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":12},{"buffer":0,"byteOffset":36,"byteLength":3}],
"buffers":[{"byteLength":39,"uri":
"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAEC"}]})"};
}

Inputs schematic_seeds() {
  const std::string size =
      nbt(2, "Width", "\0\2"s) + nbt(2, "Height", "\0\1"s) + nbt(2, "Length", "\0\1"s);
  const std::string palette = nbt(10, "Palette",
                                  nbt(3, "minecraft:oak_slab[type=top]", "\0\0\0\0"s) +
                                      nbt(3, "water[level=3]", "\0\0\0\1"s) + '\0');
  const std::string cells = "\0\0\0\2\0\1"s;
  const std::string others = nbt(9, "Entities", "\n\0\0\0\1"s + nbt(8, "Id", "\0\1a"s) + '\0') +
                             nbt(11, "Offset", "\0\0\0\1\0\0\0\7"s);
  const std::string states = "\n\0\0\0\2"s + nbt(8, "Name", "\0\3air"s) + '\0' +
                             nbt(8, "Name", "\0\5water"s) +
                             nbt(10, "Properties", nbt(8, "level", "\0\0013"s) + '\0') + '\0';
  const std::string corner =
      nbt(3, "x", "\0\0\0\2"s) + nbt(3, "y", "\377\377\377\377") + nbt(3, "z", "\0\0\0\1"s) + '\0';
  const std::string region = nbt(10, "Position", corner) + nbt(10, "Size", corner) +
                             nbt(9, "BlockStatePalette", states) +
                             nbt(12, "BlockStates", "\0\0\0\1\0\0\0\0\0\0\0\4"s) + '\0';
  const std::string ones = "\3\0\0\0\3\0\0\0\1\0\0\0\1\0\0\0\1"s;
  const std::string blocks =
      "\n\0\0\0\1"s + nbt(9, "pos", ones) + nbt(3, "state", "\0\0\0\1"s) + '\0';
  return {nbt(10, "", nbt(10, "Regions", nbt(10, "a", region) + '\0') + '\0'),
          nbt(10, "",
              nbt(9, "size", ones) + nbt(9, "palette", states) + nbt(9, "blocks", blocks) + '\0'),
          nbt(10, "Schematic",
              nbt(3, "Version", "\0\0\0\2"s) + size + palette + nbt(7, "BlockData", cells) +
                  others + '\0'),
          nbt(10, "",
              nbt(10, "Schematic",
                  nbt(3, "Version", "\0\0\0\3"s) + size +
                      nbt(10, "Blocks", palette + nbt(7, "Data", cells) + '\0') + '\0') +
                  '\0')};
}

Inputs option_seeds() {
  return {"projectiles.arrow.speed=10:30:10",
          "launchers[bow].actions.shoot.processors.fire.count=2",
          "world.actors.0.position={x: 1 y: 2},{z: 3}",
          "projectiles.arrow.extra.tag=\"a,b\",c",
          "launchers.bow.stats.power=3",
          "projectiles.heavy.filter.layers=[\"default\"]",
          "seed=1,2"};
}

}  // namespace projsim::test
