[numthreads(1, 1, 1)]
void main() {
    int sum = 0;
    [unroll] for (int a = 0; a < I(3); ++a) sum += 1;
    [unroll(4)] for (int b = 0; b < 4; ++b) sum += 10;
    [loop] [fastopt] [allow_uav_condition] while (sum < 45) sum++;
    [flatten] if (B(false)) sum = 0; else sum += 100;
    [branch] if (B(true)) sum += 1000;
    [forcecase] switch (I(1)) { case 1: sum *= 2; break; }
    [call] switch (I(1)) { case 2: sum = 0; break; }
    [flatten] switch (I(1)) { case 1: sum++; case 2: sum++; }
    show(sum);  //= 2292
}
