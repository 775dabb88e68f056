struct NotExported { float x; };
#define MAX_UNUSED 1
