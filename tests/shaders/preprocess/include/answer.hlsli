#pragma once
#include "factor.hlsli"
int answer() { return 6 * FACTOR; }
