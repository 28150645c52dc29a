/* Blue fires at red, who walks into the shot. Usage: hello duel.txtpb RECORDING */
#include <inttypes.h>
#include <projsim/projsim.h>
#include <stdio.h>
#include <stdlib.h>

static void check(projsim_result result) {
  if (result != PROJSIM_OK) {
    (void)fprintf(stderr, "%s\n", projsim_last_error());
    exit(EXIT_FAILURE);
  }
}

static void print_hits(projsim_sim* sim) {
  const projsim_event* events = NULL;
  size_t count = 0;
  check(projsim_events(sim, &events, &count));
  for (size_t i = 0; i < count; ++i) {
    const projsim_field* target = projsim_event_field(&events[i], "target");
    const projsim_field* damage = projsim_event_field(&events[i], "damage");
    if (target != NULL && damage != NULL) {
      printf("tick %" PRId64 ": %s hits %s for %g\n", events[i].tick, events[i].projectile,
             target->text, damage->value.x);
    }
  }
}

int main(int argc, char** argv) {
  if (argc != 3) {
    (void)fprintf(stderr, "usage: hello duel.txtpb RECORDING\n");
    return EXIT_FAILURE;
  }
  projsim_sim* sim = NULL;
  check(projsim_load_file(argv[1], 0, NULL, &sim));
  check(projsim_record(sim, 0));

  for (int tick = 0; tick < 60; ++tick) {
    const projsim_vec3 position = {tick * 0.05 - 1.5, 0, 30};
    check(projsim_set_pose(sim, "red", &position, NULL, NULL));
    if (tick == 0) {
      check(projsim_fire(sim, "blue_gun", NULL, NULL, NULL, NULL));
    }
    check(projsim_step(sim));
    print_hits(sim);
  }

  printf("digest %016" PRIx64 "\n", projsim_digest(sim));
  check(projsim_write_recording(sim, argv[2]));
  projsim_free(sim);
  return EXIT_SUCCESS;
}
