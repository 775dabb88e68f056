//! library
Texture2D albedo;

export float4 first(Texture2D image) { return image.Load(0); }  //= error: can take only plain data
export Texture2D chosen() { return albedo; }  //= error: can return only plain data
export float twice(float x) { return x + x; }
export int twice(int x) { return x + x; }  //= error: two exported functions are called `twice`
