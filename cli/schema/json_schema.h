#pragma once
#include "cli/schema/reference.h"
