#pragma once
#include "io/log/header.h"
