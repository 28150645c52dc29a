# projsim_faulty is projsim with faults planted in copies of the simulator's files, so that the tools
# which find faults are tested on real ones. FAULT in the environment chooses one.

# Puts `code` in front of `anchor`, in the copy of `file`.
function(plant file anchor code)
  if(NOT DEFINED text_of_${file})
    file(READ ${PROJECT_SOURCE_DIR}/${file} text_of_${file})
    set(files ${files} ${file} PARENT_SCOPE)
  endif()
  string(FIND "${text_of_${file}}" "${anchor}" first)
  string(FIND "${text_of_${file}}" "${anchor}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(FATAL_ERROR "${file} must have this once, for a fault to be planted there: ${anchor}")
  endif()
  string(REPLACE "${anchor}" "${code} ${anchor}" text "${text_of_${file}}")
  set(text_of_${file} "${text}" PARENT_SCOPE)
endfunction()

# Drag rounds toward zero, and not to the nearest.
plant(sim/projectiles/flying.h "state.velocity = state.velocity * flying.keep_per_tick" [[
  if (planted("rounding")) {
    state.velocity = each(state.velocity, [&](Fixed part) {
      return Fixed{to_int64(divide_down(abs(exact(part) * exact(flying.keep_per_tick)),
                                        exact(Unit::one()))) * (part < Fixed{} ? -1 : 1)};
    });
  } else]])

# One bit of one shot is wrong for one tick.
plant(sim/step/fly.cpp "projectiles_.hashes[slot].of_flight = hash_of(" [[
  if (planted("drift") && context_.now == Tick{37} && flight.fired == Tick{23} &&
      projectiles_.births[slot].number == 2) {
    flight.position.y.raw ^= 1;
  }]])

# Every projectile is a step to one side.
plant(sim/step/fly.cpp "projectiles_.hashes[slot].of_flight = hash_of(" [[
  flight.position.x.raw += planted("offset");]])

# The first projectile of each piece of work but the first is nudged.
plant(sim/step/fly.cpp "for (std::size_t first = begin;" [[
  projectiles_.flights[begin].origin.x.raw += planted("threads") && begin > 0;]])

# Something outside the simulation counts its steps.
plant(sim/step/fly.cpp "projectiles_.hashes[slot].of_flight = hash_of(" [[
  static int steps = 0;
  flight.position.z.raw += planted("global") && ++steps == 5;]])

# The normal is wrong where that same shot lands.
plant(sim/step/meetings.cpp "emit(events::Impact" [[
  if (planted("normal") && outcome_.shot.id.fired == Tick{23} && outcome_.shot.id.number == 2) {
    emit(events::Impact{body_.name, meeting_.at.position, -normal_, meeting_.at.velocity});
  } else]])

# A tie goes to the body that is first in the list, and not by name.
plant(sim/world/world.cpp "Contact first = found.front()" [[
  if (planted("order")) {
    std::sort(found.begin(), found.end(), [&](const Contact& a, const Contact& b) {
      return std::pair(a.touch.time > latest, a.body) < std::pair(b.touch.time > latest, b.body);
    });
  }]])

# A save leaves out where each projectile started.
plant(sim/state/state.cpp "state.projectiles.add(" [[
  flight.origin = planted("save") ? Vec3{} : flight.origin;]])

# A rollback leaves the actors as they were in the future.
plant(sim/engine/simulation.cpp "engine_->resume(std::move(state))" [[
  if (planted("rollback") && state.next_tick < engine_->state.next_tick) {
    state.actors = engine_->state.actors;
  }]])

# A tick that seems idle is not.
plant(sim/engine/simulation.cpp "run_commands(items" [[
  if (planted("idle") && now == Tick{20} && state.projectiles.size() == 0 &&
      scenario.bodies.size() > 1) {
    state.actors.deal(BodyId{1}, Fixed::whole(1));
  }]])

foreach(file IN LISTS files)
  file(GENERATE OUTPUT ${file} CONTENT "#include \"tests/faults/planted.h\"\n${text_of_${file}}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
endforeach()
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)

# These objects define their symbols first, so the linker leaves the sound ones in the library.
add_executable(projsim_faulty ${files} ${PROJECT_SOURCE_DIR}/cli/main.cpp)
target_include_directories(projsim_faulty PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
target_link_libraries(projsim_faulty PRIVATE projsim_cli)
set_target_properties(projsim_faulty PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(projsim_mishaps MODULE mishaps.cpp)
target_link_libraries(projsim_mishaps PRIVATE ${CMAKE_DL_LIBS})
target_compile_features(projsim_mishaps PRIVATE cxx_std_20)
projsim_target(projsim_mishaps)
