//! library
groupshared uint tile;

export float slope(float x) { return ddx(x); }  //= error: an exported function does not have
export void cut(float x) { clip(x); }  //= error: not available in an exported function
export uint shared_value() { return tile; }  //= error: not available in an exported function
export void order() { AllMemoryBarrier(); }  //= error: not available in an exported function
