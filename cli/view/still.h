#pragma once
#include "cli/view/pages.h"
