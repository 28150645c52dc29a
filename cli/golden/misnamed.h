#pragma once
#include "cli/golden/suite.h"
