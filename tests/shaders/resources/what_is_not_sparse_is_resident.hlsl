//! pixel main
//! texture 0 R32f = 3.0
//! sampler 1
Texture2D<float> image;
SamplerState nearest;

void main() {
    uint status;
    show(image.Load(0, 0, status));                  //= 3.0
    show(CheckAccessFullyMapped(status));            //= true
    show(image.Sample(nearest, 0.5, 0, 0, status));  //= 3.0
    show(CheckAccessFullyMapped(status));            //= true
}
