template<class T> struct Weights {
    static const T table[2];  //= error: nothing gives it a value
    static const T unused;
};

[numthreads(1, 1, 1)]
void main() {
    float weight = Weights<float>::table[1];
}
