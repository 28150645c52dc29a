#pragma once
#include "cli/lines.h"
