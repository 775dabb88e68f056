// No shader includes this file.
struct Lonely {
    float2 at;
};
