#pragma once
#include "sim/combat/combat.h"
