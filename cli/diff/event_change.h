#pragma once
#include "cli/diff/shots.h"
