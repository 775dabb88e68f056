#define ONE(n) void f(int values[n]);
#define FOUR(n) ONE(4 * (n)) ONE(4 * (n) + 1) ONE(4 * (n) + 2) ONE(4 * (n) + 3)
#define SIXTEEN(n) FOUR(4 * (n)) FOUR(4 * (n) + 1) FOUR(4 * (n) + 2) FOUR(4 * (n) + 3)
#define SIXTY_FOUR(n) SIXTEEN(4 * (n)) SIXTEEN(4 * (n) + 1) SIXTEEN(4 * (n) + 2) SIXTEEN(4 * (n) + 3)
#define PAGE(n) SIXTY_FOUR(4 * (n)) SIXTY_FOUR(4 * (n) + 1) SIXTY_FOUR(4 * (n) + 2) SIXTY_FOUR(4 * (n) + 3)
#define THOUSAND(n) PAGE(4 * (n)) PAGE(4 * (n) + 1) PAGE(4 * (n) + 2) PAGE(4 * (n) + 3)

THOUSAND(1) THOUSAND(2) THOUSAND(3) THOUSAND(4)
ONE(1) //= error: more than 4096 overloads
