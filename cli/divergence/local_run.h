#pragma once
#include "cli/lockstep/playback.h"
