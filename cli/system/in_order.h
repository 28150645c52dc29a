#pragma once
#include "cli/system/threads.h"
